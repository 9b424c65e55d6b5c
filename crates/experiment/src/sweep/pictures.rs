//! The charts of a sweep and of a single run.

use ecosphere_base::svg::Rgb;
use ecosphere_base::wording;
use ecosphere_sim::Scenario;
use ecosphere_sim::model::GeneRule;
use itertools::Itertools;

use super::summary::Summary;
use super::{Plan, Varied};
use crate::charts::{Axis, Chart, Curve, HeatMap, Point, ink, ramp};
use crate::runs::Chance;

/// Pixels.
const SMALL: [f64; 2] = [480.0, 270.0];

/// One run, a chart for each species, so that each has its own scale, and then predators against prey.
/// `rows` are ticks and counts.
pub fn plot_run(scenario: &Scenario, rows: &[(u64, Vec<u32>)]) -> String {
    let [first, last] = [rows.first(), rows.last()].map(|row| row.map_or(0.0, |&(tick, _)| tick as f64));
    let chart = |(species, (title, colour)): (usize, (String, Rgb))| {
        let point = |(tick, counts): &(u64, Vec<u32>)| Point {
            x: *tick as f64,
            y: counts[species].into(),
            band: [0.0; 2],
        };
        let curve = Curve { colour, points: rows.iter().map(point).collect() };
        Chart::fitted(&title, Axis::between("tick", first, last), vec![curve])
    };
    let phase = (scenario.kinds().len() > 1).then(|| against_each_other(scenario, rows));
    Chart::stack(&looks(scenario).enumerate().map(chart).chain(phase).collect_vec(), [860.0, 210.0])
}

fn against_each_other(scenario: &Scenario, rows: &[(u64, Vec<u32>)]) -> Chart {
    let (looks, [across, up]) = (looks(scenario).collect_vec(), scenario.first_pair());
    let point = |(_, counts): &(u64, Vec<u32>)| Point {
        x: counts[across].into(),
        y: counts[up].into(),
        band: [0.0; 2],
    };
    let points = rows.iter().map(point).collect_vec();
    let axis = Axis::up_to(&looks[across].0, points.iter().map(|point| point.x).fold(0.0, f64::max));
    let title = format!("{} against {}", looks[up].0, looks[across].0.to_lowercase());
    Chart::fitted(&title, axis, vec![Curve { colour: looks[up].1, points }])
}

/// Each species' title and colour.
fn looks(scenario: &Scenario) -> impl Iterator<Item = (String, Rgb)> {
    let each = scenario.kinds().iter().enumerate();
    each.map(|(index, kind)| (wording::title(&kind.name), ink(scenario.look(kind).colour_at(index))))
}

/// The title, the colour and each setting's chance: for all the species together, and then for each.
fn survivals(plan: &Plan, summaries: &[Summary]) -> Vec<(String, Rgb, Vec<Chance>)> {
    let all =
        ("No species dies out".into(), ramp(0.3), summaries.iter().map(|each| each.all_survive).collect());
    let each = looks(&plan.base).enumerate().map(|(species, (title, colour))| {
        (
            format!("{title} survives"),
            colour,
            summaries.iter().map(|each| each.species[species].survival).collect(),
        )
    });
    std::iter::once(all).chain(each).collect()
}

/// A curve along the values of the only varied key. `measure` gives a setting's height and band.
fn along(varied: &Varied, colour: Rgb, measure: impl Fn(usize) -> (f64, [f64; 2])) -> (Axis, Vec<Curve>) {
    let (axis, places) = match varied.numbers() {
        Some(numbers) => {
            let (low, high) = numbers.iter().copied().minmax().into_option().unwrap_or_default();
            (Axis::between(&varied.key, low, high), numbers)
        }
        None => (
            Axis::names(&varied.key, &varied.values, 6),
            (0..varied.values.len()).map(|place| place as f64).collect(),
        ),
    };
    let point = |(setting, x)| {
        let (y, band) = measure(setting);
        Point { x, y, band }
    };
    let points = places
        .into_iter()
        .enumerate()
        .map(point)
        .filter(|point| !point.y.is_nan())
        .sorted_by(|a, b| a.x.total_cmp(&b.x))
        .collect();
    (axis, vec![Curve { colour, points }])
}

pub(crate) fn survival_curves(plan: &Plan, summaries: &[Summary], varied: &Varied) -> Vec<String> {
    let chart = |(title, colour, chances): (String, Rgb, Vec<Chance>)| {
        let percent = |setting: usize| {
            (
                100.0 * chances[setting].known_share().unwrap_or(f64::NAN),
                chances[setting].interval().map(|end| 100.0 * end),
            )
        };
        let (across, curves) = along(varied, colour, percent);
        Chart::stack(&[Chart { across, up: Axis::up_to(&format!("{title}, %"), 100.0), curves }], SMALL)
    };
    survivals(plan, summaries).into_iter().map(chart).collect()
}

pub(crate) fn mean_curves(plan: &Plan, summaries: &[Summary], varied: &Varied) -> Vec<String> {
    let chart = |(species, (title, colour)): (usize, (String, Rgb))| {
        let record = |setting: usize| &summaries[setting].species[species];
        let (across, curves) =
            along(varied, colour, |setting| (record(setting).mean, record(setting).mean_band));
        Chart::stack(&[Chart::fitted(&title, across, curves)], SMALL)
    };
    looks(&plan.base).enumerate().map(chart).collect()
}

/// Over two keys, of which `across` is the first that varies. Later keys' runs are pooled.
pub(crate) fn heat_maps(plan: &Plan, summaries: &[Summary], across: &Varied, up: &Varied) -> Vec<String> {
    let pooled = summaries.len() / (across.values.len() * up.values.len());
    let map = |(title, _, chances): (String, Rgb, Vec<Chance>)| {
        let share = |cell: &[Chance]| {
            let [times, tries] =
                cell.iter().fold([0, 0], |[times, tries], each| [times + each.times, tries + each.tries]);
            f64::from(times) / f64::from(tries)
        };
        let (across, up) = ((across.key.as_str(), &across.values[..]), (up.key.as_str(), &up.values[..]));
        HeatMap { title: &title, across, up, shares: chances.chunks(pooled).map(share).collect() }
            .to_svg([SMALL[0], 360.0])
    };
    survivals(plan, summaries).into_iter().map(map).collect()
}

/// The settings that are drawn over time, each with its colour.
pub(crate) fn drawn_settings(summaries: &[Summary]) -> Vec<(usize, Rgb)> {
    let drawn = summaries
        .iter()
        .positions(|each| each.species.iter().any(|its| !its.counts.is_empty()))
        .collect_vec();
    let colour = |place: usize| ink(ramp(0.1 + 0.9 * place as f64 / (drawn.len() - 1).max(1) as f64));
    drawn.iter().enumerate().map(|(place, &setting)| (setting, colour(place))).collect()
}

pub(crate) fn time_curves(plan: &Plan, summaries: &[Summary]) -> Vec<String> {
    let chart = |(species, (title, _)): (usize, (String, Rgb))| {
        let curve = |(setting, colour): (usize, Rgb)| Curve {
            colour,
            points: summaries[setting].species[species].counts.clone(),
        };
        let curves = drawn_settings(summaries).into_iter().map(curve).collect();
        Chart::stack(&[Chart::fitted(&title, Axis::between("tick", 0.0, plan.ticks as f64), curves)], SMALL)
    };
    looks(&plan.base).enumerate().map(chart).collect()
}

/// Each is drawn over the gene's whole range, so that it can be set against the coat's drift.
pub(crate) fn gene_curves(plan: &Plan, summaries: &[Summary]) -> Vec<String> {
    let chart = |(gene, rule): (usize, &GeneRule)| {
        let curve = |(setting, colour): (usize, Rgb)| Curve {
            colour,
            points: summaries[setting].genes[gene].means.clone(),
        };
        let curves = drawn_settings(summaries).into_iter().map(curve).collect_vec();
        let ends = curves.iter().flat_map(|curve| &curve.points).flat_map(|point| point.band);
        let (low, high) =
            ends.chain([rule.min.value(), rule.max.value()]).minmax().into_option().unwrap_or_default();
        let title =
            wording::title(&format!("{} {}", plan.base.kinds()[rule.species.index()].name, rule.gene));
        let across = Axis::between("tick", 0.0, plan.ticks as f64);
        Chart::stack(&[Chart { across, up: Axis::between(&title, low, high), curves }], SMALL)
    };
    plan.base.genes().iter().enumerate().map(chart).collect()
}
