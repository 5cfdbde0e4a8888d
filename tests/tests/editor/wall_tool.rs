use crate::{designer::*, inspect::*};
use duskline::{
    kit::Door,
    sight::Plane,
    walls::{Stretch, Wall},
};
use duskline_tests::editor::Session;
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    gui::message::{ButtonState, KeyCode},
    scene::{dim2, mesh::Mesh},
};
use fyroxed_base::{Message, message::MessageSender, scene::commands::graph::MoveNodeCommand};

const ROOM: [[f32; 2]; 4] = [[-4.0, -3.0], [4.0, -3.0], [4.0, 3.0], [-4.0, 3.0]];

#[test]
fn a_drag_makes_a_room_on_the_grid_in_one_undo_step() {
    let mut editor = drawing();
    editor
        .hover([-4.1, 0.0, -2.9])
        .button(ButtonState::Pressed)
        .hover([3.9, 0.0, 3.1])
        .frames(1);
    assert!(editor.shows("8.00 m x 6.00 m"));
    assert!(!editor.is_dirty());
    editor.button(ButtonState::Released);
    assert_eq!(outlines(&mut editor), [ROOM]);
    assert_eq!(blockers(&mut editor, [0.0, 0.0], [9.0, 0.0]), ["Body"]);
    assert_eq!(editor.undo_steps(), 1);
    undo(&mut editor);
    assert!(outlines(&mut editor).is_empty());
    assert!(blockers(&mut editor, [0.0, 0.0], [9.0, 0.0]).is_empty());
}

#[test]
fn clicks_make_a_chain_that_closes_ends_or_is_cancelled() {
    let mut editor = drawing();
    editor.click_at([0.0; 3]).hover([3.0, 0.0, 4.0]).frames(1);
    assert!(editor.shows("5.00 m"));
    editor.click_at([3.0, 0.0, 4.0]).key(KeyCode::Escape);
    assert_eq!(editor.undo_steps(), 0);

    editor
        .click_at([0.0; 3])
        .click_at([4.0, 0.0, 0.0])
        .click_at([6.0, 0.0, 6.0])
        .key(KeyCode::Backspace);
    editor.click_at([4.0, 0.0, 4.0]).click_at([0.1, 0.0, 0.1]);
    editor
        .click_at([-2.0, 0.0, -5.0])
        .click_at([-6.0, 0.0, -5.0])
        .key(KeyCode::Enter);
    editor
        .click_at([2.0, 0.0, -5.0])
        .double_click_at([6.0, 0.0, -5.0]);
    let expected = [
        vec![[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]],
        vec![[-2.0, -5.0], [-6.0, -5.0]],
        vec![[2.0, -5.0], [6.0, -5.0]],
    ];
    assert_eq!(outlines(&mut editor), expected);
    assert_eq!(
        blockers(&mut editor, [3.0, 1.0], [0.0, 4.0]).len(),
        1,
        "the first wall is closed"
    );
    assert_eq!(editor.undo_steps(), 3);
}

#[test]
fn points_snap_to_other_walls_ends_and_to_45_degrees() {
    let mut editor = drawing();
    editor
        .modifiers(false, true)
        .click_at([-5.0, 0.0, 0.0])
        .click_at([0.23, 0.0, 0.27]);
    editor.modifiers(false, false).key(KeyCode::Enter);
    let end = outlines(&mut editor)[0][1];
    assert!(
        (end[0] - 0.23).abs() < 0.01 && (end[1] - 0.27).abs() < 0.01,
        "Ctrl does not snap: {end:?}"
    );

    editor
        .click_at([0.3, 0.0, 0.3])
        .modifiers(true, false)
        .click_at([3.7, 0.0, 2.7]);
    editor.modifiers(false, false).key(KeyCode::Enter);
    let wall = &outlines(&mut editor)[1];
    assert_eq!(wall[0], end);
    assert!(
        (wall[1][0] - end[0] - 3.0).abs() < 0.002 && (wall[1][1] - end[1] - 3.0).abs() < 0.002,
        "{wall:?}"
    );
}

#[test]
fn points_and_sides_are_dragged_added_and_removed() {
    let mut editor = one_room();
    editor
        .click(&["Reshape"])
        .drag([4.0, TOP, 3.0], [6.0, TOP, 5.0]);
    assert_eq!(outlines(&mut editor)[0][2], [6.0, 5.0]);
    assert!(
        blockers(&mut editor, [0.0, 0.0], [4.5, 3.0]).is_empty(),
        "the collider has followed"
    );
    editor.drag([-4.0, TOP, 0.0], [-6.0, TOP, 1.0]);
    assert_eq!(
        outlines(&mut editor),
        [[[-6.0, -3.0], [4.0, -3.0], [6.0, 5.0], [-6.0, 3.0]]]
    );

    editor
        .double_click_at([0.0, TOP, -3.0])
        .drag([0.0, TOP, -3.0], [0.0, TOP, -5.0]);
    assert_eq!(outlines(&mut editor)[0][1], [0.0, -5.0]);
    editor.hover([4.0, TOP, -3.0]).key(KeyCode::Delete);
    assert_eq!(
        outlines(&mut editor),
        [[[-6.0, -3.0], [0.0, -5.0], [6.0, 5.0], [-6.0, 3.0]]]
    );

    assert_eq!(editor.undo_steps(), 6);
    (0..5).for_each(|_| undo(&mut editor));
    assert_eq!(outlines(&mut editor), [ROOM]);
}

#[test]
fn a_drag_that_is_cancelled_or_saved_over_leaves_no_trace() {
    let mut editor = one_room();
    let before = snapshot(editor.click(&["Reshape"]));
    editor
        .hover([4.0, TOP, 3.0])
        .button(ButtonState::Pressed)
        .hover([6.0, TOP, 5.0]);
    assert_ne!(snapshot(&mut editor), before, "the wall follows the mouse");
    editor.key(KeyCode::Escape).button(ButtonState::Released);
    assert_eq!(snapshot(&mut editor), before);

    editor
        .hover([4.0, TOP, 3.0])
        .button(ButtonState::Pressed)
        .hover([6.0, TOP, 5.0]);
    editor
        .save_as("data/room.rgs")
        .button(ButtonState::Released)
        .close_scene()
        .open("data/room.rgs");
    assert_eq!(snapshot(&mut editor), before);
}

#[test]
fn joined_walls_move_together_and_a_door_stays_in_line() {
    let mut editor = one_room();
    editor
        .drag([4.0, 0.0, -3.0], [9.0, 0.0, 3.0])
        .click(&["Door"])
        .click_at([0.0, 1.0, -3.1]);
    editor
        .click(&["Reshape"])
        .drag([4.0, TOP, -3.0], [4.0, TOP, -9.0]);
    let walls = outlines(&mut editor);
    assert_eq!((walls[0][3], walls[1][0]), ([4.0, -9.0], [4.0, -9.0]));
    for [x, z] in &walls[0][1..3] {
        assert!((z + 3.0 + 0.75 * (x + 4.0)).abs() < 0.002, "{walls:?}");
    }
    assert_eq!(cuts(&mut editor), [(Stretch::Door, 1.5)]);
}

#[test]
fn one_click_cuts_a_door_through_the_side_that_two_rooms_share() {
    let mut editor = one_room();
    editor.drag([4.0, 0.0, -3.0], [9.0, 0.0, 3.0]);
    assert_eq!(
        blockers(&mut editor, [0.0, 0.2], [6.0, 0.2]),
        ["Body"],
        "one wall, not two"
    );
    editor.click(&["Opening"]).click_at([4.0, TOP, 0.0]);
    assert!(blockers(&mut editor, [0.0, 0.2], [6.0, 0.2]).is_empty());
    editor.click(&["Door"]).click_at([4.0, TOP, 0.0]);
    assert_eq!(cuts(&mut editor), [(Stretch::Door, 1.5)]);
    assert!(blockers(&mut editor, [0.0, 0.2], [6.0, 0.2])[0].ends_with("leaf"));

    editor
        .click(&["Window"])
        .drag([-3.0, TOP, 3.0], [0.0, TOP, 3.0]);
    editor.click(&["Curtain"]).click_at([-4.0, TOP, 0.0]);
    assert_eq!(
        cuts(&mut editor),
        [
            (Stretch::Door, 1.5),
            (Stretch::Window, 3.0),
            (Stretch::Curtain, 1.5)
        ]
    );
    editor
        .click(&["Fill"])
        .click_at([4.0, TOP, 0.0])
        .click_at([-1.0, TOP, 3.0])
        .click_at([-4.0, TOP, 0.0]);
    assert_eq!(outlines(&mut editor)[0], ROOM);
    assert_eq!(node(&mut editor, "Door"), None);
}

#[test]
fn a_door_keeps_its_handle_and_settings_through_undo() {
    let mut editor = one_room();
    editor.click(&["Door"]).click_at([0.0, TOP, 3.0]);
    let door = node(&mut editor, "Door").unwrap();
    editor.graph(move |graph| *graph[door].try_get_script_mut::<Door>().unwrap().locked = true);
    // The editor's own command panics if its node is gone.
    editor.with(move |editor| {
        editor
            .message_sender
            .do_command(MoveNodeCommand::new(door, Vector3::zeros(), Vector3::x()))
    });
    editor.click(&["Fill"]).click_at([0.0, TOP, 3.0]);
    assert_eq!(node(&mut editor, "Door"), None);

    let all_at_once = |sender: &MessageSender, message: fn() -> Message| {
        (0..4).for_each(|_| sender.send(message()))
    };
    editor.with(move |editor| {
        all_at_once(&editor.message_sender, || Message::UndoCurrentSceneCommand)
    });
    assert!(outlines(editor.frames(1)).is_empty());
    editor.with(move |editor| {
        all_at_once(&editor.message_sender, || Message::RedoCurrentSceneCommand)
    });
    undo(editor.frames(1));
    assert_eq!(node(&mut editor, "Door"), Some(door));
    assert!(editor.graph(move |graph| *graph[door].try_get_script::<Door>().unwrap().locked));
    // It is on the shelf as the scene closes.
    redo(&mut editor);
    editor.close_scene().frames(2);
}

#[test]
fn the_panel_sets_the_size_of_the_selected_wall_while_reshaping() {
    let mut editor = one_room();
    editor
        .click(&["Reshape"])
        .click(&["Wall Thickness"])
        .retype("0.6")
        .click(&["Wall Height"])
        .retype("4");
    let size = editor.frames(2).graph(|graph| {
        let bounds = graph
            .find_by_name_from_root("Room")
            .unwrap()
            .1
            .world_bounding_box();
        bounds.max - bounds.min
    });
    assert!(
        (size - Vector3::new(8.6, 4.0, 6.6)).norm() < 1e-3,
        "{size:?}"
    );
    assert_eq!(blockers(&mut editor, [0.0, 0.0], [3.75, 0.0]), ["Body"]);
    assert_eq!(
        editor.history(),
        ["Draw Room", "Set Wall Thickness", "Set Wall Height"]
    );

    // The Inspector shows these numbers change, and must not take that for typing.
    editor.click(&["Reshape"]);
    (0..2).for_each(|_| undo(&mut editor));
    assert_eq!(editor.history(), ["Draw Room"]);
    (0..2).for_each(|_| redo(&mut editor));
    assert_eq!(editor.undo_steps(), 3);
}

#[test]
fn a_pasted_wall_is_edited_apart_from_its_original() {
    let mut editor = one_room();
    editor
        .click(&["Door"])
        .click_at([0.0, TOP, 3.0])
        .ctrl(KeyCode::KeyC)
        .ctrl(KeyCode::KeyV)
        .frames(3);
    let copy = selection(&mut editor)[0];
    move_to(&mut editor, copy, [0.0, -7.0]);
    editor.frames(2).click(&["Fill"]).click_at([0.0, TOP, -4.0]);
    assert_eq!(cuts(&mut editor), [(Stretch::Door, 1.5)]);
    assert_eq!(
        blockers(&mut editor, [0.2, -7.0], [0.2, 2.0]),
        ["Body", "Body"]
    );
    assert_eq!(
        blockers(&mut editor, [0.1, 0.0], [0.1, 5.0]).len(),
        1,
        "{:#?}",
        snapshot(&mut editor)
    );
}

#[test]
fn in_the_2d_view_walls_are_flat_with_2d_colliders() {
    let mut editor = Session::start();
    editor
        .menu(&["File", "New Scene"])
        .click(&["3D"])
        .click(&["2D"])
        .click(&["Wall Tool"])
        .frames(3);
    editor
        .drag([-3.0, -2.0, 0.0], [3.0, 3.0, 0.0])
        .click(&["Door"])
        .click_at([0.0, 3.0, 0.0]);
    editor
        .click(&["Reshape"])
        .drag([3.0, 0.0, 0.0], [4.0, 0.0, 0.0])
        .frames(3);
    assert_eq!(
        outlines(&mut editor)[0][..3],
        [[-3.0, -2.0], [4.0, -2.0], [4.0, 3.0]]
    );
    assert_eq!(cuts(&mut editor), [(Stretch::Door, 1.5)]);
    let (plane, depth, reach) = editor.graph(|graph| {
        let room = graph.find_by_name_from_root("Room").unwrap().1;
        let options = dim2::physics::RayCastOptions {
            ray_origin: [0.0, 0.0].into(),
            ray_direction: [1.0, 0.0].into(),
            max_len: 10.0,
            groups: Default::default(),
            sort_results: true,
        };
        let mut hits = Vec::new();
        graph.physics2d.cast_ray(options, &mut hits);
        let bounds = room
            .cast::<Mesh>()
            .map(|_| room.world_bounding_box())
            .unwrap();
        (
            room.try_get_script::<Wall>().unwrap().plane,
            bounds.max.z - bounds.min.z,
            hits[0].toi,
        )
    });
    assert_eq!((plane, depth), (Plane::XY, 0.0));
    assert!((reach - 3.9).abs() < 1e-3, "{reach}");

    // It reopens in the 2D view.
    editor
        .save_as("data/flat.rgs")
        .close_scene()
        .open("data/flat.rgs")
        .frames(4);
    editor
        .click(&["Wall Tool"])
        .click(&["Draw"])
        .drag([-1.0, 0.0, 0.0], [1.0, 1.0, 0.0]);
    assert_eq!(
        outlines(&mut editor)
            .iter()
            .filter(|wall| wall[0] == [-1.0, 0.0])
            .count(),
        1
    );
}

#[test]
fn a_room_stays_where_it_was_drawn_under_a_root_that_is_turned() {
    let mut editor = drawing();
    editor.graph(|graph| {
        let root = graph.find_by_name_from_root("SceneRoot").unwrap().0;
        graph[root].set_position_xyz(3.0, 1.0, -2.0);
        graph[root].set_rotation_y(0.7);
    });
    editor.frames(2).drag([-4.0, 0.0, -3.0], [4.0, 0.0, 3.0]);
    assert_eq!(outlines(&mut editor), [ROOM]);
}
