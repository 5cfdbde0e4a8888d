//! The Create menu, and every tool with no scene to work on.

use crate::{designer::*, inspect::*};
use duskline::{
    kit::Outcome,
    play::{Play, seconds},
};
use duskline_tests::editor::Session;
use fyrox::keyboard::KeyCode;

const OBJECTS: &[&str] = &[
    "Starter Level",
    "Floor",
    "Player",
    "Guard",
    "Door",
    "Goal",
    "Switch",
    "Lamp",
    "Light Caster",
    "Follow Camera",
    "Scanline",
    "Sonar Pulse",
    "Searchlight",
    "Searchlight Picture",
    "AR Camera",
    "Shadow Catcher",
    "Drone",
];

#[test]
fn each_object_is_one_undo_step_and_the_inspector_shows_all_of_it() {
    let mut editor = Session::start();
    let empty = snapshot(editor.menu(&["File", "New Scene"]));
    editor.complaints();
    for object in OBJECTS {
        editor.menu(&["Create", "Duskline", object]);
        assert_eq!(editor.history(), [format!("Create {object}")]);
        assert_eq!(selected(&mut editor).len(), 1);
        assert!(!editor.shows("Property Editor Is Missing"), "{object}");
        assert_ne!(snapshot(&mut editor), empty);
        undo(&mut editor);
        assert_eq!(snapshot(&mut editor), empty, "{object}");
    }
    // The editor's own camera preview opens with no size.
    let complaints = editor
        .complaints()
        .into_iter()
        .filter(|line| !line.starts_with("Window "));
    assert_eq!(complaints.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_starter_level_passes_the_check_and_plays_at_once_in_3d_and_2d() {
    for view in ["3D", "2D"] {
        let mut editor = Session::start();
        editor.menu(&["File", "New Scene"]);
        if view == "2D" {
            editor.click(&["3D"]).click(&["2D"]);
        }
        editor
            .menu(&["Create", "Duskline", "Starter Level"])
            .menu(&["Duskline", "Level Check"]);
        assert!(editor.shows("No problems found."), "{:?}", editor.texts());
        editor.save_as("data/starter.rgs");
        let mut play = Play::load(editor.path("data/starter.rgs"));
        play.hold(KeyCode::KeyW, seconds(2.0));
        let player = play.position("Player");
        assert!(
            (2.0..3.0).contains(&if view == "2D" { player.y } else { player.z }),
            "at the door: {player}"
        );
        assert_eq!(play.outcome(), Outcome::Playing);
    }
}

#[test]
fn with_no_game_scene_each_tool_says_why_not() {
    let mut editor = Session::start();
    for _ in 0..2 {
        for entry in [
            "Draw Walls",
            "View Whole Level",
            "Make Selection a Wall",
            "Import Level JSON...",
            "Export Level JSON...",
        ] {
            assert!(
                editor
                    .menu(&["Duskline", entry])
                    .shows("No game scene is open."),
                "{entry}"
            );
            assert!(!editor.click(&["OK"]).shows("No game scene is open."));
        }
        assert!(
            editor
                .menu(&["Duskline", "Layers"])
                .shows("Open a game scene to see its layers.")
        );
        assert!(
            editor
                .menu(&["Duskline", "Level Check"])
                .shows("Open a game scene to check it.")
        );
        editor.menu(&["File", "New UI Scene"]);
    }
}

#[test]
fn a_half_drawn_wall_does_not_follow_into_another_tab() {
    let mut editor = drawing();
    editor
        .click_at([0.0; 3])
        .click_at([3.0, 0.0, 0.0])
        .menu(&["File", "New Scene"]);
    editor
        .click(&["Wall Tool"])
        .frames(3)
        .drag([-4.0, 0.0, -3.0], [4.0, 0.0, 3.0]);
    assert_eq!(outlines(&mut editor).len(), 1);
    editor
        .click_at([6.0, 0.0, 0.0])
        .click_at([8.0, 0.0, 0.0])
        .close_scene()
        .frames(2);
    assert!(outlines(&mut editor).is_empty());
}

#[test]
fn a_click_on_any_part_of_a_guard_selects_the_guard() {
    let mut editor = one_room();
    create_at(&mut editor, "Guard", [-2.5, -1.0]);
    editor
        .save_as("data/guard.rgs")
        .close_scene()
        .open("data/guard.rgs")
        .frames(3);
    assert!(
        editor.shows("Guard (") && !editor.shows("Figure ("),
        "its row in the World Viewer is folded"
    );
    select(&mut editor, "Room");
    assert_eq!(selected(editor.click_at([-2.5, 1.0, -1.0])), ["Guard"]);
}

#[test]
fn a_scanner_goes_on_the_player() {
    let mut editor = new_scene();
    assert!(
        editor
            .menu(&["Create", "Duskline", "Scanner"])
            .shows("Add one first")
    );
    create_at(editor.click(&["OK"]), "Player", [3.0, 2.0]);
    let scanner = selection(editor.menu(&["Create", "Duskline", "Scanner"]))[0];
    let (parent, place) = editor
        .frames(1)
        .graph(move |graph| (graph[scanner].parent(), graph[scanner].global_position()));
    assert_eq!(
        (Some(parent), place),
        (node(&mut editor, "Player"), [3.0, 0.0, 2.0].into())
    );
}

#[test]
fn further_objects_of_a_kind_are_numbered() {
    let mut editor = new_scene();
    for name in ["Lamp", "Lamp 2", "Lamp 3"] {
        assert_eq!(
            selected(editor.menu(&["Create", "Duskline", "Lamp"])),
            [name]
        );
    }
}
