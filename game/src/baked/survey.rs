//! Which meshes and lights are baked: each node's settings, with the defaults filled in.

use fyrox::{
    core::pool::Handle,
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        dim2,
        graph::Graph,
        light::BaseLight,
        mesh::{Mesh, RenderPath},
        node::{Node, NodeTrait},
        rigidbody::{RigidBody, RigidBodyType},
    },
};

use super::{BakedLight, BakedObject, LightMode, Role, landmarks::Landmarks};
use crate::nodes::lineage;
use crate::{
    convert::ToGlam,
    layers::{LayerRule, Layers, OnLayer, TeamMask},
};

/// The deferred meshes and the lights of a scene, in the order of its tree. Forward meshes, such as
/// glass, are unlit in Fyrox and take no part.
#[derive(Debug, Default)]
pub struct Survey {
    /// The meshes.
    pub meshes: Vec<SurveyedMesh>,
    /// The lights.
    pub lights: Vec<SurveyedLight>,
}

/// How one mesh is baked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurveyedMesh {
    /// The mesh.
    pub node: Handle<Node>,
    /// Never [`Role::Auto`].
    pub role: Role,
    /// Multiplies the texel density.
    pub scale: f32,
    /// Whether it is visible, and no blocker.
    pub is_shown: bool,
}

/// How one light is baked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurveyedLight {
    /// The light.
    pub node: Handle<Node>,
    /// How much of it is baked.
    pub mode: LightMode,
    /// See [`BakedLight::size`].
    pub size: f32,
    /// Whether it is visible.
    pub is_shown: bool,
}

impl SurveyedMesh {
    /// A mesh up to this size may be a lamp's shade or bulb, from which the baker would let no
    /// light out. It is not baked if it casts no shadow, or if it encloses a light.
    pub const LARGEST_LAMP: f32 = 2.0;

    /// Whether the baker gets it.
    pub fn is_baked(&self) -> bool {
        self.role == Role::Blocker || self.role == Role::Static && self.is_shown
    }
}

/// What a node hands down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited<'a> {
    object: Option<&'a BakedObject>,
    light: Option<&'a BakedLight>,
    moves: bool,
    /// Its baked shadow or glow would give it away while it is out of sight.
    hides_from_sight: bool,
    is_hidden: bool,
}

impl Survey {
    /// Surveys `root` and the enabled nodes under it.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        Surveyor::new(graph, &Landmarks::of(graph)).under(root)
    }
}

/// Works out the settings of all the nodes of a scene, or of a single one.
pub(super) struct Surveyor<'a> {
    graph: &'a Graph,
    landmarks: &'a Landmarks,
    layers: &'a Layers,
}

impl<'a> Surveyor<'a> {
    pub fn new(graph: &'a Graph, landmarks: &'a Landmarks) -> Self {
        Self {
            graph,
            landmarks,
            layers: landmarks.layers(graph),
        }
    }

    pub fn under(&self, root: Handle<Node>) -> Survey {
        let mut survey = Survey::default();
        let mut pending = vec![(root, Inherited::default())];
        while let Some((handle, above)) = pending.pop() {
            let Some((node, state)) = self.enter(handle, above) else {
                continue;
            };
            if let Some(mesh) = node.cast::<Mesh>() {
                survey.meshes.extend(state.mesh(handle, mesh));
            } else if node.component_ref::<BaseLight>().is_some() {
                survey.lights.push(state.light(handle));
            }
            pending.extend(node.children().iter().rev().map(|&child| (child, state)));
        }
        survey
    }

    /// `None` if a survey of the whole scene would leave it out.
    pub fn mesh(&self, handle: Handle<Node>) -> Option<SurveyedMesh> {
        self.state_at(handle)?
            .mesh(handle, self.graph[handle].cast()?)
    }

    /// `None` if it is disabled.
    pub fn light(&self, handle: Handle<Node>) -> Option<SurveyedLight> {
        Some(self.state_at(handle)?.light(handle))
    }

    fn state_at(&self, handle: Handle<Node>) -> Option<Inherited<'a>> {
        let above: Vec<_> = lineage(self.graph, handle).skip(1).collect();
        let mut way_down = above.into_iter().rev().chain([handle]);
        way_down.try_fold(Inherited::default(), |state, node| {
            Some(self.enter(node, state)?.1)
        })
    }

    /// An enabled node, and what it makes of the state that its parent hands down.
    fn enter(
        &self,
        handle: Handle<Node>,
        mut state: Inherited<'a>,
    ) -> Option<(&'a Node, Inherited<'a>)> {
        let node = self
            .graph
            .try_get_node(handle)
            .ok()
            .filter(|it| it.is_enabled())?;
        if node.has_scripts_assigned() {
            state.object = node.try_get_script().or(state.object);
            state.light = node.try_get_script().or(state.light);
            if let Some(script) = node.try_get_script::<OnLayer>() {
                let layer = self.layers.get(*script.layer);
                state.hides_from_sight = layer
                    .is_some_and(|it| it.rule != LayerRule::Always || it.teams != TeamMask::ALL);
            }
        }
        state.moves |= is_moving_body(node) || self.landmarks.restless.contains(&handle);
        // Not `global_visibility`, which sight changes while it draws.
        state.is_hidden |= !node.visibility();
        Some((node, state))
    }
}

impl Inherited<'_> {
    fn mesh(&self, node: Handle<Node>, mesh: &Mesh) -> Option<SurveyedMesh> {
        let is_skinned = mesh.surfaces().iter().any(|it| !it.bones().is_empty());
        let is_shade = || {
            let bounds = NodeTrait::world_bounding_box(mesh);
            !mesh.cast_shadows()
                && (bounds.max - bounds.min).to_glam().max_element() <= SurveyedMesh::LARGEST_LAMP
        };
        let role = match self.object.map_or(Role::Auto, |object| *object.role) {
            _ if is_skinned || !mesh.blend_shapes().is_empty() => Role::Moving,
            Role::Auto if self.moves || self.hides_from_sight || is_shade() => Role::Moving,
            Role::Auto => Role::Static,
            role => role,
        };
        (mesh.render_path() == RenderPath::Deferred).then(|| SurveyedMesh {
            node,
            role,
            scale: self.object.map_or(1.0, |object| *object.scale),
            is_shown: !self.is_hidden && role != Role::Blocker,
        })
    }

    fn light(&self, node: Handle<Node>) -> SurveyedLight {
        let default = BakedLight::new(match self.moves || self.hides_from_sight {
            true => LightMode::RealTime,
            false => LightMode::Mixed,
        });
        let settings = self.light.unwrap_or(&default);
        SurveyedLight {
            node,
            mode: *settings.mode,
            size: *settings.size,
            is_shown: !self.is_hidden,
        }
    }
}

fn is_moving_body(node: &Node) -> bool {
    let flat = || Some(node.cast::<dim2::rigidbody::RigidBody>()?.body_type());
    let kind = node.cast().map(RigidBody::body_type).or_else(flat);
    kind.is_some_and(|kind| kind != RigidBodyType::Static)
}
