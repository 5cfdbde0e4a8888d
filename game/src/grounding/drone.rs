//! A drone to fly round a tracked room.

use std::f32::consts::FRAC_PI_2;

use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    keyboard::KeyCode,
    material::{Material, MaterialResource},
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyBuilder},
        transform::TransformBuilder,
    },
    script::{ScriptContext, ScriptTrait},
};

use super::EstimatedLight;
use crate::{nodes::screen_camera, saved::Stamp};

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
}

impl Default for Drone {
    fn default() -> Self {
        Self {
            speed: 1.0.into(),
            response: 0.15.into(),
            has_landed: false,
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
        use KeyCode::*;
        let held = |keys: [KeyCode; 2]| {
            f32::from(keys.iter().any(|&key| context.input_state.is_key_down(key)))
        };
        let climb = held([Space, Space]) - held([ShiftLeft, ShiftRight]);
        let ahead = held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]);
        let right = held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]);

        let graph = &mut context.scene.graph;
        let side = screen_camera(graph).map_or(Vector3::x(), |camera| camera.side_vector());
        let forward = side
            .cross(&Vector3::y())
            .try_normalize(1e-6)
            .unwrap_or(Vector3::z());
        let wish = forward * ahead + forward.cross(&Vector3::y()) * right + Vector3::y() * climb;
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
    let paint = |r, g, b| {
        let mut material = Material::standard();
        material.set_property("diffuseColor", Color::opaque(r, g, b));
        MaterialResource::new_embedded(material)
    };
    let (white, orange, grey) = (paint(225, 228, 232), paint(240, 110, 30), paint(70, 74, 82));
    let [cube, ball, rod] = [
        SurfaceData::make_cube(Matrix4::identity()),
        // The engine leaves a hole in a sphere with fewer stacks than slices.
        SurfaceData::make_sphere(12, 12, 0.5, &Matrix4::identity()),
        SurfaceData::make_cylinder(10, 0.5, 1.0, true, &Matrix4::identity()),
    ]
    .map(SurfaceResource::new_embedded);
    let mut hull = BaseBuilder::new().with_name("Hull");
    let mut parts = Vec::new();
    let mut part = |name: &str,
                    shape: &SurfaceResource,
                    paint: &MaterialResource,
                    at: Vector3<f32>,
                    size: [f32; 3],
                    turn: f32| {
        let transform = TransformBuilder::new()
            .with_local_position(at)
            .with_local_scale(size.into())
            .with_local_rotation(UnitQuaternion::new(Vector3::y() * turn));
        let base = BaseBuilder::new()
            .with_name(name)
            .with_local_transform(transform.build());
        let surface = SurfaceBuilder::new(shape.clone())
            .with_material(paint.clone())
            .build();
        parts.push(
            MeshBuilder::new(base)
                .with_surfaces(vec![surface])
                .build(graph),
        );
    };
    part(
        "Shell",
        &ball,
        &white,
        Vector3::y() * 0.085,
        [0.15, 0.08, 0.21],
        0.0,
    );
    part(
        "Canopy",
        &ball,
        &orange,
        Vector3::y() * 0.108,
        [0.09, 0.055, 0.13],
        0.0,
    );
    for quarter in 0..4 {
        let turn = (quarter as f32 + 0.5) * FRAC_PI_2;
        let at = |out: f32, up: f32| Vector3::new(turn.sin() * out, up, turn.cos() * out);
        part(
            "Arm",
            &cube,
            &white,
            at(0.11, 0.085),
            [0.024, 0.016, 0.16],
            turn,
        );
        part(
            "Motor",
            &rod,
            &orange,
            at(0.19, 0.07),
            [0.042, 0.042, 0.042],
            0.0,
        );
        part("Leg", &rod, &grey, at(0.19, 0.0), [0.014, 0.07, 0.014], 0.0);
        part(
            "Rotor",
            &ball,
            &grey,
            at(0.19, 0.118),
            [0.03, 0.008, 0.19],
            2.5 * turn,
        );
    }
    for part in parts {
        hull = hull.with_child(part);
    }

    let middle = TransformBuilder::new()
        .with_local_position(Vector3::y() * 0.065)
        .build();
    let collider = ColliderBuilder::new(
        BaseBuilder::new()
            .with_name("Collider")
            .with_local_transform(middle),
    )
    .with_shape(ColliderShape::cuboid(0.16, 0.065, 0.16))
    .with_friction(0.8);
    let base = BaseBuilder::new()
        .with_name("Drone")
        .with_script(Drone::default())
        .with_script(EstimatedLight::default());
    let body = RigidBodyBuilder::new(base)
        .with_locked_rotations(true)
        .with_gravity_scale(0.0)
        .with_can_sleep(false)
        .with_ccd_enabled(true)
        .build(graph);
    let (collider, hull) = (collider.build(graph), PivotBuilder::new(hull).build(graph));
    graph.link_nodes(collider, body);
    graph.link_nodes(hull, body);
    body.to_base()
}
