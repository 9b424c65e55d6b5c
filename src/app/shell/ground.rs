//! The ground: one quad over the whole window, fed with the frame's terrain and plant cover.

use std::sync::Arc;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_egui::egui::Color32;
use bevy_egui::{EguiOutput, EguiPostUpdateSet, PrimaryEguiContext};
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::{Cell, Ground, Size, Surface, Surfaces, Terrain};
use ecosphere_sim::model::scene::Growth;
use ecosphere_sim::model::{Art, Role};

use super::sky::{self, SkyUniforms};
use crate::app::art::looks::{Looks, Shown};
use crate::app::common::screen::Screen;
use crate::app::common::theme;
use crate::app::driver::Frame;
use crate::app::view::camera::Camera;
use crate::app::view::fords::Fords;
use crate::app::view::sky::Sky;
use crate::app::view::vegetation;

const SHADER: Handle<Shader> = uuid_handle!("6f1d3c52-8a0b-4f6e-9c57-2b8e41d7a903");
/// What a sward looks like from above. It is quieter than the species' colour on a plot.
const SWARD: Color32 = Color32::from_rgb(0x78, 0xaa, 0x44);
/// Cells along a side of the blocks by which the shader judges the kind of region, and how lush the land is.
const REGION_BLOCK: u16 = 10;
const SWARD_BLOCK: u16 = 3;

pub(super) fn plugin(app: &mut App) {
    sky::add_shader(app, &SHADER, "ground.wgsl", include_str!("../../../assets/shaders/ground.wgsl"));
    app.add_plugins(Material2dPlugin::<GroundMaterial>::default())
        .add_systems(Startup, spawn_ground)
        .add_systems(
            PostUpdate,
            // After the panels have moved the camera, and in time for this frame, or the ground would lag behind.
            update_ground.after(EguiPostUpdateSet::ProcessOutput).before(bevy::asset::AssetEventSystems),
        );
}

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

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct GroundMaterial {
    #[uniform(0)]
    uniforms: Uniforms,
    #[texture(1)]
    #[sampler(2)]
    terrain: Handle<Image>,
    #[texture(3)]
    cover: Handle<Image>,
    #[texture(4)]
    #[sampler(5)]
    noise: Handle<Image>,
    #[texture(6)]
    region: Handle<Image>,
    #[texture(7)]
    sward: Handle<Image>,
    #[texture(8)]
    ways: Handle<Image>,
}

impl Material2d for GroundMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn spawn_ground(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<GroundMaterial>>,
) {
    let [terrain, cover, region, sward, ways] =
        [(); 5].map(|()| images.add(image(Size::default(), Vec::new())));
    let noise = images.add(noise_image());
    let material = materials.add(GroundMaterial {
        uniforms: Uniforms::default(),
        terrain,
        cover,
        noise,
        region,
        sward,
        ways,
    });
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(20_000.0))), MeshMaterial2d(material)));
}

/// What the textures were last made from.
#[derive(Default)]
struct Uploaded {
    terrain: Option<Arc<Terrain>>,
    cover: Vec<u8>,
}

fn update_ground(
    (shown, camera, screen): (Shown, Res<Camera>, Res<State<Screen>>),
    (sky, fords): (Res<Sky>, Res<Fords>),
    output: Single<&EguiOutput, With<PrimaryEguiContext>>,
    handle: Single<&MeshMaterial2d<GroundMaterial>>,
    mut materials: ResMut<Assets<GroundMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut uploaded: Local<Uploaded>,
) -> Result {
    let Some(mut material) = materials.get_mut(&handle.0) else { return Ok(()) };
    let (scene, skin) = (&shown.frame.scene, shown.looks.skin);
    if uploaded.terrain.as_ref().map(Arc::as_ptr) != scene.terrain.as_ref().map(Arc::as_ptr) {
        uploaded.terrain = scene.terrain.clone();
        let texels =
            scene.terrain.as_deref().map(|terrain| terrain_texels(terrain, &fords)).unwrap_or_default();
        images.insert(&material.ways, ways_image(&shown.frame, &fords))?;
        images.insert(&material.region, coarse_image(scene.size, &texels, REGION_BLOCK))?;
        images.insert(&material.terrain, image(scene.size, texels))?;
    }
    let cover: Vec<u8> =
        scene.cover.samples.iter().flat_map(|&growth| cover_texel(&shown.looks, growth)).collect();
    if uploaded.cover != cover {
        uploaded.cover.clone_from(&cover);
        images.insert(&material.sward, coarse_image(scene.cover.size, &cover, SWARD_BLOCK))?;
        images.insert(&material.cover, image(scene.cover.size, cover))?;
    }

    let (cover, stride) = (&scene.cover, f32::from(scene.cover.stride.max(1)));
    // The lab covers the world, which then need not be shaded.
    let size = if *screen == Screen::Lab { Size::default() } else { scene.size };
    let colour = |colour: Color32| Vec4::from(colour.to_normalized_gamma_f32());
    material.uniforms = Uniforms {
        sky: SkyUniforms::new(&sky, &camera, output.pixels_per_point),
        world: Vec4::new(size.width.into(), size.height.into(), skin.waves, skin.grid),
        cover: Vec4::new(
            cover.corner.x.into(),
            cover.corner.y.into(),
            cover.size.width.max(1).into(),
            cover.size.height.max(1).into(),
        ) * Vec4::new(1.0, 1.0, stride, stride),
        dark: colour(skin.ground[0]),
        light: colour(skin.ground[1]),
        outside: colour(theme::HAZE),
        greening: skin.has_chases.into(),
        lawn: (skin.has_chases && shown.frame.scenario.kinds().iter().all(|kind| kind.role == Role::Animal))
            .into(),
        dryness: sky.dryness,
    };
    Ok(())
}

fn cover_texel(looks: &Looks, growth: Option<Growth>) -> [u8; 4] {
    let Some(Growth { species, height }) = growth else { return [0; 4] };
    let look = looks[species.index()];
    let colour = if look.art == Some(Art::Grass) { SWARD } else { look.colour };
    let hidden = 70 + u16::from(height) * 175 / 255;
    colour.to_array().map(|channel| (u16::from(channel) * hidden / 255) as u8)
}

/// A ford counts as water. A boulder has a picture of its own.
fn terrain_texels(terrain: &Terrain, fords: &Fords) -> Vec<u8> {
    let texel = |cell| {
        let own = terrain.ground(cell).filter(|_| !vegetation::is_a_boulder(terrain, cell));
        [Ground::Water, Ground::Rock, Ground::Marsh, Ground::Thicket]
            .map(|ground| if own == Some(ground) { 255 } else { 0 })
    };
    let mut texels: Vec<u8> = terrain.size().cells().flat_map(texel).collect();
    for &cell in &fords.cells {
        texels[4 * terrain.size().index(cell)] = 255;
    }
    texels
}

/// Red is a ford, and green is how worn a trail is.
fn ways_image(Frame { scene, scenario, .. }: &Frame, fords: &Fords) -> Image {
    let size = scene.size;
    let rough = scenario.number("world.rough_cost").filter(|&cost| cost > 1.0);
    let mut texels = vec![0; if fords.cells.is_empty() && rough.is_none() { 0 } else { 4 * size.area() }];
    for &cell in &fords.cells {
        texels[4 * size.index(cell)] = 255;
    }
    if let Some((terrain, rough)) = scene.terrain.as_ref().zip(rough) {
        for cell in size.cells() {
            let wear = match terrain.surface(cell) {
                Surface::Priced(price) => (rough - price.cost()) / (rough - 1.0),
                Surface::Of(ground) => f64::from(ground == Ground::Open),
            };
            texels[4 * size.index(cell) + 1] = (255.0 * wear) as u8;
        }
    }
    image(size, texels)
}

/// The same picture with about `block` times fewer texels each way, each the mean of those that it covers.
fn coarse_image(size: Size, texels: &[u8], block: u16) -> Image {
    if texels.is_empty() {
        return image(size, Vec::new());
    }
    let coarse = Size::new(size.width.div_ceil(block), size.height.div_ceil(block));
    let shrunk = |place: u16, from: u16, to: u16| (u32::from(place) * u32::from(to) / u32::from(from)) as u16;
    let mut sums = vec![(UVec4::ZERO, 0); coarse.area()];
    for (cell, texel) in size.cells().zip(texels.as_chunks::<4>().0) {
        let at =
            Cell::new(shrunk(cell.x, size.width, coarse.width), shrunk(cell.y, size.height, coarse.height));
        let (sum, count) = &mut sums[coarse.index(at)];
        *sum += UVec4::from(texel.map(u32::from));
        *count += 1;
    }
    let mean = |(sum, count): (UVec4, u32)| (sum / count).to_array().map(|channel| channel as u8);
    image(coarse, sums.into_iter().flat_map(mean).collect())
}

/// Random values on a lattice of 32 by 32, eased into each other.
fn noise_image() -> Image {
    const LATTICE: u16 = 32;
    const STEP: u16 = 8;
    let size = Size::new(LATTICE * STEP, LATTICE * STEP);
    let texel = |cell: Cell| {
        [0, 1, 2, 3].map(|channel| {
            let at = |dx, dy| {
                Draw::new(channel, Purpose::Terrain)
                    .and((cell.x / STEP + dx) % LATTICE)
                    .and((cell.y / STEP + dy) % LATTICE)
                    .fraction() as f32
            };
            let [x, y] = [cell.x, cell.y]
                .map(|place| f32::from(place % STEP) / f32::from(STEP))
                .map(|t| t * t * (3.0 - 2.0 * t));
            (255.0 * at(0, 0).lerp(at(1, 0), x).lerp(at(0, 1).lerp(at(1, 1), x), y)) as u8
        })
    };
    let mut noise = image(size, size.cells().flat_map(texel).collect());
    noise.sampler.get_or_init_descriptor().set_address_mode(ImageAddressMode::Repeat);
    noise
}

/// With no texels, it is one clear one.
fn image(size: Size, texels: Vec<u8>) -> Image {
    let (size, texels) = if texels.is_empty() { (Size::new(1, 1), vec![0; 4]) } else { (size, texels) };
    let extent = Extent3d { width: size.width.into(), height: size.height.into(), depth_or_array_layers: 1 };
    let mut image = Image::new(
        extent,
        TextureDimension::D2,
        texels,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor::linear());
    image
}
