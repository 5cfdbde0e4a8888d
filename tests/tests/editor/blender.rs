//! A level from Blender.

use std::{fs, path::Path};

use duskline::{
    baked::{
        BakedLight, BakedObject, Lambert, LightMode, Role, brightness_at,
        tooling::{Lamp, Shape, Survey},
    },
    layers::{LayerId, layer_of, set_layer},
    play::{KeyCode, Play, seconds},
};
use duskline_tests::editor::Session;
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{base::BaseBuilder, mesh::RenderPath, pivot::PivotBuilder},
};
use glam::Vec3;
use serde_json::{Value, json};

use crate::{
    designer::*,
    inspect::*,
    lightmap::{await_status, bake},
};

fn import(editor: &mut Session, file: &str) {
    editor
        .menu(&["Duskline", "Import Blender Level..."])
        .choose_file(file)
        .frames(3);
}

fn reimport(editor: &mut Session) {
    editor.menu(&["Duskline", "Reimport Blender Levels"]);
}

/// Writes `level.gltf` with these nodes. Each mesh is a cube of side 1, with no normals, in the
/// material of the same index: 0 is `colour`, 1 has a normal map, and 2 is glass.
fn export(editor: &Session, nodes: Value, colour: [f32; 4]) {
    let corners =
        (0..8).flat_map(|i: u8| [1, 2, 4].map(|bit| f32::from(u8::from(i & bit > 0)) - 0.5));
    let faces = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let mut bytes: Vec<u8> = corners.flat_map(f32::to_le_bytes).collect();
    bytes.extend(faces.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]));
    fs::write(editor.path("cube.bin"), &bytes).unwrap();
    let bumps = image::RgbImage::from_pixel(4, 4, image::Rgb([128, 128, 255]));
    bumps.save(editor.path("bumps.png")).unwrap();

    let all = nodes.as_array().unwrap();
    let is_child = |index: &usize| {
        all.iter().any(|it| {
            it["children"]
                .as_array()
                .is_some_and(|it| it.contains(&json!(index)))
        })
    };
    let mesh = |material: usize| json!({"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": material}]});
    let file = json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensionsRequired": ["KHR_lights_punctual"],
        "extensions": {"KHR_lights_punctual": {"lights": [
            // 100 W, as Blender exports it.
            {"type": "point", "intensity": 5435.0},
            {"type": "directional", "intensity": 2049.0},
        ]}},
        "scenes": [{"nodes": Vec::from_iter((0..all.len()).filter(|it| !is_child(it)))}],
        "nodes": nodes,
        "meshes": [mesh(0), mesh(1), mesh(2)],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": colour, "metallicFactor": 0}},
            {"normalTexture": {"index": 0}, "pbrMetallicRoughness": {"metallicFactor": 0}},
            {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}},
        ],
        "textures": [{"source": 0}],
        "images": [{"uri": "bumps.png"}],
        "buffers": [{"uri": "cube.bin", "byteLength": bytes.len()}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5]},
            {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"},
        ],
    });
    fs::write(editor.path("level.gltf"), file.to_string()).unwrap();
}

const GREY: [f32; 4] = [0.5, 0.5, 0.5, 1.0];

fn light(index: usize) -> Value {
    json!({"KHR_lights_punctual": {"light": index}})
}

#[test]
fn the_deck_goes_from_import_through_a_bake_to_play() {
    let mut editor = new_scene();
    let deck = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/cli/tests/scenes/deck.glb");
    fs::copy(deck, editor.path("deck.glb")).unwrap();
    import(&mut editor, "deck.glb");
    assert_eq!(editor.history(), ["Import Blender Level"]);
    let (cube, sun) = (
        node(&mut editor, "Cube").unwrap(),
        node(&mut editor, "Sun").unwrap(),
    );
    editor.graph(move |graph| {
        let surfaces = graph[cube].as_mesh().surfaces();
        let has_uvs = surfaces
            .iter()
            .all(|it| !Shape::of(it.data_ref()).unwrap().lightmap_uvs.is_empty());
        let glowing = surfaces
            .iter()
            .filter(|it| Lambert::nearest_to(it.material()).glow_strength == 30.0);
        assert!(surfaces.len() == 8 && has_uvs && glowing.count() == 2);
        let sun = Lamp::of(&graph[sun]).unwrap();
        assert!(
            sun.color == Vec3::splat(3.0)
                && sun
                    .direction
                    .abs_diff_eq(Vec3::new(-0.644, -0.765, -0.002), 0.01),
            "{sun:?}"
        );
    });

    create_at(&mut editor, "Player", [1.5, -1.5]);
    create_at(&mut editor, "Goal", [16.5, -16.5]);
    editor
        .menu(&["Duskline", "Lightmap"])
        .click(&["Preset"])
        .click(&["Draft"]);
    bake(&mut editor);
    editor.save_as("data/deck.rgs");

    let mut play = Play::load(editor.path("data/deck.rgs"));
    assert!(!play.sees("Player", "Goal"), "its walls block sight");
    let player = play.hold(KeyCode::KeyW, seconds(2.0)).position("Player");
    assert!(
        (-2.0..0.0).contains(&player.z) && player.y > -0.1,
        "its colliders stop feet: {player}"
    );
    let light = play.scene(|scene| brightness_at(scene, [3.0, 1.0, -3.0].into()));
    assert!(light > 0.02, "{light}");
}

#[test]
fn scaled_and_mirrored_objects_get_colliders_in_the_right_place() {
    let mut editor = new_scene();
    let nodes = json!([
        {"name": "Group", "scale": [-2, 2, 2], "children": [1]},
        {"name": "Pillar", "mesh": 1, "translation": [2, 0.5, 0]},
        {"name": "Turned", "mesh": 0, "translation": [8, 1, 0], "rotation": [0, 1, 0, 0], "children": [3]},
        {"name": "Plank", "mesh": 0, "translation": [0, 0, 3], "scale": [4, 1, 0.2]},
        {"name": "Window", "mesh": 2, "translation": [0, 1, 5]},
        {"name": "Bulb", "translation": [0, 2, 0], "extensions": light(0)},
        {"name": "Sun", "extensions": light(1)},
    ]);
    export(&editor, nodes, GREY);
    import(&mut editor, "level.gltf");
    assert_eq!(blockers(&mut editor, [-4.9, -3.0], [-4.9, 3.0]).len(), 1);
    for x in [6.1, 9.9] {
        assert_eq!(
            blockers(&mut editor, [x, -3.2], [x, -2.8]).len(),
            1,
            "the plank's end at {x}"
        );
    }
    assert!(blockers(&mut editor, [-2.9, -3.0], [-2.9, 3.0]).is_empty());

    let [pillar, window, bulb, sun] =
        ["Pillar", "Window", "Bulb", "Sun"].map(|it| node(&mut editor, it).unwrap());
    editor.graph(move |graph| {
        assert_eq!(layer_of(graph, pillar), LayerId::WALLS);
        let surface = &graph[pillar].as_mesh().surfaces()[0];
        let shape = Shape::of(surface.data_ref()).unwrap();
        for triangle in &shape.triangles {
            let [a, b, c] = triangle.map(|it| shape.positions[it as usize]);
            assert!(
                (b - a).cross(c - a).dot(a) > 0.0
                    && shape.normals[triangle[0] as usize].dot(a) > 0.0,
                "inside out"
            );
        }
        let bumps = surface
            .material()
            .data_ref()
            .texture("normalTexture")
            .unwrap();
        assert!(bumps.is_ok() && bumps.kind().is_external());
        assert_eq!(graph[window].as_mesh().render_path(), RenderPath::Forward);
        let (bulb, sun) = (
            Lamp::of(&graph[bulb]).unwrap(),
            Lamp::of(&graph[sun]).unwrap(),
        );
        assert!(
            (6.0..7.0).contains(&bulb.range.unwrap()) && (1.0..2.0).contains(&bulb.color.x),
            "{bulb:?}"
        );
        assert!(
            (sun.color.x - 3.0).abs() < 0.01 && sun.direction.abs_diff_eq(Vec3::NEG_Z, 1e-4),
            "{sun:?}"
        );
    });
}

#[test]
fn importing_again_keeps_the_designers_work_and_marks_the_bake_stale() {
    let mut editor = new_scene();
    let cube = |name: &str, x: f32| json!({"name": name, "mesh": 0, "translation": [x, 1, 0]});
    let bulb = json!({"name": "Bulb", "translation": [0, 3, 0], "extensions": light(0)});
    export(
        &editor,
        json!([
            cube("Safe", 0.0),
            cube("Shelf", 2.0),
            cube("Clutter", 4.0),
            cube("Old", 6.0),
            bulb
        ]),
        GREY,
    );
    import(&mut editor, "level.gltf");
    let [safe, shelf, clutter, old, lamp] =
        ["Safe", "Shelf", "Clutter", "Old", "Bulb"].map(|it| node(&mut editor, it).unwrap());
    let gold = Lambert::new(Color::GOLD).build();
    let own = gold.clone();
    editor.graph(move |graph| {
        set_layer(graph, safe, LayerId::LIGHT_ONLY);
        graph[safe].add_script(BakedObject::new(Role::Static).with_scale(2.0));
        graph[safe].as_mesh_mut().surfaces_mut()[0].set_material(own);
        graph[shelf].set_position_xyz(2.0, 1.0, 3.0);
        graph[lamp].add_script(BakedLight::new(LightMode::Baked));
        graph.remove_node(clutter);
        let note = PivotBuilder::new(BaseBuilder::new().with_name("Note")).build(graph);
        graph.link_nodes(note, old);
    });
    editor.menu(&["Duskline", "Lightmap"]);
    bake(&mut editor);
    let (before, steps) = (snapshot(&mut editor), editor.undo_steps());
    reimport(&mut editor);
    assert_eq!(editor.undo_steps(), steps, "the same file changes nothing");

    let nodes = json!([
        {"name": "New", "mesh": 0, "translation": [-4, 1, 0], "children": [1]},
        {"name": "Safe", "mesh": 0, "translation": [2, 0, 0], "scale": [1, 1, 6]},
        cube("Shelf", 2.0), cube("Clutter", 4.0), bulb,
    ]);
    export(&editor, nodes, GREY);
    import(&mut editor, "level.gltf");
    assert_eq!(editor.undo_steps(), steps + 1);
    await_status(&mut editor, "out of date");
    assert!(
        ["Old", "Clutter"]
            .iter()
            .all(|it| node(&mut editor, it).is_none())
    );
    assert_eq!(
        blockers(&mut editor, [-3.0, -2.5], [-1.0, -2.5]).len(),
        1,
        "the collider grew with its mesh"
    );
    editor.graph(move |graph| {
        let place = |name| {
            graph
                .find_by_name_from_root(name)
                .unwrap()
                .1
                .global_position()
        };
        assert_eq!(
            [place("Safe"), place("Shelf"), place("Note")],
            [[-2.0, 1.0, 0.0], [2.0, 1.0, 3.0], [6.0, 1.0, 0.0]]
                .map(Into::<fyrox::core::algebra::Vector3<f32>>::into)
        );
        assert_eq!(layer_of(graph, safe), LayerId::LIGHT_ONLY);
        assert_eq!(
            *graph[safe].try_get_script::<BakedObject>().unwrap().scale,
            2.0
        );
        assert!(
            *graph[safe].as_mesh().surfaces()[0].material() == gold
                && graph[lamp].has_script::<BakedLight>()
        );
    });

    let after = snapshot(&mut editor);
    undo(&mut editor);
    assert_eq!(snapshot(&mut editor), before);
    await_status(&mut editor, "Up to date");
    redo(&mut editor);
    assert_eq!(snapshot(&mut editor), after);

    // What Blender changes wins, also after the scene has been saved and opened again.
    editor
        .save_as("data/level.rgs")
        .close_scene()
        .open("data/level.rgs");
    export(&editor, json!([cube("Shelf", 2.0)]), [1.0, 0.0, 0.0, 1.0]);
    reimport(&mut editor);
    let colour = editor.graph(move |graph| {
        Lambert::nearest_to(graph[shelf].as_mesh().surfaces()[0].material()).color
    });
    assert!(colour == Color::RED && node(&mut editor, "Safe").is_none());
}

#[test]
fn a_level_too_large_for_the_default_density_starts_with_a_lower_one() {
    let mut editor = new_scene();
    export(
        &editor,
        json!([{"name": "Plain", "mesh": 0, "scale": [500, 1, 500]}]),
        GREY,
    );
    import(&mut editor, "level.gltf");
    let scale = editor.graph(|graph| {
        Survey::of(graph, graph.get_root())
            .meshes
            .iter()
            .map(|it| it.scale)
            .fold(1.0, f32::min)
    });
    let texels = 2.0 * (500.0 * 10.0 * scale).powi(2);
    assert!((1e6..2e6).contains(&texels), "{scale}");
}

#[test]
fn a_bad_file_is_named_and_changes_nothing() {
    let mut editor = new_scene();
    reimport(&mut editor);
    assert!(editor.shows("has no level from Blender"));
    editor.click(&["OK"]);
    export(&editor, json!([{"name": "Crate", "mesh": 0}]), GREY);
    import(&mut editor, "level.gltf");
    let before = snapshot(&mut editor);

    fs::write(editor.path("cube.bin"), [0; 10]).unwrap();
    reimport(&mut editor);
    assert!(
        editor.shows("level.gltf") && editor.shows("truncated"),
        "{:?}",
        editor.texts()
    );
    export(editor.click(&["OK"]), json!([{"name": "Camera"}]), GREY);
    reimport(&mut editor);
    assert!(editor.shows("has no meshes or lights"));
    assert!(snapshot(&mut editor) == before && editor.undo_steps() == 1);
}
