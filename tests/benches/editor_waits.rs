//! What a designer waits for: on the station, on ten of them, and on any level JSON files that are
//! named as arguments. The editor runs with no window, so its drawing is left out.

mod stations;

use cpu_time::ProcessTime;
use duskline::{
    baked::{Lightmaps, tooling::Preview},
    convert::{ToFyrox, ToGlam},
    play::Play,
    walls::Wall,
};
use duskline_tests::editor::{Session, game_scene};
use fyrox::{
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        message::{ButtonState, KeyCode},
    },
};
use fyroxed_base::Editor;
use glam::Vec3;
use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const LEVEL: &str = "data/level.rgs";
const SAVED: &str = "data/saved.rgs";
const DRAG_FRAMES: u32 = 20;

/// A level's name, and its waits.
type Column = (String, Vec<(&'static str, Duration)>);

fn main() {
    let files = std::env::args().filter(|argument| argument.ends_with(".json"));
    let files: Vec<PathBuf> = files
        .map(|file| fs::canonicalize(&file).expect(&file))
        .collect();
    let mut editor = Session::on_copy_of(&Path::new(stations::PROJECT).join("data"));

    let mut columns: Vec<Column> = Vec::new();
    for (name, count) in stations::levels() {
        let station = editor.open(stations::STATION);
        let root = station.with(|editor| game_scene(editor).scene_content_root);
        station.graph(move |graph| stations::multiply(graph, root, count));
        station.save_as(LEVEL).close_scene().frames(2);

        let mut waits = vec![("Open or import", clock(|| editor.open(LEVEL).frames(2)))];
        let name = heading(&mut editor, name);
        waits.extend(edit(&mut editor));
        waits.extend(bake(&mut editor));
        waits.extend(save_and_load(&mut editor));
        waits.extend(play(&editor));
        columns.push((name, waits));
    }
    for file in files {
        fs::copy(&file, editor.path("level.json")).unwrap();
        editor
            .menu(&["File", "New Scene"])
            .menu(&["Duskline", "Import Level JSON..."]);
        editor.type_file_name("level.json");
        let importing = clock(|| editor.click(&["Open"]).frames(1));
        let mut waits = vec![("Open or import", importing)];
        let name = heading(&mut editor, &file.file_stem().unwrap().to_string_lossy());
        waits.extend(edit(&mut editor));
        waits.extend(save_and_load(&mut editor));
        columns.push((name, waits));
    }
    print(&columns);
}

fn heading(editor: &mut Session, name: &str) -> String {
    let root = editor.with(|editor| game_scene(editor).scene_content_root);
    let nodes = editor.graph(move |graph| graph.traverse_iter(root).count());
    format!("{name}, {nodes} nodes")
}

fn print(columns: &[Column]) {
    let names: Vec<_> = columns.iter().map(|(name, _)| name.as_str()).collect();
    println!("| Wait | {} |", names.join(" | "));
    println!("|---|{}", "---|".repeat(names.len()));
    for (wait, _) in columns.first().map_or(&[][..], |(_, waits)| waits) {
        let cell = |(_, waits): &Column| {
            let found = waits.iter().find(|(other, _)| other == wait);
            found.map_or(String::new(), |(_, time)| format!("{time:.1?}"))
        };
        let cells: Vec<_> = columns.iter().map(cell).collect();
        println!("| {wait} | {} |", cells.join(" | "));
    }
}

/// The processor time of all threads, which leaves out the editor's sleep and other programs.
fn clock<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ProcessTime::now();
    work();
    start.elapsed()
}

fn edit(editor: &mut Session) -> [(&'static str, Duration); 5] {
    // A corner of the wall with the most points, which is the worst one to drag.
    let corner = editor.graph(|graph| {
        let walls = graph
            .linear_iter()
            .filter_map(|node| Some((node, node.try_get_script::<Wall>()?)));
        let (node, wall) = walls
            .max_by_key(|(_, wall)| wall.outline.points().len())
            .unwrap();
        let top = wall
            .plane
            .lift(wall.outline.points().next().unwrap(), *wall.height);
        node.global_transform().to_glam().transform_point3(top)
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
    [
        ("Idle frame", idle),
        ("Drag frame", drag / DRAG_FRAMES),
        ("End of drag", release),
        ("Undo", undo),
        ("Level check", check),
    ]
}

fn has_picture(editor: &mut Editor) -> bool {
    let scene = game_scene(editor).scene;
    let mut nodes = editor.engine.scenes[scene].graph.linear_iter();
    let preview = nodes.find_map(|node| node.try_get_script::<Preview>());
    preview.is_some_and(|it| it.bake.as_ref().is_some_and(|bake| bake.file.is_some()))
}

/// Makes the first named bake, as the level's only one.
fn bake(editor: &mut Session) -> [(&'static str, Duration); 4] {
    editor.graph(|graph| {
        let bakes = &mut Lightmaps::find_mut(graph).unwrap().bakes;
        bakes.truncate(1);
        bakes[0].file = None;
    });
    editor.menu(&["Duskline", "Lightmap"]).frames(30);
    let (start, processor) = (Instant::now(), ProcessTime::now());
    editor.with(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let (button, _) = ui.find_by_name_from_root("Bake").unwrap();
        ui.post(button, ButtonMessage::Click);
    });
    while !editor.frames(1).with(has_picture) {}
    let first = (processor.elapsed(), start.elapsed());
    while editor
        .frames(1)
        .history()
        .last()
        .is_none_or(|it| it != "Bake")
    {
        assert!(start.elapsed().as_secs() < 900, "{:?}", editor.complaints());
    }
    [
        ("First preview", first.0),
        ("First preview, by the clock", first.1),
        ("Bake", processor.elapsed()),
        ("Bake, by the clock", start.elapsed()),
    ]
}

/// Leaves the scene closed.
fn save_and_load(editor: &mut Session) -> [(&'static str, Duration); 2] {
    let save = clock(|| editor.save_as(SAVED));
    editor.close_scene().frames(2);
    let load = clock(|| editor.open(SAVED).frames(2));
    editor.close_scene().frames(2);
    [("Save", save), ("Load", load)]
}

/// From the start of the engine, on the saved level.
fn play(editor: &Session) -> [(&'static str, Duration); 3] {
    let start = ProcessTime::now();
    let mut play = Play::setup().graphics(960, 540).load(editor.path(SAVED));
    [
        ("Play: start and load", start.elapsed()),
        ("Play: first frame", clock(|| play.draw())),
        ("Play: next frame", clock(|| play.step(1).draw())),
    ]
}
