//! The coloured shapes that the kit's objects are made of. They are the engine's built-in meshes,
//! so they add next to nothing to a scene file.

use crate::sight::Plane;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::PURE_COLOR,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{self, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
    },
};
use std::f32::consts::FRAC_PI_2;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Ball,
    Cube,
    Drum,
}

pub(super) fn paint(r: u8, g: u8, b: u8) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(r, g, b));
    MaterialResource::new_embedded(material)
}

pub(super) fn lamp(r: u8, g: u8, b: u8) -> MaterialResource {
    let material = paint(r, g, b);
    let white = PURE_COLOR.resource();
    material.data_ref().bind("emissionTexture", white);
    material
}

/// Turns what is modelled upright on a floor, facing +Z, so that it stands on `plane`. On XY it is
/// then seen from above, and faces +Y.
pub(super) fn standing_on(plane: Plane) -> UnitQuaternion<f32> {
    match plane {
        Plane::XZ => UnitQuaternion::identity(),
        Plane::XY => UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -FRAC_PI_2),
    }
}

pub(super) fn pivot(graph: &mut Graph, parent: Handle<Node>, name: &str) -> Handle<Node> {
    let pivot = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph);
    graph.link_nodes(pivot, parent);
    pivot.to_base()
}

/// Adds shapes under one node.
pub(super) struct Model<'a> {
    graph: &'a mut Graph,
    pub(super) root: Handle<Node>,
}

impl<'a> Model<'a> {
    pub(super) fn new(graph: &'a mut Graph, parent: Handle<Node>, plane: Plane) -> Self {
        let root = pivot(graph, parent, "Figure");
        graph[root].set_rotation(standing_on(plane));
        Self { graph, root }
    }

    /// Adds a shape that fills the box of `size` about `centre`.
    pub(super) fn add(
        &mut self,
        name: &str,
        shape: Shape,
        centre: [f32; 3],
        size: [f32; 3],
        material: &MaterialResource,
    ) {
        let (mut position, size) = (Vector3::from(centre), Vector3::from(size));
        let (data, scale) = match shape {
            Shape::Ball => (&surface::SPHERE, size / 2.0),
            Shape::Cube => (&surface::CUBE, size),
            Shape::Drum => {
                position.y -= size.y / 2.0;
                (
                    &surface::CYLINDER,
                    Vector3::new(size.x / 2.0, size.y, size.z / 2.0),
                )
            }
        };
        let surface = SurfaceBuilder::new(data.resource()).with_material(material.clone());
        let mesh = MeshBuilder::new(BaseBuilder::new().with_name(name))
            .with_surfaces(vec![surface.build()])
            .build(self.graph);
        let transform = self.graph[mesh].local_transform_mut();
        transform.set_position(position).set_scale(scale);
        self.graph.link_nodes(mesh, self.root);
    }

    /// Adds a shape and its mirror image.
    pub(super) fn pair(
        &mut self,
        name: &str,
        shape: Shape,
        [x, y, z]: [f32; 3],
        size: [f32; 3],
        material: &MaterialResource,
    ) {
        self.add(&format!("Left {name}"), shape, [x, y, z], size, material);
        self.add(&format!("Right {name}"), shape, [-x, y, z], size, material);
    }
}
