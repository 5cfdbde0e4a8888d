//! Where a picture lies in the world.

use fyrox::{
    core::{
        algebra::{Matrix3, Point3, Vector2, Vector3},
        math::{Matrix4Ext, ray::Ray},
    },
    scene::{camera::Camera, dim2::rectangle::Rectangle, node::Node, sprite::Sprite},
};

/// A picture's middle and sides. Those of a sprite are in the camera's axes, since it faces each.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub middle: Vector3<f32>,
    pub right: Vector3<f32>,
    pub down: Vector3<f32>,
    pub faces_camera: bool,
}

impl Picture {
    pub fn of(node: &Node) -> Option<Self> {
        if let Some(sprite) = node.cast::<Sprite>() {
            let (sin, cos) = sprite.rotation().sin_cos();
            return Some(Self {
                middle: node.global_position(),
                right: Vector3::new(cos, -sin, 0.0) * sprite.size(),
                down: Vector3::new(-sin, -cos, 0.0) * sprite.size(),
                faces_camera: true,
            });
        }
        let (middle, size) = if node.cast::<Rectangle>().is_some() {
            (Vector3::zeros(), Vector3::new(1.0, 1.0, 0.0))
        } else if node.is_mesh() {
            let bounds = node.local_bounding_box();
            (bounds.center(), bounds.max - bounds.min)
        } else {
            return None;
        };
        let to_world = node.global_transform();
        let [x, y, z] = [0, 1, 2].map(|axis| to_world.column(axis).xyz() * size[axis]);
        // It is seen along its thinnest side. Fyrox's cameras look along +Z, with -X to the right.
        let (right, down) = if z.norm() <= x.norm().min(y.norm()) {
            (-x, -y)
        } else if y.norm() <= x.norm() {
            (-x, -z)
        } else {
            (z, -y)
        };
        Some(Self {
            middle: to_world.transform_point(&Point3::from(middle)).coords,
            right,
            down,
            faces_camera: false,
        })
    }

    pub fn aspect(&self) -> f32 {
        self.right.norm() / self.down.norm()
    }

    /// The place in the picture, from (0, 0) at the top left to (1, 1), that `ray` passes through.
    pub fn under_ray(&self, camera: &Camera, ray: &Ray) -> Option<Vector2<f32>> {
        let (right, down) = self.sides(camera);
        let basis = Matrix3::from_columns(&[right, down, ray.dir.normalize()]);
        let place = basis.try_inverse()? * (ray.origin - self.middle);
        Some(place.xy().add_scalar(0.5))
    }

    /// The place in the picture that is nearest to `point`.
    pub fn under_point(&self, camera: &Camera, point: Vector3<f32>) -> Option<Vector2<f32>> {
        let (right, down) = self.sides(camera);
        self.under_ray(camera, &Ray::new(point, right.cross(&down)))
    }

    fn sides(&self, camera: &Camera) -> (Vector3<f32>, Vector3<f32>) {
        let to_world = match self.faces_camera {
            true => camera.view_matrix().basis().transpose(),
            false => Matrix3::identity(),
        };
        (to_world * self.right, to_world * self.down)
    }
}
