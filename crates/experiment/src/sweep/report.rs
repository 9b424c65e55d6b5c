//! `report.html`, which needs no other file.

use std::path::Path;

use ecosphere_base::svg::{escape, hex};
use ecosphere_base::wording::{count, title};
use itertools::Itertools;

use super::summary::{RUNS_IN_A_BAND, Summary};
use super::{Plan, pictures};
use crate::runs::Chance;

const STYLE: &str = include_str!("../../report/style.css");
const SCRIPT: &str = include_str!("../../report/replay.js");

/// `scenario` is the path of the folder's scenario file, for the commands.
pub fn page(
    plan: &Plan,
    summaries: &[Summary],
    failures: &[String],
    scenario: &Path,
    version: &str,
) -> String {
    let keys = plan.varied.iter().map(|each| each.key.as_str()).join(" and ");
    let heading =
        escape(&format!("{}{}{keys}", plan.base.about().title, if keys.is_empty() { "" } else { ": " }));
    let [runs, repeats, ticks] = [plan.runs() as u64, plan.repeats as u64, plan.ticks].map(count);
    let (charts, table, replay) = (charts(plan, summaries), table(plan, summaries), replay(plan, scenario));
    let failures: String = failures.iter().map(|failure| format!("<p>{}</p>\n", escape(failure))).collect();
    let (toml, version) = (escape(&plan.base.to_toml()), escape(version));
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content='width=device-width, initial-scale=1'>\n\
         <title>{heading}</title>\n<style>\n{STYLE}</style>\n<h1>{heading}</h1>\n\
         <p>{runs} runs of {ticks} ticks, {repeats} for each setting. Ecosphere {version}.</p>\n\
         {failures}{charts}<h2>Replay a run</h2>\n{replay}<h2>Every setting</h2>\n{table}\
         <details><summary>The complete scenario, at the first setting</summary><pre>{toml}</pre></details>\n\
         <script>\n{SCRIPT}</script>\n</html>\n"
    )
}

fn charts(plan: &Plan, summaries: &[Summary]) -> String {
    let section = |heading: &str, note: &str, charts: Vec<String>| {
        format!("<h2>{heading}</h2>\n<p>{note}</p>\n<div class=charts>\n{}</div>\n", charts.concat())
    };
    let runs = if plan.repeats > RUNS_IN_A_BAND {
        format!("the first {RUNS_IN_A_BAND} runs")
    } else {
        "the runs".into()
    };
    let survival = "The share of runs that reach the last tick without an extinction.";
    let by_key = match plan.varied.iter().filter(|each| each.values.len() > 1).collect_vec()[..] {
        [] => String::new(),
        [only] => {
            let means = format!(
                "The count averaged over time and over the runs. A band holds the middle 80% of {runs}."
            );
            section(
                "Survival",
                &format!("{survival} A band is its 95% confidence interval."),
                pictures::survival_curves(plan, summaries, only),
            ) + &section("Mean populations", &means, pictures::mean_curves(plan, summaries, only))
        }
        [across, up, ref others @ ..] => {
            let pooled =
                if others.is_empty() { "" } else { " Each square pools the values of the other keys." };
            let note = format!("{survival}{pooled} The table below has the confidence intervals.");
            section("Survival", &note, pictures::heat_maps(plan, summaries, across, up))
        }
    };
    let legend = pictures::drawn_settings(summaries).into_iter().filter(|_| plan.settings() > 1).map(
        |(setting, colour)| {
            let name = plan.changes(setting).map(|(key, value)| format!("{key} = {value}")).join(", ");
            format!("<span class=key><i style='background: {}'></i>{}</span>", hex(colour), escape(&name))
        },
    );
    let note = format!(
        "A line is the median, and its band holds the middle 80% of {runs}.<br>{}",
        legend.format(" ")
    );
    let genes = Some(pictures::gene_curves(plan, summaries)).filter(|charts| !charts.is_empty());
    let of_genes = format!("Each run's mean, while its species lives. A coat only drifts. {note}");
    by_key
        + &section("Populations over time", &note, pictures::time_curves(plan, summaries))
        + &genes.map(|charts| section("Genes over time", &of_genes, charts)).unwrap_or_default()
}

/// Menus for the values and the seed, and the commands that the script keeps in step with them.
fn replay(plan: &Plan, scenario: &Path) -> String {
    let quoted = |word: &str| escape(&shlex::try_quote(word).unwrap_or_default());
    let change = |key: &str, value: &str| format!(" --set {}={}", escape(key), quoted(value));
    let menus = plan.varied.iter().map(|each| {
        let options = each.values.iter().map(|value| {
            format!("<option value=\"{}\">{}</option>", change(&each.key, value), escape(value))
        });
        format!("<label>{} <select>{}</select></label>\n", escape(&each.key), options.format(""))
    });
    let (first, last) = (plan.first_seed(), plan.first_seed() + plan.repeats as u64 - 1);
    let changes: String = plan.changes(0).map(|(key, value)| change(key, value)).collect();
    let choice =
        format!("{} <span class=choice>--seed {first}{changes}</span>", quoted(&scenario.to_string_lossy()));
    format!(
        "<p>Pick a run. The first command prints its populations, and the second plays it in the window.</p>\n\
         <form>{}<label>seed <input type=number value={first} min={first} max={last}></label></form>\n\
         <pre>ecosphere run {choice} --ticks {}</pre>\n<pre>ecosphere play {choice}</pre>\n",
        menus.format(""),
        plan.ticks
    )
}

fn table(plan: &Plan, summaries: &[Summary]) -> String {
    let species = plan
        .base
        .species()
        .flat_map(|name| [format!("{} survives", title(name)), format!("{}, mean", title(name))]);
    let headings =
        plan.varied.iter().map(|each| each.key.clone()).chain(["No species dies out".into()]).chain(species);
    let headings: String = headings.map(|heading| format!("<th>{}", escape(&heading))).collect();
    let chance = |chance: Chance| {
        let [low, high] = chance.interval().map(|end| 100.0 * end);
        format!("<td>{:.0}% <small>{low:.0}–{high:.0}</small>", 100.0 * chance.share())
    };
    let rows = summaries.iter().enumerate().map(|(setting, summary)| {
        let values = plan.changes(setting).map(|(_, value)| format!("<td>{}", escape(value)));
        let each = summary.species.iter().map(|its| format!("{}<td>{:.1}", chance(its.survival), its.mean));
        if summary.all_survive.tries == 0 {
            return format!("<tr>{}<td>every run failed\n", values.format(""));
        }
        format!("<tr>{}\n", values.chain([chance(summary.all_survive)]).chain(each).format(""))
    });
    format!(
        "<p>Beside each share is its 95% confidence interval.</p>\n\
         <div class=scroll><table>\n<thead><tr>{headings}</thead>\n{}</table></div>\n",
        rows.format("")
    )
}
