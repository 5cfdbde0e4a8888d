//! Puts the shown bakes on a scene for each drawing.

use std::{collections::HashSet, sync::Arc};

use duskline_baked::Probe;
use fyrox::{
    core::{log::Log, parking_lot::Mutex, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, mesh::Mesh, node::Node, terrain::Terrain},
};
use glam::Vec3;

use super::{
    BakedObject, Lightmaps, Preview, Role, Shape, SurveyedMesh, View,
    directory::Directory,
    fitting::Fitting,
    mix::Mix,
    sky::{environment, sky_light},
    survey::Surveyor,
    wraps::{Lighting, Wraps},
};
use crate::{
    convert::ToGlam,
    stage::{Census, DrawResult, Feature, Frame, Tick, Wardrobe},
};

/// By mesh and slot.
type Fittings = FxHashMap<(Handle<Node>, usize), Box<Fitting>>;

/// Baked light's run-time state in one scene.
#[derive(Default)]
pub(crate) struct BakedLighting {
    directory: Arc<Mutex<Directory>>,
    /// The node with the scene's [`Lightmaps`].
    holder: Handle<Node>,
    has_preview: bool,
    may_have_blockers: bool,
    wraps: Wraps,
    fittings: Fittings,
    reported: HashSet<String>,
}

impl Feature for BakedLighting {
    fn read_census(&mut self, graph: &Graph, census: &Census) {
        Directory::read_census(&self.directory, graph, census);
        let holders = census.holders::<Lightmaps>();
        self.holder = holders.first().copied().unwrap_or_default();
        self.has_preview = !census.holders::<Preview>().is_empty();
        self.may_have_blockers = !census.holders::<BakedObject>().is_empty();
    }

    fn update(&mut self, scene: &mut Scene, tick: &Tick) {
        let holder = scene.graph.try_get_node_mut(self.holder).ok();
        let Some(lightmaps) = holder.and_then(|it| it.try_get_script_mut::<Lightmaps>()) else {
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
        // Those that this frame does not use are dropped with it.
        let mut earlier = std::mem::take(&mut self.fittings);
        if self.holder.is_none() && !self.has_preview && !self.may_have_blockers {
            return Ok(());
        }
        let graph = &scene.graph;
        let landmarks = self.directory.lock().landmarks(graph);
        let mix = Mix::of(graph, &landmarks);
        if mix.shares.is_empty() && mix.view == View::Lit && !self.may_have_blockers {
            return Ok(());
        }
        let survey = Surveyor::new(graph, &landmarks).under(graph.get_root());
        let mut sky_share = mix.sky();
        if mix.is_baked() || mix.view != View::Lit {
            let sky = sky_light(scene);
            self.wraps
                .start_frame(&mix, environment(scene).max_element());
            self.fittings.reserve(earlier.len());
            for entry in survey.meshes.iter().filter(|entry| entry.is_shown) {
                self.light_mesh(graph, entry, &mix, sky, &mut earlier, frame.wardrobe);
            }
            for &terrain in &landmarks.terrains {
                self.light_terrain(&graph[terrain], sky * sky_share, frame.wardrobe);
            }
            // The wraps hold the sky's light, with its shadows. The engine would add it again.
            sky_share = 0.0;
        }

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

impl BakedLighting {
    fn light_mesh(
        &mut self,
        graph: &Graph,
        entry: &SurveyedMesh,
        mix: &Mix,
        sky: Vec3,
        earlier: &mut Fittings,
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
                let earlier = earlier.remove(&(entry.node, slot));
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
    fn light_terrain(&mut self, node: &Node, sky: Vec3, wardrobe: &mut Wardrobe) {
        let lighting = Lighting {
            pages: [None; 2],
            probe: Probe { faces: [sky; 6] },
            glow: 1.0,
        };

        let layers = node.cast::<Terrain>().map_or(&[][..], Terrain::layers);
        for (slot, layer) in layers.iter().enumerate() {
            if self.wraps.fit(&layer.material) {
                wardrobe.wrap(node.handle(), slot, self.wraps.get(&lighting));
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
