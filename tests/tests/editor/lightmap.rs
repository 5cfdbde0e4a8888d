//! The Lightmap panel.

use std::{fs, sync::Arc};

use duskline::baked::{
    Bake, Lambert, LightMode, Lightmaps, Role,
    tooling::{Preview, Survey},
};
use duskline_baked::Baked;
use duskline_tests::editor::{Session, game_scene, in_own_process};
use fyrox::{graph::SceneGraph, gui::text::Text};
use fyroxed_base::{Editor, Message, scene::commands::graph::DeleteSubGraphCommand};

use crate::{designer::*, inspect::*};

/// An unsaved room with a floor and a lamp, and the panel open.
fn lit_room() -> Session {
    let mut editor = one_room();
    editor
        .menu(&["Create", "Duskline", "Floor"])
        .menu(&["Create", "Duskline", "Lamp"]);
    let lamp = node(&mut editor, "Lamp").unwrap();
    editor.graph(move |graph| graph[lamp].set_position_xyz(0.0, 2.0, 0.0));
    editor.menu(&["Duskline", "Lightmap"]);
    await_status(&mut editor, "has not been made");
    editor
}

/// Waits until the panel's status line contains `words`.
#[track_caller]
pub fn await_status(editor: &mut Session, words: &'static str) {
    editor.wait_for(words, move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let status = ui
            .find_by_name_from_root("Bake Status")
            .and_then(|(_, it)| it.cast::<Text>());
        status.is_some_and(|status| status.text().contains(words))
    });
}

/// Presses Bake on the open panel, and waits for the result.
#[track_caller]
pub fn bake(editor: &mut Session) {
    let steps = editor.undo_steps();
    editor.click(&["Duskline Lightmap", "Bake"]);
    await_steps(editor, steps + 1);
    await_status(editor, "Up to date");
}

fn await_steps(editor: &mut Session, steps: usize) {
    editor.wait_for("the undo step", move |editor| {
        editor.scenes.current_scene_entry_ref().command_stack.top == Some(steps - 1)
    });
}

fn bakes(editor: &mut Session) -> Vec<Bake> {
    editor.graph(|graph| Lightmaps::find(graph).map_or(Vec::new(), |(_, it)| it.bakes.to_vec()))
}

fn files(editor: &Session) -> usize {
    let all = fs::read_dir(editor.path("data/bakes"))
        .into_iter()
        .flatten()
        .flatten();
    all.filter(|file| file.path().extension().is_some_and(|it| it == "bake"))
        .count()
}

/// What the viewport is lit by.
fn on_show(editor: &mut Editor) -> Option<Arc<Baked>> {
    let scene = game_scene(editor).scene;
    let mut nodes = editor.engine.scenes[scene].graph.linear_iter();
    nodes
        .find_map(|node| node.try_get_script::<Preview>())?
        .bake
        .as_ref()?
        .baked()
}

fn move_lamp(editor: &mut Session, x: f32) {
    let lamp = node(editor, "Lamp").unwrap();
    move_to(editor, lamp, [x, 0.0]);
}

fn choose(editor: &mut Session, list: &str, option: &str) {
    editor
        .click(&["Duskline Lightmap", list])
        .click(&[option])
        .frames(3);
}

/// Makes a bake take long enough to do something else during it.
fn slow_down(editor: &mut Session) {
    choose(editor, "Preset", "Final");
    editor.graph(|graph| *Lightmaps::find_mut(graph).unwrap().density = 40.0);
}

#[test]
fn a_bake_of_an_unsaved_scene_is_one_undo_step_and_comes_back_after_saving() {
    let mut editor = lit_room();
    let before = snapshot(&mut editor);
    bake(&mut editor);
    assert_eq!(editor.history().last().unwrap(), "Bake");
    let made = bakes(&mut editor)[0].baked().unwrap();

    undo(&mut editor);
    assert_eq!(snapshot(&mut editor), before);
    await_status(&mut editor, "has not been made");
    assert!(editor.with(on_show).is_none());
    redo(&mut editor);
    editor
        .save_as("data/room.rgs")
        .close_scene()
        .open("data/room.rgs");
    await_status(&mut editor, "Up to date");
    assert!(bakes(&mut editor)[0].baked().unwrap().pages == made.pages);
    assert!(!editor.is_dirty());
}

#[test]
fn the_panel_says_when_the_bake_is_out_of_date() {
    let mut editor = lit_room();
    bake(&mut editor);
    move_lamp(&mut editor, 2.0);
    await_status(&mut editor, "out of date");
    undo(&mut editor);
    await_status(&mut editor, "Up to date");
    editor.click(&["Duskline Lightmap", "Clear"]);
    await_status(&mut editor, "has not been made");
    undo(&mut editor);
    await_status(&mut editor, "Up to date");
}

#[test]
fn old_files_go_on_saving_and_an_undo_brings_one_back() {
    let mut editor = lit_room();
    bake(&mut editor);
    let first = bakes(&mut editor)[0].clone();
    editor.save_as("data/room.rgs");
    move_lamp(&mut editor, 2.0);
    bake(&mut editor);
    assert_eq!(files(&editor), 2, "the saved scene still needs the first");
    editor.save_as("data/room.rgs").frames(2);
    assert!(files(&editor) == 1 && !editor.path(&first.path).exists());

    undo(&mut editor);
    editor.save_as("data/room.rgs").frames(2);
    assert_eq!(files(&editor), 1);
    assert!(Baked::load(editor.path(&first.path)).unwrap().pages == first.baked().unwrap().pages);
}

#[test]
fn pictures_along_the_way_reach_neither_the_file_nor_the_history_and_cancel_keeps_the_old_bake() {
    let mut editor = lit_room();
    bake(&mut editor);
    let old = bakes(&mut editor)[0].baked().unwrap();
    slow_down(&mut editor);
    editor.save_as("data/room.rgs");
    let (saved, steps) = (
        fs::read(editor.path("data/room.rgs")).unwrap(),
        editor.undo_steps(),
    );

    editor.with(|editor| editor.settings.general.keep_editor_active = false);
    editor.click(&["Duskline Lightmap", "Bake"]);
    let fingerprint = old.fingerprint;
    editor.wait_for("a picture", move |it| {
        on_show(it).is_some_and(|it| it.fingerprint != fingerprint)
    });
    editor.with(|editor| editor.focused = false);
    assert!(
        editor.with(|editor| editor.is_active()),
        "an unfocused editor keeps going"
    );
    assert!(editor.shows("Baking \"default\"") && !editor.is_dirty());
    editor.save_as("data/room.rgs");
    assert!(fs::read(editor.path("data/room.rgs")).unwrap() == saved);

    editor.click(&["Duskline Lightmap", "Cancel"]);
    editor.wait_for("the editor to rest", |editor| {
        !editor.settings.general.keep_editor_active
    });
    assert!(editor.with(on_show).unwrap().pages == old.pages);
    assert!(editor.undo_steps() == steps && !editor.is_dirty() && files(&editor) == 1);
}

#[test]
fn a_bake_outlives_a_deleted_mesh_and_a_switch_of_tabs() {
    let mut editor = lit_room();
    choose(&mut editor, "Preset", "Final");
    let (floor, tab) = (
        node(&mut editor, "Floor").unwrap(),
        editor.with(|it| it.scenes.current_scene_entry_ref().id),
    );
    editor.click(&["Duskline Lightmap", "Bake"]);
    editor.with(move |editor| {
        editor
            .message_sender
            .do_command(DeleteSubGraphCommand::new(floor));
        editor.message_sender.send(Message::NewScene);
    });
    await_status(editor.frames(2), "has not been made");
    assert!(
        bakes(&mut editor).is_empty() && !editor.is_dirty(),
        "the other tab is untouched"
    );

    editor.send(move |_| Message::SetCurrentScene(tab));
    await_status(&mut editor, "out of date");
    assert!(editor.history().contains(&"Bake".into()) && bakes(&mut editor)[0].baked().is_some());
}

#[test]
fn closing_the_scene_or_the_editor_ends_the_bake() {
    let mut editor = lit_room();
    slow_down(&mut editor);
    editor.click(&["Duskline Lightmap", "Bake"]).close_scene();
    await_status(&mut editor, "Open a scene");
    assert_eq!(files(&editor), 0);

    editor.menu(&["File", "New Scene"]);
    await_status(&mut editor, "has not been made");
    editor.click(&["Duskline Lightmap", "Bake"]);
    await_status(&mut editor, "nothing to bake");
    editor.menu(&["Create", "Duskline", "Floor"]);
    slow_down(&mut editor);
    editor.click(&["Duskline Lightmap", "Bake"]);
    await_status(&mut editor, "Baking");
}

#[test]
fn auto_mode_drafts_each_change_and_keeps_none() {
    let mut editor = lit_room();
    editor.save_as("data/room.rgs").click(&["Auto draft"]);
    await_status(&mut editor, "This is a draft");
    assert!(!editor.is_dirty());
    let first = editor.with(on_show).unwrap().fingerprint;
    move_lamp(&mut editor, 2.0);
    let steps = editor.undo_steps();
    editor.wait_for("a new draft", move |it| {
        on_show(it).is_some_and(|it| it.fingerprint != first)
    });
    assert!(editor.undo_steps() == steps && bakes(&mut editor).is_empty() && files(&editor) == 0);
    editor
        .click(&["Auto draft"])
        .wait_for("the draft to go", |it| on_show(it).is_none());
}

#[test]
fn two_named_bakes_differ_by_the_lights_that_are_on() {
    let mut editor = lit_room();
    editor.click(&["Duskline Lightmap", "Add"]).frames(3);
    editor
        .click(&["Duskline Lightmap", "Name"])
        .retype("lights out")
        .frames(3);
    editor.click(&["Duskline Lightmap", "On"]).frames(3);
    let steps = editor.undo_steps();
    editor.click(&["Bake All"]);
    await_steps(&mut editor, steps + 1);
    let made = bakes(&mut editor);
    assert_eq!([&made[0].name, &made[1].name], ["default", "lights out"]);
    let light = |bake: &Bake| {
        bake.baked()
            .unwrap()
            .probes
            .sample(glam::Vec3::Y)
            .unwrap()
            .average()
            .x
    };
    assert!(light(&made[0]) > 2.0 * light(&made[1]));
    assert!(
        editor.with(on_show).unwrap().pages == made[1].baked().unwrap().pages,
        "the viewport shows the one that is picked"
    );

    editor
        .click(&["Duskline Lightmap", "Name"])
        .retype("default")
        .frames(2);
    assert!(editor.shows("already a bake called"));
    editor.click(&["OK"]).click(&["Make First"]).frames(3);
    assert_eq!(bakes(&mut editor)[0].name, "lights out");
    editor.click(&["Duskline Lightmap", "Remove"]).frames(2);
    assert_eq!(
        Vec::from_iter(bakes(&mut editor).into_iter().map(|it| it.name)),
        ["default"]
    );
}

#[test]
fn modes_roles_and_the_material_are_each_one_undo_step() {
    let mut editor = lit_room();
    select(&mut editor, "Floor");
    let (floor, steps) = (
        node(&mut editor, "Floor").unwrap(),
        editor.frames(3).undo_steps(),
    );
    let state = move |editor: &mut Session| {
        editor.graph(move |graph| {
            let (all, own) = (
                Survey::of(graph, graph.get_root()),
                Survey::of(graph, floor),
            );
            let material = graph[own.meshes[0].node].as_mesh().surfaces()[0].material();
            let look = (Lambert::is(material), Lambert::nearest_to(material).color);
            (
                all.lights[0].mode,
                own.meshes[0].role,
                own.meshes[0].scale,
                look,
            )
        })
    };
    let before = state(&mut editor);
    choose(&mut editor, "Mode of Lamp", "Baked");
    editor.click(&["Use Lambert Material"]).frames(3);
    editor.click(&["Texel scale"]).retype("2").frames(3);
    choose(&mut editor, "Role", "Blocker");
    assert_eq!(
        state(&mut editor),
        (LightMode::Baked, Role::Blocker, 2.0, (true, before.3.1))
    );
    assert_eq!(editor.undo_steps(), steps + 4, "{:?}", editor.history());
    (0..4).for_each(|_| undo(&mut editor));
    assert_eq!(state(editor.frames(3)), before);
    assert_eq!(editor.undo_steps(), steps, "showing a value made a step");
}

#[test]
fn the_viewport_shows_the_bake_and_each_view() {
    in_own_process(|| {
        let mut editor = Session::with_window();
        editor.set_drawing(false);
        editor
            .menu(&["File", "New Scene"])
            .menu(&["Create", "Duskline", "Floor"]);
        let floor = node(&mut editor, "Floor").unwrap();
        editor.graph(move |graph| {
            let red = Lambert::new(fyrox::core::color::Color::RED).build();
            graph[floor].as_mesh_mut().surfaces_mut()[0].set_material(red);
        });
        editor
            .menu(&["Create", "Duskline", "Lamp"])
            .menu(&["Duskline", "Lightmap"]);
        await_status(&mut editor, "has not been made");
        choose(&mut editor, "Mode of Lamp", "Baked");
        choose(&mut editor, "Preset", "Draft");
        let (spot, lamp) = ([1.3, 0.0, 1.3], node(&mut editor, "Lamp").unwrap());
        editor.graph(move |graph| graph[lamp].set_position_xyz(0.0, 2.0, 0.0));
        bake(&mut editor);
        // With its lamp hidden, only the bake can light the floor.
        editor.graph(move |graph| graph[lamp].set_visibility(false));
        editor.save_as("data/floor.rgs");

        let view = |editor: &mut Session, name| {
            editor.click(&["Duskline Lightmap", "View"]).click(&[name]);
            let colour = editor.set_drawing(true).frames(3).color_at(spot);
            editor.set_drawing(false);
            colour
        };
        let [r, g, _] = view(&mut editor, "Lighting only");
        assert!(r > 120 && g > 120, "lighting only: {r} {g}");
        let [r, _, b] = view(&mut editor, "Texel density");
        assert!(b >= r && b > 100, "texel density: {r} {b}");
        let [r, g, _] = view(&mut editor, "Lit");
        assert!(r > 150 && g < 80, "lit: {r} {g}");
        view(&mut editor, "Probes");
        let cubes = editor.graph(|graph| {
            graph
                .find_by_name_from_root("Lightmap preview")
                .unwrap()
                .1
                .as_mesh()
                .surfaces()
                .len()
        });
        assert_eq!(cubes, 1);
        view(&mut editor, "Atlas");
        assert!(editor.shows("Lightmap Atlas") && !editor.is_dirty());
    });
}
