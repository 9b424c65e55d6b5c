//! A bar for a creature's energy, age or stamina.

use bevy_egui::egui::{Color32, ProgressBar, RichText, Ui};
use ecosphere_base::wording;
use ecosphere_sim::model::scene::Gauge;

use crate::app::common::preferences::Preferences;
use crate::app::common::theme;
use crate::app::driver::Frame;

const COLOURS: [Color32; 3] = [
    Color32::from_rgb(0x4b, 0x7a, 0x35),
    Color32::from_rgb(0x3d, 0x6a, 0x8c),
    Color32::from_rgb(0xa0, 0x56, 0x24),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    Words,
    Figures,
}

impl Precision {
    /// A classic world's few small numbers are its rules, so they always show.
    pub fn of(frame: &Frame, preferences: &Preferences) -> Self {
        if preferences.options || !frame.scenario.about().has_vitals { Self::Figures } else { Self::Words }
    }
}

/// Its place among the portrait's gauges gives it its colour.
pub(super) fn show(ui: &mut Ui, gauge: &Gauge, place: usize, precision: Precision) {
    let text = match precision {
        Precision::Words => gauge.name.into(),
        Precision::Figures => in_figures(gauge),
    };
    let bar = ProgressBar::new((gauge.value / gauge.full.max(1e-9)) as f32)
        .desired_height(18.0)
        .corner_radius(4)
        .fill(COLOURS[place % COLOURS.len()]);
    ui.add(bar.text(RichText::new(text).size(12.5).color(theme::TEXT)));
}

pub(super) fn in_figures(&Gauge { name, value, full }: &Gauge) -> String {
    let number = |number: f64| {
        if number.fract() == 0.0 { wording::count(number as u64) } else { format!("{number:.1}") }
    };
    match value > full {
        true => format!("{name}: {}, full at {}", number(value), number(full)),
        false => format!("{name}: {} of {}", number(value), number(full)),
    }
}
