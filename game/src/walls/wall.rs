//! The script that describes a wall.

use super::{Outline, Stretch, parts};
use crate::{saved::Stamp, sight::Plane};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    material::MaterialResource,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use glam::Vec2;

/// The least height and thickness. Anything thinner is lost in the trimming of overlaps.
const SMALLEST: f32 = 0.01;

/// Describes the wall that its mesh node shows. The material is the mesh's own.
///
/// The editor rebuilds a wall whenever this changes. In code, call [`rebuild`](super::rebuild).
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b0c8f0e-6f0b-4c58-9d0e-3a7c1e52b6a1")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Wall {
    /// The line that the wall follows. Edit it with the wall tool.
    pub outline: InheritableVariable<Outline>,
    /// How far the wall rises above its node. A 2D wall has no height.
    #[reflect(min_value = 0.01, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// The distance between the wall's two faces.
    #[reflect(min_value = 0.01, step = 0.05)]
    pub thickness: InheritableVariable<f32>,
    /// The plane that the wall is drawn on. It decides between 3D and 2D physics, so it is
    /// fixed once the wall is built.
    #[reflect(hidden)]
    pub plane: Plane,
}

impl Default for Wall {
    fn default() -> Self {
        Self {
            outline: Outline::default().into(),
            height: 2.5.into(),
            thickness: 0.2.into(),
            plane: Plane::XZ,
        }
    }
}

impl ScriptTrait for Wall {}

impl Wall {
    /// A solid wall through `points`. It is closed if the last point repeats the first.
    pub fn through(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self {
            outline: Outline::through(points).into(),
            ..Self::default()
        }
    }

    /// The four sides of a room, between two opposite corners.
    pub fn room(corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        Self::through([a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y), a])
    }

    /// Sets the height.
    pub fn with_height(mut self, height: f32) -> Self {
        *self.height = height;
        self
    }

    /// Sets the thickness.
    pub fn with_thickness(mut self, thickness: f32) -> Self {
        *self.thickness = thickness;
        self
    }

    /// Sets the plane. A wall on XY is flat and has 2D colliders.
    pub fn with_plane(mut self, plane: Plane) -> Self {
        self.plane = plane;
        self
    }

    /// Turns `width` of the wall, where it is nearest to `point`, into a door or the like.
    pub fn cut(&mut self, point: impl Into<Vec2>, width: f32, stretch: Stretch) {
        let point = point.into();
        let nearest = self
            .outline
            .segments()
            .map(|segment| (segment.index, (segment.nearest(point) - point).length()))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, _)) = nearest {
            self.outline.cut(index, point, width, stretch);
        }
    }

    /// Adds the wall to a graph, on the Walls layer, and returns its node. The node is put at
    /// the middle of the wall, where a gizmo is expected, and the outline is shifted to match.
    pub fn build(self, graph: &mut Graph, material: MaterialResource) -> Handle<Node> {
        parts::create(self, graph, material)
    }

    /// How far it rises, which on XY is not at all.
    pub fn rise(&self) -> f32 {
        match self.plane {
            Plane::XZ => self.built_height(),
            Plane::XY => 0.0,
        }
    }

    /// The height that is built, whatever the field holds.
    pub(super) fn built_height(&self) -> f32 {
        self.height.max(SMALLEST)
    }

    /// Half of the thickness that is built.
    pub(super) fn half_thickness(&self) -> f32 {
        self.thickness.max(SMALLEST) / 2.0
    }

    /// Whether there is a line, and every number is one that can be built.
    pub fn is_buildable(&self) -> bool {
        let sound = |value: f32| value.abs() <= Self::REACH;
        self.outline.points().len() > 1
            && sound(*self.height)
            && sound(*self.thickness)
            && self.outline.points().all(|p| sound(p.x) && sound(p.y))
    }

    /// How far a wall may reach from its node. Further out, an `f32` cannot hold a thin wall.
    pub const REACH: f32 = 100_000.0;
}
