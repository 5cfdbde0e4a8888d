//! Writes scenes, a prefab, a bake and fog, for tests/tests/saved to open ever after.
//!
//! Run it once when a format changes, with a new folder, after `cargo build`:
//! `cargo run -p duskline-tests --example save_work -- tests/saved/v2`

use duskline::{
    baked::{self, Bake, LightMode, Lightmaps, Preset, Role},
    kit::{self, Guard},
    layers::Layers,
    play::{KeyCode, Play},
    scanline::{Reach, Sweep},
    searchlight::{Cover, Follow},
    sight::{Glow, Method, Plane, SightView, Viewpoint},
    walls::{Outline, Stretch, Wall},
};
use duskline_tests::{every_script, script_values};
use fyrox::{
    core::{
        algebra::Vector3, futures::executor::block_on, log::Log, pool::Handle, reflect::Reflect,
        visitor::Visitor,
    },
    engine::{Engine, executor::Executor},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
};
use std::{any::Any, error::Error, fs, process::Command};

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let folder = std::env::args().nth(1).ok_or("Name a new folder.")?;
    fs::create_dir_all(&folder)?;
    fs::create_dir(format!("{folder}/data")).map_err(|error| format!("{folder}/data: {error}"))?;
    std::env::set_current_dir(&folder)?;
    Log::set_log_info(false);
    let mut engine = Executor::new(None);
    engine.add_plugin(duskline::Duskline::default());

    save_scripts(&engine)?;
    save_level(&engine)?;
    engine.resource_manager.update_or_load_registry();

    let mut play = Play::setup().project(".").load("data/level.rgs");
    play.walk_to([0.0, 2.0])
        .tap(KeyCode::KeyE)
        .step(30)
        .scene(|scene| {
            println!(
                "light: {:?}",
                baked::light_at(scene, Vector3::new(1.0, 1.0, 1.0))
            );
            SightView::of(&scene.graph)
                .and_then(|view| view.fog(0))
                .map(|fog| fog.save("explored.fog"))
        })
        .ok_or("Nothing was explored.")??;
    Ok(())
}

fn save(mut scene: Scene, name: &str, engine: &Engine) -> Result {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    visitor.save_ascii_to_file(format!("data/{name}.rgs"))?;
    fs::write(
        format!("{name}.txt"),
        script_values(&scene).join("\n") + "\n",
    )?;
    engine.resource_manager.update_or_load_registry();
    Ok(())
}

/// Every script, with every value off its default, since a value that is lost reads as that.
fn save_scripts(engine: &Engine) -> Result {
    let mut scene = every_script();
    let root = scene.graph.get_root();
    for script in scene
        .graph
        .linear_iter_mut()
        .flat_map(|node| node.scripts_mut())
    {
        disturb(script, root);
    }
    save(scene, "scripts", engine)
}

fn disturb(value: &mut dyn Reflect, node: Handle<Node>) {
    let mut is_done = false;
    value.as_any_mut(&mut |value| is_done = replace(value, node));
    if !is_done {
        value.as_array_mut(&mut |items| {
            if let Some(items) = items {
                for index in 0..items.reflect_len() {
                    items
                        .reflect_index_mut(index)
                        .into_iter()
                        .for_each(|item| disturb(item, node));
                }
                is_done = true;
            }
        });
    }
    if !is_done {
        value.fields_mut(&mut |fields| {
            fields
                .iter_mut()
                .for_each(|field| disturb(field.value.field_value_as_reflect_mut(), node));
        });
    }
}

fn replace(value: &mut dyn Any, node: Handle<Node>) -> bool {
    macro_rules! by_type {
        ($($old:tt: $type:ty => $new:expr,)*) => {$(
            if let Some(slot) = value.downcast_mut::<$type>() {
                let $old = slot.clone();
                *slot = $new;
                return true;
            }
        )*};
    }
    by_type! {
        old: f32 => old + 0.375,
        old: u8 => old ^ 1,
        old: u32 => old ^ 2,
        old: bool => !old,
        old: String => old + " \"à la carte\"",
        old: fyrox::core::algebra::Vector2<f32> => old.add_scalar(0.25),
        old: Vector3<f32> => old.add_scalar(0.25),
        _: std::path::PathBuf => "recording/recording.json".into(),
        _: Handle<Node> => node,
        _: Vec<Handle<Node>> => vec![node],
        _: Cover => Cover::Picture,
        _: Follow => Follow::Code,
        _: Glow => Glow::WhenSeen,
        _: LightMode => LightMode::Baked,
        _: Method => Method::Rays { offset: 0.002 },
        _: Outline => Outline::through([[0.0, 0.0], [3.0, 0.5], [1.0, 4.0], [0.0, 0.0]]),
        _: Plane => Plane::XY,
        _: Preset => Preset::Final,
        _: Reach => Reach::Level,
        _: Role => Role::Blocker,
        _: Sweep => Sweep::Outward,
        _: Viewpoint => Viewpoint::Team(3),
    }
    false
}

/// The starter level with a window and a curtain, a prefab instance with a value of its own, and
/// a bake.
fn save_level(engine: &Engine) -> Result {
    let mut prefab = Scene::new();
    let guard = kit::guard(&mut prefab.graph, Plane::XZ, &[]);
    prefab.graph[guard].set_name("Sentry");
    *prefab.graph.try_get_script_of_mut::<Guard>(guard)?.pause = 2.5;
    prefab.graph = Graph::from_hierarchy(guard, &prefab.graph);
    save(prefab, "sentry", engine)?;

    let mut scene = Scene::new();
    scene.set_skybox(None);
    let sentry = block_on(engine.resource_manager.request::<Model>("data/sentry.rgs"))?
        .instantiate(&mut scene);
    let graph = &mut scene.graph;
    graph[sentry].set_position_xyz(7.0, 0.0, 4.0);
    *graph.try_get_script_of_mut::<Guard>(sentry)?.catch_time = 9.0;
    let level = kit::starter_level(graph, Plane::XZ);
    let mut screen = Wall::through([[-7.0, 5.0], [-2.0, 5.0]]);
    screen.cut([-6.0, 5.0], 1.0, Stretch::Window);
    screen.cut([-3.5, 5.0], 1.0, Stretch::Curtain);
    screen.build(graph, duskline::walls::default_material());
    let mut lightmaps = Lightmaps::new([Bake::named("day")]);
    *lightmaps.density = 2.0;
    graph[level].add_script(lightmaps);
    graph[level].add_script(Layers::default());
    graph[level].add_script(SightView::default().with_fog_of_war());
    graph.update_hierarchical_data();
    save(scene, "level", engine)?;

    let editor = std::env::current_exe()?.with_file_name("../editor");
    if !Command::new(editor)
        .args(["bake", "data/level.rgs"])
        .status()?
        .success()
    {
        return Err("The bake failed.".into());
    }
    // The bake has filled in its entry in the list.
    let values = fs::read_to_string("level.txt")?;
    let kept = values
        .lines()
        .filter(|line| !line.contains(".bakes[0].") || line.contains(".name"));
    Ok(fs::write(
        "level.txt",
        kept.flat_map(|line| [line, "\n"]).collect::<String>(),
    )?)
}
