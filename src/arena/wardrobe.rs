//! Meshes and materials for figures. Fighters that look alike share them, so a crowd draws in batches.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::sprite_render::AlphaMode2d;
use bevy_rapier2d::prelude::Collider;

use super::actor::Footing;
use super::appearance::{Appearance, Costume};
use super::art::rig::{Frame, Joint};
use super::cast::Cast;
use super::stage::Stage;
use crate::content::model::Combatant;

/// The largest texture that every WebGL2 device takes.
const LARGEST_PICTURE: u32 = 2048;
/// The longer side of a picture of size 1.
const PICTURE_SIDE: f32 = 175.0;
/// A picture no larger than this is pixel art, and is not smoothed.
const PIXEL_ART: u32 = 96;

/// A wash of colour over a whole figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tint {
    #[default]
    Natural,
    Struck,
    Frozen,
    Twilit,
    Dead,
}

/// A material for each [`Tint`].
#[derive(Clone)]
pub struct Tints([Handle<ColorMaterial>; 5]);

impl Tints {
    fn new(materials: &mut Assets<ColorMaterial>, translucent: bool, texture: Option<Handle<Image>>) -> Self {
        let washes = [
            [1.0; 4],
            [3.4, 3.0, 2.8, 1.0],
            [0.6, 1.3, 2.6, 1.0],
            [0.75, 0.36, 1.9, 0.72],
            [0.42, 0.4, 0.46, 1.0],
        ];
        Self(washes.map(LinearRgba::from_f32_array).map(|wash| {
            let alpha_mode =
                if translucent || wash.alpha < 1.0 { AlphaMode2d::Blend } else { AlphaMode2d::Opaque };
            materials.add(ColorMaterial {
                color: wash.into(),
                alpha_mode,
                texture: texture.clone(),
                ..default()
            })
        }))
    }

    pub fn material(&self, tint: Tint) -> MeshMaterial2d<ColorMaterial> {
        MeshMaterial2d(self.0[tint as usize].clone())
    }
}

pub struct Piece {
    pub joint: Joint,
    mesh: Handle<Mesh>,
    pub tints: Tints,
}

pub struct Outfit {
    frame: Frame,
    pub pieces: Vec<Piece>,
}

/// An actor's entities: a root, with a child for each piece of its outfit.
pub struct Figure {
    pub root: Entity,
    pub parts: Vec<Entity>,
    pub outfit: Arc<Outfit>,
    pub tint: Tint,
    pub appearance: Appearance,
    /// Why its `image` is not shown.
    pub complaint: Option<String>,
    made_from: (Arc<Combatant>, Option<Arc<[u8]>>),
}

/// A costume, and the PNG that is shown in its place.
type OutfitKey = (Costume, Option<Arc<[u8]>>);

#[derive(Resource)]
pub struct Wardrobe {
    opaque: Tints,
    translucent: Tints,
    outfits: HashMap<OutfitKey, Arc<Outfit>>,
}

type Stores<'w> = (ResMut<'w, Assets<Mesh>>, ResMut<'w, Assets<ColorMaterial>>, ResMut<'w, Assets<Image>>);

pub fn open(mut materials: ResMut<Assets<ColorMaterial>>, mut commands: Commands) {
    let [opaque, translucent] =
        [false, true].map(|translucent| Tints::new(&mut materials, translucent, None));
    commands.insert_resource(Wardrobe { opaque, translucent, outfits: HashMap::new() });
}

impl Wardrobe {
    fn drawn(&mut self, costume: Costume, (meshes, ..): &mut Stores) -> Arc<Outfit> {
        let outfit = self.outfits.entry((costume, None)).or_insert_with(|| {
            let rig = costume.rig();
            let pieces = rig.parts.iter().map(|(joint, sketch)| {
                let tints = if sketch.is_translucent() { &self.translucent } else { &self.opaque };
                Piece { joint: *joint, mesh: meshes.add(sketch.to_mesh()), tints: tints.clone() }
            });
            Arc::new(Outfit { frame: rig.frame, pieces: pieces.collect() })
        });
        outfit.clone()
    }

    /// A picture is one piece, which leans and lunges as the costume's torso would.
    fn pictured(
        &mut self,
        costume: Costume,
        png: &Arc<[u8]>,
        stores: &mut Stores,
    ) -> Result<Arc<Outfit>, String> {
        let key = (costume, Some(png.clone()));
        if let Some(outfit) = self.outfits.get(&key) {
            return Ok(outfit.clone());
        }
        let image = decode(png)?;
        let size = image.size_f32() * PICTURE_SIDE / image.size_f32().max_element();
        let frame = Frame {
            gait: self.drawn(costume, stores).frame.gait,
            height: size.y.max(30.0),
            girth: (size.x * 0.45).max(40.0),
            mouth: size * vec2(0.3, 0.7),
            pivots: default(),
        };
        let (meshes, materials, images) = stores;
        let mesh = meshes.add(Mesh::from(Rectangle::from_size(size)).translated_by(Vec3::Y * size.y / 2.0));
        let piece =
            Piece { joint: Joint::Torso, mesh, tints: Tints::new(materials, true, Some(images.add(image))) };
        Ok(self.outfits.entry(key).or_insert(Arc::new(Outfit { frame, pieces: vec![piece] })).clone())
    }
}

/// Gives each actor a figure, and another whenever an edit changes its look.
pub fn dress_actors(
    stage: Res<Stage>,
    (mut cast, mut wardrobe): (ResMut<Cast>, ResMut<Wardrobe>),
    mut stores: Stores,
    mut commands: Commands,
) {
    let mut changed = false;
    for (actor, view) in cast.actors.iter_mut().zip(&stage.fighters) {
        let png = view.combatant.look.image.as_ref().and_then(|name| stage.images.get(name));
        let same_png = |figure: &Figure| figure.made_from.1.as_ref().map(Arc::as_ptr) == png.map(Arc::as_ptr);
        if actor
            .figure
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(&it.made_from.0, &view.combatant) && same_png(it))
        {
            continue;
        }
        let (appearance, made_from) =
            (Appearance::of(&view.combatant), (view.combatant.clone(), png.cloned()));
        if let Some(figure) = actor.figure.as_mut().filter(|it| it.appearance == appearance && same_png(it)) {
            figure.made_from = made_from;
            continue;
        }

        let picture = appearance.image.as_ref().map(|name| {
            png.ok_or_else(|| "it was not found".to_owned())
                .and_then(|png| wardrobe.pictured(appearance.costume, png, &mut stores))
                .map_err(|why| format!("Cannot show {name:?}: {why}"))
        });
        let complaint = picture.clone().and_then(Result::err);
        let outfit =
            picture.and_then(Result::ok).unwrap_or_else(|| wardrobe.drawn(appearance.costume, &mut stores));
        actor.wear(&appearance, outfit.frame);
        if let Some(body) = actor.body.filter(|_| actor.footing == Footing::Standing) {
            commands.entity(body).insert(Collider::ball(actor.girth()));
        }
        let root = commands.spawn((Transform::default(), Visibility::Hidden)).id();
        let part = |piece: &Piece| {
            commands
                .spawn((ChildOf(root), Mesh2d(piece.mesh.clone()), piece.tints.material(Tint::Natural)))
                .id()
        };
        let parts = outfit.pieces.iter().map(part).collect();
        let figure = Figure { root, parts, outfit, tint: Tint::Natural, appearance, complaint, made_from };
        if let Some(old) = actor.figure.replace(figure) {
            commands.entity(old.root).despawn();
        }
        changed = true;
    }
    if changed {
        wardrobe.outfits.retain(|_, outfit| Arc::strong_count(outfit) > 1);
    }
}

fn decode(png: &[u8]) -> Result<Image, String> {
    // The header is read first, so that a small file cannot ask for a vast image.
    let header = png.strip_prefix(b"\x89PNG\r\n\x1a\n").and_then(|rest| rest.get(8..16));
    let Some((&[width, height], _)) = header.map(<[u8]>::as_chunks) else {
        return Err("it is not a PNG".into());
    };
    let [width, height] = [width, height].map(u32::from_be_bytes);
    if width.max(height) > LARGEST_PICTURE {
        return Err(format!("it is {width}×{height} pixels, and the limit is {LARGEST_PICTURE} a side"));
    }
    let sampler =
        if width.max(height) <= PIXEL_ART { ImageSampler::nearest() } else { ImageSampler::linear() };
    let (kind, usage) = (ImageType::Extension("png"), RenderAssetUsages::default());
    let mut image = Image::from_buffer(png, kind, CompressedImageFormats::NONE, true, sampler, usage)
        .map_err(|_| "it is damaged".to_owned())?;
    // Not every device can sample 16 bits a channel.
    let channels: &[usize] = match image.texture_descriptor.format.block_copy_size(None) {
        _ if image.texture_descriptor.format == TextureFormat::Rgba8UnormSrgb => return Ok(image),
        Some(8) => &[1, 3, 5, 7],
        Some(4) => &[1, 1, 1, 3],
        _ => &[1, 1, 1, usize::MAX],
    };
    let pixels = (width * height).max(1) as usize;
    image.data = image.data.map(|wide| {
        let narrow =
            |pixel| channels.iter().map(move |&at| <[u8]>::get(pixel, at).copied().unwrap_or(u8::MAX));
        wide.chunks((wide.len() / pixels).max(1)).flat_map(narrow).collect()
    });
    image.texture_descriptor.format = TextureFormat::Rgba8UnormSrgb;
    Ok(image)
}
