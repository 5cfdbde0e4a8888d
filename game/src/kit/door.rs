//! A sliding door.

use super::{
    round::Round,
    walker::{Walker, avoid_half_turn},
};
use crate::{
    bodies::{add_box, body},
    convert::ToGlam,
    layers::{LayerId, set_layer},
    models::{Model, Shape::Cube, glowing, paint, pivot},
    saved::Stamp,
    sight::Plane,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, graph::Graph, node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptTrait},
};
use glam::Vec3;

/// How far the leaves reach past each other and into the wall, so that no sight slips by.
const OVERLAP: f32 = 0.02;
/// How near to its plane somebody keeps a door from shutting.
const DOORWAY_DEPTH: f32 = 0.38;

/// Slides the rigid bodies among its node's children apart, along the node's X axis. The player
/// opens and shuts it with E, and it opens by itself for guards. It never shuts on anybody.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3103")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Door {
    /// Whether it stands open. The editor shows it shut either way.
    pub open: InheritableVariable<bool>,
    /// Opens for the player too, with no key press.
    pub automatic: InheritableVariable<bool>,
    /// The player cannot work it. Guards, scripts and switches still can.
    pub locked: InheritableVariable<bool>,
    /// How near to its middle the player or a guard must be.
    #[reflect(min_value = 0.0, step = 0.25)]
    pub reach: InheritableVariable<f32>,
    /// Seconds to open or shut.
    #[reflect(min_value = 0.0, step = 0.05)]
    pub slide_time: InheritableVariable<f32>,
    /// Each leaf, and its X when shut.
    #[visit(skip)]
    #[reflect(hidden)]
    leaves: Vec<(Handle<Node>, f32)>,
    #[visit(skip)]
    #[reflect(hidden)]
    openness: f32,
}

impl Default for Door {
    fn default() -> Self {
        Self {
            open: false.into(),
            automatic: false.into(),
            locked: false.into(),
            reach: 2.0.into(),
            slide_time: 0.35.into(),
            leaves: Vec::new(),
            openness: 0.0,
        }
    }
}

impl Door {
    /// How far it has slid, from 0 for shut to 1 for open.
    pub fn openness(&self) -> f32 {
        self.openness
    }

    fn slide(&mut self, graph: &mut Graph, openness: f32) {
        self.openness = openness;
        let eased = openness * openness * (3.0 - 2.0 * openness);
        for &(leaf, shut) in &self.leaves {
            if let Ok(leaf) = graph.try_get_node_mut(leaf) {
                // A leaf's middle is half its width from the door's. A rim stays in view.
                let mut position = **leaf.local_transform().position();
                position.x = shut * (1.0 + 1.8 * eased);
                leaf.set_position(position);
            }
        }
    }

    fn is_in_doorway(&self, door: &Node, walker: &Walker) -> bool {
        let half_width = self
            .leaves
            .iter()
            .map(|leaf| 2.0 * leaf.1.abs())
            .fold(0.0, f32::max);
        let along = walker
            .plane
            .flatten(door.side_vector().to_glam())
            .normalize_or_zero();
        let middle = door.global_position().to_glam();
        walker.is_near(middle, half_width + DOORWAY_DEPTH)
            && along.perp_dot(walker.way_to(middle)).abs() < DOORWAY_DEPTH
    }
}

impl ScriptTrait for Door {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        avoid_half_turn(graph, ctx.handle);
        let children = graph[ctx.handle].children().iter().copied();
        let leaves = children.filter(|&child| Walker::of(graph, child).is_ok());
        self.leaves = leaves
            .map(|leaf| (leaf, graph[leaf].local_transform().position().x))
            .collect();
        if *self.open {
            self.slide(graph, 1.0);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let round = Round::of(&mut ctx.plugins, ctx.scene_handle)?;
        let middle = graph[ctx.handle].global_position().to_glam();
        let is_near = |walker: &Walker| walker.is_near(middle, *self.reach);
        let mut guards = round
            .guards
            .iter()
            .filter_map(|&guard| Walker::of(graph, guard).ok());
        // A guard who only walks past leaves it shut.
        let mut wanted = guards.any(|guard| {
            let heading = guard
                .facing(graph)
                .dot(guard.way_to(middle).normalize_or_zero());
            (is_near(&guard) && heading > 0.9) || self.is_in_doorway(&graph[ctx.handle], &guard)
        });

        if let Some(player) = round.playing(graph) {
            wanted |= self.openness > 0.5 && self.is_in_doorway(&graph[ctx.handle], &player);
            if is_near(&player) {
                let distance = player.way_to(middle).length();
                if *self.locked {
                    if !*self.open {
                        round.offer(ctx.handle, distance, "Locked", ctx.input_state);
                    }
                } else if *self.automatic {
                    wanted = true;
                } else {
                    let action = if *self.open { "[E] Shut" } else { "[E] Open" };
                    if round.offer(ctx.handle, distance, action, ctx.input_state) {
                        *self.open = !*self.open;
                    }
                }
            }
        }

        let step = ctx.dt / self.slide_time.max(ctx.dt);
        let step = if wanted || *self.open { step } else { -step };
        let openness = (self.openness + step).clamp(0.0, 1.0);
        if openness != self.openness {
            self.slide(graph, openness);
        }
        Ok(())
    }
}

/// The gap in a wall that a door fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorSize {
    /// Along the wall.
    pub width: f32,
    /// Above the floor. A door on XY is flat.
    pub height: f32,
    /// That of the wall, in which the leaves hide.
    pub thickness: f32,
}

impl Default for DoorSize {
    fn default() -> Self {
        Self {
            width: 1.6,
            height: 2.5,
            thickness: 0.2,
        }
    }
}

/// Builds "Door": two leaves on the Walls layer. Its origin is the middle of the sill, and its X
/// axis runs along the wall.
pub fn door(graph: &mut Graph, plane: Plane, size: DoorSize) -> Handle<Node> {
    let node = pivot(graph, graph.get_root(), "Door");
    graph[node].add_script(Door::default());
    set_layer(graph, node, LayerId::WALLS);

    let (height, face) = match plane {
        Plane::XZ => (size.height * 0.97, paint(plane, 150, 168, 196)),
        // Low enough to slide behind a 2D wall, and unlike any floor, since it is only a line.
        Plane::XY => (0.01, paint(plane, 176, 96, 36)),
    };
    let glow = glowing(plane, 255, 184, 60);
    let (width, depth) = (size.width / 2.0 + 2.0 * OVERLAP, size.thickness * 0.6);
    for (name, side) in [("Left leaf", 1.0), ("Right leaf", -1.0)] {
        let base = BaseBuilder::new().with_name(name);
        let leaf = body(graph, base, plane, RigidBodyType::KinematicPositionBased);
        add_box(
            graph,
            leaf,
            plane,
            Vec3::new(width, height, depth),
            Default::default(),
        );
        graph[leaf].set_position_xyz(side * size.width / 4.0, 0.0, 0.0);
        graph.link_nodes(leaf, node);
        let mut model = Model::new(graph, leaf, plane);
        let (panel, edge) = (size.width / 2.0, size.width * 0.05);
        model.add(
            "Panel",
            Cube,
            [0.0, height / 2.0, 0.0],
            [panel, height, depth],
            &face,
        );
        let centre = [side * (edge - panel) * 0.495, height * 0.505, 0.0];
        model.add(
            "Edge",
            Cube,
            centre,
            [edge, height * 1.01, depth * 1.3],
            &glow,
        );
    }
    node
}
