//! Between the scene and the pixels of the scene viewer.

pub(crate) mod framing;
mod overlay;
mod sketch;

pub(crate) use overlay::Overlay;
pub(crate) use sketch::Sketch;

use crate::scene::game_scene;
use duskline::{convert::ToGlam, sight::Plane};
use fyroxed_base::Editor;
use glam::{Mat4, Vec2, Vec3};

/// A half-line through the scene.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// The editor camera's view, in pixels from the viewer's top left corner.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Viewport {
    view_projection: Mat4,
    size: Vec2,
    /// Where the viewer is in the window.
    pub origin: Vec2,
    /// XY in the editor's 2D view, and XZ otherwise.
    pub plane: Plane,
}

impl Viewport {
    pub fn current(editor: &Editor) -> Option<Self> {
        let scene = game_scene(editor)?;
        let camera = &editor.engine.scenes[scene.scene].graph[scene.camera_controller.camera];
        let bounds = editor
            .scene_viewer
            .frame_bounds(editor.engine.user_interfaces.first());
        let side_on = camera.projection().is_orthographic() && camera.look_vector().z.abs() > 0.9;
        Some(Self {
            view_projection: camera.view_projection_matrix().to_glam(),
            size: bounds.size.to_glam(),
            origin: bounds.position.to_glam(),
            plane: if side_on { Plane::XY } else { Plane::XZ },
        })
    }

    /// The pixel in the middle.
    pub fn centre(&self) -> Vec2 {
        self.size / 2.0
    }

    /// False if a shape with these corners is wholly off one side.
    pub fn may_show(&self, corners: &[Vec2]) -> bool {
        let any = |inside: &dyn Fn(&Vec2) -> bool| corners.iter().any(inside);
        any(&|at| at.x >= 0.0)
            && any(&|at| at.y >= 0.0)
            && any(&|at| at.x <= self.size.x)
            && any(&|at| at.y <= self.size.y)
    }

    /// Where a point is shown, unless it is behind the camera.
    pub fn pixel(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection * point.extend(1.0);
        (clip.w > 0.0).then(|| Vec2::new(clip.w + clip.x, clip.w - clip.y) / clip.w * self.centre())
    }

    /// The part of a convex polygon or a line that is in front of the camera, as pixels.
    pub fn pixels(&self, corners: &[Vec3]) -> Vec<Vec2> {
        let mut kept = Vec::with_capacity(corners.len() + 1);
        for (i, &corner) in corners.iter().enumerate() {
            let next = corners[(i + 1) % corners.len()];
            let [here, there] = [corner, next].map(|point| self.depth(point) - 0.05);
            if here >= 0.0 {
                kept.extend(self.pixel(corner));
            }
            if (here >= 0.0) != (there >= 0.0) {
                kept.extend(self.pixel(corner.lerp(next, here / (here - there))));
            }
        }
        kept
    }

    /// How much of the world one pixel covers at a point.
    pub fn pixel_size(&self, point: Vec3) -> f32 {
        let zoom = self.view_projection.row(1).truncate().length();
        self.depth(point).max(0.0) / (zoom * self.centre().y)
    }

    /// The ray through a pixel, with a direction of unit length.
    pub fn ray(&self, pixel: Vec2) -> Option<Ray> {
        // Single precision cannot invert a projection well enough to point at a far corner.
        let inverse = self.view_projection.as_dmat4().inverse();
        let at = ((pixel / self.centre() - 1.0) * Vec2::new(1.0, -1.0)).as_dvec2();
        let [near, far] = [-1.0, 0.999].map(|depth| inverse.project_point3(at.extend(depth)));
        Some(Ray {
            origin: near.as_vec3(),
            direction: (far - near).try_normalize()?.as_vec3(),
        })
    }

    /// The point of the drawing plane, raised to `level`, that a pixel shows.
    pub fn ground(&self, pixel: Vec2, level: f32) -> Option<Vec2> {
        let ray = self.ray(pixel)?;
        let distance = (level - self.plane.height(ray.origin)) / self.plane.height(ray.direction);
        // Near the horizon one pixel is miles. A 2D camera may stand past its plane.
        let sensible = distance.abs() < 2000.0 && (distance > 0.0 || self.plane == Plane::XY);
        sensible.then(|| self.plane.flatten(ray.at(distance)))
    }

    fn depth(&self, point: Vec3) -> f32 {
        self.view_projection.row(3).dot(point.extend(1.0))
    }
}
