//! Drawing into the main window with a pipeline of our own.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ViewTarget;

#[derive(SystemParam)]
pub(super) struct Pass<'w, 's> {
    view: ViewQuery<'w, 's, (&'static ViewTarget, &'static ExtractedCamera)>,
    cache: Res<'w, PipelineCache>,
    context: RenderContext<'w, 's>,
    queued: Local<'s, Option<(CachedRenderPipelineId, BindGroupLayoutDescriptor)>>,
}

impl Pass<'_, '_> {
    /// It draws nothing until the pipeline has been compiled and there are `bindings`. `describe` is asked only once.
    pub fn draw(
        mut self,
        describe: impl FnOnce(TextureFormat) -> RenderPipelineDescriptor,
        bindings: Option<&[BindGroupEntry]>,
        vertices: Option<&Buffer>,
        [corners, instances]: [u32; 2],
    ) {
        // Any later camera is that of the streamer's desk.
        let (target, ExtractedCamera { order: 0, .. }) = self.view.into_inner() else { return };
        let (id, layout) = self.queued.get_or_insert_with(|| {
            let description = describe(target.main_texture_format());
            let layout = description.layout[0].clone();
            (self.cache.queue_render_pipeline(description), layout)
        });
        let (Some(pipeline), Some(bindings)) = (self.cache.get_render_pipeline(*id), bindings) else {
            return;
        };
        let layout = self.cache.get_bind_group_layout(layout);
        let bindings = self.context.render_device().create_bind_group(None, &layout, bindings);
        let mut pass = self.context.begin_tracked_render_pass(RenderPassDescriptor {
            color_attachments: &[Some(target.get_color_attachment())],
            ..default()
        });
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        if let Some(vertices) = vertices {
            pass.set_vertex_buffer(0, vertices.slice(..));
        }
        pass.draw(0..corners, 0..instances);
    }
}
