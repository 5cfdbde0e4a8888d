use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{camera::Camera, collider::Collider, dim2, graph::Graph, node::Node},
};

use super::{FollowOwner, LightCaster, SecondCamera, SightView, targets::Survey, walls::Blockers};
use crate::{
    layers::{LayerId, LayerMask, LayerRule, Layers, OnLayer, TeamMask},
    stage::Census,
};

/// The nodes of a scene that sight needs, and its layers.
#[derive(Default)]
pub(super) struct Roll {
    /// Disabled ones too.
    pub casters: Vec<Handle<Node>>,
    pub cameras: Vec<Handle<Node>>,
    /// Sensors too, since one can stop being a sensor at any time. In the order of their handles.
    colliders: Vec<(Handle<Node>, LayerId)>,
    pub view: Option<Handle<Node>>,
    pub second_camera: Option<Handle<Node>>,
    pub layers: Layers,
    pub settings: Settings,
    /// The settings of the round before, or a buffer for them.
    spare: Settings,
    revision: u64,
}

/// What scripts' fields add to the shape of the graph in deciding a survey.
#[derive(Default, PartialEq)]
pub(super) struct Settings {
    /// Each node with a `FollowOwner`, and its owner.
    pub followers: Vec<(Handle<Node>, Handle<Node>)>,
    /// The layers that block any caster.
    wall_layers: LayerMask,
    shafts: Vec<Handle<Node>>,
}

impl Roll {
    /// Catches up with the scene, and renews the survey and the list of blockers if they could differ.
    pub(super) fn read(
        &mut self,
        graph: &Graph,
        census: &Census,
        survey: &mut Survey,
        blockers: &mut Blockers,
    ) {
        let has_new_shape =
            std::mem::replace(&mut self.revision, census.revision()) != self.revision;
        if has_new_shape {
            self.list_nodes(graph, census);
        }
        let layers = census
            .holders::<Layers>()
            .first()
            .and_then(|it| graph[*it].try_get_script());
        let layers = layers.unwrap_or(Layers::built_in());
        let has_new_layers = self.layers != *layers;
        if has_new_layers {
            self.layers = layers.clone();
        }
        std::mem::swap(&mut self.settings, &mut self.spare);
        self.settings.read(graph, census);

        let wall_layers = self.settings.wall_layers;
        if has_new_shape || wall_layers != self.spare.wall_layers {
            blockers.list(
                self.colliders
                    .iter()
                    .copied()
                    .filter(|(_, layer)| wall_layers.contains(*layer)),
            );
        }
        if has_new_shape || has_new_layers || self.settings != self.spare {
            self.survey(graph, census, survey);
        }
        survey.has_changed |= has_new_layers;
    }

    fn list_nodes(&mut self, graph: &Graph, census: &Census) {
        let casters = census.holders::<LightCaster>();
        let (served, surplus) = casters.split_at(casters.len().min(LightCaster::MAX_COUNT));
        if let Some(first) = surplus
            .first()
            .filter(|_| self.casters.len() < served.len())
        {
            Log::err(format!(
                "Light caster \"{}\" and {} more see nothing, since a scene holds at most {} casters. Remove some.",
                graph[*first].name(),
                surplus.len() - 1,
                LightCaster::MAX_COUNT
            ));
        }
        served.clone_into(&mut self.casters);
        self.view = census.holders::<SightView>().first().copied();
        self.second_camera = census
            .holders::<SecondCamera>()
            .iter()
            .copied()
            .find(|it| graph[*it].is_globally_enabled());
        self.cameras.clear();
        self.cameras.extend(census.nodes::<Camera>());
        let colliders = census
            .nodes::<Collider>()
            .chain(census.nodes::<dim2::collider::Collider>());
        self.colliders.clear();
        self.colliders
            .extend(colliders.map(|it| (it, census.layer_of(it))));
        self.colliders
            .sort_unstable_by_key(|(node, _)| node.index());
    }

    fn survey(&self, graph: &Graph, census: &Census, survey: &mut Survey) {
        // Walls that are always shown are many, and nobody waits to hear of them.
        let is_plain = |layer| self.layers.showing(layer) == (LayerRule::Always, TeamMask::ALL);
        let walls = self.settings.wall_layers.with(LayerId::WALLS);
        let unwatched = LayerMask::of(|layer| is_plain(layer) && walls.contains(layer));

        let owners = self
            .settings
            .followers
            .iter()
            .map(|(_, owner)| *owner)
            .filter(|it| graph.is_valid_handle(*it));
        let wanted: FxHashSet<_> = owners
            .chain((!is_plain(LayerId::DEFAULT)).then(|| graph.get_root()))
            .collect();
        let watched = census
            .holders::<OnLayer>()
            .iter()
            .filter(|it| !unwatched.contains(census.layer_of(**it)));
        let starts: FxHashSet<_> = watched
            .chain(&wanted)
            .chain(census.holders::<FollowOwner>())
            .copied()
            .collect();
        let topmost = starts.iter().filter(|it| {
            !census
                .lineage(**it)
                .skip(1)
                .any(|above| starts.contains(&above))
        });
        let roots = topmost.map(|it| (*it, census.layer_of(*it)));
        survey.walk(graph, roots, &self.settings.shafts, unwatched, |node| {
            wanted.contains(&node)
        });
    }
}

impl Settings {
    fn read(&mut self, graph: &Graph, census: &Census) {
        let owned = |&node: &Handle<Node>| {
            Some((
                node,
                graph[node]
                    .try_get_script::<FollowOwner>()?
                    .owner_of(&graph[node]),
            ))
        };
        self.followers.clear();
        self.followers
            .extend(census.holders::<FollowOwner>().iter().filter_map(owned));
        self.shafts.clear();
        self.wall_layers = LayerMask::NONE;
        for caster in census
            .holders::<LightCaster>()
            .iter()
            .filter_map(|it| graph[*it].try_get_script::<LightCaster>())
        {
            self.shafts
                .extend(caster.mesh.is_some().then_some(*caster.mesh));
            self.wall_layers.0 |= caster.wall_layers().0;
        }
    }
}
