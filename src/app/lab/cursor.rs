//! Working on the map by keys alone. A pane that has the focus has a cursor on one cell.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, EventFilter, Key, Modifiers, Pos2, Response};
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::Part;
use ecosphere_sim::model::scene::middle;

use super::board::Board;
use super::brush::Grip;
use super::edit::Edit;

pub(super) const KEYS: &str = "The arrows move the cursor, and draw with Shift. Enter draws or erases. S and G put the start and \
    the nearest goal here, and L the nearest landmark. A adds a goal or takes one away. Plus and minus zoom.";
const ZOOM_STEP: f32 = 1.4;

impl Board<'_> {
    pub fn handle_keys(&mut self, response: &Response, pane: usize) {
        let context = &response.ctx;
        context.accesskit_node_builder(response.id, |node| {
            node.set_role(Role::Canvas);
            node.set_description(format!("{}. {KEYS}", self.lab.title(pane)));
        });
        if pane == self.lab.focused && std::mem::take(&mut self.viewing.wants_focus) {
            response.request_focus();
        }
        if !response.has_focus() {
            return;
        }
        self.viewing.shows_cursor = true;
        if response.gained_focus() {
            self.lab.edit(Edit::ChoosePane(pane));
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        context.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        for event in context.input(|input| input.events.clone()) {
            if let Event::Key { key, modifiers, pressed: true, .. } = event
                && !modifiers.command
            {
                self.obey(key, modifiers, pane);
            }
        }
    }

    fn obey(&mut self, key: Key, modifiers: Modifiers, pane: usize) {
        let cell = self.viewing.cursor;
        let may_draw = self.lab.may_change(Part::Map);
        match key {
            Key::ArrowLeft => self.move_cursor(-1, 0, modifiers.shift && may_draw),
            Key::ArrowRight => self.move_cursor(1, 0, modifiers.shift && may_draw),
            Key::ArrowUp => self.move_cursor(0, -1, modifiers.shift && may_draw),
            Key::ArrowDown => self.move_cursor(0, 1, modifiers.shift && may_draw),
            Key::Enter if may_draw => self.draw_at_the_cursor(),
            Key::S if may_draw => self.lab.edit(Edit::MoveEnd { end: 0, to: cell }),
            Key::G if may_draw => {
                let goal = nearest(&self.lab.question.goals(), cell).unwrap_or(0);
                self.lab.edit(Edit::MoveEnd { end: 1 + goal, to: cell });
            }
            Key::A if self.lab.attempt.is_none() => self.lab.edit(Edit::ToggleGoal(cell)),
            Key::L if self.lab.may_change(Part::Landmarks) => self.fetch_a_landmark(pane),
            Key::Plus | Key::Equals => self.zoom_on_the_cursor(ZOOM_STEP),
            Key::Minus => self.zoom_on_the_cursor(1.0 / ZOOM_STEP),
            Key::Space => self.playback.toggle(self.solver.last_beat(&self.lab)),
            _ => return,
        }
        self.lab.finish_step();
    }

    fn move_cursor(&mut self, dx: i32, dy: i32, draws: bool) {
        let Some(cell) = self.lab.question.terrain.size().shifted(self.viewing.cursor, dx, dy) else {
            return;
        };
        self.viewing.cursor = cell;
        let spot = Pos2::from(middle(cell));
        let camera = &mut self.viewing.camera;
        if !camera.visible().contains(spot) {
            camera.jump_to(spot, camera.zoom);
        }
        if draws {
            self.draw_at_the_cursor();
        }
    }

    fn draw_at_the_cursor(&mut self) {
        self.brush.begin_painting(self.viewing.cursor, &mut self.lab);
        self.drop_at_the_cursor();
    }

    fn fetch_a_landmark(&mut self, pane: usize) {
        let cells = self.solver.landmarks(&self.lab, pane).to_vec();
        if let Some(place) = nearest(&cells, self.viewing.cursor) {
            self.brush.take(Grip::Landmark { place, cells }, &self.lab);
            self.drop_at_the_cursor();
        }
    }

    fn drop_at_the_cursor(&mut self) {
        self.brush.drag_to(self.viewing.cursor, &mut self.lab);
        self.brush.release();
    }

    fn zoom_on_the_cursor(&mut self, factor: f32) {
        let anchor = self.viewing.camera.screen_from_world(middle(self.viewing.cursor).into());
        self.viewing.camera.zoom_by(factor, anchor, self.lab.question.terrain.size());
    }
}

/// Its place among `cells`.
fn nearest(cells: &[Cell], to: Cell) -> Option<usize> {
    (0..cells.len()).min_by_key(|&place| cells[place].squared_distance(to))
}
