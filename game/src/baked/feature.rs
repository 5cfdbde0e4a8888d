//! Puts the shown bakes on a scene for each drawing.

use std::collections::HashSet;

use duskline_baked::Probe;
use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, mesh::Mesh, node::Node, terrain::Terrain},
};
use glam::Vec3;

use super::{
    BakedObject, Lightmaps, Role, Shape, Survey, SurveyedMesh, View,
    fitting::Fitting,
    mix::Mix,
    sky::{environment, sky_light},
    wraps::{Lighting, Wraps},
};
use crate::{
    convert::ToGlam,
    stage::{DrawResult, Feature, Frame, Tick, Wardrobe},
};

/// Baked light's run-time state in one scene.
#[derive(Default)]
pub(crate) struct Baking {
    wraps: Wraps,
    /// By mesh and slot. Those that a frame does not use are dropped.
    fittings: FxHashMap<(Handle<Node>, usize), Fitting>,
    earlier_fittings: FxHashMap<(Handle<Node>, usize), Fitting>,
    reported: HashSet<String>,
}

impl Feature for Baking {
    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        let Some(lightmaps) = Lightmaps::find_mut(&mut scene.graph) else {
            return;
        };
        for bake in lightmaps.bakes.get_value_mut_silent() {
            if let Some(file) = bake.found_by_path(tick.resources) {
                bake.file = Some(file);
            } else if let Some(problem) = bake.problem()
                && self.reported.insert(problem.clone())
            {
                Log::err(format!(
                    "{problem} Until then the level is lit in real time."
                ));
            }
        }
    }

    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        let graph = &scene.graph;
        let mix = Mix::of(graph);
        let has_blockers = || graph.linear_iter().any(|it| it.has_script::<BakedObject>());
        if mix.shares.is_empty() && mix.view == View::Lit && !has_blockers() {
            self.fittings.clear();
            return Ok(());
        }
        let survey = Survey::of(graph, graph.get_root());
        std::mem::swap(&mut self.fittings, &mut self.earlier_fittings);
        let mut sky_share = mix.sky();
        if mix.is_baked() || mix.view != View::Lit {
            let sky = sky_light(scene);
            self.wraps
                .start_frame(&mix, environment(scene).max_element());
            for entry in survey.meshes.iter().filter(|entry| entry.is_shown) {
                self.light_mesh(graph, entry, &mix, sky, frame.wardrobe);
            }
            self.light_terrain(graph, sky * sky_share, frame.wardrobe);
            // The wraps hold the sky's light, with its shadows. The engine would add it again.
            sky_share = 0.0;
        }
        self.earlier_fittings.clear();

        let lights = survey.lights.iter().map(|light| light.node);
        let lights: Vec<_> = lights.map(|it| (it, mix.real_time_share(it))).collect();
        for (light, share) in lights {
            if share <= 0.0 {
                frame.wardrobe.hide(&mut scene.graph, light);
            } else if share < 1.0 {
                frame.wardrobe.dim_light(&mut scene.graph, light, share);
            }
        }
        for entry in survey.meshes.iter().filter(|it| it.role == Role::Blocker) {
            frame.wardrobe.hide(&mut scene.graph, entry.node);
        }
        if sky_share != 1.0 {
            frame.wardrobe.dim_environment(scene, sky_share);
        }
        Ok(())
    }
}

impl Baking {
    fn light_mesh(
        &mut self,
        graph: &Graph,
        entry: &SurveyedMesh,
        mix: &Mix,
        sky: Vec3,
        wardrobe: &mut Wardrobe,
    ) {
        let node = &graph[entry.node];
        let (transform, glow) = (node.global_transform().to_glam(), mix.glow(entry.node));
        let surfaces = node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces);
        for (slot, surface) in surfaces.iter().enumerate() {
            if !self.wraps.fit(surface.material()) {
                continue;
            }
            let data = surface.data_ref();
            let shape = (entry.role == Role::Static).then(|| Shape::of(data));
            let mut fitting = shape.flatten().map(|shape| {
                let earlier = self.earlier_fittings.remove(&(entry.node, slot));
                Fitting::renew(earlier, data, shape, transform, mix)
            });

            let mut lighting = Lighting {
                pages: fitting.as_ref().map_or([None; 2], |fitting| fitting.pages),
                glow,
                ..Lighting::default()
            };
            for (side, share) in mix.shares.iter().enumerate() {
                if lighting.pages[side].is_none() {
                    let over_surface = fitting.as_mut().zip(share.baked.as_ref());
                    let probe = over_surface.and_then(|(it, baked)| it.probe(side, baked));
                    let probe = probe.unwrap_or_else(|| share.probe(middle(graph, node), sky));
                    for (sum, face) in lighting.probe.faces.iter_mut().zip(probe.faces) {
                        *sum += face * share.weight;
                    }
                }
            }
            if mix.shares.is_empty() {
                lighting.probe.faces = [sky; 6];
            }
            wardrobe.wrap(entry.node, slot, self.wraps.get(&lighting));

            if let Some(fitting) = fitting {
                if let Some(geometry) = &fitting.geometry {
                    wardrobe.replace_surface(entry.node, slot, geometry);
                }
                self.fittings.insert((entry.node, slot), fitting);
            }
        }
    }

    /// Terrain is not baked, and keeps the open sky's light.
    fn light_terrain(&mut self, graph: &Graph, sky: Vec3, wardrobe: &mut Wardrobe) {
        let lighting = Lighting {
            pages: [None; 2],
            probe: Probe { faces: [sky; 6] },
            glow: 1.0,
        };
        for node in graph.linear_iter() {
            let layers = node.cast::<Terrain>().map_or(&[][..], Terrain::layers);
            for (slot, layer) in layers.iter().enumerate() {
                if self.wraps.fit(&layer.material) {
                    wardrobe.wrap(node.handle(), slot, self.wraps.get(&lighting));
                }
            }
        }
    }
}

/// Where a moving mesh reads the probes. A skinned one is where its bones are, wherever its own
/// node may be.
fn middle(graph: &Graph, node: &Node) -> Vec3 {
    let surfaces = node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces);
    let bones = surfaces.flat_map(|surface| surface.bones());
    let (sum, count) = bones
        .filter_map(|&bone| graph.try_get_node(bone).ok())
        .fold((Vec3::ZERO, 0.0), |(sum, count), bone| {
            (sum + bone.global_position().to_glam(), count + 1.0)
        });
    if count > 0.0 {
        sum / count
    } else {
        node.world_bounding_box().center().to_glam()
    }
}
