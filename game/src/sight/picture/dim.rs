//! The pass that dims the frame outside sight.

use duskline_shaders::SIGHT_DIM;
use fyrox::renderer::{
    SceneRenderPassContext,
    cache::shader::{PropertyGroup, RenderMaterial, binding, property},
};
use glam::Vec3;

use super::{FogMask, Masks};
use crate::{
    convert::{ToFyrox, ToGlam},
    gpu::{Program, ScreenPass, Target, color_of, copy_color},
    sight::Plane,
    stage::DrawResult,
};

/// One frame's settings.
pub(super) struct Dimming {
    pub plane: Plane,
    pub eye: f32,
    /// The thickness of the thinnest wall.
    pub thinnest: f32,
    pub dark: Vec3,
    /// The colour of the fog, if there is any.
    pub unexplored: Option<Vec3>,
    pub sees_all: bool,
}

#[derive(Default)]
pub(super) struct Dimmer {
    program: Program,
    dimmed: Target,
}

impl Dimmer {
    pub(super) fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        dimming: &Dimming,
        masks: &Masks,
        fog: &FogMask,
    ) -> DrawResult {
        let (frame, resources) = (ctx.framebuffer, ctx.renderer_resources);
        let clip_to_world = ctx
            .observer
            .position
            .view_projection_matrix
            .to_glam()
            .as_dmat4()
            .inverse()
            .as_mat4()
            .to_fyrox();
        let (region, fog_region) = (masks.region.uniform(), fog.region.uniform());
        let (dark, unexplored) = (
            dimming.dark.to_fyrox(),
            dimming.unexplored.unwrap_or_default().to_fyrox(),
        );
        let (face_step, fog_face_step) = (2.0 * masks.texel, 3.0 * fog.cell);
        let (side_on, has_fog) = (dimming.plane == Plane::XY, dimming.unexplored.is_some());
        // All of a flat game's walls are tops, and memory sinks no deeper into any than the thinnest is.
        let (wall_tops, top_memory) = match dimming.plane {
            Plane::XZ => (dimming.eye + 0.5, 0.0),
            Plane::XY => (f32::MIN, fog.blur_at(dimming.thinnest)),
        };
        let properties = PropertyGroup::from([
            property("clipToWorld", &clip_to_world),
            property("region", &region),
            property("fogRegion", &fog_region),
            property("dark", &dark),
            property("unexplored", &unexplored),
            property("faceStep", &face_step),
            property("fogFaceStep", &fog_face_step),
            property("eye", &dimming.eye),
            property("wallTops", &wall_tops),
            property("topMemory", &top_memory),
            property("sideOn", &side_on),
            property("seesAll", &dimming.sees_all),
            property("hasGlow", &masks.has_glow),
            property("hasFog", &has_fog),
        ]);

        // The frame's own depth holds forward geometry too, which that of the context lacks.
        let depth = frame
            .depth_attachment()
            .map_or(ctx.depth_texture, |it| &it.texture);
        let (nearest, linear) = (
            &resources.nearest_clamp_sampler,
            &resources.linear_clamp_sampler,
        );
        let [sight, glow, fog] = [&masks.sight.texture, &masks.glow.texture, &fog.texture]
            .map(|it| it.as_ref().unwrap_or(&resources.black_dummy));
        let material = RenderMaterial::from([
            binding("frame", (color_of(frame), nearest)),
            binding("frameDepth", (depth, nearest)),
            binding("normals", (ctx.normal_texture, nearest)),
            binding("sightMask", (sight, linear)),
            binding("glowMask", (glow, linear)),
            binding("fogMask", (fog, linear)),
            binding("properties", &properties),
        ]);
        // Not blended in place, since that could not dither the dark, which has few of the 10 bits.
        let dimmed = self.dimmed.like(ctx.server, frame)?;
        let pass = ScreenPass {
            shader: &SIGHT_DIM,
            name: "Primary",
            blend: None,
            area: ctx.observer.viewport,
        };
        pass.draw(ctx, &mut self.program, &dimmed, &material)?;
        copy_color(&dimmed, frame, ctx.observer.viewport);
        Ok(())
    }
}
