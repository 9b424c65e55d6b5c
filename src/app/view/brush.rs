//! Brushes: turning a drag across the world into commands.

use std::collections::HashSet;

use super::stage::quirk;
use crate::app::driver::Frame;
use crate::grid::{Cell, Ground};
use crate::sim::{Newcomer, Role, Species};
use crate::simulation::Command;

/// What a click or a drag in the world does.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tool {
    /// A click inspects, and a drag pans.
    #[default]
    Inspect,
    Add(Species),
    /// One species, or every one.
    Remove(Option<Species>),
    Paint(Ground),
}

/// The share of a brush's cells that get a gliding animal, which is two cells long.
const HERD_DENSITY: f32 = 0.15;

/// A drag in progress. It touches each cell once.
#[derive(Default)]
pub(super) struct Stroke {
    last: Option<Cell>,
    touched: HashSet<Cell>,
}

impl Stroke {
    /// Drags the brush on to `cell`, through every cell between, so that a quick stroke has no gaps.
    pub fn drag_to(&mut self, cell: Cell, tool: Tool, radius: u16, frame: &Frame) -> Option<Command> {
        let (from, size) = (self.last.replace(cell), frame.scene.size);
        let within = |centre: Cell| {
            let square = size.around(centre, radius).cells();
            square.filter(move |&each| {
                each.gap(centre).0.pow(2) + each.gap(centre).1.pow(2)
                    <= u32::from(radius * radius + radius / 2)
            })
        };
        // On a sheared world the pointer can wrap from one edge to the other.
        let start = from.filter(|from| from.gap(cell).0 < u32::from(size.width) / 2).unwrap_or(cell);
        let mut cells: Vec<Cell> =
            start.line_to(cell).flat_map(within).filter(|&each| self.touched.insert(each)).collect();
        if cells.is_empty() {
            return None;
        }
        Some(match tool {
            Tool::Inspect => return None,
            Tool::Paint(ground) => Command::Paint(cells.into_iter().map(|each| (each, ground)).collect()),
            Tool::Remove(species) => Command::Clear { species, cells },
            Tool::Add(species) => {
                if frame.scenario.rules().about().has_vitals
                    && frame.scenario.kinds()[species.index()].role == Role::Animal
                {
                    let is_lucky =
                        |each: Cell| quirk(size.index(each) as u64, frame.tick) < 2.0 * HERD_DENSITY - 1.0;
                    cells.retain(|&each| from.is_none() && each == cell || is_lucky(each));
                }
                Command::Add(cells.into_iter().map(|each| Newcomer::new(species, each)).collect())
            }
        })
    }

    pub fn lift(&mut self) {
        self.last = None;
    }
}
