//! A guard who walks a round and catches the player.

use super::{
    Outcome,
    figures::{Gait, watchman},
    round::Round,
    walker::{Walker, avoid_half_turn, walker},
};
use crate::{
    convert::{ToFyrox, ToGlam},
    layers::{LayerId, set_layer},
    models::pivot,
    saved::Stamp,
    sight::{Glow, LightCaster, Plane, sees},
};
use fyrox::{
    core::color::Color,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use glam::{Vec2, Vec3};

/// Radians a second.
const TURN_SPEED: f32 = 3.0;
/// A player who bumps into a guard is caught at once. Two bodies touch at 0.7.
const ARMS_REACH: f32 = 0.75;
/// Seconds for full alarm to fade.
const CALMING_TIME: f32 = 2.0;
const ALARM_COLOR: Color = Color::from_rgba(255, 40, 30, 255);

/// Walks its rigid body round a route, and looks through the caster on the same node. A guard who
/// sees the player stops and stares, and catches a player who stays in view.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3102")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Guard {
    /// The guard visits this node's children in order, returns to the start and goes round again.
    /// With none, it stands watch.
    pub route: InheritableVariable<Handle<Node>>,
    /// Metres a second.
    #[reflect(min_value = 0.0, step = 0.25)]
    pub speed: InheritableVariable<f32>,
    /// Seconds spent at each point of the route.
    #[reflect(min_value = 0.0, step = 0.25)]
    pub pause: InheritableVariable<f32>,
    /// Seconds that the player can stay in view before being caught.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub catch_time: InheritableVariable<f32>,
    /// The model that sways as the guard walks. Leave it empty for one with its own animation.
    pub figure: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    watch: Watch,
}

#[derive(Clone, Debug, Default)]
struct Watch {
    /// The route in the world, fixed at the start, since its nodes travel with the guard.
    stops: Vec<Vec3>,
    next: usize,
    waiting: f32,
    /// Where a guard without a route looks.
    post: Vec2,
    alarm: f32,
    calm_color: Option<Color>,
    gait: Gait,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            route: Handle::NONE.into(),
            speed: 1.6.into(),
            pause: 1.0.into(),
            catch_time: 0.8.into(),
            figure: Handle::NONE.into(),
            watch: Watch::default(),
        }
    }
}

impl Guard {
    /// How near the guard is to catching the player, from 0 to 1.
    pub fn alarm(&self) -> f32 {
        self.watch.alarm
    }

    /// Turns towards the next stop, and returns the velocity to walk at.
    fn patrol(&mut self, graph: &mut Graph, body: &Walker, dt: f32) -> Vec2 {
        let watch = &mut self.watch;
        let way = watch
            .stops
            .get(watch.next)
            .map_or(Vec2::ZERO, |&stop| body.way_to(stop));
        if watch.waiting > 0.0 {
            watch.waiting -= dt;
        } else if way.length() > 0.05 {
            if body.turn(graph, way, TURN_SPEED * dt) < 0.3 {
                return (way / dt).clamp_length_max(self.speed.max(0.0));
            }
        } else if watch.stops.len() > 1 {
            watch.next = (watch.next + 1) % watch.stops.len();
            watch.waiting = *self.pause;
        } else {
            body.turn(graph, watch.post, TURN_SPEED * dt);
        }
        Vec2::ZERO
    }

    /// Reddens the cone, and leaves its colour to other scripts while the guard is calm.
    fn show_alarm(&mut self, node: &mut Node) {
        let Watch {
            alarm, calm_color, ..
        } = &mut self.watch;
        let Some(caster) = node.try_get_script_mut::<LightCaster>() else {
            return;
        };
        if *alarm > 0.0 {
            *caster.color = calm_color
                .get_or_insert(*caster.color)
                .lerp(ALARM_COLOR, *alarm);
        } else if let Some(calm) = calm_color.take() {
            *caster.color = calm;
        }
    }
}

impl ScriptTrait for Guard {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        avoid_half_turn(graph, ctx.handle);
        // A guard spawned on this frame has no place in the world yet.
        graph.update_hierarchical_data_for_descendants(ctx.handle);
        let body = Walker::of(graph, ctx.handle)?;
        let route = graph
            .try_get_node(*self.route)
            .map_or(&[][..], |route| route.children());
        let stops = route
            .iter()
            .map(|&stop| graph[stop].global_position().to_glam());
        self.watch.stops = stops.chain([body.position]).collect();
        self.watch.post = body.facing(graph);
        Round::of(&mut ctx.plugins, ctx.scene_handle)?
            .guards
            .push(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, dt) = (&mut ctx.scene.graph, ctx.dt);
        let round = Round::of(&mut ctx.plugins, ctx.scene_handle)?;
        let body = Walker::of(graph, ctx.handle)?;
        let player = round.playing(graph);
        let mut velocity = Vec2::ZERO;
        let touches = |player: &Walker| body.is_near(player.position, ARMS_REACH);
        if let Some(player) = player.filter(|it| touches(it) || sees(graph, ctx.handle, it.node)) {
            body.turn(graph, body.way_to(player.position), TURN_SPEED * dt);
            self.watch.alarm += dt / self.catch_time.max(dt);
            if self.watch.alarm >= 1.0 || touches(&player) {
                self.watch.alarm = 1.0;
                round.end(graph, Outcome::Lost);
            }
        } else if round.outcome(graph) != Outcome::Lost {
            self.watch.alarm = (self.watch.alarm - dt / CALMING_TIME).max(0.0);
            if self.watch.alarm == 0.0 {
                velocity = self.patrol(graph, &body, dt);
            }
        }
        round.raise_alarm(self.watch.alarm);
        self.show_alarm(&mut graph[ctx.handle]);
        body.walk(graph, velocity, dt);
        self.watch
            .gait
            .advance(graph, *self.figure, velocity.length(), dt);
        Ok(())
    }
}

/// Builds "Guard": a body on the light-only layer, with a glowing cone on team 1. The points of
/// `route` are on the plane, relative to the guard.
pub fn guard(graph: &mut Graph, plane: Plane, route: &[[f32; 2]]) -> Handle<Node> {
    let node = walker(graph, BaseBuilder::new().with_name("Guard"), plane);
    let figure = watchman(graph, node, plane).into();
    let stops = pivot(graph, node, "Route");
    for (index, &point) in route.iter().enumerate() {
        let stop = pivot(graph, stops, &format!("Stop {}", index + 1));
        graph[stop].set_position(plane.lift(point.into(), 0.0).to_fyrox());
    }
    graph[node].add_script(Guard {
        route: stops.into(),
        figure,
        ..Guard::default()
    });
    let caster = LightCaster::default()
        .with_plane(plane)
        .with_team(1)
        .with_radius(6.0)
        .with_cone_angle(60.0)
        .with_near_radius(0.0)
        .with_softness(0.15)
        .with_falloff(0.6)
        .with_color(Color::from_rgba(255, 205, 70, 190))
        .with_glow(Glow::Always);
    graph[node].add_script(caster);
    set_layer(graph, node, LayerId::LIGHT_ONLY);
    node
}
