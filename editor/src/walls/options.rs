//! The wall tool's settings.

use duskline::{
    sight::Plane,
    walls::{self, Stretch, Wall},
};
use fyrox::{
    core::pool::Handle,
    material::MaterialResource,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};

/// What a click does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Draw,
    Reshape,
    Cut(Stretch),
}

pub(super) struct Options {
    pub action: Action,
    /// The next wall, with no points yet.
    pub template: Wall,
    pub material: MaterialResource,
    pub grid: f32,
    /// The height of the floor that is drawn on; in 2D, its depth.
    pub level: f32,
    /// Of the next door, window or curtain.
    pub width: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            action: Action::Draw,
            template: Wall::default(),
            material: walls::default_material(),
            grid: 0.5,
            level: 0.0,
            width: 1.5,
        }
    }
}

impl Options {
    /// The next wall on a plane, with no points yet.
    pub fn wall_on(&self, plane: Plane) -> Wall {
        self.template.clone().with_plane(plane)
    }

    /// Makes the next wall like this one.
    pub fn take_after(&mut self, graph: &Graph, node: Handle<Node>) {
        if let Some(wall) = graph[node].try_get_script::<Wall>() {
            self.template = Wall::default()
                .with_height(*wall.height)
                .with_thickness(*wall.thickness);
            if let Some(surface) = graph[node]
                .cast::<Mesh>()
                .and_then(|mesh| mesh.surfaces().first())
            {
                self.material = surface.material().clone();
            }
        }
    }
}
