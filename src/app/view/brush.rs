//! Brushes: turning a drag across the world into commands.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Color32, Key, PointerButton, Pos2};
use ecosphere_search::grid::{Areas, Cell, Ground};
use ecosphere_sim::model::{Genome, Newcomer, Power, Role, Species};
use ecosphere_sim::simulation::Command;

use super::canvas::ViewStep;
use super::helm;
use super::stage::{Stage, quirk};
use crate::app::common::keys::{AddShortcut, Scope, command};
use crate::app::common::layout::LayOut;
use crate::app::common::notices::Notices;
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders, RunBegan};
use crate::app::play::transport;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Brush>()
        .add_systems(Update, (lift_for_new_runs, warn_of_free_ground).chain())
        .add_systems(
            LayOut,
            paint
                .in_set(ViewStep::Touch)
                .run_if(|brush: Res<Brush>| !matches!(brush.tool, Tool::Inspect | Tool::Use(_)))
                .run_if(not(helm::is_steering)),
        )
        .add_repeating_shortcut(
            Scope::World,
            command(Key::Z),
            "Undo a stroke",
            transport::order(|| Order::Undo),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Brush {
    pub tool: Tool,
    /// Cells from its middle to its rim.
    pub radius: u16,
    stroke: Option<Stroke>,
}

/// What a click or a drag in the world does.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tool {
    /// A click inspects, and a drag pans.
    #[default]
    Inspect,
    Add(Species),
    /// With genes that the player has chosen.
    Place(Species, Genome),
    /// One species, or every one.
    Remove(Option<Species>),
    Paint(Ground),
    /// A keeper's. A click uses it once.
    Use(Power),
}

/// The share of a brush's cells that get a gliding animal, which is two cells long.
const HERD_DENSITY: f32 = 0.15;

/// A drag in progress. It touches each cell once.
#[derive(Default)]
struct Stroke {
    last: Option<Cell>,
    touched: HashSet<Cell>,
}

impl Stroke {
    /// Drags the brush on to `cell`, through every cell between, so that a quick stroke has no gaps.
    fn drag_to(&mut self, cell: Cell, tool: Tool, radius: u16, frame: &Frame) -> Option<Command> {
        let from = self.last.replace(cell);
        let size = frame.scene.size;
        // On a sheared world the pointer can wrap from one edge to the other.
        let start = from.filter(|from| from.gap(cell).0 < u32::from(size.width) / 2).unwrap_or(cell);
        let mut cells: Vec<Cell> = start
            .line_to(cell)
            .flat_map(|centre| size.disc(centre, radius))
            .filter(|&each| self.touched.insert(each))
            .collect();
        if cells.is_empty() {
            return None;
        }
        Some(match tool {
            Tool::Inspect | Tool::Use(_) => return None,
            Tool::Paint(ground) => Command::Paint(cells.into_iter().map(|each| (each, ground)).collect()),
            Tool::Remove(species) => Command::Clear { species, cells },
            Tool::Add(species) | Tool::Place(species, _) => {
                if frame.scenario.about().has_vitals
                    && frame.scenario.kinds()[species.index()].role == Role::Animal
                {
                    let is_lucky = |each: Cell| {
                        quirk(size.index(each) as u64 ^ frame.tick << 32, 0) < 2.0 * HERD_DENSITY - 1.0
                    };
                    cells.retain(|&each| from.is_none() && each == cell || is_lucky(each));
                }
                match tool {
                    Tool::Place(_, genome) => Command::Place { species, genome: genome.into(), cells },
                    _ => Command::Add(cells.into_iter().map(|each| Newcomer::new(species, each)).collect()),
                }
            }
        })
    }
}

fn lift_for_new_runs(mut began: MessageReader<RunBegan>, mut brush: ResMut<Brush>) {
    for run in began.read() {
        brush.stroke = None;
        if let RunBegan::Opened = run {
            brush.tool = Tool::Inspect;
        }
    }
}

/// Marsh and thicket are mere scenery to an animal that has no cost for them.
fn warn_of_free_ground(
    brush: Res<Brush>,
    frame: Res<Frame>,
    mut notices: ResMut<Notices>,
    mut last: Local<Tool>,
) {
    if std::mem::replace(&mut *last, brush.tool) != brush.tool
        && let Tool::Paint(ground @ (Ground::Marsh | Ground::Thicket)) = brush.tool
    {
        let scenario = &frame.scenario;
        let name = ground.name();
        let mut costs = scenario
            .kinds()
            .iter()
            .filter_map(|kind| scenario.value(&kind.key(&format!("ground_cost.{name}"))));
        if costs.all(|cost| cost.as_float() == Some(1.0)) {
            notices.say(format!(
                "Here {name} slows nobody yet. Give an animal a ground cost under Species settings."
            ));
        }
    }
}

fn paint(stage: Stage, mut brush: ResMut<Brush>, mut orders: Orders) {
    let response = &stage.canvas.response;
    let &mut Brush { tool, radius, ref mut stroke } = &mut *brush;
    let is_down = response.ctx.input(|input| input.pointer.primary_down());
    let pressed_at = response.ctx.input(|input| input.pointer.press_origin());
    let is_painting = response.clicked()
        || is_down && response.is_pointer_button_down_on()
        || response.drag_stopped_by(PointerButton::Primary);
    let pointer: Option<Pos2> = response.interact_pointer_pos().or(response.hover_pos());
    if is_painting && response.ctx.multi_touch().is_none() {
        let is_new = stroke.is_none();
        let stroke = stroke.get_or_insert_default();
        if is_new {
            orders.write(Order::BeginStroke);
        }
        let mut drag_to = |spot| {
            let Some(cell) = stage.cell_from_screen(spot).filter(|_| response.rect.contains(spot)) else {
                stroke.last = None;
                return;
            };
            if let Some(dab) = stroke.drag_to(cell, tool, radius, &stage.frame) {
                orders.write(Order::Brush(dab));
            }
        };
        if is_new && let Some(spot) = pressed_at {
            drag_to(spot);
        }
        if let Some(spot) = pointer {
            drag_to(spot);
        }
    }
    if !is_down {
        *stroke = None;
    }
    if let Some(pointer) = pointer {
        for (width, colour) in [(3.5, theme::INK), (1.5, Color32::WHITE)] {
            stage.canvas.painter.circle_stroke(
                pointer,
                (f32::from(radius) + 0.5) * stage.camera.zoom,
                egui::Stroke::new(width, colour),
            );
        }
    }
}
