//! A league's `report.html`. Only its replays are in other files.

use ecosphere_base::svg::escape;
use ecosphere_base::wording::{Named, count, title};
use ecosphere_sim::minds::Side;
use ecosphere_sim::minds::arena::{self, Land};
use itertools::Itertools;

use super::folder::Folder;
use super::{Fixture, Played, Row, Score};
use crate::sweep::VERSION;

const STYLE: &str = concat!(include_str!("../../report/style.css"), include_str!("../../report/league.css"));

/// `rows` are in the order of the standings.
pub(super) fn page(rows: &[Row], fixtures: &[Fixture], folder: &Folder) -> String {
    let seeds = fixtures.iter().map(|fixture| fixture.seed).dedup().collect_vec();
    let of_a_side = |&side: &Side| standings(side, rows);
    let standings: String = Side::ALL.iter().map(of_a_side).collect();
    let entrants: String =
        rows.iter().enumerate().map(|(place, row)| matches(place, row, fixtures, folder)).collect();
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content='width=device-width, initial-scale=1'>\n\
         <title>League</title>\n<style>\n{STYLE}</style>\n<h1>League</h1>\n\
         <p>Each entrant played {} matches of {} ticks: seeds {} to {}, on {} lands. Ecosphere {VERSION}.</p>\n\
         <p>Octile scores 1, and a forfeit 0. The bar is the score's 95% interval. ▲ marks a score that is clearly \
         above 1, and ▼ one that is clearly below. Entrants whose bars overlap may change places on other seeds.</p>\n\
         {standings}<h2>Matches and replays</h2>\n\
         <p>Each number is the cows that were caught, and links to the replay. Open that with Files, Open in the \
         game, on the desktop or in a browser.</p>\n{entrants}</html>\n",
        count(fixtures.len() as u64),
        count(arena::TICKS),
        seeds[0],
        seeds[seeds.len() - 1],
        Land::ALL.len(),
    )
}

fn land_headings() -> String {
    Land::ALL.iter().map(|land| format!("<th>{}", title(land.name()))).collect()
}

fn standings(side: Side, rows: &[Row]) -> String {
    let (heading, meaning) = match side {
        Side::Tiger => ("Tigers", "A tiger with 1.2 catches 20% more than octile."),
        Side::Cow => ("Cows", "A cow with 1.2 is caught 20% less than the game's own, by octile tigers."),
    };
    let own = rows.iter().enumerate().filter(|(_, row)| row.standing.side == side).collect_vec();
    let scale = own.iter().map(|(_, row)| 1.15 * row.standing.overall.value).fold(1.5, f64::max);
    let line = |&(place, row): &(usize, &Row)| {
        let score = row.standing.overall;
        let rank = 1 + own.iter().filter(|(_, other)| other.standing.overall.value > score.value).count();
        let by_land: String = row.standing.by_land.iter().map(|&score| cell(score)).collect();
        let class = if row.entrant.file.is_empty() { " class=built-in" } else { "" };
        format!(
            "<tr{class}><td>{rank}<td class=name><a href=#entrant{place}>{}</a>{}<td>{}{by_land}<td>{}\n",
            escape(&row.entrant.name),
            cell(score),
            bar(score, scale),
            row.standing.forfeits,
        )
    };
    let lines: String = own.iter().map(line).collect();
    format!(
        "<h2>{heading}</h2>\n<p>{meaning}</p>\n<div class='scroll whole'><table>\n\
         <tr><th>Place<th class=name>Entrant<th>Score<th>Interval{}<th>Forfeits\n{lines}</table></div>\n",
        land_headings(),
    )
}

fn cell(score: Score) -> String {
    let (class, mark) = match score {
        _ if score.is_clearly_better() => ("better", "▲"),
        _ if score.is_clearly_worse() => ("worse", "▼"),
        _ => ("even", ""),
    };
    format!("<td class={class} title='{:.2} to {:.2}'>{mark} {:.2}", score.low, score.high, score.value)
}

/// From 0 to `scale`, with a line at octile's score.
fn bar(Score { value, low, high }: Score, scale: f64) -> String {
    let percent = |score: f64| 100.0 * (score / scale).min(1.0);
    format!(
        "<span class=bar role=img aria-label='{low:.2} to {high:.2}'><u style='left:{:.1}%'></u>\
         <i style='left:{:.1}%;width:{:.1}%'></i><b style='left:{:.1}%'></b></span>",
        percent(1.0),
        percent(low),
        percent(high) - percent(low),
        percent(value),
    )
}

fn matches(place: usize, row: &Row, fixtures: &[Fixture], folder: &Folder) -> String {
    let entrant = row.entrant;
    let results = fixtures.iter().zip(&row.results).collect_vec();
    let link = |&(&fixture, played): &(&Fixture, &Played)| {
        let words = if played.forfeit.is_some() { "forfeit".into() } else { played.catches.to_string() };
        match played.side {
            Some(_) => format!("<td><a href='{}' download>{words}</a>", folder.replay_of(entrant, fixture)),
            None => format!("<td>{words}"),
        }
    };
    let of_a_seed = |lands: &[(&Fixture, &Played)]| {
        let (Fixture { seed, .. }, _) = lands[0];
        format!("<tr><td>{seed}{}\n", lands.iter().map(link).collect::<String>())
    };
    let lines: String = results.chunks(Land::ALL.len()).map(of_a_seed).collect();
    format!(
        "<details{}><summary id=entrant{place}>{}</summary>\n<p>{}</p>\n{}\
         <div class=scroll><table>\n<tr><th>Seed{}\n{lines}</table></div></details>\n",
        if row.standing.forfeits > 0 { " open" } else { "" },
        escape(&entrant.name),
        escape(&entrant.note),
        what_it_said(&entrant.file, &results),
        land_headings(),
    )
}

/// The first forfeit at each line, or else what it printed in its first match.
fn what_it_said(file: &str, results: &[(&Fixture, &Played)]) -> String {
    const MOST_FORFEITS: usize = 5;
    let forfeits = results.iter().filter(|(_, played)| played.forfeit.is_some());
    let mut shown =
        forfeits.unique_by(|(_, played)| played.forfeit.as_ref().map(|blunder| blunder.line)).collect_vec();
    if shown.is_empty() {
        shown.extend(results.iter().find(|(_, played)| !played.printed.is_empty()));
    }
    let told = |&(Fixture { seed, land }, played): &(&Fixture, &Played)| {
        let what = played.forfeit.as_ref().map_or("it printed".into(), |blunder| blunder.in_file(file));
        let printed = if played.printed.is_empty() {
            String::new()
        } else {
            format!("<pre>{}</pre>", escape(&played.printed))
        };
        format!("<p>On the {land}, with seed {seed}: {}</p>{printed}\n", escape(&what))
    };
    shown.into_iter().take(MOST_FORFEITS).map(told).collect()
}
