//! A tool's chart. Each function returns the part that was clicked, so that its fight can be played.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Mesh, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use crate::analysis::text::amount;
use crate::analysis::tools::chart::{Chart, CurveChart, Drawing, HeatMap, Mark, share_of, ticks};
use crate::content::wording::grouped;
use crate::overlay::{theme, widgets};

const CURVE_HEIGHT: f32 = 210.0;
const BAR_HEIGHT: f32 = 17.0;
const CAPTION_HEIGHT: f32 = 20.0;
const MARGIN: f32 = 8.0;

pub fn show(ui: &mut Ui, chart: &Chart) -> Option<usize> {
    match &chart.drawing {
        Drawing::Curve(drawn) => curve(ui, chart, drawn),
        Drawing::Bars(drawn) => bars(ui, chart, drawn),
        Drawing::Heat(drawn) => heat(ui, chart, drawn),
    }
}

fn tiny() -> FontId {
    FontId::proportional(10.0)
}

/// A well with a caption, and the room inside it.
fn well(ui: &mut Ui, caption: &str, height: f32) -> (Rect, Response) {
    let size = vec2(ui.available_width(), CAPTION_HEIGHT + height + MARGIN);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    ui.painter().rect_filled(rect, theme::RADIUS, theme::WELL);
    widgets::paint_line(
        ui,
        rect.min + vec2(MARGIN, 11.0),
        size.x - 2.0 * MARGIN,
        caption,
        theme::small(),
        theme::WEAK,
    );
    (rect.shrink(MARGIN).with_min_y(rect.top() + CAPTION_HEIGHT), widgets::named(response, "Chart"))
}

/// Tells of the mark under the pointer, and returns its part if it was clicked.
fn offer(response: Response, name: &str, mark: &Mark) -> Option<usize> {
    let response = response.on_hover_ui_at_pointer(|ui| {
        ui.add(egui::Label::new(format!("{name}\n{}", mark.text)).extend());
        mark.part.inspect(|_| _ = ui.weak("Click to play this fight"));
    });
    mark.part.filter(|_| response.clicked())
}

fn curve(ui: &mut Ui, chart: &Chart, curve: &CurveChart) -> Option<usize> {
    let (room, response) = well(ui, &chart.quantity, CURVE_HEIGHT);
    let (span, reach, painter) = (chart.span(), curve.reach(), ui.painter());
    let levels = ticks(span, 5);
    let gutter = levels.iter().map(|&it| grouped(it).len()).max().unwrap_or(0) as f32 * 6.0 + 6.0;
    let plot = Rect::from_min_max(room.min + vec2(gutter, 6.0), room.max - vec2(8.0, 28.0));
    let x = |place: f64| plot.left() + plot.width() * share_of(place, reach) as f32;
    let y = |figure: f64| plot.bottom() - plot.height() * share_of(figure, span) as f32;
    for level in levels {
        painter.hline(plot.x_range(), y(level), Stroke::new(1.0, theme::CARD));
        painter.text(
            pos2(plot.left() - 5.0, y(level)),
            Align2::RIGHT_CENTER,
            grouped(level),
            tiny(),
            theme::WEAK,
        );
    }
    for place in ticks(reach, (plot.width() / 50.0).max(2.0) as usize) {
        painter.vline(x(place), plot.y_range(), Stroke::new(1.0, theme::CARD));
        painter.text(
            pos2(x(place), plot.bottom() + 4.0),
            Align2::CENTER_TOP,
            grouped(place),
            tiny(),
            theme::WEAK,
        );
    }
    painter.text(
        pos2(plot.center().x, room.bottom() + 2.0),
        Align2::CENTER_BOTTOM,
        &curve.axis,
        theme::small(),
        theme::WEAK,
    );

    let mut band = Mesh::default();
    for (index, (place, mark)) in (0..).zip(&curve.points) {
        mark.figure
            .ci
            .into_iter()
            .for_each(|end| band.colored_vertex(pos2(x(*place), y(end)), theme::ACCENT.gamma_multiply(0.25)));
        if index > 0 {
            band.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            band.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    painter.add(Shape::mesh(band));
    let guide = Stroke::new(1.0, theme::EDIT.gamma_multiply(0.7));
    curve.goal.inspect(|&goal| _ = painter.hline(plot.x_range(), y(goal), guide));
    curve.answer.inspect(|&answer| _ = painter.vline(x(answer), plot.y_range(), guide));
    let dots: Vec<_> =
        curve.points.iter().map(|(place, mark)| pos2(x(*place), y(mark.figure.value))).collect();
    painter.extend(
        dots.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], Stroke::new(1.5, theme::ACCENT))),
    );
    painter.extend(dots.iter().map(|&dot| Shape::circle_filled(dot, 2.2, theme::ACCENT)));

    let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
    let distance = |index: &usize| (dots[*index].x - pointer.x).abs();
    let nearest = (0..dots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    painter.circle_filled(dots[nearest], 4.0, theme::BRIGHT);
    let (place, mark) = &curve.points[nearest];
    offer(response, &format!("{} = {}", curve.axis, grouped(*place)), mark)
}

fn bars(ui: &mut Ui, chart: &Chart, bars: &[(String, Mark)]) -> Option<usize> {
    let (room, response) = well(ui, &chart.quantity, BAR_HEIGHT * bars.len() as f32);
    let (span, painter) = (chart.span(), ui.painter());
    let plot = room.with_min_x(room.left() + room.width() * 0.42).with_max_x(room.right() - 44.0);
    let x = |figure: f64| plot.left() + plot.width() * share_of(figure, span) as f32;
    let pointer = response.hover_pos().or(response.interact_pointer_pos()).filter(|&it| room.contains(it));
    let hovered = pointer.map(|pointer| ((pointer.y - room.top()) / BAR_HEIGHT) as usize);
    painter.vline(x(0.0), room.y_range(), Stroke::new(1.0, theme::LINE));
    for (place, (name, mark @ Mark { figure, .. })) in bars.iter().enumerate() {
        let y = room.top() + BAR_HEIGHT * (place as f32 + 0.5);
        let ink = if hovered == Some(place) { theme::BRIGHT } else { theme::TEXT };
        let fill = if figure.value < 0.0 { theme::WARNING } else { theme::ACCENT };
        widgets::paint_line(
            ui,
            pos2(room.left(), y),
            plot.left() - room.left() - 4.0,
            name,
            theme::small(),
            ink,
        );
        painter.rect_filled(
            Rect::from_two_pos(pos2(x(0.0), y - 5.5), pos2(x(figure.value), y + 5.5)),
            2,
            fill.gamma_multiply(0.7),
        );
        painter.hline(x(figure.ci[0])..=x(figure.ci[1]), y, Stroke::new(1.5, theme::BRIGHT));
        painter.text(pos2(room.right(), y), Align2::RIGHT_CENTER, mark.label(), theme::small(), ink);
    }
    let (name, mark) = bars.get(hovered?)?;
    offer(response, name, mark)
}

fn heat(ui: &mut Ui, chart: &Chart, heat: &HeatMap) -> Option<usize> {
    const LINE: f32 = 11.0;
    let (span, columns, rows) = (chart.span(), heat.across.labels.len(), heat.down.labels.len());
    let room_for =
        |labels: &[String]| labels.iter().map(|it| it.chars().count()).max().unwrap_or(0) as f32 * 5.6 + 6.0;
    let gutter = room_for(&heat.down.labels).min(ui.available_width() * 0.36);
    let width = (ui.available_width() - 2.0 * MARGIN - gutter) / columns as f32;
    let cell = vec2(width, width.clamp(LINE, 26.0).min(540.0 / rows as f32));
    let caption =
        format!("{}, {} to {}, by {}", chart.quantity, amount(span[0]), amount(span[1]), heat.down.title);
    let (room, response) = well(ui, &caption, cell.y * rows as f32 + 28.0);
    let (corner, painter) = (room.min + vec2(gutter, 0.0), ui.painter());
    let rect_of = |column: usize, row: usize| {
        Rect::from_min_size(corner + cell * vec2(column as f32, row as f32), cell)
    };

    for (row, (label, cells)) in heat.rows().enumerate() {
        if row.is_multiple_of((LINE / cell.y).ceil() as usize) {
            widgets::paint_line(
                ui,
                pos2(room.left(), rect_of(0, row).center().y),
                gutter - 3.0,
                label,
                tiny(),
                theme::WEAK,
            );
        }
        for (column, mark) in
            cells.iter().enumerate().filter_map(|(column, mark)| Some((column, mark.as_ref()?)))
        {
            let (rect, share) = (rect_of(column, row), share_of(mark.figure.value, span));
            let [red, green, blue] = HeatMap::color(share);
            painter.rect_filled(
                rect.shrink(if cell.min_elem() > 8.0 { 0.5 } else { 0.0 }),
                0,
                Color32::from_rgb(red, green, blue),
            );
            if let Some(text) =
                (cell.y > LINE).then(|| mark.brief(span)).filter(|it| it.len() as f32 * 6.0 < cell.x)
            {
                let ink = if HeatMap::is_light(share) { theme::WELL } else { theme::BRIGHT };
                painter.text(rect.center(), Align2::CENTER_CENTER, text, tiny(), ink);
            }
        }
    }
    let stride = (room_for(&heat.across.labels) / cell.x).ceil() as usize;
    let is_as_rows = stride > 1 && heat.across.labels == heat.down.labels;
    for (column, label) in
        heat.across.labels.iter().enumerate().step_by(stride.max(1)).filter(|_| !is_as_rows)
    {
        painter.text(
            rect_of(column, rows).center_top() + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            label,
            tiny(),
            theme::WEAK,
        );
    }
    let title =
        format!("{}{}", heat.across.title, if is_as_rows { ", in the order of the rows" } else { "" });
    painter.text(
        pos2(corner.x.midpoint(room.right()), room.bottom() + 2.0),
        Align2::CENTER_BOTTOM,
        title,
        theme::small(),
        theme::WEAK,
    );

    let place = (response.hover_pos().or(response.interact_pointer_pos())? - corner) / cell;
    let (column, row) = (place.min_elem() >= 0.0).then_some((place.x as usize, place.y as usize))?;
    let mark = heat.cells.get(row * columns + column).filter(|_| column < columns)?.as_ref()?;
    painter.rect_stroke(rect_of(column, row), 0, Stroke::new(1.5, theme::BRIGHT), egui::StrokeKind::Outside);
    let (across, down) = (&heat.across, &heat.down);
    offer(
        response,
        &format!("{} {}\n{} {}", down.title, down.labels[row], across.title, across.labels[column]),
        mark,
    )
}
