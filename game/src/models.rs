//! The materials and meshes that ready-made objects are built from.

use crate::sight::Plane;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        math::TriangleDefinition,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::PURE_COLOR,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder, RenderPath,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{self, SurfaceBuilder, SurfaceData},
            vertex::StaticVertex,
        },
        node::Node,
        pivot::PivotBuilder,
    },
};
use std::f32::consts::FRAC_PI_2;

/// The engine's built-in meshes, which add next to nothing to a scene file.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Ball,
    Cube,
    Drum,
}

pub(crate) fn paint(plane: Plane, r: u8, g: u8, b: u8) -> MaterialResource {
    painted(plane, Color::opaque(r, g, b))
}

/// A material for a mesh that takes the plane's [`render_path`].
pub(crate) fn painted(plane: Plane, color: Color) -> MaterialResource {
    // The engine's forward pass takes the colour for linear light, and would wash it out.
    let color = match render_path(plane) {
        RenderPath::Deferred => color,
        RenderPath::Forward => color.srgb_to_linear(),
    };
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    MaterialResource::new_embedded(material)
}

/// On XY meshes are drawn unlit, since a 2D level need have no light.
pub(crate) fn render_path(plane: Plane) -> RenderPath {
    match plane {
        Plane::XZ => RenderPath::Deferred,
        Plane::XY => RenderPath::Forward,
    }
}

pub(crate) fn glowing(plane: Plane, r: u8, g: u8, b: u8) -> MaterialResource {
    let material = paint(plane, r, g, b);
    let white = PURE_COLOR.resource();
    material.data_ref().bind("emissionTexture", white);
    material
}

/// Geometry from vertices that lack only their tangents.
pub(crate) fn geometry(
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
) -> SurfaceData {
    let vertices = VertexBuffer::new(vertices.len(), vertices)
        .expect("the engine's own vertex type has a valid layout");
    let mut data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));
    data.calculate_tangents()
        .expect("every vertex has a normal and texture coordinates");
    data
}

/// Turns what is modelled upright on a floor, facing +Z, so that it stands on `plane`. On XY it is
/// then seen from above, and faces +Y.
pub(crate) fn standing_on(plane: Plane) -> UnitQuaternion<f32> {
    match plane {
        Plane::XZ => UnitQuaternion::identity(),
        Plane::XY => UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -FRAC_PI_2),
    }
}

pub(crate) fn pivot(graph: &mut Graph, parent: Handle<Node>, name: &str) -> Handle<Node> {
    let pivot = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph);
    graph.link_nodes(pivot, parent);
    pivot.to_base()
}

/// Adds shapes under one node.
pub(crate) struct Model<'a> {
    graph: &'a mut Graph,
    plane: Plane,
    pub(crate) root: Handle<Node>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(graph: &'a mut Graph, parent: Handle<Node>, plane: Plane) -> Self {
        let root = pivot(graph, parent, "Figure");
        graph[root].set_rotation(standing_on(plane));
        Self { graph, plane, root }
    }

    /// Adds a shape that fills the box of `size` about `centre`.
    pub(crate) fn add(
        &mut self,
        name: &str,
        shape: Shape,
        centre: [f32; 3],
        size: [f32; 3],
        material: &MaterialResource,
    ) -> &mut Node {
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
            .with_render_path(render_path(self.plane))
            .build(self.graph);
        let transform = self.graph[mesh].local_transform_mut();
        transform.set_position(position).set_scale(scale);
        self.graph.link_nodes(mesh, self.root);
        &mut self.graph[mesh.to_base::<Node>()]
    }

    /// Adds a shape and its mirror image.
    pub(crate) fn pair(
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
