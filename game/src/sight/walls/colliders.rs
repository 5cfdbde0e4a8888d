//! Reads Fyrox's 3D and 2D colliders.

use duskline_sight::{Segment, convex_hull};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        dim2,
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        tilemap::TileMap,
    },
};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec3Swizzles};

use super::solid::{Knife, Solid, circle, ring};
use crate::{
    convert::{ToFyrox, ToGlam},
    sight::{
        Plane,
        physics::{body_type, is_solid_collider},
    },
};

pub(super) type Shape2D = dim2::collider::ColliderShape;

pub(super) fn source<T: fyrox::scene::node::NodeTrait>(
    graph: &Graph,
    handle: Handle<Node>,
) -> Option<(&Node, &T)> {
    let node = graph.try_get_node(handle).ok()?;
    Some((node, node.cast()?))
}

pub(super) fn source_meshes<'a>(
    graph: &'a Graph,
    shape: &'a ColliderShape,
) -> impl Iterator<Item = (&'a Node, &'a Mesh)> {
    let sources: &[GeometrySource] = match shape {
        ColliderShape::Trimesh(shape) => &shape.sources,
        ColliderShape::Polyhedron(shape) => std::slice::from_ref(&shape.geometry_source),
        _ => &[],
    };
    sources.iter().filter_map(|it| source(graph, it.0))
}

/// The segments with which a collider node blocks sight at a height, if its layer is a wall's.
/// A sensor, or any other kind of node, has none.
pub fn outline_of(graph: &Graph, node: &Node, plane: Plane, height: f32) -> Vec<Segment> {
    let mut outline = Vec::new();
    if is_solid_collider(node)
        && let Some(solid) = solid_of(graph, node)
    {
        Knife::default().cut(&solid, plane, height, &mut outline);
    }
    outline
}

/// A collider's shape in the world. Height fields and 3D segments have none.
pub(in crate::sight) fn solid_of(graph: &Graph, node: &Node) -> Option<Solid> {
    let pose = pose(graph, node);
    match node.cast::<Collider>() {
        Some(collider) => solid_3d(graph, collider.shape(), pose),
        None => solid_2d(
            graph,
            node.cast::<dim2::collider::Collider>()?.shape(),
            pose,
        ),
    }
}

/// Where the physics puts a collider. It scales neither the shape nor its offset from the body.
fn pose(graph: &Graph, node: &Node) -> Affine3A {
    match graph
        .try_get_node(node.parent())
        .ok()
        .filter(|it| body_type(it).is_some())
    {
        Some(body) => {
            unscaled(body.global_transform().to_glam())
                * unscaled(node.local_transform().matrix().to_glam())
        }
        None => unscaled(node.global_transform().to_glam()),
    }
}

fn unscaled(transform: Mat4) -> Affine3A {
    let y = transform.y_axis.truncate().normalize_or(Vec3::Y);
    let z = transform
        .z_axis
        .truncate()
        .reject_from_normalized(y)
        .normalize_or(Vec3::Z);
    Affine3A::from_mat3_translation(
        Mat3::from_cols(y.cross(z), y, z),
        transform.w_axis.truncate(),
    )
}

fn solid_3d(graph: &Graph, shape: &ColliderShape, pose: Affine3A) -> Option<Solid> {
    let place = |point: Vec3| pose.transform_point3(point);
    let barrel = |half_height: f32, radii| Solid::Barrel {
        ends: [-half_height, half_height].map(|y| place(Vec3::Y * y)),
        radii,
    };
    Some(match shape {
        ColliderShape::Cuboid(cuboid) => Solid::Box {
            centre: place(Vec3::ZERO),
            axes: Vec3::AXES
                .map(|axis| pose.transform_vector3(axis * cuboid.half_extents.to_glam())),
        },
        ColliderShape::Ball(ball) => Solid::Capsule {
            ends: [place(Vec3::ZERO); 2],
            radius: ball.radius,
        },
        ColliderShape::Capsule(capsule) => Solid::Capsule {
            ends: [capsule.begin, capsule.end].map(|end| place(end.to_glam())),
            radius: capsule.radius,
        },
        ColliderShape::Cylinder(cylinder) => barrel(cylinder.half_height, [cylinder.radius; 2]),
        ColliderShape::Cone(cone) => barrel(cone.half_height, [cone.radius, 0.0]),
        ColliderShape::Triangle(it) => Solid::Triangles(vec![
            [it.a, it.b, it.c].map(|corner| place(corner.to_glam())),
        ]),
        // The engine's polyhedron is a set of hulls that follows its mesh, concave or not.
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) => {
            let mut triangles = Vec::new();
            source_meshes(graph, shape).for_each(|(_, mesh)| add_triangles(mesh, &mut triangles));
            Solid::Triangles(triangles)
        }
        ColliderShape::Segment(_) | ColliderShape::Heightfield(_) => return None,
    })
}

fn add_triangles(mesh: &Mesh, triangles: &mut Vec<[Vec3; 3]>) {
    let transform = mesh.global_transform().to_glam();
    for surface in mesh.surfaces() {
        if let Some(data) = surface.data_ref().data_ref().as_loaded_ref() {
            let corner = |index: u32| {
                let position = data
                    .vertex_buffer
                    .get(index as usize)?
                    .read_3_f32(VertexAttributeUsage::Position);
                Some(transform.transform_point3(position.ok()?.to_glam()))
            };
            let whole = data
                .geometry_buffer
                .iter()
                .filter_map(|it| Some([corner(it[0])?, corner(it[1])?, corner(it[2])?]));
            triangles.extend(whole);
        }
    }
}

fn solid_2d(graph: &Graph, shape: &Shape2D, pose: Affine3A) -> Option<Solid> {
    let place = |point: Vector2<f32>| pose.transform_point3(point.to_glam().extend(0.0)).xy();
    let (mut corners, thickness): (Vec<Vec2>, _) = match shape {
        Shape2D::Cuboid(cuboid) => {
            let (x, y) = (cuboid.half_extents.x, cuboid.half_extents.y);
            let corners = [[x, y], [-x, y], [-x, -y], [x, -y]];
            (corners.map(|it| place(it.into())).into(), 2.0 * x.min(y))
        }
        Shape2D::Ball(ball) => (
            circle(place(Vector2::zeros()), ball.radius).collect(),
            ball.radius,
        ),
        Shape2D::Capsule(it) => {
            let ends = [it.begin, it.end].into_iter();
            (
                ends.flat_map(|end| circle(place(end), it.radius)).collect(),
                it.radius,
            )
        }
        Shape2D::Segment(it) => ([it.begin, it.end].map(place).into(), 0.0),
        Shape2D::Triangle(it) => {
            let [a, b, c] = [it.a, it.b, it.c].map(place);
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            (vec![a, b, c], (b - a).perp_dot(c - a).abs() / longest)
        }
        Shape2D::TileMap(shape) => return tile_outline(source(graph, shape.tile_map.0)?.1, shape),
        // The engine's 2D physics has neither.
        Shape2D::Trimesh(_) | Shape2D::Heightfield(_) => return None,
    };
    convex_hull(&mut corners);
    let outline = ring(&corners).collect();
    Some(Solid::Flat { outline, thickness })
}

/// The rim of a tile map's colliders, without the edges that two triangles share.
fn tile_outline(map: &TileMap, shape: &dim2::collider::TileMapShape) -> Option<Solid> {
    let (set, tiles) = (map.tile_set()?.data_ref(), map.tiles()?.data_ref());
    let (set, tiles) = (set.as_loaded_ref()?, tiles.as_loaded_ref()?);
    let layer = set.collider_name_to_uuid(&shape.layer_name)?;
    // Tile maps run against the X axis.
    let scale = map.tile_scale().to_glam() * Vec2::new(-1.0, 1.0);
    let transform = map.global_transform().to_glam() * Mat4::from_scale(scale.extend(1.0));

    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let mut is_all_squares = true;
    for (cell, tile) in tiles.iter() {
        if let Some(collider) = set
            .get_tile_data(tile.into())
            .and_then(|it| it.colliders.get(&layer))
        {
            is_all_squares &= !collider.is_custom();
            let cell = cell.cast::<f32>().to_homogeneous();
            collider.build_collider_shape(
                &transform.to_fyrox(),
                cell,
                &mut vertices,
                &mut triangles,
            );
        }
    }

    let mut uses = FxHashMap::<_, (Segment, u32)>::default();
    for triangle in triangles {
        let corners = triangle.map(|index| {
            vertices
                .get(index as usize)
                .map_or(Vec2::NAN, |it| it.coords.to_glam())
        });
        for edge in ring(&corners) {
            let mut key = edge.map(|end| (end + 0.0).to_array().map(f32::to_bits));
            key.sort_unstable();
            uses.entry(key).or_insert((edge, 0)).1 += 1;
        }
    }
    let side = transform.x_axis.length().min(transform.y_axis.length());
    Some(Solid::Flat {
        outline: uses
            .into_values()
            .filter(|(_, count)| *count == 1)
            .map(|(edge, _)| edge)
            .collect(),
        thickness: if is_all_squares { side } else { 0.0 },
    })
}
