//! Sight and walking: the calls that know about Duskline's own scripts.

use super::{KeyCode, Play, named, seconds};
use crate::{
    kit::{self, Outcome},
    sight::{self, LightCaster},
};
use fyrox::graph::SceneGraph;
use glam::Vec2;

/// How near to its aim a walk ends.
const ARRIVAL: f32 = 0.15;

impl Play {
    /// Whether the caster on the node called `viewer`, or the first one below it, sees any part of
    /// the node called `target`.
    #[track_caller]
    pub fn sees(&mut self, viewer: &str, target: &str) -> bool {
        self.on_node(viewer, |graph, node| {
            let caster = graph.find(node, &mut |node| node.has_script::<LightCaster>());
            let (caster, _) =
                caster.ok_or_else(|| format!("Node \"{viewer}\" has no LightCaster."))?;
            Ok(sight::sees(graph, caster, named(graph, target)?))
        })
    }

    /// How the round stands for the kit's player.
    #[track_caller]
    pub fn outcome(&mut self) -> Outcome {
        self.scene(|scene| kit::outcome(&scene.graph))
    }

    /// Steers the kit's player straight to a point of its plane, with the keys W, A, S and D. It
    /// stops early if the round ends, and fails the test if the way is blocked for two seconds.
    #[track_caller]
    pub fn walk_to(&mut self, point: impl Into<Vec2>) -> &mut Self {
        let point = point.into();
        let (mut nearest, mut patience) = (f32::INFINITY, 0);
        loop {
            let way = self
                .link
                .call(|rig, ctx| kit::way_on_screen(&rig.scene(ctx)?.graph, point));
            let way = way.filter(|way| way.length() > ARRIVAL);
            let heading = way.map_or(Vec2::ZERO, Vec2::normalize);
            let keys = [KeyCode::KeyD, KeyCode::KeyA, KeyCode::KeyW, KeyCode::KeyS];
            for (key, share) in keys
                .into_iter()
                .zip([heading.x, -heading.x, heading.y, -heading.y])
            {
                // The sine of 22.5 degrees picks the nearest of the eight directions.
                match share > 0.383 {
                    true => self.press(key),
                    false => self.release(key),
                };
            }
            let Some(distance) = way.map(Vec2::length) else {
                return self.step(1);
            };
            if distance < nearest - 1e-3 {
                (nearest, patience) = (distance, seconds(2.0));
            }
            assert!(
                patience > 0,
                "The player is stuck {distance:.1} m short of {point}."
            );
            patience -= 1;
            self.step(1);
        }
    }
}
