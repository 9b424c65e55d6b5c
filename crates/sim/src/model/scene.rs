//! What a viewer sees of a world. Views read a [`Scene`], never the `World`.

use std::sync::Arc;

use ecosphere_search::grid::{Cell, Region, Size, Terrain};
use ecosphere_search::lab::Recipe;
use ecosphere_search::search::{Node, Outcome};

use super::{FamilyTree, Gene, Id, Species};

/// A place in cells from the top left corner. The middle of cell 0,0 is 0.5,0.5.
pub type Point = [f32; 2];

pub fn middle(cell: Cell) -> Point {
    [f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5]
}

/// What a viewer asks to see.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watch {
    pub region: Region,
    /// The creature to describe, wherever it is.
    pub selected: Option<Id>,
}

#[derive(Clone, Default)]
pub struct Scene {
    pub size: Size,
    pub terrain: Option<Arc<Terrain>>,
    pub cover: Cover,
    /// The creatures in the watched region, except those in `cover`.
    pub figures: Vec<Figure>,
    /// The chases that are going on: the selected creature's, those in the region, and then the newest.
    pub pursuits: Vec<Pursuit>,
    /// The selected creature, while it lives.
    pub portrait: Option<Portrait>,
    pub is_dry_season: bool,
}

impl Scene {
    pub const MOST_PURSUITS: usize = 256;
}

/// The plants of a region. A vast region is sampled, so that its cost follows the screen's size.
#[derive(Clone, Default)]
pub struct Cover {
    pub corner: Cell,
    /// Cells from one sample to the next.
    pub stride: u16,
    /// Samples across and down.
    pub size: Size,
    pub samples: Vec<Option<Growth>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    pub species: Species,
    /// 255 when fully grown.
    pub height: u8,
}

impl Cover {
    const MOST_SAMPLES: usize = 100_000;

    pub fn stride_for(region: Region) -> u16 {
        ((region.size.area() / Self::MOST_SAMPLES).isqrt() + 1).next_power_of_two() as u16
    }

    pub fn sample(region: Region, growth_at: impl FnMut(Cell) -> Option<Growth>) -> Self {
        let stride = Self::stride_for(region);
        // Samples stay on the same cells as the view pans, so the picture does not shimmer.
        let corner = Cell::new(region.corner.x / stride * stride, region.corner.y / stride * stride);
        let span =
            |start: u16, from: u16, length: u16| (from - start + length).div_ceil(stride) * length.min(1);
        let size = Size::new(
            span(corner.x, region.corner.x, region.size.width),
            span(corner.y, region.corner.y, region.size.height),
        );
        let mut cover = Self { corner, stride, size, samples: Vec::new() };
        cover.samples = cover.cells().map(growth_at).collect();
        cover
    }

    /// The cell of each sample.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let corner = self.corner;
        let stride = self.stride;
        self.size.cells().map(move |at| Cell::new(corner.x + at.x * stride, corner.y + at.y * stride))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub id: Id,
    pub species: Species,
    pub at: Point,
    /// Where it was a tick ago. After wrapping round a torus, that is just off the near edge.
    pub was: Point,
    pub pose: Pose,
    pub mark: Option<Mark>,
    /// From 0 at birth to 1 when grown up.
    pub maturity: f32,
    pub build: Build,
}

/// What shows of an animal's genes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Build {
    pub(crate) shares: [Option<u8>; Gene::COUNT],
    /// It is of a line that the player placed.
    pub is_placed: bool,
}

impl Build {
    /// Where its value lies in the gene's range, from 0 to 1.
    pub fn share(&self, gene: Gene) -> Option<f32> {
        self.shares[gene as usize].map(|share| f32::from(share) / 255.0)
    }
}

impl Figure {
    /// A creature that lives in whole cells, and has just come from `was`.
    pub fn stepping(id: Id, species: Species, at: Point, was: Point) -> Self {
        let pose = if at == was { Pose::Stand } else { Pose::Walk };
        Self { id, species, at, was, pose, mark: None, maturity: 1.0, build: Build::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Stand,
    Rest,
    Feed,
    Walk,
    Stalk,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Stalking,
    Hunting,
    Fleeing,
    Tired,
    Thinking,
}

/// A chase in progress.
#[derive(Clone, Debug)]
pub struct Pursuit {
    /// The tick on which it began.
    pub start: u64,
    pub hunter: Runner,
    pub prey: Runner,
}

#[derive(Clone, Debug)]
pub struct Runner {
    pub figure: Figure,
    /// The rest of its A* path.
    pub path: Vec<Point>,
}

/// One creature in detail.
#[derive(Clone, Debug)]
pub struct Portrait {
    pub figure: Figure,
    /// What it is doing, and why.
    pub doing: String,
    pub gauges: Vec<Gauge>,
    pub facts: Vec<(&'static str, String)>,
    /// The facts that are in cells, nodes or ticks.
    pub figures: Vec<(&'static str, String)>,
    /// Creatures that it has to do with, such as its target or its parent.
    pub relations: Vec<(&'static str, Id, Species)>,
    pub sight: Option<Sight>,
    /// Prey that it has lost sight of, and where it believes that to be.
    pub belief: Option<(Species, Point)>,
    pub path: Vec<Point>,
    pub search: Option<LatestSearch>,
    /// Only an animal with genes has one.
    pub family: Option<FamilyTree>,
}

/// What an animal can see.
#[derive(Clone, Debug)]
pub struct Sight {
    /// Cells.
    pub range: f32,
    /// For each of the [`offsets`](Self::offsets), whether cover would hide an animal there. Empty with no cover.
    pub is_hidden: Vec<bool>,
}

impl Sight {
    /// Samples along each side of their grid.
    pub const SIDE: u32 = 49;

    /// Columns and rows from the animal to each sample, row by row. The corners of the grid are drawn in to just within
    /// the range, which is an octagon.
    pub fn offsets(range: f32) -> impl Iterator<Item = [f32; 2]> {
        let along = |place: u32| 2.0 * place as f32 / (Self::SIDE - 1) as f32 - 1.0;
        (0..Self::SIDE * Self::SIDE).map(move |index| {
            let [x, y] = [index % Self::SIDE, index / Self::SIDE].map(along);
            let octile = x.abs().max(y.abs()) + (std::f32::consts::SQRT_2 - 1.0) * x.abs().min(y.abs());
            [x, y].map(|share| share * range * (0.99 / octile).min(1.0))
        })
    }
}

/// An animal's last search. On the scene's terrain, the same query gives the same result.
#[derive(Clone, Debug)]
pub struct LatestSearch {
    pub ends: [Cell; 2],
    pub recipe: Recipe,
    pub outcome: Outcome,
    /// In the order in which they were expanded.
    pub expanded: Vec<Node>,
    /// What was still open when it ended.
    pub fringe: Vec<Node>,
    pub path: Vec<Cell>,
}

impl Portrait {
    pub fn new(figure: Figure, doing: impl Into<String>, gauges: Vec<Gauge>) -> Self {
        Self {
            figure,
            doing: doing.into(),
            gauges,
            facts: vec![],
            figures: vec![],
            relations: vec![],
            sight: None,
            belief: None,
            path: vec![],
            search: None,
            family: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    pub name: &'static str,
    pub value: f64,
    pub full: f64,
}

impl Gauge {
    pub fn new(name: &'static str, value: impl Into<f64>, full: impl Into<f64>) -> Self {
        Self { name, value: value.into(), full: full.into() }
    }
}
