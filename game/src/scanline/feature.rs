use duskline_shaders::SCANLINE_SURFACE;
use fyrox::{
    core::pool::Handle,
    renderer::SceneRenderPassContext,
    scene::{Scene, node::Node},
};

use super::{Reach, Scanline, pass::Pass, train::Train};
use crate::{
    nodes::{governed, is_in_sight, scripts},
    stage::{DrawResult, Feature, Frame, Host, Tick},
    surface_wraps::{SurfaceWraps, wrap_surfaces},
};

/// A scene's scanlines.
#[derive(Default)]
pub(crate) struct Scanlines {
    /// Seconds of game time. All scripts share it, so one that is spawned later is in step.
    clock: f64,
    /// Each train, and the nodes that it runs over, or `None` for all.
    trains: Vec<(Train, Option<Vec<Handle<Node>>>)>,
    surfaces: SurfaceWraps,
    pass: Pass,
}

impl Feature for Scanlines {
    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        self.clock += f64::from(tick.dt);
        for (_, node) in scene.graph.pair_iter_mut() {
            for script in node.try_get_scripts_mut::<Scanline>() {
                script.advance(tick.dt.into());
            }
        }
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        self.trains.clear();
        self.surfaces.start_frame();
        let graph = &scene.graph;
        for (holder, script) in scripts::<Scanline>(graph) {
            if *script.reach == Reach::Surface {
                let values = [
                    ("metallic", script.metallic.clamp(0.0, 1.0).into()),
                    // The engine's highlight divides by zero on a perfect mirror.
                    (
                        "roughness",
                        (1.0 - *script.smoothness).clamp(0.04, 1.0).into(),
                    ),
                ];
                let wrap = self
                    .surfaces
                    .next(&SCANLINE_SURFACE, "dusklineSurface", values);
                wrap.data_ref()
                    .bind("dusklineAlbedo", script.albedo_texture.clone_inner());
                for node in governed::<Scanline>(graph, holder) {
                    wrap_surfaces(frame.wardrobe, node, wrap);
                }
            }

            let preview = frame.host != Host::Game;
            let Some(train) = Train::new(script, holder.global_position(), self.clock, preview)
            else {
                continue;
            };
            if *script.reach == Reach::Level {
                // Rings round a hidden guard would show where he is.
                if is_in_sight(graph, holder) {
                    self.trains.push((train, None));
                }
                continue;
            }
            let nodes = governed::<Scanline>(graph, holder).map(|node| node.handle());
            let mut known = self.trains.iter_mut().filter(|(known, _)| *known == train);
            match known.find_map(|(_, nodes)| nodes.as_mut()) {
                Some(known) => known.extend(nodes),
                None => self.trains.push((train, Some(nodes.collect()))),
            }
        }
        Ok(())
    }

    fn draw_hdr(&mut self, ctx: &mut SceneRenderPassContext) -> DrawResult {
        let mut trains = self.trains.iter();
        trains.try_for_each(|(train, nodes)| self.pass.draw(ctx, train, nodes.as_deref()))
    }

    fn is_animating(&self) -> bool {
        !self.trains.is_empty()
    }

    fn forget_graphics(&mut self) {
        self.pass = Pass::default();
    }
}
