//! What a designer waits for in the editor: on the station, on ten of them, and on any level
//! JSON files that are named as arguments. The editor runs with no window, so drawing is left out.

use cpu_time::ProcessTime;
use duskline::{
    convert::{ToFyrox, ToGlam},
    walls::Wall,
};
use duskline_tests::editor::{Session, game_scene};
use fyrox::{
    graph::SceneGraph,
    gui::message::{ButtonState, KeyCode},
};
use glam::Vec3;
use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

const STATION: &str = "data/station.rgs";
const STATIONS: &str = "data/stations.rgs";
const DRAG_FRAMES: u32 = 20;

fn main() {
    let files = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'));
    let files: Vec<PathBuf> = files
        .map(|file| fs::canonicalize(&file).expect(&file))
        .collect();
    let mut editor = Session::on_copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"));

    println!(
        "| Level | Nodes | Open or import | Idle frame | Drag frame | End of drag | Undo | Level check | Save | Load |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    multiply_station(&mut editor);
    for (name, path) in [("station", STATION), ("10 stations", STATIONS)] {
        let opening = clock(|| editor.open(path).frames(2));
        measure(&mut editor, name, opening);
    }
    for file in files {
        fs::copy(&file, editor.path("level.json")).unwrap();
        editor
            .menu(&["File", "New Scene"])
            .menu(&["Duskline", "Import Level JSON..."]);
        editor.type_file_name("level.json");
        let importing = clock(|| editor.click(&["Open"]).frames(1));
        measure(
            &mut editor,
            &file.file_stem().unwrap().to_string_lossy(),
            importing,
        );
    }
}

/// The processor time of all threads, which leaves out the editor's sleep and other programs.
fn clock<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ProcessTime::now();
    work();
    start.elapsed()
}

/// Saves ten stations side by side, all under the one root.
fn multiply_station(editor: &mut Session) {
    let root = editor
        .open(STATION)
        .with(|editor| game_scene(editor).scene_content_root);
    editor.graph(move |graph| {
        let parts = graph[root].children().to_vec();
        let bounds = graph.aabb_of_descendants(root, |_, _| true).unwrap();
        let size = (bounds.max - bounds.min).to_glam() + 2.0;
        for copy in 1..10 {
            let offset = size * Vec3::new((copy % 4) as f32, 0.0, (copy / 4) as f32);
            for &part in &parts {
                let mut scratch = fyrox::scene::graph::Graph::new();
                let (kept, _) = graph.copy_node(
                    part,
                    &mut scratch,
                    false,
                    &mut |_, _| true,
                    &mut |_, _| {},
                    &mut |_, _, _| {},
                );
                let (twin, _) = scratch.copy_node(
                    kept,
                    graph,
                    false,
                    &mut |_, _| true,
                    &mut |_, _| {},
                    &mut |_, _, _| {},
                );
                graph.link_nodes(twin, root);
                graph[twin].local_transform_mut().offset(offset.to_fyrox());
            }
        }
    });
    editor.save_as(STATIONS).close_scene();
}

/// Prints the row of the open scene, and closes it.
fn measure(editor: &mut Session, name: &str, opening: Duration) {
    // A corner of the wall with the most points, which is the worst one to drag.
    let (nodes, corner) = editor.graph(|graph| {
        let walls = graph
            .linear_iter()
            .filter_map(|node| Some((node, node.try_get_script::<Wall>()?)));
        let (node, wall) = walls
            .max_by_key(|(_, wall)| wall.outline.points().len())
            .unwrap();
        let top = wall
            .plane
            .lift(wall.outline.points().next().unwrap(), *wall.height);
        (
            graph.node_count(),
            node.global_transform().to_glam().transform_point3(top),
        )
    });
    editor.with(move |editor| {
        let controller = &mut game_scene(editor).camera_controller;
        controller.z_offset = -20.0;
        let (pivot, scene) = (controller.pivot, game_scene(editor).scene);
        editor.engine.scenes[scene].graph[pivot].set_position(corner.to_fyrox());
    });
    editor.click(&["Wall Tool"]).click(&["Reshape"]);
    // Select the wall first, so that the Inspector's first sight of it is not part of the drag.
    editor.click_at(corner.into()).frames(10);

    let idle = clock(|| editor.frames(10)) / 10;
    editor.button(ButtonState::Pressed);
    let drag = clock(|| {
        for step in 0..DRAG_FRAMES {
            editor.hover((corner + Vec3::X * (1.0 + (step % 4) as f32 / 2.0)).into());
        }
    });
    let release = clock(|| editor.button(ButtonState::Released).frames(1));
    assert_eq!(editor.history().last().unwrap(), "Reshape Wall");
    editor.modifiers(false, true);
    let undo = clock(|| editor.key(KeyCode::KeyZ));
    editor.modifiers(false, false);

    let check = editor.with(|editor| {
        let (scene, root) = (
            game_scene(editor).scene,
            game_scene(editor).scene_content_root,
        );
        clock(|| duskline_editor::check_level(&editor.engine.scenes[scene], root))
    });
    let save = clock(|| editor.save_as("data/timed.rgs"));
    editor.close_scene().frames(2);
    let load = clock(|| editor.open("data/timed.rgs").frames(2));
    editor.close_scene();

    let times = [
        opening,
        idle,
        drag / DRAG_FRAMES,
        release,
        undo,
        check,
        save,
        load,
    ];
    let cells = times.map(|time| format!("{:.1} ms", time.as_secs_f64() * 1000.0));
    println!("| {name} | {nodes} | {} |", cells.join(" | "));
}
