//! What the ground's shader and the pictures' have in common.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use bevy_egui::egui::Pos2;

use crate::app::view::camera::Camera;
use crate::app::view::sky::Sky;

/// The fields are described in `sky.wgsl`.
#[derive(Clone, Default, ShaderType)]
pub(super) struct SkyUniforms {
    view: Vec4,
    light: Vec4,
}

impl SkyUniforms {
    pub fn new(sky: &Sky, camera: &Camera, pixels_per_point: f32) -> Self {
        let corner = camera.screen_from_world(Pos2::ZERO) * pixels_per_point;
        let view = Vec4::new(corner.x, corner.y, camera.zoom * pixels_per_point, sky.time);
        Self { view, light: sky.light.extend(sky.clouds) }
    }
}

/// Puts `sky.wgsl` before the source.
pub(super) fn add_shader(app: &mut App, handle: &Handle<Shader>, name: &str, source: &str) {
    let shader = Shader::from_wgsl([include_str!("../../../assets/shaders/sky.wgsl"), source].concat(), name);
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(handle, shader)
        .expect("the handle is a fixed one");
}
