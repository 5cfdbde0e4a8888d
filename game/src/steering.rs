//! Steering with WASD or the arrow keys, in the directions of the screen.

use crate::{
    convert::ToGlam,
    nodes::{is_on_screen, screen_camera},
    sight::Plane,
};
use fyrox::{
    core::pool::Handle,
    engine::input::InputState,
    graph::SceneGraph,
    keyboard::KeyCode,
    scene::{graph::Graph, node::Node},
};
use glam::{Mat2, Vec2};

/// Keeps the camera while a key is held, since finding it takes a look at every node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    camera: Handle<Node>,
}

impl Steering {
    /// The direction on the plane that the keys ask for, of length 1 or 0.
    pub(crate) fn direction(&mut self, graph: &Graph, input: &InputState, plane: Plane) -> Vec2 {
        use KeyCode::*;
        let right = axis(input, &[KeyD, ArrowRight], &[KeyA, ArrowLeft]);
        let up = axis(input, &[KeyW, ArrowUp], &[KeyS, ArrowDown]);
        match Vec2::new(right, up).try_normalize() {
            Some(keys) => self.screen_axes(graph, plane) * keys,
            None => {
                self.camera = Handle::NONE;
                Vec2::ZERO
            }
        }
    }

    /// The directions on the plane that are right and up on the screen.
    pub(crate) fn screen_axes(&mut self, graph: &Graph, plane: Plane) -> Mat2 {
        let known = graph.try_get_of_type(self.camera).ok();
        let camera = known
            .filter(|camera| is_on_screen(camera))
            .or_else(|| screen_camera(graph.linear_iter()));
        self.camera = camera.map_or(Handle::NONE, |camera| camera.handle());
        // A Fyrox camera's +X is on its left, and it sees either plane from the back.
        let left = camera.map_or(Vec2::X, |camera| {
            plane.flatten(camera.side_vector().to_glam())
        });
        let left = left.normalize_or(Vec2::X);
        Mat2::from_cols(-left, left.perp())
    }
}

/// 1, -1 or 0, by which of two sets of keys is held.
pub(crate) fn axis(input: &InputState, plus: &[KeyCode], minus: &[KeyCode]) -> f32 {
    let held = |keys: &[KeyCode]| f32::from(keys.iter().any(|&key| input.is_key_down(key)));
    held(plus) - held(minus)
}
