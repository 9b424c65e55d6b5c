//! One finished search as an SVG figure.

use ecosphere_base::svg::Svg;

use super::{Prepared, palette, why_no_path};
use crate::grid::{Cell, Surfaces};
use crate::search::{Moment, Status, Trace};

/// Pixels above the map, for the caption and the legend.
const HEADER: f64 = 56.0;

pub fn draw_search(prepared: &Prepared, [from, to]: [Cell; 2], trace: &Trace) -> String {
    let Prepared { terrain, recipe, landmarks, goals } = prepared;
    let size = terrain.size();
    let scale = f64::from((900 / size.width.max(size.height)).clamp(1, 24));
    let result = match trace.outcome.length {
        Ok(length) if (length - trace.cost).abs() < 1e-9 => format!("length {length:.4}"),
        Ok(length) => format!("length {length:.4}, cost {:.4}", trace.cost),
        Err(why) => why_no_path(why, terrain, [from, to], &recipe.options),
    };
    let caption = format!("{}: {result}, {} expanded", prepared.name(), trace.outcome.expanded);
    let mut marks = vec![
        ("start", palette::START),
        ("goal", palette::GOAL),
        ("path", palette::PATH),
        ("closed", palette::CLOSED),
        ("open", palette::OPEN),
    ];
    if trace.work.reopened > 0 {
        marks.push(("reopened", palette::REOPENED));
    }
    if landmarks.is_some() {
        marks.push(("landmark", palette::LANDMARK));
    }
    let marks = marks.into_iter().map(|(name, colour)| (name.into(), colour));
    let legend: Vec<(String, _)> = marks.chain(palette::costs_on(terrain)).collect();
    let width = (f64::from(size.width) * scale)
        .max(8.5 * caption.len() as f64)
        .max(30.0 + 90.0 * legend.len() as f64);
    let mut svg = Svg::new(width, HEADER + f64::from(size.height) * scale);
    svg.text([4.0, 20.0], 15.0, &caption);
    for (index, (name, colour)) in legend.into_iter().enumerate() {
        svg.rect([4.0 + 90.0 * index as f64, 32.0], [14.0, 14.0], colour);
        svg.text([24.0 + 90.0 * index as f64, 44.0], 13.0, &name);
    }

    let walk = trace.journey.as_ref().map(|journey| (journey, journey.stage(journey.events())));
    let status = |cell| match walk {
        Some((journey, end)) => {
            journey.visit(cell, end).map_or(Status::Unseen, |it| Status::Closed(it.search))
        }
        None => trace.status(cell, Moment::END),
    };
    // A run of equal cells is one rectangle, which keeps a large map's file small.
    for y in 0..size.height {
        let colour = |x| palette::of_cell(terrain.surface(Cell::new(x, y)), status(Cell::new(x, y)));
        let row: Vec<_> = (0..size.width).map(colour).collect();
        let mut left = 0.0;
        for run in row.chunk_by(PartialEq::eq) {
            svg.rect([left, HEADER + f64::from(y) * scale], [run.len() as f64 * scale, scale], run[0]);
            left += run.len() as f64 * scale;
        }
    }
    let middle =
        |cell: &Cell| [(f64::from(cell.x) + 0.5) * scale, HEADER + (f64::from(cell.y) + 0.5) * scale];
    svg.line(trace.path.iter().map(middle), (scale / 4.0).max(2.0), palette::PATH);
    if let Some(landmarks) = landmarks {
        for cell in &landmarks.cells {
            svg.dot(middle(cell), (scale * 0.45).max(5.0), palette::LANDMARK);
        }
    }
    svg.dot(middle(&from), (scale * 0.45).max(5.0), palette::START);
    let last_seen =
        walk.and_then(|(journey, end)| journey.footstep(end)).map_or(to, |footstep| footstep.goal);
    for goal in goals.as_ref().map_or(&[last_seen][..], |goals| &goals.cells) {
        svg.dot(middle(goal), (scale * 0.45).max(5.0), palette::GOAL);
    }
    svg.finish()
}
