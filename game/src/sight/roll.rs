use fyrox::{
    core::pool::Handle,
    scene::{camera::Camera, graph::Graph, node::Node},
};

use super::{FollowOwner, LightCaster, SecondCamera, SightView};
use crate::{layers::Layers, stage::Census};

/// The nodes of a scene that sight needs.
#[derive(Default)]
pub(super) struct Roll {
    /// That of the census which it was read from.
    pub revision: u64,
    /// Disabled ones too.
    pub casters: Vec<Handle<Node>>,
    pub cameras: Vec<Handle<Node>>,
    pub view: Option<Handle<Node>>,
    pub layers: Option<Handle<Node>>,
    pub second_camera: Option<Handle<Node>>,
    /// Each node with a `FollowOwner`, and its owner.
    pub followers: Vec<(Handle<Node>, Handle<Node>)>,
}

impl Roll {
    pub(super) fn read(&mut self, graph: &Graph, census: &Census) {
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
        if std::mem::replace(&mut self.revision, census.revision()) == self.revision {
            return;
        }
        census
            .holders::<LightCaster>()
            .clone_into(&mut self.casters);
        self.view = census.holders::<SightView>().first().copied();
        self.layers = census.holders::<Layers>().first().copied();
        self.second_camera = census
            .holders::<SecondCamera>()
            .iter()
            .copied()
            .find(|it| graph[*it].is_globally_enabled());
        self.cameras.clear();
        self.cameras.extend(
            graph
                .linear_iter()
                .filter(|it| it.cast::<Camera>().is_some())
                .map(|it| it.handle()),
        );
    }
}
