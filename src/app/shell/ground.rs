//! Draws the ground, as one triangle that covers the window.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::core_2d::main_transparent_pass_2d;
use bevy::core_pipeline::{Core2d, Core2dSystems, FullscreenShader};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bevy_egui::egui::Color32;
use bevy_egui::{EguiOutput, PrimaryEguiContext};
use ecosphere_search::grid::Size;
use ecosphere_sim::model::Role;

use super::ground_maps::GroundMaps;
use super::pass::Pass;
use super::sky::{self, SkyUniforms};
use crate::app::art::looks::Shown;
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::view::camera::Camera;
use crate::app::view::sky::Sky;

const SHADER: Handle<Shader> = uuid_handle!("6f1d3c52-8a0b-4f6e-9c57-2b8e41d7a903");

pub(super) fn plugin(app: &mut App) {
    sky::add_shader(app, &SHADER, "ground.wgsl", include_str!("../../../assets/shaders/ground.wgsl"));
    let maps = app.world().resource::<GroundMaps>().clone();
    let draw = draw.in_set(Core2dSystems::MainPass).in_set(DrawGround).after(main_transparent_pass_2d);
    app.sub_app_mut(RenderApp)
        .insert_resource(Bound { uniforms: UniformBuffer::default(), maps })
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources))
        .add_systems(Core2d, draw);
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DrawGround;

/// The fields are described in the shader.
#[derive(Clone, Default, ShaderType)]
struct Uniforms {
    sky: SkyUniforms,
    world: Vec4,
    cover: Vec4,
    dark: Vec4,
    light: Vec4,
    outside: Vec4,
    greening: f32,
    lawn: f32,
    dryness: f32,
}

/// All that the shader reads.
#[derive(Resource)]
struct Bound {
    uniforms: UniformBuffer<Uniforms>,
    maps: GroundMaps,
}

type Scenery<'w> = (Shown<'w>, Res<'w, Camera>, Res<'w, Sky>, Res<'w, State<Screen>>);

fn extract(
    mut bound: ResMut<Bound>,
    scenery: Extract<Scenery<'static>>,
    output: Extract<Query<&EguiOutput, With<PrimaryEguiContext>>>,
) {
    let (shown, camera, sky, screen) = &*scenery;
    let scale = output.single().map_or(1.0, |output| output.pixels_per_point);
    let skin = shown.looks.skin;
    let cover = &shown.frame.scene.cover;
    let stride = f32::from(cover.stride.max(1));
    // The lab covers the world, which then need not be shaded.
    let size = if *screen.get() == Screen::Lab { Size::default() } else { shown.frame.scene.size };
    let has_plants = shown.frame.scenario.kinds().iter().any(|kind| kind.role != Role::Animal);
    let colour = |colour: Color32| Vec4::from(colour.to_normalized_gamma_f32());
    bound.uniforms.set(Uniforms {
        sky: SkyUniforms::new(sky, camera, scale),
        world: Vec4::new(size.width.into(), size.height.into(), skin.waves, skin.grid),
        cover: Vec4::new(
            cover.corner.x.into(),
            cover.corner.y.into(),
            stride * f32::from(cover.size.width.max(1)),
            stride * f32::from(cover.size.height.max(1)),
        ),
        dark: colour(skin.ground[0]),
        light: colour(skin.ground[1]),
        outside: colour(theme::HAZE),
        greening: skin.has_chases.into(),
        lawn: (skin.has_chases && !has_plants).into(),
        dryness: sky.dryness,
    });
}

fn upload(mut bound: ResMut<Bound>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    bound.uniforms.write_buffer(&device, &queue);
}

fn draw(pass: Pass, bound: Res<Bound>, images: Res<RenderAssets<GpuImage>>, triangle: Res<FullscreenShader>) {
    pass.draw(|format| pipeline(&triangle, format), bound.entries(&images).as_deref(), None, [3, 1]);
}

impl Bound {
    /// `None` until all of it is on the GPU.
    fn entries<'a>(&'a self, images: &'a RenderAssets<GpuImage>) -> Option<BindGroupEntries<'a, 9>> {
        let terrain = images.get(&self.maps.terrain)?;
        let noise = images.get(&self.maps.noise)?;
        Some(BindGroupEntries::sequential((
            self.uniforms.binding()?,
            &terrain.texture_view,
            &terrain.sampler,
            &images.get(&self.maps.cover)?.texture_view,
            &noise.texture_view,
            &noise.sampler,
            &images.get(&self.maps.region)?.texture_view,
            &images.get(&self.maps.sward)?.texture_view,
            &images.get(&self.maps.ways)?.texture_view,
        )))
    }
}

fn layout() -> BindGroupLayoutDescriptor {
    let map = texture_2d(TextureSampleType::Float { filterable: true });
    let sampler = sampler(SamplerBindingType::Filtering);
    let entries = (uniform_buffer::<Uniforms>(false), map, sampler, map, map, sampler, map, map, map);
    BindGroupLayoutDescriptor::new(
        "ground",
        &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
    )
}

fn pipeline(triangle: &FullscreenShader, format: TextureFormat) -> RenderPipelineDescriptor {
    RenderPipelineDescriptor {
        label: Some("ground".into()),
        layout: vec![layout()],
        vertex: triangle.to_vertex_state(),
        fragment: Some(FragmentState { shader: SHADER, targets: vec![Some(format.into())], ..default() }),
        ..default()
    }
}
