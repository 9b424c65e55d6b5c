//! The map of fates: initial prey across, initial hunters up, and each start coloured by what comes of it.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Button, Color32, FontId, Label, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, pos2, vec2,
};
use ecosphere_base::wording;
use ecosphere_experiment::fates::{Fate, FateMap, Place};

use crate::app::art::fates::{colour, paint_fate};
use crate::app::art::looks::Shown;
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::{Frame, Orders};
use crate::app::play::fates::{Fates, OwnRun};
use crate::app::play::form::Form;

/// Points for the counts at the left, and for a line of text above or below.
const LEFT_MARGIN: f32 = 34.0;
const LINE: f32 = 15.0;
/// Points, with a mouse and on a sheet that is touched.
const ROW_HEIGHT: [f32; 2] = [16.0, 24.0];
const FONT: FontId = FontId::proportional(11.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SidePanel, show.in_set(Part::Fates));
}

fn show(
    mut side: ResMut<Side>,
    shown: Shown,
    mut form: ResMut<Form>,
    mut fates: ResMut<Fates>,
    mut orders: Orders,
) {
    let row_height = ROW_HEIGHT[usize::from(side.is_sheet)];
    let ui: &mut Ui = &mut side;
    let Fates { is_open, map: Some(map), own_runs, .. } = &mut *fates else { return };
    ui.horizontal(|ui| {
        *is_open ^= ui.add(Button::new("Fates").selected(*is_open)).clicked();
        let words = match *is_open {
            true if map.is_filling_in() => {
                format!("{} of {} starts are run", map.starts_run(), map.places().count())
            }
            true => format!("After {}. Click one to play it.", shown.frame.clock(map.horizon)),
            false => "See what comes of each start".into(),
        };
        ui.add(Label::new(theme::note(words)).truncate());
    });
    if !*is_open {
        return;
    }
    let height = row_height * map.axes[1].counts.len() as f32 + 3.0 * LINE;
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let squares = Rect::from_min_max(whole.min + vec2(LEFT_MARGIN, LINE), whole.max - vec2(0.0, 2.0 * LINE));
    let chart = Chart { map, frame: &shown.frame, squares };
    let picked = map.places().filter(|&place| chart.square(ui, place)).last();
    chart.paint_axes(ui.painter());
    chart.paint_own_runs(ui.painter(), own_runs);
    chart.paint_next_start(ui.painter(), &form);
    chart.legend(ui);
    if let Some(error) = &map.error {
        theme::error_label(ui, error);
    }
    if let Some(place) = picked {
        for (axis, count) in map.axes.iter().zip(map.start_at(place)) {
            form.set(&axis.key, Some(i64::from(count).into()));
        }
        form.start(&mut orders);
    }
}

struct Chart<'a> {
    map: &'a FateMap,
    frame: &'a Frame,
    squares: Rect,
}

impl Chart<'_> {
    fn square_size(&self) -> Vec2 {
        let [columns, rows] = self.map.axes.each_ref().map(|axis| axis.counts.len() as f32);
        self.squares.size() / vec2(columns, rows)
    }

    /// Whole columns and rows are the middles of squares.
    fn screen_from_map(&self, [column, row]: [f32; 2]) -> Pos2 {
        self.squares.left_bottom() + vec2(column + 0.5, -row - 0.5) * self.square_size()
    }

    fn screen_from_start(&self, counts: [u32; 2]) -> Pos2 {
        self.screen_from_map([0, 1].map(|axis| self.map.axes[axis].position_of(counts[axis])))
    }

    /// Returns whether it was clicked. Until its start has been run, it has a faint shade of a neighbour that has.
    fn square(&self, ui: &Ui, place: Place) -> bool {
        let centre = self.screen_from_map(place.map(|index| index as f32));
        let square = Rect::from_center_size(centre, self.square_size());
        let response = ui.interact(square, ui.id().with(("fate", place)), Sense::click());
        let faint = |fate| colour(fate).lerp_to_gamma(theme::WELL, 0.62);
        match self.map.at(place) {
            Some(ending) => paint_fate(ui.painter(), square.shrink(0.5), ending.fate),
            None => {
                _ = ui.painter().rect_filled(
                    square.shrink(0.5),
                    2,
                    self.map.guess_at(place).map_or(theme::WELL, faint),
                )
            }
        }
        if response.hovered() || response.has_focus() {
            ui.painter().rect_stroke(square, 2, (1.5, theme::TEXT), StrokeKind::Inside);
        }
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.story(place)),
            ..WidgetInfo::labeled(WidgetType::Button, true, self.name_of(place))
        });
        response
            .on_hover_ui(|ui| _ = ui.label(format!("{}\n{}", self.name_of(place), self.story(place))))
            .clicked()
    }

    fn name_of(&self, place: Place) -> String {
        let [prey, hunter] = self.names();
        let [prey_count, hunter_count] = self.map.start_at(place).map(wording::count);
        format!("{} {prey_count}, {hunter} {hunter_count}", wording::sentence(&prey))
    }

    fn story(&self, place: Place) -> String {
        let Some(ending) = self.map.at(place) else { return "This start has not been run yet.".into() };
        let [prey, hunter] = self.names();
        let time = self.frame.clock(ending.tick);
        match ending.fate {
            Fate::AllLast => format!("Both are still alive at {time}."),
            Fate::HuntersDie => format!("The last {hunter} dies at {time}."),
            Fate::AllDie => format!("The last {prey} dies at {time}, and then every {hunter} must starve."),
        }
    }

    fn names(&self) -> [String; 2] {
        self.map.axes.each_ref().map(|axis| wording::plain(&axis.name))
    }

    fn paint_axes(&self, painter: &Painter) {
        let text = |at, corner, words: String, colour| _ = painter.text(at, corner, words, FONT, colour);
        let [across, up] = &self.map.axes;
        for (column, &count) in across.counts.iter().enumerate().step_by(2) {
            let at = pos2(self.screen_from_map([column as f32, 0.0]).x, self.squares.bottom() + 2.0);
            text(at, Align2::CENTER_TOP, count.to_string(), theme::MUTED);
        }
        for (row, &count) in up.counts.iter().enumerate().step_by(2) {
            let at = pos2(self.squares.left() - 4.0, self.screen_from_map([0.0, row as f32]).y);
            text(at, Align2::RIGHT_CENTER, count.to_string(), theme::MUTED);
        }
        let [prey, hunter] = self.names().map(|name| wording::sentence(&name));
        let top = self.squares.left_top() - vec2(LEFT_MARGIN, 2.0);
        text(top, Align2::LEFT_BOTTOM, format!("⬆ {hunter} count at the start"), theme::TEXT);
        let bottom = self.squares.right_bottom() + vec2(0.0, LINE + 1.0);
        text(bottom, Align2::RIGHT_TOP, format!("{prey} count at the start ➡"), theme::TEXT);
    }

    fn paint_own_runs(&self, painter: &Painter, runs: &[OwnRun]) {
        for run in runs {
            paint_run(painter, self.screen_from_start(run.start), run.fate);
        }
    }

    /// A gold ring round the counts that are in the panel.
    fn paint_next_start(&self, painter: &Painter, form: &Form) {
        if let [Some(prey), Some(hunters)] = self.map.axes.each_ref().map(|axis| form.whole(&axis.key)) {
            let centre = self.screen_from_start([prey as u32, hunters as u32]);
            painter.circle_stroke(centre, 7.5, (3.5, theme::INK));
            painter.circle_stroke(centre, 7.5, (2.0, theme::GOLD));
        }
    }

    fn legend(&self, ui: &mut Ui) {
        let [_, hunter] = self.names();
        let entry = |ui: &mut Ui, words: &str| {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
            ui.label(theme::note(words));
            swatch
        };
        let fates = [
            (Fate::AllLast, "All last".to_owned()),
            (Fate::HuntersDie, format!("No {hunter} left")),
            (Fate::AllDie, "No animal left".into()),
        ];
        ui.columns(2, |columns| {
            for column in columns.iter_mut() {
                column.spacing_mut().interact_size.y = 14.0;
                column.spacing_mut().item_spacing.y = 2.0;
            }
            for (place, (fate, words)) in fates.iter().enumerate() {
                let swatch = columns[place % 2].horizontal(|ui| entry(ui, words)).inner;
                paint_fate(columns[0].painter(), swatch, *fate);
            }
            let swatch = columns[1].horizontal(|ui| entry(ui, "Your runs")).inner;
            paint_run(columns[1].painter(), swatch.center(), None);
        });
    }
}

fn paint_run(painter: &Painter, centre: Pos2, fate: Option<Fate>) {
    painter.circle(centre, 4.0, fate.map_or(theme::WELL, colour), (1.6, Color32::WHITE));
}
