//! How the player and the guards look and move. A designer can swap a figure for any model.

use crate::{
    models::{
        Model,
        Shape::{Ball, Cube, Drum},
        glowing, paint,
    },
    sight::Plane,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A small maintenance robot in orange overalls.
#[rustfmt::skip]
pub(super) fn mechanic(graph: &mut Graph, body: Handle<Node>, plane: Plane) -> Handle<Node> {
    let (suit, shell) = (paint(plane, 255, 138, 36), paint(plane, 244, 242, 232));
    let (dark, glow) = (paint(plane, 24, 30, 44), glowing(plane, 120, 245, 255));
    let mut model = Model::new(graph, body, plane);
    model.pair("boot",    Ball, [0.16, 0.08, 0.06],   [0.24, 0.18, 0.36], &dark);
    model.add("Overalls", Ball, [0.0, 0.45, 0.0],     [0.70, 0.74, 0.62], &suit);
    model.pair("mitten",  Ball, [0.42, 0.46, 0.08],   [0.22, 0.26, 0.24], &shell);
    model.add("Pack",     Cube, [0.0, 0.58, -0.36],   [0.46, 0.46, 0.22], &suit);
    model.add("Charge",   Cube, [0.0, 0.62, -0.44],   [0.26, 0.40, 0.10], &glow);
    model.add("Head",     Ball, [0.0, 1.02, 0.02],    [0.70, 0.60, 0.64], &shell);
    model.add("Face",     Ball, [0.0, 1.07, 0.14],    [0.56, 0.42, 0.48], &dark);
    model.pair("eye",     Ball, [0.11, 1.14, 0.33],   [0.11, 0.15, 0.09], &glow);
    model.pair("ear",     Ball, [0.34, 1.04, 0.0],    [0.16, 0.26, 0.26], &suit);
    model.add("Aerial",   Drum, [0.0, 1.40, -0.10],   [0.04, 0.26, 0.04], &dark);
    model.add("Bobble",   Ball, [0.0, 1.55, -0.10],   [0.14, 0.14, 0.14], &suit);
    model.root
}

/// A stout hovering robot with one red eye and a beacon on its cap.
#[rustfmt::skip]
pub(super) fn watchman(graph: &mut Graph, body: Handle<Node>, plane: Plane) -> Handle<Node> {
    let (armour, steel) = (paint(plane, 206, 48, 58), paint(plane, 196, 204, 220));
    let dark = paint(plane, 34, 38, 60);
    let (eye, badge) = (glowing(plane, 255, 70, 50), glowing(plane, 255, 214, 90));
    let mut model = Model::new(graph, body, plane);
    model.add("Jet",       Drum, [0.0, 0.20, 0.0],   [0.50, 0.10, 0.50], &badge);
    model.add("Skirt",     Drum, [0.0, 0.33, 0.0],   [0.76, 0.18, 0.76], &dark);
    model.add("Chest",     Ball, [0.0, 0.70, 0.0],   [0.90, 0.80, 0.78], &armour);
    model.pair("shoulder", Ball, [0.48, 0.86, 0.0],  [0.36, 0.30, 0.40], &steel);
    model.pair("fist",     Ball, [0.54, 0.52, 0.16], [0.26, 0.28, 0.30], &dark);
    model.add("Head",      Ball, [0.0, 1.18, 0.04],   [0.66, 0.56, 0.66], &steel);
    model.add("Socket",    Ball, [0.0, 1.25, 0.20],   [0.48, 0.36, 0.40], &dark);
    model.add("Eye",       Ball, [0.0, 1.29, 0.33],   [0.26, 0.22, 0.20], &eye);
    model.add("Cap",       Drum, [0.0, 1.44, -0.10],  [0.42, 0.14, 0.42], &dark);
    model.add("Beacon",    Ball, [0.0, 1.53, -0.10],  [0.18, 0.18, 0.18], &badge);
    model.root
}

/// Bobs and sways a figure about the pose that the designer gave it.
#[derive(Clone, Debug, Default)]
pub(super) struct Gait {
    rest: Option<(Vector3<f32>, UnitQuaternion<f32>)>,
    phase: f32,
    vigour: f32,
}

impl Gait {
    pub(super) fn advance(&mut self, graph: &mut Graph, figure: Handle<Node>, speed: f32, dt: f32) {
        const STRIDES_PER_METRE: f32 = 0.6;
        let Ok(figure) = graph.try_get_node_mut(figure) else {
            return;
        };
        if speed == 0.0 && self.vigour == 0.0 {
            return;
        }
        let transform = figure.local_transform_mut();
        let pose = (**transform.position(), **transform.rotation());
        let (position, rotation) = *self.rest.get_or_insert(pose);
        self.phase = (self.phase + speed * dt * STRIDES_PER_METRE).fract();
        self.vigour += ((speed / 3.0).min(1.0) - self.vigour).clamp(-6.0 * dt, 6.0 * dt);
        let swing = (self.phase * std::f32::consts::TAU).sin() * self.vigour;
        let sway = UnitQuaternion::from_euler_angles(0.1 * self.vigour, 0.0, 0.12 * swing);
        transform
            .set_position(position + rotation * Vector3::y() * 0.07 * swing.abs())
            .set_rotation(rotation * sway);
    }
}
