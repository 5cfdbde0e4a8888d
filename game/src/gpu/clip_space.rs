//! Where things lie in a camera's view, and the way back from there.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        math::{Rect, aabb::AxisAlignedBoundingBox},
    },
    graph::SceneGraph,
    renderer::{SceneRenderPassContext, bundle::RenderDataBundleStorage},
};

/// A rectangle in clip space, where the whole view is -1 to 1 both ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipRect {
    pub min: Vector2<f32>,
    pub max: Vector2<f32>,
}

impl ClipRect {
    pub(crate) const ALL: Self = Self {
        min: Vector2::new(-1.0, -1.0),
        max: Vector2::new(1.0, 1.0),
    };

    /// The part of the view that a box can cover.
    pub(crate) fn round(bounds: &AxisAlignedBoundingBox, to_clip: &Matrix4<f32>) -> Option<Self> {
        let corners = bounds.corners().map(|corner| to_clip * corner.push(1.0));
        let all_outside = |axis: usize, side: f32| corners.iter().all(|it| it[axis] * side > it.w);
        if (0..3).any(|axis| all_outside(axis, 1.0) || all_outside(axis, -1.0)) {
            return None;
        }
        if corners.iter().any(|corner| corner.w < 1e-6) {
            return Some(Self::ALL);
        }
        let points = corners.iter().map(|corner| corner.xy() / corner.w);
        let rects = points.map(|point| Self {
            min: point,
            max: point,
        });
        rects.reduce(Self::union)?.overlap(Self::ALL)
    }

    /// The part of the camera's view that `bundles` can cover.
    pub(crate) fn round_bundles(
        ctx: &SceneRenderPassContext,
        bundles: &RenderDataBundleStorage,
    ) -> Option<Self> {
        let to_clip = &ctx.observer.position.view_projection_matrix;
        let instances = bundles.bundles.iter().flat_map(|bundle| &bundle.instances);
        let rects = instances.filter_map(|instance| {
            // The engine's boxes do not hold what is skinned, morphed or batched.
            let is_plain = instance.bone_matrices.is_empty()
                && instance.blend_shapes_weights.is_empty()
                && instance.world_transform != Matrix4::identity();
            match ctx.scene.graph.try_get_node(instance.node_handle) {
                Ok(node) if is_plain && node.is_mesh() && node.frustum_culling() => {
                    Self::round(&node.world_bounding_box(), to_clip)
                }
                _ => Some(Self::ALL),
            }
        });
        rects.reduce(Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.inf(&other.min),
            max: self.max.sup(&other.max),
        }
    }

    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.sup(&other.min), self.max.inf(&other.max));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Its pixels in `viewport`, with `margin` more on each side.
    pub(crate) fn pixels(self, viewport: Rect<i32>, margin: i32) -> Rect<i32> {
        let pixel = |clip: Vector2<f32>, margin: i32| {
            clip.zip_map(&viewport.size, |clip, size| {
                (((clip * 0.5 + 0.5) * size as f32) as i32 + margin).clamp(0, size)
            })
        };
        let (min, max) = (pixel(self.min, -margin), pixel(self.max, margin + 1));
        Rect {
            position: viewport.position + min,
            size: max - min,
        }
    }
}

/// From the camera's clip space to its view space, and on through `then`. Single precision would
/// lose centimetres in the inverse.
pub(crate) fn clip_to(ctx: &SceneRenderPassContext, then: &Matrix4<f64>) -> Matrix4<f32> {
    let projection = ctx.observer.position.projection_matrix.cast::<f64>();
    (then * projection.try_inverse().unwrap_or_default()).cast()
}

/// From the camera's view space to the world.
pub(crate) fn view_to_world(ctx: &SceneRenderPassContext) -> Matrix4<f64> {
    let view = ctx.observer.position.view_matrix.cast::<f64>();
    view.try_inverse().unwrap_or_default()
}
