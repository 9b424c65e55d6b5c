//! Draws all the pictures over the ground in one instanced call, with a vertex buffer, as WebGL2 requires.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bevy_egui::{EguiOutput, PrimaryEguiContext, egui};

use super::atlas::AtlasImage;
use super::ground::DrawGround;
use super::pass::Pass;
use super::sky::{self, SkyUniforms};
use crate::app::art::looks::Shown;
use crate::app::art::skins::Bodies;
use crate::app::view::camera::{Camera, extent};
use crate::app::view::pictures::{Picture, Pictures};
use crate::app::view::sky::Sky;

const SHADER: Handle<Shader> = uuid_handle!("b7a4e0d1-53c9-4a28-8f16-0c9d2e7b64f5");

pub(super) fn plugin(app: &mut App) {
    sky::add_shader(app, &SHADER, "pictures.wgsl", include_str!("../../../assets/shaders/pictures.wgsl"));
    app.sub_app_mut(RenderApp)
        .insert_resource(Batch {
            canvas: UniformBuffer::default(),
            pictures: RawBufferVec::new(BufferUsages::VERTEX),
            atlas: AssetId::default(),
        })
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources))
        .add_systems(Core2d, draw.in_set(Core2dSystems::MainPass).after(DrawGround));
}

/// The fields are described in the shader.
#[derive(Clone, Default, ShaderType)]
struct Canvas {
    sky: SkyUniforms,
    window: Vec4,
    edges: Vec4,
}

#[derive(Resource)]
struct Batch {
    canvas: UniformBuffer<Canvas>,
    pictures: RawBufferVec<Picture>,
    atlas: AssetId<Image>,
}

type Scenery<'w> = (Shown<'w>, Res<'w, Camera>, Res<'w, Sky>, Res<'w, Pictures>, Res<'w, AtlasImage>);

fn extract(
    mut batch: ResMut<Batch>,
    scenery: Extract<Scenery<'static>>,
    output: Extract<Query<&EguiOutput, With<PrimaryEguiContext>>>,
) {
    let (shown, camera, sky, pictures, atlas) = &*scenery;
    let scale = output.single().map_or(1.0, |output| output.pixels_per_point);
    // What wraps round the world slides in from its edge. What stands at the edge rises above it.
    let [first, last] = match shown.looks.skin.bodies {
        Bodies::Standing => [camera.window.min, camera.window.max],
        _ => [egui::Pos2::ZERO, extent(shown.frame.scene.size).to_pos2()]
            .map(|corner| camera.screen_from_world(corner)),
    };
    batch.canvas.set(Canvas {
        sky: SkyUniforms::new(sky, camera, scale),
        window: Vec4::new(camera.window.width(), camera.window.height(), scale, 0.0),
        edges: Vec4::new(first.x, first.y, last.x, last.y) * scale,
    });
    batch.atlas = atlas.0.id();
    batch.pictures.clear();
    batch.pictures.values_mut().extend(pictures.back_to_front());
}

fn upload(mut batch: ResMut<Batch>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    batch.canvas.write_buffer(&device, &queue);
    // Room to spare, or each frame with one more picture would need a new buffer.
    let room = batch.pictures.len().next_power_of_two();
    batch.pictures.reserve(room, &device);
    batch.pictures.write_buffer(&device, &queue);
}

fn draw(pass: Pass, batch: Res<Batch>, images: Res<RenderAssets<GpuImage>>) {
    let pictures = batch.pictures.buffer();
    let bindings = match (pictures, batch.canvas.binding(), images.get(batch.atlas)) {
        (Some(_), Some(canvas), Some(atlas)) => {
            Some(BindGroupEntries::sequential((canvas, &atlas.texture_view, &atlas.sampler)))
        }
        _ => None,
    };
    pass.draw(pipeline, bindings.as_deref(), pictures, [4, batch.pictures.len() as u32]);
}

fn layout() -> BindGroupLayoutDescriptor {
    let entries = (
        uniform_buffer::<Canvas>(false),
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    );
    BindGroupLayoutDescriptor::new(
        "pictures",
        &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries),
    )
}

fn pipeline(format: TextureFormat) -> RenderPipelineDescriptor {
    use VertexFormat::*;
    let fields = VertexBufferLayout::from_vertex_formats(
        VertexStepMode::Instance,
        [Float32x4, Float32x2, Uint16x2, Unorm8x4],
    );
    let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    RenderPipelineDescriptor {
        label: Some("pictures".into()),
        layout: vec![layout()],
        vertex: VertexState { shader: SHADER, buffers: vec![fields], ..default() },
        fragment: Some(FragmentState {
            shader: SHADER,
            targets: vec![Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })],
            ..default()
        }),
        primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        ..default()
    }
}
