//! The nodes that make up one wall: its mesh, and under it a body with colliders.

use super::{
    Wall, fittings,
    footprint::{Quad, footprint, spans},
    prism::prism,
    shelf::Shelf,
};
use crate::{
    bodies,
    convert::{ToFyrox, ToGlam},
    layers::{LayerId, set_layer},
    models::{paint, render_path},
    sight::Plane,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        dim2,
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use glam::Vec3;

// Parts are found by tag, which survives renaming, copying and saving.
const BODY: &str = "wall body";
const COLLIDER: &str = "wall collider";

/// A plain, pale material for walls.
pub fn default_material() -> MaterialResource {
    paint(Plane::XZ, 196, 200, 208)
}

/// A plain material for walls on XY. They are drawn unlit, so only a dark one stands out.
pub fn flat_material() -> MaterialResource {
    paint(Plane::XY, 62, 70, 98)
}

pub(super) fn create(
    mut wall: Wall,
    graph: &mut Graph,
    material: MaterialResource,
) -> Handle<Node> {
    let plane = wall.plane;
    // Whole numbers keep points on the grid exact.
    let bounds = wall.outline.bounds().unwrap_or_default();
    let middle = ((bounds[0] + bounds[1]) / 2.0).round();
    for point in &mut wall.outline.points {
        point.position -= middle;
    }

    let base = BaseBuilder::new().with_name("Wall").with_script(wall);
    let node = mesh(graph, base, plane, SurfaceData::default(), material);
    graph[node].set_position(plane.lift(middle, 0.0).to_fyrox());
    let body = static_body(
        graph,
        BaseBuilder::new().with_name("Body").with_tag(BODY.into()),
        plane,
    );
    graph.link_nodes(body, node);
    if plane == Plane::XZ {
        let collider = ColliderBuilder::new(collider_base()).build(graph);
        graph.link_nodes(collider, body);
    }
    set_layer(graph, node, LayerId::WALLS);
    graph.update_hierarchical_data_for_descendants(node);

    let mut shelf = Shelf::default();
    reshape(graph, node, &[], &mut shelf);
    shelf.clear(graph);
    node
}

/// Brings a wall's parts in step with its script, touching only those that differ.
pub(super) fn reshape(graph: &mut Graph, node: Handle<Node>, cutters: &[Quad], shelf: &mut Shelf) {
    let Some(wall) = graph[node]
        .try_get_script::<Wall>()
        .filter(|wall| wall.is_buildable())
        .cloned()
    else {
        return;
    };
    let spans = spans(&wall);
    let transform = graph[node].global_transform().to_glam();
    let contours = footprint(&wall, &spans, cutters);
    let geometry = prism(&contours, wall.plane, 0.0..wall.built_height(), &transform);
    let Some(geometry) = set_geometry(graph, node, SurfaceResource::new_embedded(geometry)) else {
        return;
    };

    let Some(&body) = tagged(graph, node, BODY).first() else {
        return;
    };
    // Physics ignores scale, so the body undoes the wall's and its children are built to size.
    let scale = graph.global_scale(node).to_glam();
    if !scale.recip().is_finite() {
        return;
    }
    let unscale = scale.recip().to_fyrox();
    if **graph[body].local_transform().scale() != unscale {
        graph[body].set_scale(unscale);
    }
    match wall.plane {
        Plane::XZ => follow_mesh(graph, body, node, !contours.is_empty()),
        Plane::XY => lay_triangles(graph, body, &geometry.data_ref(), scale, shelf),
    }
    fittings::arrange(graph, node, body, &spans, shelf);
    graph.update_hierarchical_data_for_descendants(node);
}

/// Gives a mesh's first surface this geometry, unless it has the same already, and returns
/// what it now has. Copies of a node share their geometry, so it is never changed in place.
pub(super) fn set_geometry(
    graph: &mut Graph,
    node: Handle<Node>,
    geometry: SurfaceResource,
) -> Option<SurfaceResource> {
    let mesh = graph.try_get_mut_of_type::<Mesh>(node).ok()?;
    let old = mesh.surfaces().first()?;
    let hash = |resource: &SurfaceResource| resource.state().data().map(|data| data.content_hash());
    if hash(old.data_ref()) == hash(&geometry) {
        return Some(old.data());
    }
    let mut surfaces = mesh.surfaces().to_vec();
    surfaces[0] = SurfaceBuilder::new(geometry.clone())
        .with_material(old.material().clone())
        .build();
    mesh.set_surfaces(surfaces);
    // Only this accessor makes the mesh measure its bounds again.
    mesh.surfaces_mut();
    Some(geometry)
}

fn follow_mesh(graph: &mut Graph, body: Handle<Node>, mesh: Handle<Node>, has_triangles: bool) {
    for collider in tagged(graph, body, COLLIDER) {
        if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
            // The engine copies the triangles when the shape is set, and never looks again.
            collider.set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
            if collider.is_enabled() != has_triangles {
                collider.set_enabled(has_triangles);
            }
        }
    }
}

/// Gives each triangle a collider of its own: the engine's 2D mesh collider has no shape.
fn lay_triangles(
    graph: &mut Graph,
    body: Handle<Node>,
    geometry: &SurfaceData,
    scale: Vec3,
    shelf: &mut Shelf,
) {
    let corner = |index: u32| {
        let vertex = geometry.vertex_buffer.get(index as usize);
        let position = vertex.and_then(|v| v.read_3_f32(VertexAttributeUsage::Position).ok());
        (position.unwrap_or_default().to_glam() * scale)
            .truncate()
            .to_fyrox()
    };
    let mut colliders = tagged(graph, body, COLLIDER);
    for triangle in geometry.geometry_buffer.iter() {
        let collider = colliders
            .pop()
            .or_else(|| shelf.fetch(graph, body, COLLIDER))
            .unwrap_or_else(|| {
                let collider = dim2::collider::ColliderBuilder::new(collider_base()).build(graph);
                graph.link_nodes(collider, body);
                collider.to_base()
            });
        let [a, c, b] = triangle.0.map(corner);
        let shape = dim2::collider::ColliderShape::triangle(a, b, c);
        if let Ok(collider) = graph.try_get_mut_of_type::<dim2::collider::Collider>(collider)
            && *collider.shape() != shape
        {
            collider.set_shape(shape);
        }
    }
    for spare in colliders {
        shelf.stow(graph, spare);
    }
}

fn collider_base() -> BaseBuilder {
    BaseBuilder::new()
        .with_name("Collider")
        .with_tag(COLLIDER.into())
}

pub(super) fn tagged(graph: &Graph, parent: Handle<Node>, tag: &str) -> Vec<Handle<Node>> {
    let children = graph[parent].children().iter().copied();
    children
        .filter(|&child| graph[child].tag() == tag)
        .collect()
}

/// A mesh of one surface.
pub(super) fn mesh(
    graph: &mut Graph,
    base: BaseBuilder,
    plane: Plane,
    geometry: SurfaceData,
    material: MaterialResource,
) -> Handle<Node> {
    let surface =
        SurfaceBuilder::new(SurfaceResource::new_embedded(geometry)).with_material(material);
    MeshBuilder::new(base)
        .with_surfaces(vec![surface.build()])
        .with_render_path(render_path(plane))
        .build(graph)
        .to_base()
}

pub(super) fn static_body(graph: &mut Graph, base: BaseBuilder, plane: Plane) -> Handle<Node> {
    bodies::body(graph, base, plane, RigidBodyType::Static)
}
