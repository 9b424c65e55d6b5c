//! What the painters of one frame share: the world, and where things go on the screen.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Pos2, Rect, Vec2, lerp, pos2, vec2};
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::{Cell, Ground};
use ecosphere_sim::model::Id;
use ecosphere_sim::model::scene::{Figure, Point, Portrait};

use super::camera::{Camera, extent};
use super::canvas::Canvas;
use super::genes::Lens;
use crate::app::art::looks::Looks;
use crate::app::common::keys::{AddShortcut, Scope, plain};
use crate::app::common::preferences::Preferences;
use crate::app::driver::Frame;

pub(super) fn plugin(app: &mut App) {
    let toggle_dots = |mut preferences: ResMut<Preferences>| preferences.dots ^= true;
    app.init_resource::<Style>().add_shortcut(Scope::World, plain(Key::D), "Dots or pictures", toggle_dots);
}

/// What a world's own controls ask for.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Style {
    /// Dots in place of pictures.
    pub dots: bool,
    /// Creatures are drawn slightly off their cell's centre.
    pub scatter: bool,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w> {
    pub frame: Res<'w, Frame>,
    pub looks: Res<'w, Looks>,
    pub camera: Res<'w, Camera>,
    pub canvas: Res<'w, Canvas>,
    pub preferences: Res<'w, Preferences>,
    pub lens: Res<'w, Lens>,
    style: Res<'w, Style>,
}

impl Stage<'_> {
    pub fn shows_dots(&self) -> bool {
        self.camera.zoom < self.looks.skin.dots_below || self.preferences.dots || self.style.dots
    }

    /// The selected animal, and any with which it is in a chase. Nothing may hide them.
    pub fn watched(&self) -> Vec<Id> {
        let Some(Portrait { figure, .. }) = &self.frame.scene.portrait else { return Vec::new() };
        let pairs =
            self.frame.scene.pursuits.iter().map(|chase| [chase.hunter.figure.id, chase.prey.figure.id]);
        pairs.filter(|pair| pair.contains(&figure.id)).flatten().chain([figure.id]).collect()
    }

    /// Seconds of play at normal speed, so that what moves stops when the world is paused.
    pub fn seconds(&self) -> f64 {
        (self.frame.tick as f64 + f64::from(self.canvas.progress)) / self.frame.ticks_per_second()
    }

    /// Where a creature is now, between ticks, in cells as they are shown.
    #[inline]
    pub fn position(&self, figure: &Figure) -> Pos2 {
        let exact = [0, 1].map(|axis| lerp(figure.was[axis]..=figure.at[axis], self.canvas.progress));
        let scatter = if self.style.scatter {
            vec2(quirk(figure.id.0, 0), quirk(figure.id.0, 1)) * 0.35
        } else {
            Vec2::ZERO
        };
        self.shown(exact) + scatter
    }

    /// A point of the world, moved along by its row's share of the shear.
    #[inline]
    pub fn shown(&self, [x, y]: Point) -> Pos2 {
        if self.looks.skin.shear == 0.0 {
            return pos2(x, y);
        }
        pos2((x + self.looks.skin.shear * (y - 0.5)).rem_euclid(self.frame.scene.size.width.into()), y)
    }

    pub fn screen(&self, point: Point) -> Pos2 {
        self.camera.screen_from_world(self.shown(point))
    }

    pub fn cell_from_screen(&self, point: Pos2) -> Option<Cell> {
        let size = self.frame.scene.size;
        let Pos2 { x, y } = self.camera.world_from_screen(point);
        size.cell_at(x.floor() as i32, y.floor() as i32)?;
        size.cell_at((x - self.looks.skin.shear * y.floor()).rem_euclid(size.width.into()) as i32, y as i32)
    }

    /// Open in a world with no terrain, and off the map.
    pub fn ground_at(&self, Pos2 { x, y }: Pos2) -> Ground {
        let terrain = self.frame.scene.terrain.as_ref();
        terrain
            .and_then(|land| land.ground(land.size().cell_at(x.floor() as i32, y.floor() as i32)?))
            .unwrap_or(Ground::Open)
    }

    pub fn world_on_screen(&self) -> Rect {
        Rect::from_min_size(
            self.camera.screen_from_world(Pos2::ZERO),
            extent(self.frame.scene.size) * self.camera.zoom,
        )
    }
}

/// A number from -1 to 1 that is always the same for one `key`, to make things look less alike.
#[inline]
pub(super) fn quirk(key: u64, which: u64) -> f32 {
    quirks(key)[which as usize]
}

/// Eight of those, for the price of one.
#[inline]
pub(crate) fn quirks(key: u64) -> [f32; 8] {
    let bits = (Draw::new(0, Purpose::Terrain).and(key).fraction() * (1u64 << 48) as f64) as i64;
    std::array::from_fn(|which| ((bits >> (6 * which) & 63) as f32 - 31.5) / 32.0)
}
