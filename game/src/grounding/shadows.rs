//! Draws how much shadow falls on the catchers. The engine's shadow maps are out of reach, so it
//! draws its own.

use duskline_shaders::SHADOW_CATCHER;
use fyrox::{
    core::{
        ImmutableString,
        algebra::{Matrix4, Vector2},
        color::Color,
        math::Rect,
    },
    graphics::{
        CompareFunc, DrawParameters, ElementRange,
        error::FrameworkError,
        framebuffer::GpuFrameBuffer,
        gpu_texture::{GpuTexture, PixelKind},
    },
    renderer::{
        SceneRenderPassContext,
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::{
            DynamicSurfaceCache,
            shader::{PropertyGroup, RenderMaterial, binding, property},
        },
        observer::ObserverPosition,
    },
};

use super::{
    catcher::Catcher,
    shadow_views::{Light, ShadowView},
};
use crate::{
    gpu::{Alias, DepthTarget, Program, Target, color_of, depth_of, draw_bundles, size_of},
    stage::DrawResult,
};

/// The side of a shadow map. It covers only the casters, so this is plenty.
const MAP_SIZE: usize = 1024;

#[derive(Default)]
pub(super) struct Shadows {
    program: Program,
    depth: DepthTarget,
    shade: Target,
    both: Alias,
    caster_map: DepthTarget,
    catcher_map: DepthTarget,
    /// The engine's own cache already holds this frame's batches, and would get each twice.
    batches: DynamicSurfaceCache,
}

/// A shadow map, and what it was drawn for.
struct Map<'a> {
    light: &'a Light,
    view: &'a ShadowView,
    casters: &'a GpuTexture,
    catchers: &'a GpuTexture,
}

impl Shadows {
    /// Returns the nearest catcher's depth at each pixel, and in red the factor for the background
    /// there. Each pixel holds one factor, so planes that overlap cannot darken it twice.
    pub fn draw(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        catchers: &[Catcher],
    ) -> Result<GpuFrameBuffer, FrameworkError> {
        let (size, viewport) = (size_of(ctx.framebuffer), ctx.observer.viewport);
        let to_clip = ctx.observer.position.view_projection_matrix;
        let depth = self.depth.cleared(ctx.server, size)?;
        let shade = self.shade.get(ctx.server, PixelKind::R8, size)?;
        shade.clear(viewport, Some(Color::WHITE), None, None);
        for catcher in catchers {
            self.draw_catcher(ctx, catcher, &to_clip, (&depth, viewport), None)?;
        }
        let target = self
            .both
            .get(ctx.server, color_of(&shade), Some(depth_of(&depth)))?;

        let mut lights: Vec<_> = catchers
            .iter()
            .filter_map(|catcher| catcher.light)
            .collect();
        lights.sort_by_key(|light| light.index());
        lights.dedup();
        for handle in lights {
            let light = Light::of(&ctx.scene.graph[handle]);
            let lit: Vec<_> = catchers
                .iter()
                .filter(|it| it.light == Some(handle))
                .collect();
            for view in light.views(&ctx.scene.graph, &lit) {
                let [casters, blockers] = self.draw_maps(ctx, &view, catchers)?;
                let map = Map {
                    light: &light,
                    view: &view,
                    casters: depth_of(&casters),
                    catchers: depth_of(&blockers),
                };
                for catcher in &lit {
                    self.draw_catcher(ctx, catcher, &to_clip, (&target, viewport), Some(&map))?;
                }
            }
        }
        Ok(target)
    }

    /// The depth, from the light, of the casters and of the catchers.
    fn draw_maps(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        view: &ShadowView,
        catchers: &[Catcher],
    ) -> Result<[GpuFrameBuffer; 2], FrameworkError> {
        // This pass of a material writes only depth, so it serves every kind of light.
        const PASS: &str = "DirectionalShadow";
        let to_clip = view.projection * view.view;
        let observer = ObserverPosition {
            view_matrix: view.view,
            projection_matrix: view.projection,
            view_projection_matrix: to_clip,
            // The rest chooses levels of detail, which have to be the camera's.
            ..ctx.observer.position.clone()
        };
        self.batches.clear();
        let bundles = RenderDataBundleStorage::from_graph(
            &ctx.scene.graph,
            ctx.observer.render_mask,
            ctx.elapsed_time,
            &observer,
            ImmutableString::new(PASS),
            RenderDataBundleStorageOptions {
                collect_lights: false,
            },
            &mut self.batches,
        );
        let whole = Rect::new(0, 0, MAP_SIZE as i32, MAP_SIZE as i32);
        let casters = self.caster_map.cleared(ctx.server, (MAP_SIZE, MAP_SIZE))?;
        draw_bundles(ctx, &bundles, (PASS, None), (&casters, whole))?;

        // It only tells which side of a table something is on, so it can be coarse.
        let coarse = Rect::new(0, 0, whole.w() / 4, whole.h() / 4);
        let blockers = self
            .catcher_map
            .cleared(ctx.server, (MAP_SIZE / 4, MAP_SIZE / 4))?;
        for catcher in catchers {
            self.draw_catcher(ctx, catcher, &to_clip, (&blockers, coarse), None)?;
        }
        Ok([casters, blockers])
    }

    /// Draws a catcher's shade from `map`, or without one its depth.
    fn draw_catcher(
        &mut self,
        ctx: &mut SceneRenderPassContext,
        catcher: &Catcher,
        to_clip: &Matrix4<f32>,
        (target, viewport): (&GpuFrameBuffer, Rect<i32>),
        map: Option<&Map>,
    ) -> DrawResult {
        let to_clip = to_clip * catcher.to_world;
        let to_map = map
            .map(|map| map.view.projection * map.view.view)
            .unwrap_or_default();
        let (light, face) = map.map(|map| (map.light, map.view.face)).unzip();
        let face = face.unwrap_or_default();
        let position = light.map(|light| light.position).unwrap_or_default();
        let back = light.map(|light| light.back).unwrap_or_default();
        let range = light.and_then(|light| light.range).unwrap_or(0.0);
        let cone = Vector2::from(light.map(|light| light.cone).unwrap_or_default());
        let properties = PropertyGroup::from([
            property("toClip", &to_clip),
            property("toWorld", &catcher.to_world),
            property("toMap", &to_map),
            property("eye", &ctx.observer.position.translation),
            property("lightPosition", &position),
            property("lightBack", &back),
            property("face", &face),
            property("cone", &cone),
            property("range", &range),
            property("strength", &catcher.strength),
            property("softness", &catcher.softness),
        ]);
        let (nearest, white) = (
            &ctx.renderer_resources.nearest_clamp_sampler,
            &ctx.renderer_resources.white_dummy,
        );
        let material = RenderMaterial::from([
            binding("casterMap", (map.map_or(white, |map| map.casters), nearest)),
            binding(
                "catcherMap",
                (map.map_or(white, |map| map.catchers), nearest),
            ),
            binding("properties", &properties),
        ]);
        let parameters = DrawParameters {
            cull_face: None,
            depth_write: map.is_none(),
            depth_test: Some(CompareFunc::LessOrEqual),
            ..Default::default()
        };
        let pass = if map.is_some() { "Shade" } else { "Depth" };
        let geometry = ctx
            .geometry_cache
            .get(ctx.server, &catcher.surface, Default::default())?;
        let program = self.program.get(ctx.server, &SHADOW_CATCHER)?;
        program
            .run_pass(
                1,
                &ImmutableString::new(pass),
                target,
                geometry,
                viewport,
                &material,
                ctx.uniform_buffer_cache,
                ElementRange::Full,
                Some(&parameters),
            )
            .map(drop)
    }
}
