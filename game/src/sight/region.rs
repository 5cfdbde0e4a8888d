use fyrox::{
    core::{algebra::Vector4, pool::Handle},
    scene::{camera::Camera, graph::Graph, node::Node},
};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Plane;
use crate::convert::{ToFyrox, ToGlam};

/// How far above and below the eye the masks are sure to cover what is on screen. Side-on levels
/// have deep backdrops.
const SLAB_XZ: f32 = 8.0;
const SLAB_XY: f32 = 40.0;

/// What stands this near the screen can throw its shadow onto it.
const MARGIN: f32 = 2.0;

/// A rectangle in the plane of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    pub min: Vec2,
    pub max: Vec2,
}

impl Default for Region {
    fn default() -> Self {
        Self {
            min: Vec2::MAX,
            max: Vec2::MIN,
        }
    }
}

impl From<(Vec2, Vec2)> for Region {
    fn from((min, max): (Vec2, Vec2)) -> Self {
        Self { min, max }
    }
}

impl Region {
    /// What the enabled `cameras` show of the level near the height `eye`.
    pub(super) fn on_screen(
        graph: &Graph,
        cameras: &[Handle<Node>],
        plane: Plane,
        eye: f32,
    ) -> Self {
        let slab = if plane == Plane::XZ { SLAB_XZ } else { SLAB_XY };
        let mut region = Self::default();
        for camera in cameras
            .iter()
            .filter_map(|it| graph[*it].cast::<Camera>())
            .filter(|it| it.is_enabled())
        {
            let to_world = camera.view_projection_matrix().to_glam().inverse();
            let corner = |bits: u32| {
                let clip =
                    Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
                plane.upright(to_world.project_point3(clip))
            };
            // The frustum's twelve edges, each cut to the slab.
            for (from, bit) in (0..8)
                .flat_map(|from| [1, 2, 4].map(|bit| (from, bit)))
                .filter(|(from, bit)| from & bit == 0)
            {
                let (a, b) = (corner(from), corner(from | bit));
                let is_in_slab = |point: &Vec3| (point.z - eye).abs() <= slab;
                let crossings = [eye - slab, eye + slab].map(|height| (height - a.z) / (b.z - a.z));
                let crossings = crossings
                    .into_iter()
                    .filter(|t| (0.0..=1.0).contains(t))
                    .map(|t| a.lerp(b, t));
                for point in [a, b].into_iter().filter(is_in_slab).chain(crossings) {
                    region = region.union((point.xy() - MARGIN, point.xy() + MARGIN).into());
                }
            }
        }
        region
    }

    pub(super) fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    pub(super) fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub(super) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(super) fn union(self, other: Self) -> Self {
        (self.min.min(other.min), self.max.max(other.max)).into()
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        (self.min.max(other.min), self.max.min(other.max)).into()
    }

    /// Grown by `margin`, then out to multiples of `step`, so that it seldom changes and its texels
    /// stay put.
    pub(super) fn snapped(self, margin: f32, step: f32) -> Self {
        (
            ((self.min - margin) / step).floor() * step,
            ((self.max + margin) / step).ceil() * step,
        )
            .into()
    }

    /// As `dusklineTopView` takes it. Everything lies outside an empty one.
    pub(super) fn uniform(self) -> Vector4<f32> {
        let (min, scale) = if self.is_empty() {
            (Vec2::splat(1e30), Vec2::ONE)
        } else {
            (self.min, self.size().recip())
        };
        min.extend(scale.x).extend(scale.y).to_fyrox()
    }
}
