//! Which part of the world is on the screen.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect, Response, Vec2, pos2, vec2};
use ecosphere_search::grid::{Areas, Cell, Region, Size, Terrain};

use crate::app::art::skins::Skin;

/// Points to a cell.
const CLOSEST: f32 = 80.0;
/// A glide closes all but a third of its gap in this many seconds.
const GLIDE_TIME: f32 = 0.22;

#[derive(Resource)]
pub(crate) struct Camera {
    /// Cells.
    pub centre: Pos2,
    /// Points to a cell.
    pub zoom: f32,
    /// The part of the window that no panel takes, at whose middle it aims.
    pub viewport: Rect,
    /// All of the window in which the world shows.
    pub window: Rect,
    /// Unset until it has been pointed at the present world.
    pub is_placed: bool,
    /// While set, it keeps the whole of a world this large in view.
    fitted: Option<Size>,
    /// The zoom that it is easing to.
    wanted_zoom: Option<f32>,
    /// Points of the viewport that it leaves to cards: at the left and top, and at the right and bottom.
    insets: [Vec2; 2],
}

impl Default for Camera {
    fn default() -> Self {
        let viewport = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        Self {
            centre: Pos2::ZERO,
            zoom: 1.0,
            viewport,
            window: viewport,
            is_placed: false,
            fitted: None,
            wanted_zoom: None,
            insets: [Vec2::ZERO; 2],
        }
    }
}

/// What the wheel or a pinch asks of a view in this frame: the factor to zoom by, and the point to zoom about.
pub(crate) fn zoom_input(response: &Response) -> Option<(f32, Pos2)> {
    let (factor, pinch) = response.ctx.input(|input| {
        (input.zoom_delta() * (input.smooth_scroll_delta.y * 0.004).exp(), input.multi_touch())
    });
    let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
    Some((factor, pinch.map_or(pointer, |pinch| pinch.center_pos)))
}

/// How far a drag has moved in this frame: by the middle of its fingers, if it has several.
pub(crate) fn pan_input(response: &Response) -> Vec2 {
    response.ctx.multi_touch().map_or(response.drag_delta(), |pinch| pinch.translation_delta)
}

pub(crate) fn extent(size: Size) -> Vec2 {
    vec2(size.width.into(), size.height.into())
}

impl Camera {
    #[inline]
    pub fn screen_from_world(&self, point: Pos2) -> Pos2 {
        self.viewport.center() + (point - self.centre) * self.zoom
    }

    pub fn world_from_screen(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.viewport.center()) / self.zoom
    }

    /// In cells.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.centre, self.viewport.size() / self.zoom)
    }

    /// In cells. It is more than [`Self::visible`], since the world goes on round the panels.
    pub fn drawn(&self) -> Rect {
        Rect::from_min_max(self.world_from_screen(self.window.min), self.world_from_screen(self.window.max))
    }

    /// The part of the viewport in which it keeps its subject.
    pub fn clear(&self) -> Rect {
        let corner = self.viewport.min + self.insets[0];
        Rect::from_min_size(corner, (self.viewport.max - self.insets[1] - corner).max(Vec2::splat(1.0)))
    }

    /// Eases [`Self::clear`] to the middle of the best part of the viewport that none of `cards` covers. With no
    /// subject there are none to keep clear of, and it is the whole viewport.
    pub fn keep_clear_of(&mut self, cards: Option<Vec<Rect>>, seconds: f32) {
        /// The share of the room that is kept free on each side, even at the world's edge.
        const RIM: f32 = 0.1;
        let room = cards.and_then(|cards| best_room(self.viewport, &cards));
        let room = room.map_or(self.viewport, |room| room.shrink2(RIM * room.size()));
        let wanted = [room.min - self.viewport.min, self.viewport.max - room.max];
        for (inset, wanted) in self.insets.iter_mut().zip(wanted) {
            *inset += (wanted - *inset) * easing(seconds);
        }
    }

    /// The centre that puts `subject` in the middle of the clear part, or as near as the world's edges let it be.
    pub fn centre_for(&self, subject: Pos2, zoom: f32, world: Size) -> Pos2 {
        let margin = (self.clear().size() / zoom).min(extent(world)) / 2.0;
        subject.clamp(margin.to_pos2(), (extent(world) - margin).to_pos2()) - self.aim() / zoom
    }

    /// Points from the viewport's middle to the clear part's.
    fn aim(&self) -> Vec2 {
        self.clear().center() - self.viewport.center()
    }

    /// Points it at a new world: at some scenery if it opens close up, and otherwise at the whole.
    pub fn place(&mut self, size: Size, terrain: Option<&Terrain>, zoom: Option<f32>) {
        let zoom = zoom.filter(|&zoom| zoom * 0.6 > self.fitting_zoom(size));
        self.is_placed = true;
        self.wanted_zoom = None;
        self.fitted = zoom.is_none().then_some(size);
        self.zoom = zoom.unwrap_or(self.fitting_zoom(size));
        self.centre = extent(size).to_pos2() / 2.0;
        if let Some(terrain) = terrain.filter(|_| zoom.is_some()) {
            self.centre = scenic_spot(terrain, self.visible().size());
        }
    }

    pub fn jump_to(&mut self, centre: Pos2, zoom: f32) {
        self.centre = centre;
        self.zoom = zoom;
        self.fitted = None;
        self.wanted_zoom = None;
    }

    pub fn fit(&mut self, size: Size) {
        self.fitted = Some(size);
        self.wanted_zoom = None;
    }

    pub fn pan(&mut self, points: Vec2) {
        self.centre -= points / self.zoom;
        self.fitted = None;
    }

    /// Zooms so that what is under `anchor` stays there.
    pub fn zoom_by(&mut self, factor: f32, anchor: Pos2, world: Size) {
        if factor == 1.0 {
            return;
        }
        let before = self.world_from_screen(anchor);
        let farthest = self.fitting_zoom(world).min(CLOSEST) * 0.7;
        self.zoom = (self.zoom * factor).clamp(farthest.min(self.zoom), CLOSEST.max(self.zoom));
        self.centre += before - self.world_from_screen(anchor);
        self.fitted = None;
        self.wanted_zoom = None;
    }

    pub fn ease_zoom_to(&mut self, zoom: f32) {
        self.wanted_zoom = Some(zoom);
    }

    pub fn follow(&mut self, subject: Pos2, seconds: f32) {
        let point = subject - self.aim() / self.zoom;
        self.fitted = None;
        // From far away, a glide would be a blur over ground that has not been drawn.
        let is_far = (point - self.centre).length() > self.visible().size().length();
        self.centre = if is_far { point } else { self.centre.lerp(point, easing(seconds)) };
    }

    /// Carries on any glide, and keeps some of the world in view.
    pub fn settle(&mut self, world: Size, seconds: f32) {
        if let Some(size) = self.fitted {
            self.wanted_zoom = Some(self.fitting_zoom(size));
            self.centre = self.centre.lerp(extent(size).to_pos2() / 2.0, easing(seconds));
        }
        if let Some(wanted) = self.wanted_zoom {
            self.zoom *= (wanted / self.zoom).powf(easing(seconds));
        }
        let aim = self.aim() / self.zoom;
        self.centre = (self.centre + aim).clamp(Pos2::ZERO, extent(world).to_pos2()) - aim;
    }

    /// Shows as little as it can of what lies beyond the world.
    pub fn keep_inside(&mut self, world: Size) {
        self.centre = self.centre_for(self.centre + self.aim() / self.zoom, self.zoom, world);
    }

    /// The cells to ask the driver for: those in view, and a margin for the camera to move into.
    pub fn region(&self, skin: &Skin, world: Size) -> Region {
        if skin.shear != 0.0 || !self.is_placed {
            return world.whole();
        }
        let seen: Rect = self.drawn();
        let seen = seen.expand2(seen.size() * 0.1).expand(4.0);
        // Rounded outwards, so that a slow pan does not ask anew on every frame.
        let corner = |point: Pos2, round: fn(f32) -> f32| {
            Cell::new((round(point.x / 4.0) * 4.0) as u16, (round(point.y / 4.0) * 4.0) as u16)
        };
        let first = corner(seen.min, f32::floor);
        let last = corner(seen.max, f32::ceil);
        world.clip(Region {
            corner: first,
            size: Size::new(last.x.saturating_sub(first.x), last.y.saturating_sub(first.y)),
        })
    }

    fn fitting_zoom(&self, size: Size) -> f32 {
        ((self.viewport.size() - Vec2::splat(20.0)).max(Vec2::splat(1.0)) / extent(size)).min_elem()
    }
}

fn easing(seconds: f32) -> f32 {
    1.0 - (-seconds / GLIDE_TIME).exp()
}

/// The uncovered rectangle that can show most of a chase, which may run in any direction.
fn best_room(room: Rect, cards: &[Rect]) -> Option<Rect> {
    /// What is more than this many times as long as it is wide is of no more use.
    const LONGEST: f32 = 1.6;
    let Some(card) = cards.iter().find(|card| card.intersect(room).is_positive()) else { return Some(room) };
    let sides = [
        room.with_max_x(card.left()),
        room.with_min_x(card.right()),
        room.with_max_y(card.top()),
        room.with_min_y(card.bottom()),
    ];
    let worth = |room: &Rect| room.area().min(LONGEST * room.size().min_elem().powi(2));
    let rooms = sides.into_iter().filter(Rect::is_positive).filter_map(|side| best_room(side, cards));
    rooms.max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

/// The middle of a view that is mostly open ground, with some shore or rock to look at.
fn scenic_spot(terrain: &Terrain, view: Vec2) -> Pos2 {
    const BLOCKED_WANTED: u32 = 22;
    let lattice = |steps: u16| {
        (0..steps * steps)
            .map(move |each| vec2((each % steps).into(), (each / steps).into()) / f32::from(steps - 1))
    };
    let room = (extent(terrain.size()) - view).max(Vec2::ZERO);
    let plainness = |corner: &Vec2| {
        let samples = lattice(10).map(|share| *corner + share * view);
        let blocked = samples
            .filter_map(|at| terrain.size().cell_at(at.x as i32, at.y as i32))
            .filter(|&cell| !terrain.is_open(cell));
        (blocked.count() as u32).abs_diff(BLOCKED_WANTED)
    };
    let corner = lattice(5)
        .map(|share| room * (share * 0.7 + Vec2::splat(0.15)))
        .min_by_key(plainness)
        .unwrap_or_default();
    pos2(corner.x, corner.y) + view.min(extent(terrain.size())) / 2.0
}
