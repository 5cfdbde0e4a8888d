//! Render-pass plumbing: the pieces of Fyrox's graphics API that Duskline's passes share.

use duskline_shaders::EmbeddedShader;
use fyrox::{
    core::{ImmutableString, math::Rect},
    graphics::{
        ElementRange,
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::{GpuTexture, GpuTextureKind, PixelKind},
        server::GraphicsServer,
    },
    renderer::{
        SceneRenderPassContext,
        cache::shader::{RenderMaterial, RenderPassContainer},
    },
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

    /// Runs the pass named `Primary`, whose vertex shader is `screen_quad.glsl`, over the camera's
    /// viewport of `target`.
    pub(crate) fn draw_screen<const N: usize>(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        shader: &EmbeddedShader,
        target: &GpuFrameBuffer,
        material: &RenderMaterial<N>,
    ) -> DrawResult {
        self.get(ctx.server, shader)?
            .run_pass(
                1,
                &ImmutableString::new("Primary"),
                target,
                &ctx.renderer_resources.quad,
                ctx.observer.viewport,
                material,
                ctx.uniform_buffer_cache,
                ElementRange::Full,
                None,
            )
            .map(drop)
    }
}

/// A colour texture to draw into. It is made on first use, and lasts one graphics context.
#[derive(Default)]
pub(crate) struct Target(Option<GpuFrameBuffer>);

impl Target {
    /// The frame buffer at this size. The texture keeps its identity through a resize, since the
    /// engine's texture cache never replaces one that was registered.
    pub(crate) fn get(
        &mut self,
        server: &dyn GraphicsServer,
        pixels: PixelKind,
        (width, height): (usize, usize),
    ) -> Result<GpuFrameBuffer, FrameworkError> {
        let buffer = match &mut self.0 {
            Some(buffer) => buffer,
            empty => {
                let texture = server.create_2d_render_target("Duskline", pixels, width, height)?;
                empty.insert(server.create_frame_buffer(None, vec![Attachment::color(texture)])?)
            }
        };
        if size_of(buffer) != (width, height) {
            color_of(buffer).set_data(
                GpuTextureKind::Rectangle { width, height },
                pixels,
                1,
                None,
            )?;
        }
        Ok(buffer.clone())
    }

    /// The frame buffer at the size and in the format of `other`.
    pub(crate) fn like(
        &mut self,
        server: &dyn GraphicsServer,
        other: &GpuFrameBuffer,
    ) -> Result<GpuFrameBuffer, FrameworkError> {
        self.get(server, color_of(other).pixel_kind(), size_of(other))
    }
}

/// The first colour attachment, which every frame buffer of a scene pass has.
pub(crate) fn color_of(buffer: &GpuFrameBuffer) -> &GpuTexture {
    &buffer.color_attachments()[0].texture
}

/// Width and height in pixels.
pub(crate) fn size_of(buffer: &GpuFrameBuffer) -> (usize, usize) {
    match color_of(buffer).kind() {
        GpuTextureKind::Rectangle { width, height } => (width, height),
        GpuTextureKind::Cube { size } => (size, size),
        _ => (1, 1),
    }
}

/// Copies the colours within `area`.
pub(crate) fn copy_color(from: &GpuFrameBuffer, to: &GpuFrameBuffer, area: Rect<i32>) {
    let (x0, y0) = (area.x(), area.y());
    let (x1, y1) = (x0 + area.w(), y0 + area.h());
    from.blit_to(to, x0, y0, x1, y1, x0, y0, x1, y1, true, false, false);
}
