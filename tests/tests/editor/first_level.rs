//! The manual's first page, from File > New to a win.

use crate::{designer::*, inspect::*};
use duskline::{
    kit::Outcome,
    layers::{LayerId, layer_of},
    play::{Play, seconds},
};
use fyrox::{graph::SceneGraph, gui::message::KeyCode, keyboard::KeyCode as Key};

#[test]
fn a_level_drawn_with_the_mouse_survives_undo_and_saving_and_can_be_won() {
    let mut editor = drawing();
    let empty = snapshot(&mut editor);
    editor
        .drag([-4.0, 0.0, -6.0], [4.0, 0.0, 0.0])
        .drag([-4.0, 0.0, 0.0], [4.0, 0.0, 6.0]);
    editor
        .click(&["Door"])
        .drag([-1.0, TOP, 0.0], [1.0, TOP, 0.0]);
    editor.menu(&["Create", "Duskline", "Floor"]);
    create_at(&mut editor, "Lamp", [0.0, 3.0]);
    create_at(&mut editor, "Player", [0.0, -4.0]);
    create_at(&mut editor, "Goal", [0.0, 4.0]);
    editor
        .menu(&["Duskline", "Layers"])
        .click(&["Layer: Light only", "Assign"])
        .close_panel("Layers");
    editor
        .menu(&["Duskline", "Lightmap"])
        .click(&["Duskline Lightmap", "Bake"]);
    editor.wait_for_text("Up to date").close_panel("Lightmap");
    assert_eq!(editor.history().last().unwrap(), "Bake");
    let whole = snapshot(&mut editor);

    let steps = editor.undo_steps();
    assert_eq!(steps, 12, "{:?}", editor.history());
    (0..steps).for_each(|_| undo(&mut editor));
    assert_eq!(snapshot(&mut editor), empty);
    (0..steps).for_each(|_| redo(&mut editor));
    assert_eq!(snapshot(&mut editor), whole);

    editor
        .save_as("data/first.rgs")
        .ctrl(KeyCode::KeyQ)
        .open("data/first.rgs");
    assert_eq!(snapshot(&mut editor), whole);
    editor.menu(&["Duskline", "Level Check"]);
    assert!(editor.shows("No problems found."), "{:?}", editor.texts());
    assert!(!editor.is_dirty());
    create_at(&mut editor, "Lamp", [0.0, -3.0]);
    assert!(editor.shows("is out of date"), "{:?}", editor.texts());

    let mut play = Play::load(editor.path("data/first.rgs"));
    let goal = play.node("Goal");
    assert_eq!(
        play.scene(|scene| layer_of(&scene.graph, goal)),
        LayerId::LIGHT_ONLY
    );
    assert!(play.scene(|scene| scene.graph.find_by_name_from_root("Camera").is_some()));
    play.hold(Key::KeyW, seconds(3.0));
    assert!(
        play.position("Player").z < 0.0 && !play.sees("Player", "Goal"),
        "the shut door stops feet and sight"
    );
    play.tap(Key::KeyE).step(seconds(1.0));
    assert!(play.sees("Player", "Goal"));
    play.hold(Key::KeyW, seconds(3.0));
    assert_eq!(play.outcome(), Outcome::Won);
}

#[test]
fn a_window_stops_feet_and_a_curtain_stops_sight() {
    let mut editor = one_room();
    editor
        .click(&["Window"])
        .drag([-1.0, TOP, 3.0], [1.0, TOP, 3.0]);
    editor
        .click(&["Curtain"])
        .drag([-1.0, TOP, -3.0], [1.0, TOP, -3.0]);
    create_at(&mut editor, "Player", [0.0, 0.0]);
    create_at(&mut editor, "Goal", [0.0, -6.0]);
    create_at(&mut editor, "Switch", [0.0, 6.0]);
    editor.save_as("data/room.rgs");

    let mut play = Play::load(editor.path("data/room.rgs"));
    assert!(play.sees("Player", "Switch") && !play.sees("Player", "Goal"));
    play.hold(Key::KeyW, seconds(3.0));
    assert!(play.position("Player").z < 3.0);
    play.hold(Key::KeyS, seconds(4.0));
    assert_eq!(play.outcome(), Outcome::Won);
}
