//! A small map, which says where the camera and the viewers' animals are.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, ColorImage, Context, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    pos2, vec2,
};
use ecosphere_search::grid::{Cell, Size, Surfaces, Terrain};
use ecosphere_sim::model::scene::Scene;
use ecosphere_stream::show::ShowStatus;

use crate::app::art::sketch::colour_of_ground;
use crate::app::common::theme;
use crate::app::view::camera::{Camera, extent};

/// Points, at the most.
const WIDTH: f32 = 184.0;
const HEIGHT: f32 = 104.0;

/// The land's picture, and the land that it is of.
#[derive(Default)]
pub(super) struct SmallMap(Option<(Arc<Terrain>, TextureHandle)>);

impl SmallMap {
    /// A world with no terrain has nothing to find one's way by.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, status: &ShowStatus, camera: &Camera) {
        let Some(terrain) = &scene.terrain else { return };
        let scale = (vec2(WIDTH, HEIGHT) / extent(scene.size)).min_elem();
        self.0.take_if(|(drawn, _)| !Arc::ptr_eq(drawn, terrain));
        let (_, picture) = self.0.get_or_insert_with(|| (terrain.clone(), draw(ui.ctx(), terrain, scale)));

        let (place, _) = ui.allocate_exact_size(scale * extent(scene.size), Sense::empty());
        let painter = ui.painter_at(place);
        let spot = |cells: Pos2| place.min + scale * cells.to_vec2();
        painter.image(picture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        let view = Rect::from_min_max(spot(camera.visible().min), spot(camera.visible().max));
        painter.rect_stroke(view, 1.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Middle);
        for figure in &scene.figures {
            if let Some(named) = status.named.get(&figure.id) {
                painter.circle(
                    spot(figure.at.into()),
                    4.0,
                    theme::of_a_viewer(&named.name),
                    Stroke::new(1.5, theme::WELL),
                );
            }
        }
    }
}

/// With a pixel for each cell, or for each point if cells are smaller. `scale` is points to a cell.
fn draw(context: &Context, terrain: &Terrain, scale: f32) -> TextureHandle {
    let stride = (1.0 / scale).max(1.0) as u16;
    let pixels = Size::new(terrain.size().width.div_ceil(stride), terrain.size().height.div_ceil(stride));
    let colours =
        pixels.cells().map(|at| colour_of_ground(terrain.at(Cell::new(at.x * stride, at.y * stride))));
    let image = ColorImage::new([pixels.width.into(), pixels.height.into()], colours.collect());
    context.load_texture("small map", image, TextureOptions::LINEAR)
}
