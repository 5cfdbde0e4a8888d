//! Frame buffers to draw into.

use std::rc::Rc;

use fyrox::{
    core::math::Rect,
    graphics::{
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::{GpuTexture, GpuTextureKind, PixelKind},
        server::GraphicsServer,
    },
};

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

/// A depth texture to draw into. It is made on first use, and lasts one graphics context.
#[derive(Default)]
pub(crate) struct DepthTarget(Option<GpuFrameBuffer>);

impl DepthTarget {
    /// An empty frame buffer of this size, with the depth format of the engine's frame.
    pub(crate) fn cleared(
        &mut self,
        server: &dyn GraphicsServer,
        (width, height): (usize, usize),
    ) -> Result<GpuFrameBuffer, FrameworkError> {
        let fits = |buffer: &GpuFrameBuffer| {
            matches!(depth_of(buffer).kind(),
                GpuTextureKind::Rectangle { width: w, height: h } if (w, h) == (width, height))
        };
        let buffer = match &self.0 {
            Some(buffer) if fits(buffer) => buffer,
            _ => {
                let depth =
                    server.create_2d_render_target("Duskline", PixelKind::D24S8, width, height)?;
                let depth = Attachment::depth_stencil(depth);
                self.0
                    .insert(server.create_frame_buffer(Some(depth), Vec::new())?)
            }
        };
        buffer.clear(
            Rect::new(0, 0, width as i32, height as i32),
            None,
            Some(1.0),
            Some(0),
        );
        Ok(buffer.clone())
    }
}

/// A frame buffer over textures that belong to others.
///
/// A pass may not read a texture that its target holds. So one that reads the frame's depth draws
/// through this, with the frame's colours alone.
#[derive(Default)]
pub(crate) struct Alias(Option<GpuFrameBuffer>);

impl Alias {
    pub(crate) fn get(
        &mut self,
        server: &dyn GraphicsServer,
        color: &GpuTexture,
        depth: Option<&GpuTexture>,
    ) -> Result<GpuFrameBuffer, FrameworkError> {
        let address = |texture: &GpuTexture| Rc::as_ptr(&texture.0).addr();
        let fits = |buffer: &GpuFrameBuffer| {
            address(color_of(buffer)) == address(color)
                && buffer.depth_attachment().map(|it| address(&it.texture)) == depth.map(address)
        };
        Ok(match &self.0 {
            Some(buffer) if fits(buffer) => buffer.clone(),
            _ => {
                let depth = depth.cloned().map(Attachment::depth_stencil);
                let colors = vec![Attachment::color(color.clone())];
                self.0
                    .insert(server.create_frame_buffer(depth, colors)?)
                    .clone()
            }
        })
    }
}

/// The depth texture. In a scene pass, that of `ctx.framebuffer` has forward materials in it too,
/// which `ctx.depth_texture` lacks.
pub(crate) fn depth_of(buffer: &GpuFrameBuffer) -> &GpuTexture {
    &buffer
        .depth_attachment()
        .expect("the buffer has depth")
        .texture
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
