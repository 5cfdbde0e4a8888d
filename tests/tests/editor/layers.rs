use crate::{designer::*, inspect::*};
use duskline::{
    layers::{LayerId, LayerMask, LayerRule, Layers, TeamMask, layer_of},
    sight::LightCaster,
};
use duskline_editor::Preview;
use duskline_tests::editor::{Session, game_scene};
use fyrox::{
    graph::SceneGraph,
    scene::{base::BaseBuilder, camera::CameraBuilder, collider::BitMask, pivot::PivotBuilder},
};

const NEW: LayerId = LayerId(4);

fn with_layer_named_ghosts() -> Session {
    let mut editor = new_scene();
    put(&mut editor, |graph| {
        PivotBuilder::new(
            BaseBuilder::new()
                .with_name("Eye")
                .with_script(LightCaster::default()),
        )
        .build(graph)
        .to_base()
    });
    editor
        .menu(&["Duskline", "Layers"])
        .click(&["Add Layer"])
        .click(&["Layer: Layer 1", "Name"])
        .retype("Ghosts");
    editor
}

fn eye(editor: &mut Session) -> (LayerId, LayerMask) {
    editor.graph(|graph| {
        let (handle, node) = graph.find_by_name_from_root("Eye").unwrap();
        (
            layer_of(graph, handle),
            *node.try_get_script::<LightCaster>().unwrap().wall_mask,
        )
    })
}

#[test]
fn a_layer_is_added_named_ruled_assigned_and_saved() {
    let mut editor = with_layer_named_ghosts();
    editor
        .click(&["Layer: Ghosts", "Rule"])
        .click(&["In the dark"])
        .click(&["Layer: Ghosts", "Teams"])
        .retype("1, 3");
    select(&mut editor, "Eye");
    editor.click(&["Layer: Ghosts", "Assign"]);
    assert!(editor.shows("The selection is on: Ghosts."));
    assert_eq!(editor.undo_steps(), 6);

    editor
        .save_as("data/layers.rgs")
        .close_scene()
        .open("data/layers.rgs");
    let layer = editor
        .graph(|graph| Layers::of(graph).get(NEW).cloned())
        .unwrap();
    assert_eq!(
        (layer.name.as_str(), layer.rule, layer.teams),
        ("Ghosts", LayerRule::DarkOnly, TeamMask(0b1010))
    );
    assert_eq!(eye(&mut editor).0, NEW);
}

#[test]
fn a_bad_name_or_team_is_refused_with_the_reason() {
    let mut editor = with_layer_named_ghosts();
    editor.click(&["Layer: Ghosts", "Name"]).retype("Walls");
    assert!(editor.shows("already a layer named \"Walls\""));
    editor
        .click(&["OK"])
        .click(&["Layer: Ghosts", "Teams"])
        .retype("red");
    assert!(editor.shows("\"red\" is not a team"));
    editor.click(&["OK"]).click(&["Layer: Ghosts", "Assign"]);
    assert!(editor.shows("Select the nodes"));
    assert_eq!(editor.undo_steps(), 2);
}

#[test]
fn the_inspector_edits_layers_by_name_and_removal_clears_every_mention() {
    let mut editor = with_layer_named_ghosts();
    select(&mut editor, "Eye");
    editor
        .click(&["Layer: Light only", "Assign"])
        .click(&["Layer: Ghosts", "Rule"])
        .click(&["In the light"]);
    editor
        .close_panel("Layers")
        .click(&["Inspector", "Wall Mask", "Ghosts"]);
    editor
        .click(&["Inspector", "Layer", "Light only"])
        .click(&["Ghosts"]);
    let both = LayerMask::from(LayerId::WALLS).with(NEW);
    assert_eq!(eye(&mut editor), (NEW, both));

    editor
        .menu(&["Duskline", "Layers"])
        .click(&["Layer: Ghosts", "x"]);
    assert_eq!(
        eye(&mut editor),
        (LayerId::LIGHT_ONLY, LayerId::WALLS.into())
    );
    assert!(!editor.shows("Ghosts"));
    undo(&mut editor);
    assert_eq!(eye(&mut editor), (NEW, both));
}

#[test]
fn hiding_and_soloing_are_not_changes() {
    let mut editor = with_layer_named_ghosts();
    let hidden = |editor: &mut Session| {
        editor.with(|editor| {
            let scene = game_scene(editor).scene;
            editor.plugins.get::<Preview>().hidden_layers(scene)
        })
    };
    editor
        .save_as("data/layers.rgs")
        .click(&["Layer: Walls", "Show"]);
    assert_eq!(hidden(&mut editor), LayerId::WALLS.into());
    editor.click(&["Layer: Ghosts", "Solo"]);
    assert_eq!(hidden(&mut editor), LayerMask::ALL.without(NEW));
    editor.click(&["Layer: Ghosts", "Solo"]);
    assert_eq!(hidden(&mut editor), LayerMask::NONE);
    assert!(!editor.is_dirty());
}

#[test]
fn selecting_a_camera_and_saving_keeps_its_render_mask() {
    let mut editor = new_scene();
    put(&mut editor, |graph| {
        let camera = CameraBuilder::new(BaseBuilder::new().with_name("Camera")).build(graph);
        *graph[camera].render_mask = BitMask(0b101);
        camera.to_base()
    });
    select(&mut editor, "Camera");
    editor
        .save_as("data/camera.rgs")
        .close_scene()
        .open("data/camera.rgs");
    assert_eq!(
        editor.graph(|graph| graph
            .find_by_name_from_root("Camera")
            .unwrap()
            .1
            .render_mask
            .0),
        0b101
    );
}

#[test]
fn the_mouse_goes_through_a_hidden_layer() {
    let mut editor = one_room();
    editor.menu(&["Create", "Duskline", "Floor"]);
    create_at(&mut editor, "Goal", [-2.0, 1.0]);
    let near_wall = [2.0, 1.0, -3.0];
    assert_eq!(selected(editor.click_at(near_wall)), ["Room"]);

    select(&mut editor, "Goal");
    editor
        .menu(&["Duskline", "Layers"])
        .click(&["Layer: Walls", "Show"])
        .close_panel("Layers");
    assert_eq!(selected(editor.click_at([2.0, 1.1, -3.0])), ["Floor"]);
    editor
        .click(&["Wall Tool"])
        .click(&["Door"])
        .click_at(near_wall);
    assert_eq!(cuts(&mut editor), []);
}
