//! Drawing with a shader of our own, and drawing part of a scene a second time.

use duskline_shaders::EmbeddedShader;
use fyrox::{
    core::{ImmutableString, color::Color, math::Rect},
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, ColorMask, DrawParameters, ElementRange,
        ScissorBox, error::FrameworkError, framebuffer::GpuFrameBuffer, server::GraphicsServer,
    },
    renderer::{
        SceneRenderPassContext,
        bundle::{BundleRenderContext, RenderDataBundleStorage},
        cache::shader::{RenderMaterial, RenderPassContainer},
    },
    scene::mesh::RenderPath,
};

use crate::stage::DrawResult;

/// A shader's compiled passes. It compiles on first use, and lasts one graphics context.
#[derive(Default)]
pub(crate) struct Program(Option<RenderPassContainer>);

impl Program {
    pub(crate) fn get(
        &mut self,
        server: &dyn GraphicsServer,
        shader: &EmbeddedShader,
    ) -> Result<&RenderPassContainer, FrameworkError> {
        Ok(match &mut self.0 {
            Some(passes) => passes,
            empty => empty.insert(RenderPassContainer::from_str(server, &shader.source())?),
        })
    }
}

/// One draw of a full-screen shader that has no draw parameters of its own.
pub(crate) struct ScreenPass<'a> {
    pub shader: &'a EmbeddedShader,
    pub name: &'a str,
    /// The factors of the new and of the old colour. The old alpha stays. `None` replaces both.
    pub blend: Option<(BlendFactor, BlendFactor)>,
    /// The pixels that it may change.
    pub area: Rect<i32>,
}

impl ScreenPass<'_> {
    pub(crate) fn draw<const N: usize>(
        &self,
        ctx: &mut SceneRenderPassContext,
        program: &mut Program,
        target: &GpuFrameBuffer,
        material: &RenderMaterial<N>,
    ) -> DrawResult {
        let parameters = DrawParameters {
            cull_face: None,
            color_write: ColorMask {
                alpha: self.blend.is_none(),
                ..ColorMask::all(true)
            },
            depth_write: false,
            depth_test: None,
            blend: self.blend.map(|(new, old)| BlendParameters {
                func: BlendFunc::new(new, old),
                ..Default::default()
            }),
            scissor_box: Some(ScissorBox {
                x: self.area.x(),
                y: self.area.y(),
                width: self.area.w(),
                height: self.area.h(),
            }),
            ..Default::default()
        };
        let _ = program.get(ctx.server, self.shader)?.run_pass(
            1,
            &ImmutableString::new(self.name),
            target,
            &ctx.renderer_resources.quad,
            ctx.observer.viewport,
            material,
            ctx.uniform_buffer_cache,
            ElementRange::Full,
            Some(&parameters),
        )?;
        // The engine leaves the scissor test on, and it would clip the next blit.
        target.clear(ctx.observer.viewport, None, None, None);
        Ok(())
    }
}

/// Draws bundles with a pass of their own materials, so that bones, cut-outs and the cut at the
/// edge of sight all count. With `path`, only those on that render path are drawn.
pub(crate) fn draw_bundles(
    ctx: &mut SceneRenderPassContext,
    bundles: &RenderDataBundleStorage,
    (pass, path): (&str, Option<RenderPath>),
    (target, viewport): (&GpuFrameBuffer, Rect<i32>),
) -> DrawResult {
    let context = BundleRenderContext {
        texture_cache: ctx.texture_cache,
        render_pass_name: &ImmutableString::new(pass),
        frame_buffer: target,
        viewport,
        uniform_memory_allocator: ctx.uniform_memory_allocator,
        resource_manager: ctx.resource_manager,
        use_pom: ctx.quality_settings.use_parallax_mapping,
        light_position: &Default::default(),
        ambient_light: match path {
            Some(RenderPath::Forward) => ctx.scene.rendering_options.ambient_lighting_color,
            _ => Color::WHITE,
        },
        scene_depth: Some(ctx.depth_texture),
        renderer_resources: ctx.renderer_resources,
    };
    bundles
        .render_to_frame_buffer(
            ctx.server,
            ctx.geometry_cache,
            ctx.shader_cache,
            |bundle| path.is_none_or(|path| bundle.render_path == path),
            |_| true,
            context,
        )
        .map(drop)
}
