//! A server that loads the game's own level with no window, and decides what each client may know.
//!
//! Run it in a project's folder: `cargo run --example server -- data/station.rgs`

use std::collections::HashSet;

use duskline::{
    Duskline,
    layers::{LayerId, OnLayer},
    sight::{LightCaster, nearly_sees},
};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, node::Node},
};

/// A little more than anybody moves while a packet is under way, so that nobody pops in.
const MARGIN: f32 = 1.5;

const SECONDS: f32 = 10.0;

#[derive(Clone, Debug, Default, Visit, Reflect)]
struct Server {
    scene: Handle<Scene>,
    /// Each client's caster, with each hidden node that it has been sent.
    #[visit(skip)]
    #[reflect(hidden)]
    known: HashSet<(Handle<Node>, Handle<Node>)>,
}

impl Plugin for Server {
    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        let level = std::env::args().nth(1).unwrap_or("data/station.rgs".into());
        ctx.load_scene(
            level.clone(),
            false,
            move |loaded, server: &mut Self, ctx| {
                match loaded {
                    Ok(loaded) => server.scene = ctx.scenes.add(loaded.payload),
                    Err(error) => {
                        eprintln!("{level} cannot be loaded: {error}");
                        ctx.loop_controller.exit();
                    }
                }
                Ok(())
            },
        );
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if ctx.elapsed_time > SECONDS {
            ctx.loop_controller.exit();
        }
        let Ok(Scene { graph, .. }) = ctx.scenes.try_get(self.scene) else {
            return Ok(());
        };
        let is_secret = |node: &Node| {
            node.try_get_script::<OnLayer>()
                .is_some_and(|it| *it.layer == LayerId::LIGHT_ONLY)
        };
        for (client, eye) in graph
            .pair_iter()
            .filter(|(_, node)| node.has_script::<LightCaster>())
        {
            for (secret, node) in graph
                .pair_iter()
                .filter(|(handle, node)| *handle != client && is_secret(node))
            {
                let news = if nearly_sees(graph, client, secret, MARGIN) {
                    self.known.insert((client, secret)).then_some("is sent")
                } else {
                    self.known
                        .remove(&(client, secret))
                        .then_some("is no longer sent")
                };
                if let Some(news) = news {
                    println!(
                        "{:4.1} s: {} {news} {}",
                        ctx.elapsed_time,
                        eye.name(),
                        node.name()
                    );
                }
            }
        }
        Ok(())
    }
}

fn main() {
    Log::set_log_info(false);
    // With no event loop there is no window and no graphics.
    let mut executor = Executor::new(None);
    executor.add_plugin(Duskline::default());
    executor.add_plugin(Server::default());
    executor.run();
}
