//! Loading what is about to be saved, to make sure that the files will give the fight that is meant.
//!
//! Each text may be right by itself and the fight still wrong: one file may be the base of another, or be on both sides.

use crate::content::io::{Files, LoadError, Rewrite, SourceOrigin};
use crate::content::model::{Combatant, Scenario};
use crate::content::path::numbers;
use crate::content::ron::alike;
use crate::content::wording::{grouped, quoted};

impl Files {
    /// The fight that `names` will give after `rewrites`. It is an error if that is not the `intended` one.
    pub fn preview(
        &self,
        names: &[String],
        rewrites: &[Rewrite],
        intended: &Scenario,
    ) -> Result<Scenario, LoadError> {
        let mut files = self.clone();
        for (source, text) in
            rewrites.iter().filter(|(source, _)| matches!(source.origin, SourceOrigin::File(_)))
        {
            files.insert(self.identity(&source.origin).1, text);
        }
        let saved = files.load_fight(names)?.value;
        saved.departure_from(intended).map_or(Ok(saved), |difference| Err(LoadError::new(difference)))
    }
}

impl Scenario {
    /// How this fight would differ from the `intended` one, in words. Its title and its dice do not count.
    pub fn departure_from(&self, intended: &Self) -> Option<String> {
        let Self { name, seed, fight, .. } = intended;
        if alike(&Self { name: name.clone(), seed: *seed, fight: *fight, ..self.clone() }, intended) {
            return None;
        }
        let mut pairs = self.roster().into_iter().zip(intended.roster());
        Some(match pairs.find(|(own, meant)| !alike(own.combatant, meant.combatant)) {
            Some((own, meant)) => fighter_difference(&meant.name, own.combatant, meant.combatant),
            None => "the files would give another fight".to_owned(),
        })
    }
}

fn fighter_difference(name: &str, own: &Combatant, meant: &Combatant) -> String {
    let mut pairs = numbers(own).into_iter().zip(numbers(meant));
    match pairs.find(|(own, meant)| own.path == meant.path && own.value != meant.value) {
        Some((own, meant)) => {
            let [is, was] = [own.value, meant.value].map(|it| it.map_or("None".to_owned(), grouped));
            format!("the files would give {} as {is} and not {was}", quoted(&format!("{name}.{}", own.path)))
        }
        None => format!("the files would give another {}", quoted(name)),
    }
}
