//! Level JSON, and walls made from meshes.

use crate::{designer::*, inspect::*};
use duskline::{
    layers::{LayerId, layer_of},
    sight::LightCaster,
    walls::Wall,
};
use duskline_sight::{Level, Walls};
use duskline_tests::{editor::Session, set};
use fyrox::scene::{
    base::BaseBuilder,
    dim2::rectangle::RectangleBuilder,
    mesh::{
        MeshBuilder,
        surface::{CUBE, SurfaceBuilder},
    },
};
use fyroxed_base::scene::commands::graph::DeleteSubGraphCommand;
use glam::vec2;
use std::path::Path;

fn import(editor: &mut Session, json: &str) {
    std::fs::write(editor.path("first floor.json"), json).unwrap();
    editor
        .menu(&["Duskline", "Import Level JSON..."])
        .choose_file("first floor.json");
}

#[test]
fn loose_segments_import_as_joined_walls_in_one_step() {
    let mut editor = drawing();
    import(
        &mut editor,
        "\u{feff}{\"walls\":\r\n[[[0,0],[4,0]], [[0,3],[4,0]], [[6,6],[6,6]], [[0,3],[-0.0,0]], [[7,0],[7,2.5]], []]}",
    );
    assert_eq!(
        outlines(&mut editor),
        [
            vec![[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]],
            vec![[7.0, 0.0], [7.0, 2.5]]
        ]
    );
    assert_eq!(blockers(&mut editor, [1.0, 1.0], [9.0, 1.0]).len(), 2);
    assert_eq!(
        (selected(&mut editor), editor.undo_steps()),
        (vec!["first floor".to_owned()], 1)
    );
}

#[test]
fn a_bad_level_is_refused_by_name_and_changes_nothing() {
    let mut editor = drawing();
    let many: Vec<_> = (0..5001).map(|x| format!("[[{x},0],[{x},1]]")).collect();
    let many = format!("{{\"walls\": [{}]}}", many.join(","));
    let cases = [
        ("{\"walls\": [[[0,0],[4,", "EOF"),
        ("{\"walls\": []}", "no walls"),
        ("{\"walls\": [[[0,0],[1e8,0]]]}", "Scale the level down"),
        (&many, "the limit is 5000"),
    ];
    for (json, reason) in cases {
        import(&mut editor, json);
        assert!(
            editor.shows("first floor.json") && editor.shows(reason),
            "{:?}",
            editor.complaints()
        );
        editor.click(&["OK"]);
    }
    assert_eq!((outlines(&mut editor).len(), editor.undo_steps()), (0, 0));
}

#[test]
fn an_exported_level_blocks_sight_as_the_scene_does() {
    let mut editor = one_room();
    editor
        .drag([4.0, 0.0, -3.0], [9.0, 0.0, 3.0])
        .click(&["Window"])
        .click_at([4.0, TOP, 0.0]);
    editor.click(&["Door"]).click_at([0.0, TOP, 3.0]);
    editor
        .menu(&["Duskline", "Export Level JSON..."])
        .choose_file("out.json");
    let walls = Walls::from_polylines(Level::load(editor.path("out.json")).unwrap().walls).unwrap();
    let sees = |x, y| walls.is_clear(vec2(0.0, 0.0), vec2(x, y));
    assert_eq!(
        [
            sees(6.0, 0.0),
            sees(6.0, 2.5),
            sees(0.0, 5.0),
            sees(10.0, 0.0)
        ],
        [true, false, false, false]
    );
}

#[test]
fn any_mesh_becomes_a_wall_in_one_step() {
    let mut editor = drawing();
    editor.menu(&["Duskline", "Make Selection a Wall"]);
    assert!(editor.shows("Select the meshes"));
    put(editor.click(&["OK"]), |graph| {
        let cube = MeshBuilder::new(BaseBuilder::new().with_name("Crate"))
            .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()])
            .build(graph);
        graph[cube].set_position_xyz(5.0, 1.0, 0.0);
        graph[cube].set_scale_xyz(4.0, 2.0, 1.0);
        cube.to_base()
    });
    select(&mut editor, "Crate");
    let before = snapshot(&mut editor);
    editor.menu(&["Duskline", "Make Selection a Wall"]);
    assert!(blockers(&mut editor, [0.0, 0.0], [2.9, 0.0]).is_empty());
    assert_eq!(blockers(&mut editor, [0.0, 0.0], [3.1, 0.0]), ["Body"]);
    let collider = node(&mut editor, "Collider").unwrap();
    assert_eq!(
        editor.graph(move |graph| layer_of(graph, collider)),
        LayerId::WALLS
    );

    editor.menu(&["Duskline", "Make Selection a Wall"]);
    assert_eq!(
        blockers(&mut editor, [0.0, 0.0], [3.1, 0.0]),
        ["Body"],
        "twice is the same as once"
    );
    (0..2).for_each(|_| undo(&mut editor));
    assert_eq!(snapshot(&mut editor), before);
}

#[test]
fn an_export_has_just_the_walls_that_block_the_player() {
    let mut editor = one_room();
    create_at(&mut editor, "Player", [0.0, 0.0]);
    put(&mut editor, |graph| {
        set::wall(graph, "Pillar", [2.0, 1.0, 0.0], [1.0, 2.0, 1.0])
    });
    put(&mut editor, |graph| {
        set::wall(graph, "Table", [-2.0, 0.3, 0.0], [1.0, 0.6, 1.0])
    });
    put(&mut editor, |graph| {
        let rail = Wall::through([[-1.0, 1.0], [1.0, 1.0]]).with_height(0.5);
        rail.build(graph, duskline::walls::default_material())
    });
    editor
        .menu(&["Duskline", "Export Level JSON..."])
        .choose_file("out.json");
    let level = Level::load(editor.path("out.json")).unwrap();
    assert_eq!(level.walls.len(), 2, "the room and the pillar: {level:?}");
    let walls = Walls::from_polylines(level.walls).unwrap();
    let ends = [[1.4, 0.0], [3.0, 0.0], [-3.0, 0.0], [0.0, 2.0], [0.0, 4.0]];
    assert_eq!(
        ends.map(|end| walls.is_clear(vec2(0.0, 0.0), end.into())),
        [true, false, true, true, false]
    );
}

#[test]
fn a_tile_map_becomes_a_wall_in_one_step() {
    let mut editor = Session::on_copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"));
    editor.open("data/cellar.rgs").frames(5);
    let [player, map] = ["Player", "Map"].map(|name| node(&mut editor, name).unwrap());
    let body = editor.graph(move |graph| graph[map].children()[0]);
    let area = |editor: &mut Session| {
        editor.frames(3).graph(move |graph| {
            graph[player]
                .try_get_script::<LightCaster>()
                .unwrap()
                .fan()
                .unwrap()
                .area()
        })
    };
    let walled = area(&mut editor);
    editor.with(move |editor| {
        editor
            .message_sender
            .do_command(DeleteSubGraphCommand::new(body))
    });
    assert!(area(&mut editor) > 2.0 * walled);
    select(&mut editor, "Map");
    editor.menu(&["Duskline", "Make Selection a Wall"]);
    assert!((area(&mut editor) - walled).abs() < 1e-3);
}

#[test]
fn a_2d_sprite_becomes_a_wall_that_is_exported() {
    let mut editor = new_scene();
    put(&mut editor, |graph| {
        let sprite = RectangleBuilder::new(set::at("Sprite", [3.0, 0.0, -1.0])).build(graph);
        graph[sprite].set_scale_xyz(2.0, 4.0, 1.0);
        sprite.to_base()
    });
    select(&mut editor, "Sprite");
    editor.menu(&["Duskline", "Make Selection a Wall"]);
    editor
        .menu(&["Duskline", "Export Level JSON..."])
        .choose_file("out.json");
    let walls = Walls::from_polylines(Level::load(editor.path("out.json")).unwrap().walls).unwrap();
    let is_clear = |y| walls.is_clear(vec2(0.0, y), vec2(6.0, y));
    assert_eq!([1.9, 2.1].map(is_clear), [false, true]);
}
