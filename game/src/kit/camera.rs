//! A camera that keeps the player in the middle of the picture.

use super::round::Round;
use crate::{saved::Stamp, sight::Plane};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};

/// Moves its node so that it looks at the target. Turn the node to choose the angle.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3105")]
#[visit(optional, post_visit_method = "stamp")]
pub struct FollowCamera {
    /// The node to follow. Leave it empty to follow the player.
    pub target: InheritableVariable<Handle<Node>>,
    /// How far from the target the camera stays.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub distance: InheritableVariable<f32>,
    /// Seconds by which the camera trails the target. At 0 it is fixed to it.
    #[reflect(min_value = 0.0, step = 0.05)]
    pub lag: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    has_arrived: bool,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            distance: 17.0.into(),
            lag: 0.15.into(),
            has_arrived: false,
        }
    }
}

impl ScriptTrait for FollowCamera {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let player = Round::of(&mut ctx.plugins, ctx.scene_handle)?.player;
        let Ok(target) = graph
            .try_get_node(*self.target)
            .or_else(|_| graph.try_get_node(player))
        else {
            return Ok(());
        };
        let camera = &graph[ctx.handle];
        let back = -camera
            .look_vector()
            .try_normalize(f32::EPSILON)
            .unwrap_or_default();
        let (here, wanted) = (
            camera.global_position(),
            target.global_position() + back * *self.distance,
        );
        // The first frame is a cut, and so is the last millimetre, so that a still picture is still.
        let glides = self.has_arrived && *self.lag > 0.0 && (wanted - here).norm() > 1e-3;
        let share = if glides {
            1.0 - (-ctx.dt / *self.lag).exp()
        } else {
            1.0
        };
        self.has_arrived = true;
        if wanted != here {
            graph.set_global_position(ctx.handle, here.lerp(&wanted, share));
        }
        Ok(())
    }
}

/// Builds "Camera", which looks along +Z: steeply down on XZ, and without perspective on XY.
pub fn camera(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let script = FollowCamera::default();
    let distance = *script.distance;
    let (z_near, z_far) = (1.0, 100.0);
    let (projection, pitch) = match plane {
        Plane::XZ => {
            let fov = 45f32.to_radians();
            (
                Projection::Perspective(PerspectiveProjection { fov, z_near, z_far }),
                62f32.to_radians(),
            )
        }
        Plane::XY => {
            let projection = OrthographicProjection {
                z_near,
                z_far,
                vertical_size: 7.0,
            };
            (Projection::Orthographic(projection), 0.0)
        }
    };
    // The builder ignores its own `with_fov`.
    let node = CameraBuilder::new(BaseBuilder::new().with_name("Camera").with_script(script))
        .with_projection(projection)
        .build(graph);
    graph[node].set_rotation_x(pitch);
    graph[node].set_position_xyz(0.0, distance * pitch.sin(), -distance * pitch.cos());
    node.to_base()
}
