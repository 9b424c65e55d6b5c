//! A search as a tree of light. It grows from the animal in the order in which its nodes were expanded, with a spark
//! on each that is still open. Then a flame runs along the path that it found.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, Pos2, vec2};
use ecosphere_search::grid::Cell;
use ecosphere_search::search::Node;
use ecosphere_sim::model::scene::{LatestSearch, middle};

use super::pictures::{Picture, Pictures};
use super::stage::{Stage, quirks};
use crate::app::art::atlas::Sprite;
use crate::app::common::theme;

/// Seconds at normal speed: for the tree to grow, for one branch to, and for the flame to reach the goal.
const GROWING: f32 = 0.5;
const SPROUTING: f32 = 0.14;
const BURNING: f32 = 0.25;
/// Seconds for which it fades, at the end.
const FADING: f32 = 0.5;
/// Cells by which a node is drawn off its cell's middle, so that the tree looks grown and not ruled.
const STRAY: f32 = 0.17;

/// Lies under the tree, so that it shines on the brightest grass.
const DUSK: Color32 = Color32::from_rgb(0x12, 0x10, 0x48);
/// Of the first branches and the last. As in the lab, what is closed is blue and what is open is gold.
const EARLY: Color32 = Color32::from_rgb(0x8c, 0x7c, 0xff);
const LATE: Color32 = Color32::from_rgb(0x58, 0xd8, 0xff);
const SPARK: Color32 = Color32::from_rgb(0xff, 0xd0, 0x50);

pub(super) struct SearchTree {
    branches: Vec<Branch>,
    path: Vec<Pos2>,
}

/// From a node's parent to the node, in cells.
struct Branch {
    from: Pos2,
    to: Pos2,
    /// When it begins to grow, from 0 for the first to 1 for the last.
    turn: f32,
    /// The nodes whose best route runs along it.
    load: u32,
    is_open: bool,
}

impl SearchTree {
    /// Its ages in seconds, when all of it shows and when none does.
    pub const FULL_GROWN: f32 = GROWING + 2.0 * BURNING;
    pub const GONE: f32 = Self::FULL_GROWN + FADING;

    pub fn of(LatestSearch { expanded, fringe, path, .. }: &LatestSearch) -> Self {
        let turn_at = |place: usize| place as f32 / expanded.len() as f32;
        let turns: HashMap<Cell, f32> =
            expanded.iter().enumerate().map(|(place, node)| (node.cell, turn_at(place))).collect();
        let mut loads: HashMap<Cell, u32> = HashMap::new();
        let mut branch = |node: &Node, is_open: bool| {
            let load = loads.get(&node.cell).unwrap_or(&0) + 1;
            *loads.entry(node.parent).or_default() += load;
            let grows_with = if is_open { node.parent } else { node.cell };
            let turn = turns.get(&grows_with).copied().unwrap_or(0.0);
            Branch { from: spot(node.parent), to: spot(node.cell), turn, load, is_open }
        };
        // Children before their parents, which then know their loads.
        let mut branches: Vec<Branch> = fringe.iter().map(|node| branch(node, true)).collect();
        branches.extend(expanded.iter().rev().map(|node| branch(node, false)));
        Self { branches, path: path.iter().map(|&cell| spot(cell)).collect() }
    }

    pub fn paint(&self, stage: &Stage, age: f32, pictures: &mut Pictures) {
        let strength = ((Self::GONE - age) / FADING).min(1.0);
        if strength <= 0.0 {
            return;
        }
        let mut brush = Brush { stage, pictures, strength };
        let drawn = stage.camera.drawn().expand(2.0);
        let grown = |branch: &Branch| (age - GROWING * branch.turn) / SPROUTING;
        let shown = || self.branches.iter().filter(|branch| grown(branch) > 0.0 && drawn.contains(branch.to));
        for branch in shown() {
            brush.blot(branch.to, 4.0, theme::fade(DUSK, 0.3 * strength * (grown(branch) / 2.0).min(1.0)));
        }
        for branch in shown() {
            brush.branch(branch, grown(branch));
        }
        brush.flame(&self.path, (age - GROWING) / BURNING);
    }
}

fn spot(cell: Cell) -> Pos2 {
    let [across, down, ..] = quirks(u64::from(cell.x) << 16 | u64::from(cell.y));
    Pos2::from(middle(cell)) + STRAY * vec2(across, down)
}

/// Paints in cells.
struct Brush<'a> {
    stage: &'a Stage<'a>,
    pictures: &'a mut Pictures,
    /// Falls from 1 to 0 as the tree fades.
    strength: f32,
}

impl Brush<'_> {
    /// `grown` is 1 when its tip reaches its node, and goes on rising.
    fn branch(&mut self, &Branch { from, to, turn, load, is_open }: &Branch, grown: f32) {
        let tip = from.lerp(to, grown.min(1.0));
        let freshness = (1.0 - grown / 3.0).max(0.0);
        let colour = EARLY.lerp_to_gamma(LATE, turn);
        let width = (0.03 + 0.022 * (load as f32).sqrt()).min(0.14);
        if is_open {
            self.line(from, tip, width, self.ink(colour.lerp_to_gamma(SPARK, 0.15), 0.8));
            self.blot(tip, 0.55 + 0.5 * freshness, self.light(SPARK, 0.22));
            self.line(tip, tip, 0.16, self.ink(SPARK, 1.0));
        } else {
            self.line(from, tip, width + 0.2, self.light(colour, 0.11));
            self.line(
                from,
                tip,
                width,
                self.ink(colour.lerp_to_gamma(Color32::WHITE, 0.3 + 0.7 * freshness), 1.0),
            );
            self.blot(tip, 0.3 + 0.7 * freshness, self.light(colour, 0.16 + 0.3 * freshness));
        }
    }

    /// `burnt` is 1 when it reaches the goal, where it bursts.
    fn flame(&mut self, path: &[Pos2], burnt: f32) {
        let Some(&goal) = path.last().filter(|_| burnt > 0.0) else { return };
        let reach = burnt * (path.len() - 1) as f32;
        let legs = || {
            let lit = path.windows(2).enumerate().take(reach.ceil() as usize);
            lit.map(|(place, leg)| (leg[0], leg[0].lerp(leg[1], (reach - place as f32).min(1.0))))
        };
        let layers = [
            (0.5, self.light(theme::HUNTER, 0.2)),
            (0.2, self.ink(theme::HUNTER, 1.0)),
            (0.07, self.ink(theme::GLOW, 1.0)),
        ];
        for (width, colour) in layers {
            legs().for_each(|(from, to)| self.line(from, to, width, colour));
        }
        let burst = (burnt - 1.0).clamp(0.0, 1.0);
        let head = legs().next_back().map_or(goal, |(_, to)| to);
        self.blot(head, 0.9 + 1.4 * burst, self.light(theme::GLOW, 0.8 * (1.0 - burst).powi(2)));
    }

    fn ink(&self, colour: Color32, opacity: f32) -> Color32 {
        theme::fade(colour, opacity * self.strength)
    }

    /// It adds to what is under it, and hides none of that.
    fn light(&self, colour: Color32, brightness: f32) -> Color32 {
        self.ink(colour, brightness).additive()
    }

    fn line(&mut self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        let [from, to] = [from, to].map(|end| self.stage.camera.screen_from_world(end));
        self.pictures.veil(Picture::line(from, to, (width * self.stage.camera.zoom).max(1.0), colour));
    }

    fn blot(&mut self, centre: Pos2, width: f32, colour: Color32) {
        let camera = &self.stage.camera;
        let blot = Picture::square(Sprite::GLOW, camera.screen_from_world(centre), width * camera.zoom);
        self.pictures.veil(blot.tinted(colour).glowing());
    }
}
