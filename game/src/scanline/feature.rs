use duskline_shaders::SCANLINE_SURFACE;
use fyrox::{
    core::pool::Handle,
    renderer::SceneRenderPassContext,
    scene::{Scene, graph::Graph, node::Node},
};

use super::{Reach, Scanline, pass::Pass, train::Train};
use crate::{
    layers::Layers,
    nodes::{Holders, governed, is_in_sight},
    stage::{Census, DrawResult, Feature, Frame, Host, Tick},
    surface_wraps::{SurfaceWraps, wrap_surfaces},
};

/// A scene's scanlines.
#[derive(Default)]
pub(crate) struct Scanlines {
    scripts: Holders<Scanline>,
    layers: Holders<Layers>,
    /// Seconds of game time. All scripts share it, so one that is spawned later is in step.
    clock: f64,
    /// Each train, and the nodes that it runs over, or `None` for all.
    trains: Vec<(Train, Option<Vec<Handle<Node>>>)>,
    surfaces: SurfaceWraps,
    pass: Pass,
}

impl Feature for Scanlines {
    fn read_census(&mut self, _: &Graph, census: &Census) {
        self.scripts.read(census);
        self.layers.read(census);
    }

    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        let dt = f64::from(tick.dt);
        self.clock += dt;
        self.scripts.change(&mut scene.graph, |it| it.advance(dt));
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        self.trains.clear();
        self.surfaces.start_frame();
        let graph = &scene.graph;
        for (holder, script) in self.scripts.enabled(graph) {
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
                if is_in_sight(graph, &self.layers, holder) {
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
