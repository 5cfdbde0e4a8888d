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
    Method,
    caster::Outlook,
    physics::{body_type, is_solid_collider},
    rays::Ray,
    walls::{Blockers, Patch, Slice},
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
    /// What it has in place of that slice's walls, unless the slice fits its height.
    pub patch: Option<Box<Patch>>,
    /// The identity and revision of the walls that `fan` was found among.
    pub looked_at: Option<(u64, u64)>,
    /// Whether `fan` is new in this round.
    pub has_new_fan: bool,
    /// Whether what is in the fan has to be found again in this round.
    pub is_stale: bool,
    /// Those of its own body.
    pub own_colliders: Vec<Handle<Node>>,
    /// The slice's walls that it sees through.
    pub ignored_walls: Vec<WallId>,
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
    /// Whether `parts` still holds some that only rays can tell from hidden ones.
    pub awaits_rays: bool,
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
    /// Notes whether the fan has to be found again, and if so which walls it must see through.
    pub(super) fn check(&mut self, graph: &Graph, blockers: &Blockers, slice: &Slice) {
        let Outlook {
            radius,
            ignores_walls,
            ..
        } = self.outlook;
        let has_physics = blockers.are_known_to_physics();
        self.has_new_fan = std::mem::replace(&mut self.has_physics, has_physics) != has_physics;
        self.has_new_fan |= self.looked_at.is_none_or(|(identity, revision)| {
            !ignores_walls
                && (identity != slice.identity
                    || slice
                        .walls
                        .changed_since(revision, self.outlook.origin(), radius))
        });
        self.looked_at = Some((slice.identity, slice.walls.revision()));

        if ignores_walls || slice.fits(&self.outlook) {
            self.has_new_fan |= self.patch.take().is_some();
        } else {
            let patch = self.patch.get_or_insert_default();
            self.has_new_fan |= patch.refresh(blockers, &self.outlook);
        }
        if self.has_new_fan {
            self.choose_walls(graph, blockers, slice);
        }
        let patched = self.patch.as_ref().and_then(|it| it.thinnest);
        self.thinnest = patched.map_or(slice.thinnest, |it| it.min(slice.thinnest));
        self.has_cover = slice.has_cover || patched.is_some();
    }

    fn choose_walls(&mut self, graph: &Graph, blockers: &Blockers, slice: &Slice) {
        if let Some(patch) = &mut self.patch {
            patch.cut(blockers, slice, &self.outlook);
        }
        self.find_own_colliders(graph, slice);
        let own = self.own_colliders.iter();
        self.ignored_walls.clear();
        self.ignored_walls
            .extend(own.filter_map(|it| slice.wall_at(it.index() as usize)));
        if let Some(patch) = &mut self.patch {
            patch.gather(&self.outlook, &self.own_colliders);
            self.ignored_walls.extend(&patch.replaced);
        }
    }

    fn find_own_colliders(&mut self, graph: &Graph, slice: &Slice) {
        self.own_colliders.clear();
        let (root, fixture) = own_body(graph, self.node);
        self.add_colliders_under(graph, root);

        // A static body may hold the whole level. Of that, only what surrounds the eye is its own.
        let origin = self.outlook.origin();
        for &child in fixture.map_or(&[][..], |body| body.children()) {
            let patched = self.patch.as_ref().and_then(|it| it.outline_of(child));
            let outline = patched.unwrap_or(slice.outline_of(child));
            let side = |[a, b]: &[Vec2; 2]| (*b - *a).perp_dot(origin - *a);
            if outline.len() > 2 && outline.iter().all(|edge| side(edge) > 0.0) {
                self.own_colliders.push(child);
            }
        }
    }

    fn add_colliders_under(&mut self, graph: &Graph, handle: Handle<Node>) {
        let node = &graph[handle];
        self.own_colliders
            .extend(is_solid_collider(node).then_some(handle));
        for &child in node.children() {
            self.add_colliders_under(graph, child);
        }
    }

    /// The offset of its rays, if it casts any in this round.
    pub(super) fn ray_offset(&self) -> Option<f32> {
        match self.outlook.method {
            // Rays would pass through walls that the physics has not heard of yet.
            Method::Rays { offset } if self.has_physics && !self.outlook.ignores_walls => {
                Some(offset)
            }
            _ => None,
        }
    }

    /// Stages two and three of `Method::Exact`, whose rays come out already sorted.
    pub(super) fn look(&mut self, slice: &Slice) {
        self.rays.clear();
        let mut viewer = self.outlook.viewer().ignoring(&self.ignored_walls);
        if let Some(patch) = &self.patch {
            viewer = viewer.with_extra_walls(&patch.segments);
        }
        if slice.is_broken {
            viewer = viewer.with_radius(0.0);
        }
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
