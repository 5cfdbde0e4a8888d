//! Scripted play: run a level from `cargo test`, press keys, step frames and look at the result.
//!
//! ```no_run
//! use duskline::play::{KeyCode, Play, seconds};
//!
//! let mut play = Play::load("data/station.rgs");
//! assert!(!play.sees("Player", "Guard"));
//! play.hold(KeyCode::KeyW, seconds(1.5)).tap(KeyCode::KeyE).step(seconds(0.5));
//! assert!(play.sees("Player", "Guard"));
//! ```
//!
//! Each [`Play`] is a whole engine on a thread of its own, which stands still between calls.
//! Time moves only in fixed frames of a sixtieth of a second, so a test gives the same result on
//! any machine. Every method panics, failing the test, when a script or plugin returns an error
//! or panics, or when a shader does not compile.
//!
//! [`Play::setup`] adds your own plugins and turns graphics on.

mod controls;
mod driver;
mod failure;
mod files;
mod guest;
mod level;
mod link;
mod loading;
mod pictures;
mod rig;
mod screen;
mod setup;
mod turns;
mod watched;

pub use fyrox::{event::MouseButton, keyboard::KeyCode};
pub use image::RgbaImage;
pub use setup::Setup;

use driver::Flow;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    plugin::{Plugin, PluginContext},
    scene::{Scene, dim2, graph::Graph, node::Node, rigidbody::RigidBody},
    script::ScriptTrait,
};
use link::Link;
use rig::Rig;
use std::{any::type_name, path::Path};

/// The number of frames in `seconds` of game time.
pub fn seconds(seconds: f32) -> u32 {
    (seconds / rig::FRAME_TIME).round() as u32
}

/// A running game under a test's control. See the [module](self) for an example.
pub struct Play {
    link: Link,
    /// How many frames a new scene runs before the test gets it.
    first_frames: u32,
}

impl Play {
    /// Chooses plugins, graphics and the project folder before starting.
    pub fn setup() -> Setup {
        Setup::default()
    }

    /// Starts a scene file with the Duskline plugin alone and no graphics. See [`Setup::load`].
    #[track_caller]
    pub fn load(path: impl AsRef<Path>) -> Self {
        Self::setup().load(path)
    }

    /// Starts a scene built in code with the Duskline plugin alone and no graphics.
    #[track_caller]
    pub fn start(scene: Scene) -> Self {
        Self::setup().start(scene)
    }

    /// Runs `frames` frames of logic. Nothing is drawn.
    #[track_caller]
    pub fn step(&mut self, mut frames: u32) -> &mut Self {
        self.link.run(|_, _| Ok(Flow::count_down(&mut frames)));
        self
    }

    /// Steps until `done` holds for the scene, for at most `frames` frames. Tells whether it held.
    #[track_caller]
    #[must_use]
    pub fn step_until(
        &mut self,
        mut frames: u32,
        mut done: impl FnMut(&Scene) -> bool + Send,
    ) -> bool {
        let mut held = false;
        self.link.run(|rig, ctx| {
            held = done(rig.scene(ctx)?);
            Ok(match held {
                true => Flow::Done,
                false => Flow::count_down(&mut frames),
            })
        });
        held
    }

    /// Reads or changes the scene between two frames.
    #[track_caller]
    pub fn scene<R: Send>(&mut self, visit: impl FnOnce(&mut Scene) -> R + Send) -> R {
        self.link.call(|rig, ctx| Ok(visit(rig.scene(ctx)?)))
    }

    /// Reaches the rest of the engine between two frames: the renderer, interfaces and resources.
    /// The handle is that of the scene in play.
    #[track_caller]
    pub fn context<R: Send>(
        &mut self,
        visit: impl FnOnce(&mut PluginContext, Handle<Scene>) -> R + Send,
    ) -> R {
        self.link
            .call(|rig, ctx| Ok(rig.lend(ctx, |mut ctx| visit(&mut ctx, rig.scene))))
    }

    /// Reads or changes a plugin: one of yours, or [`Duskline`](crate::Duskline).
    #[track_caller]
    pub fn plugin<P: Plugin, R: Send>(&mut self, visit: impl FnOnce(&mut P) -> R + Send) -> R {
        self.link.call(|rig, _| {
            let plugin = rig.plugin().ok_or_else(|| {
                let name = type_name::<P>();
                format!("The plugin {name} is not in this game. Add it with Setup::plugin.")
            })?;
            Ok(visit(plugin))
        })
    }

    /// Reads or changes the script of type `S` on the node called `name`.
    #[track_caller]
    pub fn script<S: ScriptTrait, R: Send>(
        &mut self,
        name: &str,
        visit: impl FnOnce(&mut S) -> R + Send,
    ) -> R {
        self.on_node(name, |graph, node| {
            let script = graph[node]
                .try_get_script_mut()
                .ok_or_else(|| format!("Node \"{name}\" has no {} script.", type_name::<S>()))?;
            Ok(visit(script))
        })
    }

    /// The first node called `name`.
    #[track_caller]
    pub fn node(&mut self, name: &str) -> Handle<Node> {
        self.on_node(name, |_, node| Ok(node))
    }

    /// Where the node called `name` is, in world space.
    #[track_caller]
    pub fn position(&mut self, name: &str) -> Vector3<f32> {
        self.on_node(name, |graph, node| Ok(graph[node].global_position()))
    }

    /// Puts a node at a place in world space, at rest, and steps until sight has caught up.
    #[track_caller]
    pub fn teleport(&mut self, name: &str, to: impl Into<Vector3<f32>>) -> &mut Self {
        let to = to.into();
        self.on_node(name, |graph, node| {
            graph.set_global_position(node, to);
            if let Some(body) = graph[node].cast_mut::<RigidBody>() {
                body.set_lin_vel(Default::default());
            } else if let Some(body) = graph[node].cast_mut::<dim2::rigidbody::RigidBody>() {
                body.set_lin_vel(Default::default());
            }
            Ok(())
        });
        // The engine moves nodes at the end of a frame, so plugins learn of it in the next one.
        self.step(2)
    }

    /// Replaces the scene in play with a file, and runs its first frame.
    #[track_caller]
    pub fn load_scene(&mut self, path: impl AsRef<Path>) -> &mut Self {
        let path = path.as_ref();
        let scene = self.link.call(|_, ctx| loading::read_scene(path, ctx));
        self.change_scene(scene)
    }

    /// Replaces the scene in play with one built in code, and runs its first frame.
    #[track_caller]
    pub fn change_scene(&mut self, scene: Scene) -> &mut Self {
        self.link.call(|rig, ctx| {
            if ctx.scenes.is_valid_handle(rig.scene) {
                ctx.scenes.remove(rig.scene);
            }
            rig.scene = ctx.scenes.add(scene);
            Ok(())
        });
        self.step(self.first_frames)
    }

    /// Whether a plugin has asked the game to quit.
    #[track_caller]
    pub fn has_quit(&mut self) -> bool {
        self.link.call(|rig, _| Ok(!rig.running.get()))
    }

    /// The warnings and errors logged since this game started. Fyrox has one log for the whole
    /// process, so the lines of tests that run at the same time are here too.
    pub fn log(&mut self) -> &[String] {
        self.link.log()
    }

    #[track_caller]
    fn on_node<R: Send>(
        &mut self,
        name: &str,
        visit: impl FnOnce(&mut Graph, Handle<Node>) -> Result<R, String> + Send,
    ) -> R {
        self.link.call(|rig: &mut Rig, ctx| {
            let graph = &mut rig.scene(ctx)?.graph;
            let node = named(graph, name)?;
            visit(graph, node)
        })
    }
}

fn named(graph: &Graph, name: &str) -> Result<Handle<Node>, String> {
    let found = graph.find_by_name_from_root(name);
    found
        .map(|(node, _)| node)
        .ok_or_else(|| format!("The scene has no node called \"{name}\"."))
}
