//! What one caster saw, and the steps that bring it up to date.

use std::fmt;

use duskline_sight::{Fan, WallId};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use glam::{Vec2, Vec3};

use super::{
    caster::Outlook,
    physics::{body_type, is_solid_collider},
    rays::Ray,
    walls::Slice,
};
use crate::layers::LayerMask;

/// One of a caster's rays, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastRay {
    /// The eye.
    pub from: Vec3,
    /// Where it met a wall, or the radius.
    pub to: Vec3,
    /// Red on one side of a corner, green on the other.
    pub color: Color,
}

#[derive(Default)]
pub(super) struct Sighting {
    pub node: Handle<Node>,
    pub outlook: Outlook,
    pub fan: Fan,
    /// The slice of walls that it uses in this round.
    pub slice: usize,
    /// The identity and revision of the walls that `fan` was found among.
    pub looked_at: Option<(u64, u64)>,
    /// Whether `fan` is new in this round.
    pub has_new_fan: bool,
    pub own_walls: Vec<WallId>,
    /// The rays of `Method::Rays`, or none.
    pub rays: Vec<Ray>,
    /// The thickness of the thinnest wall.
    pub thinnest: f32,
    pub has_cover: bool,
    /// Whether ray casts can be trusted yet.
    pub has_physics: bool,
    /// The layers that its team cannot see.
    pub hidden_layers: LayerMask,
    /// The parts that it sees, by their place in the survey.
    pub parts: Vec<u32>,
    /// The roots of the objects that it sees, but its own, sorted by index.
    pub seen: Vec<Handle<Node>>,
    pub hull: Vec<Vec2>,
}

/// Holds a script's sighting. A copy of the script starts without one.
#[derive(Default)]
pub(super) struct SightingSlot(pub Option<Box<Sighting>>);

impl Clone for SightingSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for SightingSlot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Sighting")
    }
}

impl Sighting {
    /// Notes whether the fan has to be found again.
    pub(super) fn check(&mut self, slice: &Slice) {
        let Outlook {
            radius,
            ignores_walls,
            ..
        } = self.outlook;
        self.has_new_fan = self.looked_at.is_none_or(|(identity, revision)| {
            !ignores_walls
                && (identity != slice.identity
                    || slice
                        .walls
                        .changed_since(revision, self.outlook.origin(), radius))
        });
        self.looked_at = Some((slice.identity, slice.walls.revision()));
        (self.thinnest, self.has_cover) = (slice.thinnest, slice.has_cover);
    }

    /// Lists the walls that belong to the caster's own body.
    pub(super) fn find_own_walls(&mut self, graph: &Graph, slice: &Slice) {
        self.own_walls.clear();
        let (root, fixture) = own_body(graph, self.node);
        self.add_walls_under(graph, slice, root);

        // A static body may hold the whole level. Of that, only what surrounds the eye is its own.
        let origin = self.outlook.origin();
        for &child in fixture.map_or(&[][..], |body| body.children()) {
            if let Some((wall, outline)) = slice.wall_of(child) {
                let side = |[a, b]: &[Vec2; 2]| (*b - *a).perp_dot(origin - *a);
                if outline.iter().all(|edge| side(edge) > 0.0) && outline.len() > 2 {
                    self.own_walls.push(wall);
                }
            }
        }
    }

    fn add_walls_under(&mut self, graph: &Graph, slice: &Slice, handle: Handle<Node>) {
        let node = &graph[handle];
        if is_solid_collider(node) {
            self.own_walls
                .extend(slice.wall_of(handle).map(|(wall, _)| wall));
        }
        for &child in node.children() {
            self.add_walls_under(graph, slice, child);
        }
    }

    /// Stages two and three of `Method::Exact`, whose rays come out already sorted.
    pub(super) fn look(&mut self, slice: &Slice) {
        self.rays.clear();
        let viewer = self.outlook.viewer().ignoring(&self.own_walls);
        let viewer = if slice.is_broken {
            viewer.with_radius(0.0)
        } else {
            viewer
        };
        slice.walls.look(viewer, &mut self.fan);
    }

    pub(super) fn rays(&self) -> impl Iterator<Item = CastRay> {
        let cast = self.rays.iter().map(|ray| (ray.end, ray.is_red));
        let exact = self.fan.wedges().filter(|_| self.rays.is_empty());
        let Outlook { eye, plane, .. } = self.outlook;
        cast.chain(exact.flat_map(|wedge| [(wedge.start, false), (wedge.end, true)]))
            .map(move |(end, is_red)| CastRay {
                from: eye,
                to: eye + plane.lift(end, 0.0),
                color: if is_red { Color::RED } else { Color::GREEN },
            })
    }
}

/// The node under which everything is the caster's own: the moving body that carries it, or else
/// the caster itself, with the static body that it is fixed to.
pub(super) fn own_body(graph: &Graph, caster: Handle<Node>) -> (Handle<Node>, Option<&Node>) {
    let mut handle = caster;
    while let Ok(node) = graph.try_get_node(handle) {
        match body_type(node) {
            Some(RigidBodyType::Static) => return (caster, Some(node)),
            Some(_) => return (handle, None),
            None => handle = node.parent(),
        }
    }
    (caster, None)
}
