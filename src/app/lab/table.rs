//! The table of results, with a row for each pane. It always fits the width that it is given.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, FontSelection, Label, Layout, RichText, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_search::grid::Surfaces;
use ecosphere_search::search::{Algorithm, NoPath, Work};
use itertools::Itertools;

use super::playback::Playback;
use super::solver::{PaneResult, Solver};
use super::state::Lab;
use crate::app::common::theme;

/// Points that each column has at least.
const WIDTHS: [f32; 8] = [10.0, 110.0, 100.0, 112.0, 112.0, 84.0, 92.0, 38.0];
/// The columns that share the points left over: the search's name, and the verdict on its estimate.
const STRETCHING: [usize; 2] = [1, 2];
const GAP: f32 = 10.0;

struct Entry {
    text: String,
    is_bad_news: bool,
}

fn plain(text: impl Into<String>) -> Entry {
    Entry { text: text.into(), is_bad_news: false }
}

fn bad_news(text: impl Into<String>) -> Entry {
    Entry { text: text.into(), is_bad_news: true }
}

impl Entry {
    fn styled(self) -> RichText {
        RichText::new(self.text).size(13.0).color(if self.is_bad_news { theme::ERROR } else { theme::TEXT })
    }
}

pub(super) fn show(ui: &mut Ui, lab: &Lab, solver: &Solver, playback: &Playback) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing = vec2(GAP, 3.0);
    let beat = playback.beat(solver.last_beat(lab));
    let is_costly = lab.question.terrain.has_costs();
    let length = if is_costly { "Cost (length)" } else { "Length" };
    let headings = ["", "Search", "Admissible", length, "Excess", "Expanded", "Largest open set", "Depth"];
    let rows = (0..lab.question.panes.len()).map(|pane| {
        let mut row = vec![plain((pane + 1).to_string()), plain(lab.title(pane))];
        if let Some(result) = solver.result_for(lab, pane) {
            row.extend(entries(result, beat, is_costly));
        }
        row
    });
    let spare = ui.available_width() - WIDTHS.iter().map(|width| width + GAP).sum::<f32>();
    if spare < 0.0 {
        rows.for_each(|row| as_a_paragraph(ui, &headings, row));
    } else {
        in_columns(ui, spare, headings.map(theme::note));
        rows.for_each(|row| in_columns(ui, spare, row.into_iter().map(Entry::styled)));
    }
    let results = (0..lab.question.panes.len()).filter_map(|pane| solver.result_for(lab, pane));
    let finished = results.filter(|result| beat >= result.last_beat());
    for cause in finished.filter_map(|result| result.hidden_cause.as_ref()).unique() {
        theme::error_label(ui, &wording::sentence(&format!("{cause}.")));
    }
}

fn in_columns(ui: &mut Ui, spare: f32, texts: impl IntoIterator<Item = RichText>) {
    ui.horizontal_top(|ui| {
        for (column, text) in texts.into_iter().enumerate() {
            let share = if STRETCHING.contains(&column) { spare / STRETCHING.len() as f32 } else { 0.0 };
            let width = WIDTHS[column] + share;
            ui.allocate_ui_with_layout(vec2(width, 16.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                ui.add(Label::new(text).wrap());
            });
        }
    });
}

/// Where there is no room for columns, the search's name has a line, and each entry follows its heading.
fn as_a_paragraph(ui: &mut Ui, headings: &[&str], mut row: Vec<Entry>) {
    let results = row.split_off(2);
    let name: Vec<String> = row.into_iter().map(|entry| entry.text).collect();
    ui.label(RichText::new(name.join("  ")).size(13.0).color(theme::GOLD));
    let mut paragraph = LayoutJob::default();
    let mut append =
        |text: RichText| text.append_to(&mut paragraph, ui.style(), FontSelection::Default, Align::Max);
    for (heading, entry) in headings[2..].iter().zip(results).filter(|(_, entry)| !entry.text.is_empty()) {
        append(theme::note(format!("{heading}: ").replace(' ', "\u{a0}")));
        append(entry.styled());
        append(theme::note("   "));
    }
    ui.label(paragraph);
}

/// The columns after the search's name. A result shows only once the search has reached it.
fn entries(result: &PaneResult, beat: u32, is_costly: bool) -> Vec<Entry> {
    let trace = &result.trace;
    if beat < result.last_beat() {
        return vec![
            admissibility(result),
            plain("…"),
            plain("…"),
            plain(wording::count(result.expanded_by(beat))),
        ];
    }
    let length = match trace.outcome.length {
        Ok(length) if is_costly => plain(format!("{:.2} ({length:.2})", trace.cost)),
        Ok(length) => plain(format!("{length:.2}")),
        Err(NoPath::TooManyStates) => bad_news("too many states: try a better heuristic, or Greedy"),
        Err(NoPath::CostlyGround) => return vec![plain(""), bad_news("it cannot search costly ground")],
        Err(_) if result.hidden_cause.is_some() => bad_news("no path"),
        Err(why) => bad_news(why.to_string()),
    };
    let Work { largest_open_set, greatest_depth, reopened, searches, trials } = trace.work;
    let aside = match (searches, reopened) {
        _ if trials > 1 => format!(" in {} trials", wording::count(trials)),
        (2.., _) => format!(" in {} searches", wording::count(searches)),
        (_, 1..) => format!(" ({} reopened)", wording::count(reopened)),
        _ => String::new(),
    };
    let expanded = plain(wording::count(trace.outcome.expanded) + &aside);
    let mut entries = vec![admissibility(result), length, excess(result), expanded];
    if searches > 0 {
        entries.push(plain(wording::count(largest_open_set)));
        entries.push(plain(wording::count(greatest_depth)));
    }
    entries
}

fn excess(result: &PaneResult) -> Entry {
    let Ok(cheapest) = result.cheapest else { return plain("") };
    if let Some(saving) = result.saving() {
        return plain(format!("{saving:.2} less ({:.1}%)", 100.0 * saving / cheapest));
    }
    match result.excess() {
        Some(excess) => bad_news(format!("+{excess:.2} ({:.1}%)", 100.0 * excess / cheapest)),
        None if result.trace.outcome.length.is_ok() => plain("none"),
        None => plain(format!("missed one of {cheapest:.2}")),
    }
}

fn admissibility(
    PaneResult { search, is_admissible, check, is_checked, formula_gap, .. }: &PaneResult,
) -> Entry {
    if formula_gap.is_some() {
        return bad_news("no: some cells have no estimate");
    }
    let caveat = search.recipe.caveat(&search.terrain);
    let is_a_greedy_tour = search.goals.is_some() && search.recipe.options.algorithm == Algorithm::Greedy;
    if search.recipe.options.algorithm.goes_by_age() || is_a_greedy_tour {
        return caveat.map_or(plain("no estimate"), bad_news);
    }
    let place = if search.goals.is_some() { "state" } else { "cell" };
    let yes = match (is_admissible, check.too_high) {
        (Some(true), _) => "yes",
        (Some(false), _) => return bad_news("no"),
        _ if !is_checked => return plain("not checked"),
        (None, 0) => "on this map, yes",
        (None, 1) => return bad_news(format!("no: too high at 1 {place}")),
        (None, cells) => return bad_news(format!("no: too high at {} {place}s", wording::count(cells))),
    };
    let is_consistent = check.inconsistent.is_none();
    match caveat {
        Some(caveat) if is_consistent => bad_news(format!("{yes}, and consistent, but {caveat}")),
        Some(caveat) => bad_news(format!("{yes}, but not consistent, and {caveat}")),
        None if is_consistent => plain(format!("{yes}, and consistent")),
        None if search.recipe.options.reopens => plain(format!("{yes}, but not consistent")),
        None => bad_news(format!("{yes}, but not consistent")),
    }
}
