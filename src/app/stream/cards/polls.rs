//! The vote, and the question to bet on.

use bevy_egui::egui::{Align, Color32, Label, Layout, Rect, RichText, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_stream::show::{Betting, Ending, Stage, Vote};
use web_time::Instant;

use super::lettering::{SMALL, USUAL, paragraph, words};
use crate::app::common::layout::from_the_right;
use crate::app::common::theme;

/// Points.
const WIDTH: f32 = 250.0;
const BAR_HEIGHT: f32 = 30.0;

pub(super) fn vote(ui: &mut Ui, vote: &Vote) {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 2.0;
    words(ui, vote.heading(Instant::now()), theme::GOLD);
    let total = vote.options.iter().map(|&(_, votes)| u64::from(votes)).sum();
    for (key, (what, votes)) in (1..).zip(&vote.options) {
        bar(ui, format!("!{key}  {what}"), [(*votes).into(), total], theme::TEXT);
        paragraph(ui, &vote.effects[key - 1], SMALL, theme::MUTED);
    }
}

pub(super) fn question(ui: &mut Ui, question: &Betting) {
    let is_open = matches!(question.stage, Stage::Open(_));
    ui.set_width(WIDTH);
    paragraph(ui, question.heading(Instant::now()), USUAL, theme::GOLD);
    paragraph(ui, &question.text, if is_open { USUAL } else { SMALL }, theme::TEXT);
    let total = question.answers.iter().map(|(_, pool)| pool.points).sum();
    for (place, (answer, pool)) in question.answers.iter().enumerate() {
        let has_lost = matches!(question.stage, Stage::Over(ending) if ending != Ending::Settled(place));
        bar(
            ui,
            format!("{}  {answer}", Betting::LETTERS[place]),
            [pool.points, total],
            if has_lost { theme::MUTED } else { theme::TEXT },
        );
    }
    if let Some(footnote) = question.footnote() {
        paragraph(
            ui,
            footnote,
            if is_open { USUAL } else { SMALL },
            if is_open { theme::GOLD } else { theme::MUTED },
        );
    }
}

fn bar(ui: &mut Ui, what: String, [count, total]: [u64; 2], colour: Color32) {
    let filled = |share: f32| Rect::from_min_size(ui.cursor().min, vec2(WIDTH * share, BAR_HEIGHT));
    ui.painter().rect_filled(filled(1.0), 5.0, theme::WELL);
    ui.painter().rect_filled(filled(count as f32 / total.max(1) as f32), 5.0, ui.visuals().selection.bg_fill);
    ui.allocate_ui_with_layout(vec2(WIDTH, BAR_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        from_the_right(ui, |ui| {
            ui.add_space(6.0);
            words(ui, wording::count(count), colour);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(6.0);
                ui.add(Label::new(RichText::new(what).size(USUAL).color(colour)).truncate());
            });
        });
    });
}
