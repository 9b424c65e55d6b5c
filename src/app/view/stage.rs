//! What the painters of one frame share: where things go on the screen, and a batch of sprites.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Color32, Key, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::Cell;
use ecosphere_sim::model::scene::{Figure, Point};

use super::camera::{Camera, extent};
use super::canvas::Canvas;
use crate::app::art::atlas::{Atlas, Sprite};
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
pub(super) struct Stage<'w> {
    pub frame: Res<'w, Frame>,
    pub looks: Res<'w, Looks>,
    pub camera: Res<'w, Camera>,
    pub canvas: Res<'w, Canvas>,
    pub preferences: Res<'w, Preferences>,
    atlas: Res<'w, Atlas>,
    style: Res<'w, Style>,
}

impl Stage<'_> {
    pub fn shows_dots(&self) -> bool {
        self.camera.zoom < self.looks.skin.dots_below || self.preferences.dots || self.style.dots
    }

    /// Seconds of play at normal speed, so that what moves stops when the world is paused.
    pub fn seconds(&self) -> f64 {
        (self.frame.tick as f64 + f64::from(self.canvas.progress)) / self.frame.ticks_per_second()
    }

    /// Where a creature is now, between ticks, in cells as they are shown.
    pub fn position(&self, figure: &Figure) -> Pos2 {
        let exact = Pos2::from(figure.was).lerp(figure.at.into(), self.canvas.progress);
        let scatter = if self.style.scatter {
            vec2(quirk(figure.id.0, 0), quirk(figure.id.0, 1)) * 0.35
        } else {
            Vec2::ZERO
        };
        self.shown(exact.into()) + scatter
    }

    /// A point of the world, moved along by its row's share of the shear.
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
        let (size, Pos2 { x, y }) = (self.frame.scene.size, self.camera.world_from_screen(point));
        size.cell_at(x.floor() as i32, y.floor() as i32)?;
        size.cell_at((x - self.looks.skin.shear * y.floor()).rem_euclid(size.width.into()) as i32, y as i32)
    }

    pub fn world_on_screen(&self) -> Rect {
        Rect::from_min_size(
            self.camera.screen_from_world(Pos2::ZERO),
            extent(self.frame.scene.size) * self.camera.zoom,
        )
    }

    pub fn batch(&self) -> Batch {
        Batch { mesh: Mesh::with_texture(self.atlas.texture), visible: self.canvas.painter.clip_rect() }
    }
}

/// A number from -1 to 1 that is always the same for one `key`, to make things look less alike.
pub(super) fn quirk(key: u64, which: u64) -> f32 {
    Draw::new(which, Purpose::Terrain).and(key).fraction() as f32 * 2.0 - 1.0
}

/// Sprites that go to the GPU as one mesh, in the order added.
pub(super) struct Batch {
    mesh: Mesh,
    visible: Rect,
}

impl Batch {
    /// A negative width mirrors it.
    pub fn add(&mut self, sprite: Sprite, centre: Pos2, size: Vec2, tint: Color32) {
        self.add_turned(sprite, centre, size, Rot2::IDENTITY, tint);
    }

    pub fn add_turned(&mut self, Sprite(uv): Sprite, centre: Pos2, size: Vec2, turn: Rot2, color: Color32) {
        if !self.visible.expand(size.abs().max_elem()).contains(centre) {
            return;
        }
        let first = self.mesh.vertices.len() as u32;
        self.mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        self.mesh.vertices.extend([vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)].map(
            |corner| Vertex {
                pos: centre + turn * ((corner - Vec2::splat(0.5)) * size),
                uv: uv.min + corner * uv.size(),
                color,
            },
        ));
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }
}
