//! Puts the camera picture and the caught shadows into the finished frame.

use std::sync::Arc;

use duskline_shaders::BACKDROP;
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix4, Vector2},
        color::Color,
        math::Rect,
    },
    graphics::{
        BlendFactor,
        error::FrameworkError,
        framebuffer::GpuFrameBuffer,
        gpu_texture::{GpuTexture, GpuTextureKind, PixelKind},
    },
    renderer::{
        SceneRenderPassContext,
        cache::shader::{PropertyGroup, RenderMaterial, binding, property},
    },
    scene::mesh::RenderPath,
};
use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};

use super::{ArCamera, session::Session};
use crate::{
    gpu::{
        Alias, ClipRect, DepthTarget, Program, ScreenPass, Target, clip_to, color_of, depth_of,
        draw_bundles, size_of, view_to_world,
    },
    stage::DrawResult,
};

/// How many pixels away the engine's antialiasing can take a colour from.
const FXAA_REACH: i32 = 16;

#[derive(Default)]
pub(super) struct Backdrop {
    program: Program,
    picture: Target,
    uploaded: Option<Arc<RgbImage>>,
    hdr_frame: Alias,
    ldr_frame: Alias,
    behind: Target,
    behind_depth: DepthTarget,
    behind_both: Alias,
}

/// The camera picture, as one camera sees it.
pub(super) struct View {
    picture: GpuTexture,
    /// From the drawing camera's clip space to the space of the camera that took the picture.
    clip_to_lens: Matrix4<f32>,
    lens: Vector2<f32>,
    shows_planes: bool,
}

/// What a pass of the shader reads, and where it draws.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    view: Option<&'a View>,
    caught: Option<&'a GpuFrameBuffer>,
    behind: Option<&'a GpuTexture>,
    area: Rect<i32>,
}

impl Backdrop {
    /// The session's picture for the camera that is drawing, if it has one yet. In the editor that
    /// may stand anywhere, so the picture is cast from where it was taken, as by a projector.
    pub fn view(
        &mut self,
        ctx: &SceneRenderPassContext,
        session: &Session,
        in_editor: bool,
    ) -> Result<Option<View>, FrameworkError> {
        let is_own = ctx.observer.handle == session.camera;
        let (Some((frame, pose)), Some(lens), true) =
            (&session.latest, session.lens(), is_own || in_editor)
        else {
            return Ok(None);
        };
        let (width, height) = (
            frame.picture.width() as usize,
            frame.picture.height() as usize,
        );
        let texture = color_of(
            &self
                .picture
                .get(ctx.server, PixelKind::RGBA8, (width, height))?,
        )
        .clone();
        if !self
            .uploaded
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(it, &frame.picture))
        {
            // Rows of three-byte pixels would need padding at some widths.
            let pixels: RgbaImage = frame.picture.convert();
            texture.set_data(
                GpuTextureKind::Rectangle { width, height },
                PixelKind::RGBA8,
                1,
                Some(&pixels),
            )?;
            self.uploaded = Some(frame.picture.clone());
        }

        let camera = &ctx.scene.graph[session.camera];
        let view_to_lens = match in_editor {
            false => Matrix4::identity(),
            true => {
                let turned = pose * Isometry3::rotation([0.0, std::f32::consts::PI, 0.0].into());
                let origin = ctx.scene.graph[camera.parent()].global_transform();
                let to_lens = (origin * turned.to_homogeneous())
                    .try_inverse()
                    .unwrap_or_default();
                to_lens.cast::<f64>() * view_to_world(ctx)
            }
        };
        let script = camera.try_get_script::<ArCamera>();
        Ok(Some(View {
            picture: texture,
            clip_to_lens: clip_to(ctx, &view_to_lens),
            lens,
            shows_planes: in_editor || script.is_some_and(|it| *it.show_planes),
        }))
    }

    /// Fills the lit frame's background with about the picture's colours. Antialiasing then blends
    /// objects' outlines with those, and not with the sky.
    pub fn draw_underlay(&mut self, ctx: &mut SceneRenderPassContext, view: &View) -> DrawResult {
        let Some(objects) = ClipRect::round_bundles(ctx, ctx.bundle_storage) else {
            return Ok(());
        };
        let frame = self
            .hdr_frame
            .get(ctx.server, color_of(ctx.framebuffer), None)?;
        let inputs = Inputs {
            view: Some(view),
            caught: None,
            behind: None,
            area: objects.pixels(ctx.observer.viewport, FXAA_REACH),
        };
        self.run(ctx, "Underlay", &frame, inputs, None)
    }

    /// Draws the picture, after tone mapping so that its colours stay, and the `caught` shadows.
    pub fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        view: Option<&View>,
        caught: Option<&GpuFrameBuffer>,
    ) -> DrawResult {
        let mut inputs = Inputs {
            view,
            caught,
            behind: None,
            area: ctx.observer.viewport,
        };
        let frame = self
            .ldr_frame
            .get(ctx.server, color_of(ctx.framebuffer), None)?;
        let over_frame = Some((BlendFactor::One, BlendFactor::SrcAlpha));
        let bundles = ctx.bundle_storage;
        if view.is_none() {
            return self.run(ctx, "Shadows", &frame, inputs, over_frame);
        }
        if bundles
            .bundles
            .iter()
            .all(|bundle| bundle.render_path != RenderPath::Forward)
        {
            return self.run(ctx, "Picture", &frame, inputs, over_frame);
        }

        // The engine has no hook before its forward pass, so glass, sprites and particles have been
        // blended with the sky. They are drawn again over the picture.
        let (size, viewport) = (size_of(ctx.framebuffer), ctx.observer.viewport);
        let behind = self.behind.get(ctx.server, PixelKind::RGBA16F, size)?;
        let depth = self.behind_depth.cleared(ctx.server, size)?;
        if let Some(caught) = caught {
            let (width, height) = (size.0 as i32, size.1 as i32);
            caught.blit_to(
                &depth, 0, 0, width, height, 0, 0, width, height, false, true, false,
            );
        }
        behind.clear(viewport, Some(Color::BLACK), None, None);
        self.run(ctx, "Behind", &behind, inputs, None)?;
        let both = self
            .behind_both
            .get(ctx.server, color_of(&behind), Some(depth_of(&depth)))?;
        draw_bundles(
            ctx,
            bundles,
            ("Forward", Some(RenderPath::Forward)),
            (&both, viewport),
        )?;
        inputs.behind = Some(color_of(&behind));
        self.run(ctx, "Glazed", &frame, inputs, over_frame)
    }

    fn run(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        name: &str,
        target: &GpuFrameBuffer,
        Inputs {
            view,
            caught,
            behind,
            area,
        }: Inputs,
        blend: Option<(BlendFactor, BlendFactor)>,
    ) -> DrawResult {
        let clip_to_view = clip_to(ctx, &Matrix4::identity());
        let clip_to_world = clip_to(ctx, &view_to_world(ctx));
        let clip_to_lens = view.map(|view| view.clip_to_lens).unwrap_or_default();
        let lens = view.map(|view| view.lens).unwrap_or_default();
        let shows_planes = view.is_some_and(|view| view.shows_planes);
        let has_catchers = caught.is_some();
        let properties = PropertyGroup::from([
            property("clipToView", &clip_to_view),
            property("clipToWorld", &clip_to_world),
            property("clipToLens", &clip_to_lens),
            property("lens", &lens),
            property("showsPlanes", &shows_planes),
            property("hasCatchers", &has_catchers),
        ]);
        let resources = ctx.renderer_resources;
        let (nearest, white) = (&resources.nearest_clamp_sampler, &resources.white_dummy);
        let scene_depth = match view {
            Some(_) => ctx.depth_texture,
            None => depth_of(ctx.framebuffer),
        };
        let material = RenderMaterial::from([
            binding(
                "picture",
                (
                    view.map_or(white, |view| &view.picture),
                    &resources.linear_clamp_sampler,
                ),
            ),
            binding("sceneDepth", (scene_depth, nearest)),
            binding("catcherDepth", (caught.map_or(white, depth_of), nearest)),
            binding("catcherShade", (caught.map_or(white, color_of), nearest)),
            binding("behind", (behind.unwrap_or(white), nearest)),
            binding("properties", &properties),
        ]);
        let pass = ScreenPass {
            shader: &BACKDROP,
            name,
            blend,
            area,
        };
        pass.draw(ctx, &mut self.program, target, &material)
    }
}
