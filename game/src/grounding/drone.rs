//! A drone to fly round a tracked room.

use std::f32::consts::FRAC_PI_2;

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    keyboard::KeyCode::{ShiftLeft, ShiftRight, Space},
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder},
    },
    script::{ScriptContext, ScriptTrait},
};

use super::EstimatedLight;
use crate::{
    convert::ToFyrox,
    models::{
        Model,
        Shape::{Ball, Cube, Drum},
        paint,
    },
    saved::Stamp,
    sight::Plane,
    steering::{Steering, axis},
};

/// Flies its rigid body: WASD or the arrows move it as the camera sees it, Space climbs and Shift
/// descends. It hovers, and rests where it lands. A child called "Hull" leans, and those called
/// "Rotor" spin.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e4a90c37-61d8-4b2f-b5c4-7f2e8d1a3c14")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Drone {
    /// Its top speed, in metres a second.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// Seconds in which it makes two thirds of a change of speed.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
    pub response: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    has_landed: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    steering: Steering,
}

impl Default for Drone {
    fn default() -> Self {
        Self {
            speed: 1.0.into(),
            response: 0.15.into(),
            has_landed: false,
            steering: Steering::default(),
        }
    }
}

impl Drone {
    /// Whether it is resting on something.
    pub fn has_landed(&self) -> bool {
        self.has_landed
    }
}

impl ScriptTrait for Drone {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, input) = (&mut context.scene.graph, context.input_state);
        let climb = axis(input, &[Space], &[ShiftLeft, ShiftRight]);
        let wish = self.steering.direction(graph, input, Plane::XZ);
        let wish = Plane::XZ.lift(wish, climb).to_fyrox();
        self.has_landed = climb <= 0.0 && is_supported(graph, context.handle);

        let body = graph.try_get_mut_of_type::<RigidBody>(context.handle)?;
        body.set_gravity_scale(f32::from(self.has_landed));
        let wish = if self.has_landed {
            Vector3::zeros()
        } else {
            wish.cap_magnitude(1.0) * *self.speed
        };
        let velocity = wish.lerp(
            &body.lin_vel(),
            (-context.dt / self.response.max(0.01)).exp(),
        );
        body.set_lin_vel(velocity);

        let lean = Vector3::y().cross(&velocity) * 0.25 / self.speed.max(0.1);
        let spin = Vector3::y() * context.dt * if self.has_landed { 0.0 } else { 47.0 };
        for part in graph
            .traverse_handle_iter(context.handle)
            .collect::<Vec<_>>()
        {
            let rotation = match graph[part].name() {
                "Hull" => UnitQuaternion::new(lean),
                "Rotor" => UnitQuaternion::new(
                    spin + graph[part].local_transform().rotation().scaled_axis(),
                ),
                _ => continue,
            };
            graph[part].local_transform_mut().set_rotation(rotation);
        }
        Ok(())
    }
}

fn is_supported(graph: &Graph, body: Handle<Node>) -> bool {
    graph[body].children().iter().any(|&child| {
        let collider = graph[child].cast::<Collider>().into_iter();
        collider
            .flat_map(|it| it.active_contacts(&graph.physics))
            .any(|pair| {
                // A contact's normal points from the first collider to the second.
                let up = if pair.collider2.to_base() == child {
                    1.0
                } else {
                    -1.0
                };
                pair.manifolds.iter().any(|it| it.normal.y * up > 0.7)
            })
    })
}

/// Adds a quadcopter called "Drone", 45 cm across, with a [`Drone`] and an [`EstimatedLight`].
/// Its origin is on the ground when it has landed.
pub fn drone(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name("Drone")
        .with_script(Drone::default())
        .with_script(EstimatedLight::default());
    let body = RigidBodyBuilder::new(base)
        .with_locked_rotations(true)
        .with_gravity_scale(0.0)
        .with_can_sleep(false)
        .with_ccd_enabled(true)
        .build(graph)
        .to_base();
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(ColliderShape::cuboid(0.16, 0.065, 0.16))
        .with_friction(0.8)
        .build(graph);
    graph[collider].set_position_xyz(0.0, 0.065, 0.0);
    graph.link_nodes(collider, body);
    let hull = hull(graph, body);
    graph[hull].set_name("Hull");
    body
}

#[rustfmt::skip]
fn hull(graph: &mut Graph, body: Handle<Node>) -> Handle<Node> {
    let shade = |r, g, b| paint(Plane::XZ, r, g, b);
    let (white, orange, grey) = (shade(225, 228, 232), shade(240, 110, 30), shade(70, 74, 82));
    let mut model = Model::new(graph, body, Plane::XZ);
    model.add("Shell",  Ball, [0.0, 0.085, 0.0], [0.15, 0.080, 0.21], &white);
    model.add("Canopy", Ball, [0.0, 0.108, 0.0], [0.09, 0.055, 0.13], &orange);
    for quarter in 0..4 {
        let turn = (quarter as f32 + 0.5) * FRAC_PI_2;
        let at = |out: f32, up: f32| [turn.sin() * out, up, turn.cos() * out];
        model.add("Arm",   Cube, at(0.11, 0.085), [0.024, 0.016, 0.160], &white).set_rotation_y(turn);
        model.add("Motor", Drum, at(0.19, 0.091), [0.042, 0.042, 0.042], &orange);
        model.add("Leg",   Drum, at(0.19, 0.035), [0.014, 0.070, 0.014], &grey);
        model.add("Rotor", Ball, at(0.19, 0.118), [0.030, 0.008, 0.190], &grey).set_rotation_y(2.5 * turn);
    }
    model.root
}
