//! Tracked planes as meshes and colliders.

use std::collections::HashSet;

use fyrox::{
    core::{
        algebra::{Isometry3, Matrix4, Point3, Vector3},
        log::Log,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder,
            surface::{Surface, SurfaceResource},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};

use super::{
    TrackedPlane,
    boundary::{Boundary, Degenerate},
};

/// A plane within this height of an outdated one, in metres, is the same surface, better measured.
const SAME_SURFACE: f32 = 0.15;
/// A body this near to a plane touches it.
const TOUCHING: f32 = 0.01;

/// What the planes' bodies are called, before their ids.
const NAME: &str = "Tracked Plane";

#[derive(Default)]
pub(super) struct Planes {
    tracked: Vec<Plane>,
    /// Planes that have changed or vanished. Each stays while it alone holds something up.
    outdated: Vec<Plane>,
    /// The degenerate planes that have been warned of.
    skipped: HashSet<u64>,
}

pub(super) struct Plane {
    pub pose: Isometry3<f32>,
    pub surface: SurfaceResource,
    source: TrackedPlane,
    boundary: Boundary,
    solid: Option<Solid>,
}

/// A plane's nodes. The mesh is not drawn: the engine makes a collider only from a mesh node.
#[derive(Clone, Copy)]
struct Solid {
    body: Handle<RigidBody>,
    mesh: Handle<Mesh>,
    collider: Handle<Collider>,
}

impl Planes {
    pub fn iter(&self) -> impl Iterator<Item = &Plane> {
        self.tracked.iter().chain(&self.outdated)
    }

    /// Takes the tracker's whole list of planes. Colliders follow in [`Self::solidify`].
    pub fn track(&mut self, sources: &[TrackedPlane]) {
        let mut before = std::mem::take(&mut self.tracked);
        self.skipped
            .retain(|id| sources.iter().any(|source| source.id == *id));
        for source in sources {
            let known = before.iter().position(|plane| plane.source.id == source.id);
            if known.is_none_or(|index| before[index].source != *source) {
                match Plane::new(source) {
                    Ok(plane) => {
                        self.tracked.push(plane);
                        continue;
                    }
                    Err(why) if self.skipped.insert(source.id) => {
                        Log::warn(format!("Tracked plane {} is skipped: {why}.", source.id));
                    }
                    Err(_) => {}
                }
            }
            // It has not changed, or it keeps its last good shape.
            self.tracked
                .extend(known.map(|index| before.swap_remove(index)));
        }
        self.outdated
            .extend(before.into_iter().filter(|plane| plane.solid.is_some()));
    }

    /// Brings the colliders under `origin` up to date, without dropping what stands on them.
    pub fn solidify(&mut self, graph: &mut Graph, origin: Handle<Node>) {
        let to_world = graph[origin].global_transform();
        // The bodies that need nothing more from the planes that come after.
        let mut served = HashSet::new();
        for plane in std::mem::take(&mut self.outdated) {
            let Some(solid) = plane.solid else { continue };
            let riders = solid
                .riders(graph)
                .into_iter()
                .filter(|(body, _)| !served.contains(body));
            let lifts: Vec<_> = riders
                .map(|(body, foot)| (body, self.lift(&plane, foot)))
                .collect();
            served.extend(lifts.iter().map(|&(body, _)| body));
            for (body, lift) in &lifts {
                if let Some(lift) = lift {
                    raise(graph, *body, &to_world, lift);
                }
            }
            if lifts.iter().any(|(_, lift)| lift.is_none()) {
                self.outdated.push(plane);
                continue;
            }
            let mut heirs = self.tracked.iter_mut().filter(|it| it.solid.is_none());
            match heirs.find(|it| it.source.id == plane.source.id) {
                Some(heir) => heir.solid = solid.reshape(graph, heir),
                None => solid.remove(graph),
            }
        }
        for plane in self
            .tracked
            .iter_mut()
            .filter(|plane| plane.solid.is_none())
        {
            plane.solid = Solid::new(graph, origin, plane.source.id).reshape(graph, plane);
        }
    }

    /// Removes the bodies under `origin` that a scene has kept from when it was saved or copied.
    pub fn remove_stale(graph: &mut Graph, origin: Handle<Node>) {
        for child in graph[origin].children().to_vec() {
            let id = graph[child].name().strip_prefix(NAME);
            if id.is_some_and(|id| id.trim().parse::<u64>().is_ok()) {
                graph.remove_node(child);
            }
        }
    }

    pub fn remove(self, graph: &mut Graph) {
        self.iter()
            .filter_map(|plane| plane.solid)
            .for_each(|solid| solid.remove(graph));
    }

    /// How far a body whose `foot` is on `old` has to rise to stand on the tracked planes, or
    /// `None` if none is there.
    fn lift(&self, old: &Plane, foot: Point3<f32>) -> Option<Vector3<f32>> {
        let (foot, up) = (old.pose * foot, old.pose * Vector3::y());
        let heights = self.tracked.iter().filter_map(|plane| {
            let foot = plane.pose.inverse_transform_point(&foot);
            let is_heir = (plane.pose * Vector3::y()).dot(&up) > 0.9
                && foot.y.abs() < SAME_SURFACE
                && plane.boundary.contains(foot.xz().coords);
            is_heir.then_some(-foot.y)
        });
        heights.reduce(f32::max).map(|height| up * height.max(0.0))
    }
}

/// A mesh collider has no inside, so a body would fall through a plane that rose past its middle.
fn raise(graph: &mut Graph, body: Handle<RigidBody>, to_world: &Matrix4<f32>, lift: &Vector3<f32>) {
    if lift.norm() > 1e-4 {
        let position = graph[body].global_position() + to_world.transform_vector(lift);
        graph.set_global_position(body, position);
    }
    graph[body].wake_up();
}

impl Plane {
    fn new(source: &TrackedPlane) -> Result<Self, Degenerate> {
        let boundary = Boundary::new(&source.boundary)?;
        Ok(Self {
            pose: source.pose.isometry().ok_or(Degenerate::NotFinite)?,
            surface: SurfaceResource::new_embedded(boundary.surface()),
            source: source.clone(),
            boundary,
            solid: None,
        })
    }
}

impl Solid {
    fn new(graph: &mut Graph, origin: Handle<Node>, id: u64) -> Self {
        let base = BaseBuilder::new().with_name(format!("{NAME} {id}"));
        // The body goes first: the engine makes a collider only once its body exists.
        let body = RigidBodyBuilder::new(base)
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        let mesh = MeshBuilder::new(BaseBuilder::new().with_name("Mesh").with_visibility(false))
            .build(graph);
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
            .with_friction(0.8)
            .build(graph);
        graph.link_nodes(mesh, body);
        graph.link_nodes(collider, body);
        graph.link_nodes(body, origin);
        Self {
            body,
            mesh,
            collider,
        }
    }

    /// `None` if the game has removed the nodes.
    fn reshape(self, graph: &mut Graph, plane: &Plane) -> Option<Self> {
        let transform = graph.try_get_mut(self.body).ok()?.local_transform_mut();
        transform
            .set_position(plane.pose.translation.vector)
            .set_rotation(plane.pose.rotation);
        graph
            .try_get_mut(self.mesh)
            .ok()?
            .set_surfaces(vec![Surface::new(plane.surface.clone())]);
        let shape = ColliderShape::trimesh(vec![GeometrySource(self.mesh.to_base())]);
        graph.try_get_mut(self.collider).ok()?.set_shape(shape);
        Some(self)
    }

    fn remove(self, graph: &mut Graph) {
        if graph.is_valid_handle(self.body) {
            graph.remove_node(self.body);
        }
    }

    /// The dynamic bodies that touch it, each with the middle of its contacts in the plane's space.
    fn riders(self, graph: &Graph) -> Vec<(Handle<RigidBody>, Point3<f32>)> {
        let collider = graph.try_get(self.collider).into_iter();
        let pairs = collider.flat_map(|collider| collider.contacts(&graph.physics));
        let riders = pairs.filter_map(|pair| {
            let body = graph
                .try_get(pair.other(self.collider))
                .ok()?
                .parent()
                .to_variant::<RigidBody>();
            let contacts = pair.manifolds.iter().flat_map(|manifold| &manifold.points);
            let is_first = pair.collider1 == self.collider;
            let feet: Vec<_> = contacts
                .filter(|contact| contact.dist < TOUCHING)
                .map(|contact| {
                    if is_first {
                        contact.local_p1
                    } else {
                        contact.local_p2
                    }
                })
                .collect();
            let rides =
                !feet.is_empty() && graph.try_get(body).ok()?.body_type() == RigidBodyType::Dynamic;
            rides.then(|| {
                (
                    body,
                    Point3::from(feet.iter().sum::<Vector3<f32>>() / feet.len() as f32),
                )
            })
        });
        let mut seen = HashSet::new();
        riders.filter(|&(body, _)| seen.insert(body)).collect()
    }
}
