//! Adds a train's glow to the lit frame.
//!
//! The engine multiplies a deferred material's emission by its albedo and by one minus its
//! metallic, so the glow cannot come from the material. It is worked out from the frame's depth.

use duskline_shaders::SCANLINE_GLOW;
use fyrox::{
    core::{ImmutableString, algebra::Matrix4, pool::Handle},
    graphics::{BlendFactor, error::FrameworkError, gpu_texture::GpuTexture},
    renderer::{
        SceneRenderPassContext,
        bundle::{RenderContext, RenderDataBundleStorage},
        cache::{
            DynamicSurfaceCache,
            shader::{PropertyGroup, RenderMaterial, binding, property},
        },
    },
    scene::{mesh::RenderPath, node::Node},
};

use super::train::Train;
use crate::{
    gpu::{
        Alias, ClipRect, DepthTarget, Program, ScreenPass, clip_to, color_of, depth_of,
        draw_bundles, size_of, view_to_world,
    },
    stage::DrawResult,
};

#[derive(Default)]
pub(super) struct Pass {
    program: Program,
    frame: Alias,
    own_depth: DepthTarget,
    /// The engine's own cache already holds this frame's batches, and would get each twice.
    batches: DynamicSurfaceCache,
}

impl Pass {
    /// Draws `train` over `nodes`, or over everything.
    pub fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        train: &Train,
        nodes: Option<&[Handle<Node>]>,
    ) -> DrawResult {
        let frame_depth = depth_of(ctx.framebuffer);
        let covered = match nodes {
            Some(nodes) => self.draw_depth(ctx, nodes)?,
            None => Some((frame_depth.clone(), ClipRect::ALL)),
        };
        let Some((own_depth, area)) = covered else {
            return Ok(());
        };

        let to_world = view_to_world(ctx);
        let eye = to_world.column(3).xyz();
        let clip_to_world = clip_to(ctx, &(Matrix4::new_translation(&-eye) * to_world));
        let fronts = train.fronts_from(eye);
        let front_count = fronts.len() as i32;
        let pixel = ctx.observer.viewport.size.map(|size| 2.0 / size as f32);
        let properties = PropertyGroup::from([
            property("clipToWorld", &clip_to_world),
            property("fronts", fronts.as_slice()),
            property("frontCount", &front_count),
            property("isRadial", &train.is_radial),
            property("spacing", &train.spacing),
            property("lineSize", &train.line_size),
            property("trailSize", &train.trail_size),
            property("range", &train.range),
            property("lineColor", &train.line_color),
            property("trailColor", &train.trail_color),
            property("pixel", &pixel),
        ]);
        let nearest = &ctx.renderer_resources.nearest_clamp_sampler;
        let material = RenderMaterial::from([
            binding("frameDepth", (frame_depth, nearest)),
            binding("ownDepth", (&own_depth, nearest)),
            binding("properties", &properties),
        ]);
        let target = self
            .frame
            .get(ctx.server, color_of(ctx.framebuffer), None)?;
        let pass = ScreenPass {
            shader: &SCANLINE_GLOW,
            name: "Primary",
            blend: Some((BlendFactor::One, BlendFactor::One)),
            area: area.pixels(ctx.observer.viewport, 1),
        };
        pass.draw(ctx, &mut self.program, &target, &material)
    }

    /// The depth of `nodes` alone, which equals the frame's exactly where they are in the picture.
    fn draw_depth(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        nodes: &[Handle<Node>],
    ) -> Result<Option<(GpuTexture, ClipRect)>, FrameworkError> {
        let mut bundles = RenderDataBundleStorage::new_empty(ctx.observer.position.clone());
        self.batches.clear();
        let mut collector = RenderContext {
            render_mask: ctx.observer.render_mask,
            elapsed_time: ctx.elapsed_time,
            observer_position: &ctx.observer.position,
            frustum: Some(&ctx.observer.frustum),
            storage: &mut bundles,
            graph: &ctx.scene.graph,
            render_pass_name: &ImmutableString::new("GBuffer"),
            dynamic_surface_cache: &mut self.batches,
        };
        for &node in nodes {
            ctx.scene.graph[node].collect_render_data(&mut collector);
        }
        let Some(area) = ClipRect::round_bundles(ctx, &bundles) else {
            return Ok(None);
        };
        let depth = self
            .own_depth
            .cleared(ctx.server, size_of(ctx.framebuffer))?;
        for (pass, path) in [
            ("GBuffer", RenderPath::Deferred),
            ("Forward", RenderPath::Forward),
        ] {
            draw_bundles(
                ctx,
                &bundles,
                (pass, Some(path)),
                (&depth, ctx.observer.viewport),
            )?;
        }
        Ok(Some((depth_of(&depth).clone(), area)))
    }
}
