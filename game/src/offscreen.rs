//! Render-pass plumbing for effects that work from depth, or draw part of a scene a second time.

use std::rc::Rc;

use duskline_shaders::EmbeddedShader;
use fyrox::{
    core::{
        ImmutableString,
        algebra::{Matrix4, Vector2},
        color::Color,
        math::{Rect, aabb::AxisAlignedBoundingBox},
    },
    graph::SceneGraph,
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, ColorMask, DrawParameters, ElementRange,
        ScissorBox,
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::{GpuTexture, GpuTextureKind, PixelKind},
        server::GraphicsServer,
    },
    renderer::{
        SceneRenderPassContext,
        bundle::{BundleRenderContext, RenderDataBundleStorage},
        cache::shader::RenderMaterial,
    },
    scene::mesh::RenderPath,
};

use crate::{gpu::Program, stage::DrawResult};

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
            address(crate::gpu::color_of(buffer)) == address(color)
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

/// A rectangle in clip space, where the whole view is -1 to 1 both ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipRect {
    pub min: Vector2<f32>,
    pub max: Vector2<f32>,
}

impl ClipRect {
    pub(crate) const ALL: Self = Self {
        min: Vector2::new(-1.0, -1.0),
        max: Vector2::new(1.0, 1.0),
    };

    /// The part of the view that a box can cover.
    pub(crate) fn round(bounds: &AxisAlignedBoundingBox, to_clip: &Matrix4<f32>) -> Option<Self> {
        let corners = bounds.corners().map(|corner| to_clip * corner.push(1.0));
        let all_outside = |axis: usize, side: f32| corners.iter().all(|it| it[axis] * side > it.w);
        if (0..3).any(|axis| all_outside(axis, 1.0) || all_outside(axis, -1.0)) {
            return None;
        }
        if corners.iter().any(|corner| corner.w < 1e-6) {
            return Some(Self::ALL);
        }
        let points = corners.iter().map(|corner| corner.xy() / corner.w);
        let rects = points.map(|point| Self {
            min: point,
            max: point,
        });
        rects.reduce(Self::union)?.overlap(Self::ALL)
    }

    /// The part of the camera's view that `bundles` can cover.
    pub(crate) fn round_bundles(
        ctx: &SceneRenderPassContext,
        bundles: &RenderDataBundleStorage,
    ) -> Option<Self> {
        let to_clip = &ctx.observer.position.view_projection_matrix;
        let instances = bundles.bundles.iter().flat_map(|bundle| &bundle.instances);
        let rects = instances.filter_map(|instance| {
            // The engine's boxes do not hold what is skinned, morphed or batched.
            let is_plain = instance.bone_matrices.is_empty()
                && instance.blend_shapes_weights.is_empty()
                && instance.world_transform != Matrix4::identity();
            match ctx.scene.graph.try_get_node(instance.node_handle) {
                Ok(node) if is_plain && node.is_mesh() && node.frustum_culling() => {
                    Self::round(&node.world_bounding_box(), to_clip)
                }
                _ => Some(Self::ALL),
            }
        });
        rects.reduce(Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.inf(&other.min),
            max: self.max.sup(&other.max),
        }
    }

    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.sup(&other.min), self.max.inf(&other.max));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Its pixels in `viewport`, with `margin` more on each side.
    pub(crate) fn pixels(self, viewport: Rect<i32>, margin: i32) -> Rect<i32> {
        let pixel = |clip: Vector2<f32>, margin: i32| {
            clip.zip_map(&viewport.size, |clip, size| {
                (((clip * 0.5 + 0.5) * size as f32) as i32 + margin).clamp(0, size)
            })
        };
        let (min, max) = (pixel(self.min, -margin), pixel(self.max, margin + 1));
        Rect {
            position: viewport.position + min,
            size: max - min,
        }
    }
}

/// From the camera's clip space to its view space, and on through `then`. Single precision would
/// lose centimetres in the inverse.
pub(crate) fn clip_to(ctx: &SceneRenderPassContext, then: &Matrix4<f64>) -> Matrix4<f32> {
    let projection = ctx.observer.position.projection_matrix.cast::<f64>();
    (then * projection.try_inverse().unwrap_or_default()).cast()
}

/// From the camera's view space to the world.
pub(crate) fn view_to_world(ctx: &SceneRenderPassContext) -> Matrix4<f64> {
    let view = ctx.observer.position.view_matrix.cast::<f64>();
    view.try_inverse().unwrap_or_default()
}
