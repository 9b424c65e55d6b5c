//! The textures that the ground's shader reads, made from the frame's terrain and plant cover.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::EguiPostUpdateSet;
use bevy_egui::egui::Color32;
use ecosphere_base::random::{Draw, Purpose};
use ecosphere_search::grid::{Cell, Ground, Size, Surface, Surfaces, Terrain};
use ecosphere_sim::model::Art;
use ecosphere_sim::model::scene::Growth;

use crate::app::art::looks::{Looks, Shown};
use crate::app::driver::Frame;
use crate::app::view::fords::Fords;
use crate::app::view::vegetation;

/// What a sward looks like from above. It is quieter than the species' colour on a plot.
const SWARD: Color32 = Color32::from_rgb(0x78, 0xaa, 0x44);
/// Cells along a side of the blocks by which the shader judges the kind of region, and how lush the land is.
const REGION_BLOCK: u16 = 10;
const SWARD_BLOCK: u16 = 3;

pub(super) fn plugin(app: &mut App) {
    // In time for this frame, or the ground would lag behind what stands on it.
    let update = update.after(EguiPostUpdateSet::ProcessOutput).before(bevy::asset::AssetEventSystems);
    app.init_resource::<GroundMaps>().add_systems(PostUpdate, update);
}

/// The fields are described in `ground.wgsl`.
#[derive(Resource, Clone)]
pub(super) struct GroundMaps {
    pub terrain: Handle<Image>,
    pub cover: Handle<Image>,
    pub noise: Handle<Image>,
    pub region: Handle<Image>,
    pub sward: Handle<Image>,
    pub ways: Handle<Image>,
}

impl FromWorld for GroundMaps {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let [terrain, cover, region, sward, ways] =
            [(); 5].map(|()| images.add(image(Size::default(), Vec::new())));
        Self { terrain, cover, noise: images.add(noise_image()), region, sward, ways }
    }
}

/// What the textures were last made from.
#[derive(Default)]
struct Uploaded {
    terrain: Option<Arc<Terrain>>,
    cover: Vec<u8>,
}

fn update(
    shown: Shown,
    fords: Res<Fords>,
    maps: Res<GroundMaps>,
    mut images: ResMut<Assets<Image>>,
    mut uploaded: Local<Uploaded>,
) -> Result {
    let scene = &shown.frame.scene;
    if uploaded.terrain.as_ref().map(Arc::as_ptr) != scene.terrain.as_ref().map(Arc::as_ptr) {
        uploaded.terrain = scene.terrain.clone();
        let texels =
            scene.terrain.as_deref().map(|terrain| terrain_texels(terrain, &fords)).unwrap_or_default();
        images.insert(&maps.ways, ways_image(&shown.frame, &fords))?;
        images.insert(&maps.region, coarse_image(scene.size, &texels, REGION_BLOCK))?;
        images.insert(&maps.terrain, image(scene.size, texels))?;
    }
    let texels = scene.cover.samples.iter().map(|&growth| cover_texel(&shown.looks, growth));
    let cover = texels.collect::<Vec<_>>().into_flattened();
    if uploaded.cover != cover {
        uploaded.cover.clone_from(&cover);
        images.insert(&maps.sward, coarse_image(scene.cover.size, &cover, SWARD_BLOCK))?;
        images.insert(&maps.cover, image(scene.cover.size, cover))?;
    }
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
