//! Aims a light's shadow maps at just the places where a caster can shade a catcher.

use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Vector3},
        math::aabb::AxisAlignedBoundingBox,
    },
    scene::{
        graph::Graph,
        light::{point::PointLight, spot::SpotLight},
        node::Node,
        terrain::Terrain,
    },
};

use super::catcher::Catcher;
use crate::{gpu::ClipRect, nodes::is_shown};

/// A light, as the catcher's shader takes it.
pub(super) struct Light {
    pub position: Vector3<f32>,
    /// The way to a directional light, or back along a spot light's axis.
    pub back: Vector3<f32>,
    /// `None` for a directional light.
    pub range: Option<f32>,
    /// The cosines of half a spot light's full cone and of half its hotspot.
    pub cone: [f32; 2],
}

/// One shadow map's worth of a light's view.
pub(super) struct ShadowView {
    pub view: Matrix4<f32>,
    pub projection: Matrix4<f32>,
    /// For a light with a position, the axis of the face of a cube round it that this one serves.
    pub face: Vector3<f32>,
}

impl Light {
    pub fn of(node: &Node) -> Self {
        let (spot, point) = (node.cast::<SpotLight>(), node.cast::<PointLight>());
        let range = spot
            .map(SpotLight::distance)
            .or(point.map(PointLight::radius));
        let angles = spot.map(|spot| [spot.full_cone_angle(), spot.hotspot_cone_angle()]);
        let [full, hot] = angles.map_or([-3.0, -2.0], |it| it.map(|angle| (angle / 2.0).cos()));
        Self {
            position: node.global_position(),
            back: node.up_vector().try_normalize(1e-9).unwrap_or(Vector3::y()),
            // The engine scales a light's range with its node.
            range: range.map(|range| (range * node.local_transform().scale().max()).max(0.1)),
            cone: [full, hot.max(full + 1e-4)],
        }
    }

    /// The views that hold a shadow on `catchers`. There are none when nothing can cast one.
    pub fn views(&self, graph: &Graph, catchers: &[&Catcher]) -> Vec<ShadowView> {
        let margin = catchers.iter().map(|it| it.softness).fold(0.0, f32::max) + 0.02;
        let lowest = catchers
            .iter()
            .map(|it| it.bounds.min.y)
            .fold(f32::MAX, f32::min);
        let is_overhead = self
            .range
            .map_or(self.back.y > 0.0, |_| self.position.y > lowest);
        let casters = graph.linear_iter().filter(|node| {
            (node.is_mesh() || node.cast::<Terrain>().is_some())
                && node.cast_shadows()
                && is_shown(node)
        });
        let casters: Vec<_> = casters
            .map(caster_bounds)
            // A floor under the catchers shades none of them, and would spread the map thin.
            .filter(|bounds| bounds.is_valid() && !(is_overhead && bounds.max.y <= lowest + 1e-3))
            .map(|bounds| inflated(bounds, margin))
            .collect();
        let receivers: Vec<_> = catchers
            .iter()
            .map(|it| inflated(it.bounds, margin))
            .collect();

        let whole = match self.range {
            Some(range) => self.cube_faces(range),
            None => vec![self.parallel_view(casters.iter().chain(&receivers))],
        };
        let cropped = whole.into_iter().filter_map(|mut view| {
            let to_clip = view.projection * view.view;
            let round = |boxes: &[AxisAlignedBoundingBox]| {
                boxes
                    .iter()
                    .filter_map(|it| ClipRect::round(it, &to_clip))
                    .reduce(ClipRect::union)
            };
            let ClipRect { min, max } = round(&casters)?.overlap(round(&receivers)?)?;
            let scale = (max - min).map(|size| 2.0 / size.max(1e-6)).push(1.0);
            let crop = Matrix4::new_translation(&(-(min + max) / 2.0).push(0.0));
            view.projection = crop.append_nonuniform_scaling(&scale) * view.projection;
            Some(view)
        });
        cropped.collect()
    }

    fn parallel_view<'a>(
        &self,
        boxes: impl Iterator<Item = &'a AxisAlignedBoundingBox>,
    ) -> ShadowView {
        let mut all = AxisAlignedBoundingBox::default();
        boxes.for_each(|bounds| all.add_box(*bounds));
        let size = all.half_extents().norm();
        ShadowView {
            view: look(all.center(), -self.back),
            projection: Matrix4::new_orthographic(-size, size, -size, size, -size, size),
            face: Vector3::zeros(),
        }
    }

    fn cube_faces(&self, range: f32) -> Vec<ShadowView> {
        let axes = [Vector3::x(), Vector3::y(), Vector3::z()];
        let faces = axes
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .map(|face| ShadowView {
                view: look(self.position, face),
                // Wider than a face, so that a soft edge carries on across the seam.
                projection: Matrix4::new_perspective(1.0, 110_f32.to_radians(), 0.05, range),
                face,
            });
        faces.collect()
    }
}

fn caster_bounds(node: &Node) -> AxisAlignedBoundingBox {
    let bounds = node.world_bounding_box();
    let mut surfaces = node
        .cast::<fyrox::scene::mesh::Mesh>()
        .into_iter()
        .flat_map(|it| it.surfaces());
    // The engine's box for a skinned mesh holds its rest pose and its bones, but not its skin.
    match surfaces.any(|surface| !surface.bones().is_empty()) {
        true => inflated(bounds, bounds.half_extents().max()),
        false => bounds,
    }
}

fn inflated(bounds: AxisAlignedBoundingBox, margin: f32) -> AxisAlignedBoundingBox {
    AxisAlignedBoundingBox::from_min_max(
        bounds.min.add_scalar(-margin),
        bounds.max.add_scalar(margin),
    )
}

fn look(from: Vector3<f32>, along: Vector3<f32>) -> Matrix4<f32> {
    let up = if along.y.abs() > 0.9 {
        Vector3::z()
    } else {
        Vector3::y()
    };
    Matrix4::look_at_rh(&Point3::from(from), &Point3::from(from + along), &up)
}
