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
    /// The size of the next wall.
    pub template: Wall,
    /// The plane that the viewer draws on.
    pub plane: Plane,
    /// That of the level's walls, or the one that was chosen.
    pub own_material: Option<MaterialResource>,
    /// Until there is one: for XZ and for XY.
    plain_materials: [MaterialResource; 2],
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
            plane: Plane::XZ,
            own_material: None,
            plain_materials: [walls::default_material(), walls::flat_material()],
            grid: 0.5,
            level: 0.0,
            width: 1.5,
        }
    }
}

impl Options {
    /// The next wall, with no points yet.
    pub fn wall(&self) -> Wall {
        self.template.clone().with_plane(self.plane)
    }

    pub fn material(&self) -> MaterialResource {
        let plain = &self.plain_materials[usize::from(self.plane == Plane::XY)];
        self.own_material.as_ref().unwrap_or(plain).clone()
    }

    /// The same for another scene, which must not share this one's materials.
    pub fn for_new_scene(&self) -> Self {
        Self {
            action: self.action,
            grid: self.grid,
            level: self.level,
            width: self.width,
            ..Self::default()
        }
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
                self.own_material = Some(surface.material().clone());
            }
        }
    }
}
