//! Painting ground, and dragging the ends and landmarks.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use ecosphere_search::grid::{Cell, Ground, Price, Surface, Surfaces};
use ecosphere_search::lab::{Placement, Recipe};

use super::edit::Edit;
use super::state::Lab;
use crate::app::common::number::NumberField;

#[derive(Resource)]
pub(super) struct Brush {
    ink: Ink,
    cost: f64,
    /// In the compact layout, whether a drag paints. If not, it pans.
    pub is_in_hand: bool,
    /// What the drag under way does, and the serial of the question on which it began.
    grip: Option<(Grip, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Of(Ground),
    /// Floor of the brush's `cost`.
    Priced,
    Goals,
}

impl Default for Brush {
    fn default() -> Self {
        Self { ink: Ink::Of(Ground::Rock), cost: 2.0, is_in_hand: false, grip: None }
    }
}

/// What a drag does, which its first cell decides.
pub(super) enum Grip {
    End(usize),
    /// One of the chosen pane's landmarks, by its place among the cells of them all.
    Landmark {
        place: usize,
        cells: Vec<Cell>,
    },
    Paint {
        surface: Surface,
        last: Cell,
    },
    /// It has added a goal or taken one away, and does no more.
    Spent,
}

impl Brush {
    pub fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }

    pub fn release(&mut self) {
        self.grip = None;
    }

    pub fn take(&mut self, grip: Grip, lab: &Lab) {
        self.grip = Some((grip, lab.serial));
    }

    /// A drag that begins on the very ground that it would paint erases instead.
    pub fn begin_painting(&mut self, cell: Cell, lab: &mut Lab) {
        let Some(paint) = self.surface(lab) else {
            lab.edit(Edit::ToggleGoal(cell));
            return self.take(Grip::Spent, lab);
        };
        let under = lab.question.terrain.surface(cell);
        let erases = under == paint || paint == Surface::WALL && !under.ground().is_walkable();
        let surface = if erases { Surface::FLOOR } else { paint };
        self.take(Grip::Paint { surface, last: cell }, lab);
    }

    pub fn drag_to(&mut self, cell: Cell, lab: &mut Lab) {
        // An undo in the middle of the drag may have brought another question.
        let Some((grip, _)) = self.grip.as_mut().filter(|(_, serial)| *serial == lab.serial) else { return };
        match grip {
            Grip::End(end) => lab.edit(Edit::MoveEnd { end: *end, to: cell }),
            Grip::Landmark { place, cells } => {
                let pane = &lab.question.panes[lab.focused];
                if pane.landmarks.is_some() && cells[*place] != cell && lab.question.terrain.is_open(cell) {
                    cells[*place] = cell;
                    let landmarks = Some(Placement::ByHand(cells.clone()));
                    lab.edit(Edit::SetSearch(Recipe { landmarks, ..pane.clone() }));
                }
            }
            Grip::Paint { surface, last } => {
                let from = std::mem::replace(last, cell);
                lab.edit(Edit::Paint { from, to: cell, surface: *surface });
            }
            Grip::Spent => {}
        }
    }

    pub fn places_goals(&self, lab: &Lab) -> bool {
        self.surface(lab).is_none()
    }

    /// An exercise allows only walls, and shows no choice of brush.
    fn surface(&self, lab: &Lab) -> Option<Surface> {
        match self.ink {
            _ if lab.attempt.is_some() => Some(Surface::WALL),
            Ink::Of(ground) => Some(ground.into()),
            Ink::Priced => Some(Surface::costing(self.cost)),
            Ink::Goals => None,
        }
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 1.0;
            let grounds = [(Ground::Rock, "Walls"), (Ground::Marsh, "Marsh"), (Ground::Thicket, "Thicket")];
            for (ground, name) in grounds {
                ui.selectable_value(&mut self.ink, Ink::Of(ground), name)
                    .on_hover_text("Drag on the map to draw");
            }
            ui.selectable_value(&mut self.ink, Ink::Priced, "Cost")
                .on_hover_text("Floor at a cost of your choice");
            ui.selectable_value(&mut self.ink, Ink::Goals, "Goals")
                .on_hover_text("Click to add a goal, or to take one away");
        });
        if self.ink == Ink::Priced {
            ui.horizontal(|ui| {
                ui.label("Each cell costs");
                ui.add(NumberField::new("cost to draw", &mut self.cost, Price::RANGE).step(0.1));
            });
        }
    }
}
