use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

use super::{Viewpoint, sighting::Sighting, targets::Survey};

/// What the drawn viewpoint sees: the union of its casters' sight.
#[derive(Default)]
pub(super) struct Audience {
    pub viewpoint: Viewpoint,
    /// The team whose layers and fog apply; none for a spectator.
    pub team: Option<u8>,
    /// By place in the survey.
    pub objects: Vec<bool>,
    /// By place in the survey.
    parts: Vec<bool>,
    /// The seen parts and their bearers, by the index of the handle.
    nodes: Vec<bool>,
    marked: Vec<usize>,
}

impl Audience {
    pub(super) fn choose(&mut self, viewpoint: Viewpoint, sightings: &[Box<Sighting>]) {
        self.viewpoint = viewpoint;
        self.team = match viewpoint {
            Viewpoint::Team(team) => Some(team),
            // Without its caster, the view belongs to no real team.
            Viewpoint::Caster(node) => Some(
                sightings
                    .iter()
                    .find(|it| it.node == node)
                    .map_or(u8::MAX, |it| it.outlook.team),
            ),
            Viewpoint::Everything => None,
        };
    }

    /// Finds what its casters see between them.
    pub(super) fn gather(&mut self, sightings: &[Box<Sighting>], survey: &Survey) {
        self.objects.clear();
        self.objects
            .resize(survey.objects.len(), self.sees_everything());
        self.parts.clear();
        self.parts.resize(survey.parts.len(), false);
        for sighting in sightings {
            if self.includes(sighting) {
                sighting
                    .parts
                    .iter()
                    .for_each(|&part| self.parts[part as usize] = true);
            }
        }
        for (part, _) in survey
            .parts
            .iter()
            .zip(&self.parts)
            .filter(|(_, is_seen)| **is_seen)
        {
            for object in survey.with_groups(part.object as usize) {
                self.objects[object] = true;
            }
        }
    }

    /// Finds the nodes of what [`Self::gather`] found, which only a drawing needs.
    pub(super) fn find_nodes(&mut self, graph: &Graph, survey: &Survey) {
        self.marked
            .drain(..)
            .for_each(|index| self.nodes[index] = false);
        self.nodes
            .resize((graph.capacity() as usize).max(self.nodes.len()), false);
        for (part, _) in survey
            .parts
            .iter()
            .zip(&self.parts)
            .filter(|(_, is_seen)| **is_seen)
        {
            let bearers = survey
                .bearers_of(graph, *part)
                .map(|node| node.index() as usize);
            self.marked.extend(
                bearers.take_while(|&index| !std::mem::replace(&mut self.nodes[index], true)),
            );
        }
    }

    pub(super) fn sees_everything(&self) -> bool {
        self.viewpoint == Viewpoint::Everything
    }

    /// Whether a caster's fan is part of the picture.
    pub(super) fn includes(&self, sighting: &Sighting) -> bool {
        match self.viewpoint {
            Viewpoint::Team(team) => sighting.outlook.team == team,
            Viewpoint::Caster(node) => sighting.node == node,
            Viewpoint::Everything => false,
        }
    }

    pub(super) fn sees_node(&self, node: Handle<Node>) -> bool {
        self.sees_everything() || self.nodes.get(node.index() as usize) == Some(&true)
    }
}
