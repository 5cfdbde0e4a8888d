use crate::{designer::*, inspect::*};
use duskline::{
    layers::{LayerId, set_layer},
    sight::Plane,
    walls::{self, Stretch, Wall},
};
use duskline_editor::check_level;
use duskline_tests::editor::{Session, game_scene};
use fyrox::scene::{
    Scene,
    base::BaseBuilder,
    camera::CameraBuilder,
    collider::{ColliderBuilder, ColliderShape},
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};
use std::path::Path;

fn leaks(scene: &mut Scene) -> Vec<String> {
    walls::rebuild(&mut scene.graph);
    check_level(scene, scene.graph.get_root())
        .into_iter()
        .map(|finding| finding.text)
        .filter(|text| text.contains("leaks"))
        .collect()
}

#[test]
fn the_list_follows_the_scene_and_a_click_selects_the_node() {
    let mut editor = one_room();
    assert!(
        editor
            .menu(&["Duskline", "Level Check"])
            .shows("There is no light caster")
    );
    create_at(&mut editor, "Light Caster", [4.0, 0.0]);
    let inside = "\"Light Caster\" stands inside \"Room\", so it will see nothing. Move it out.";
    assert!(
        !editor.shows("There is no light caster") && editor.shows(inside),
        "{:?}",
        editor.texts()
    );
    select(&mut editor, "Room");
    assert_eq!(selected(editor.click(&[inside])), ["Light Caster"]);
    (0..3).for_each(|_| undo(&mut editor));
    assert!(editor.shows("No problems found."), "{:?}", editor.texts());
}

#[test]
fn a_hairline_is_found_but_not_a_joint_or_a_doorway() {
    for plane in [Plane::XZ, Plane::XY] {
        for (gap, found) in [(-0.1, 0), (0.0, 0), (0.002, 1), (0.03, 1), (0.5, 0)] {
            let mut scene = Scene::new();
            let mut room = Wall::room([0.0, 0.0], [8.0, 6.0]);
            for (x, stretch) in [
                (1.0, Stretch::Door),
                (2.5, Stretch::Window),
                (6.0, Stretch::Curtain),
            ] {
                room.cut([x, 0.0], 1.0, stretch);
            }
            let thin = Wall::through([[1.0, 2.0], [2.0, 3.0], [3.0, 2.0]]).with_thickness(0.02);
            for wall in [room, thin, Wall::through([[4.0, 0.0], [4.0, 5.8 - gap]])] {
                wall.with_plane(plane)
                    .build(&mut scene.graph, walls::default_material());
            }
            let leaks = leaks(&mut scene);
            assert_eq!(leaks.len(), found, "{plane:?} {gap}: {leaks:?}");
        }
    }
}

#[test]
fn a_hairline_between_plain_box_colliders_is_found() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    for (name, x) in [("Left", -1.0), ("Middle", 1.0), ("Right", 3.01)] {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(1.0, 2.0, 0.1))
            .build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(name).with_child(collider))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[body].set_position_xyz(x, 0.0, 0.0);
        set_layer(graph, body, LayerId::WALLS);
    }
    let leaks = leaks(&mut scene);
    assert!(
        leaks.len() == 1 && leaks[0].contains("10.0 mm between \"Right\" and \"Middle\""),
        "{leaks:?}"
    );
}

#[test]
fn the_station_opens_with_no_problems_and_fresh_bakes() {
    let mut editor = Session::on_copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"));
    editor.open("data/station.rgs").frames(5);
    let findings = editor.with(|editor| {
        let (scene, root) = (
            game_scene(editor).scene,
            game_scene(editor).scene_content_root,
        );
        let findings = check_level(&editor.engine.scenes[scene], root);
        Vec::from_iter(findings.into_iter().map(|finding| finding.text))
    });
    assert_eq!(findings, [""; 0]);
}

#[test]
fn a_camera_that_the_scene_had_before_the_starter_level_is_found() {
    let mut editor = new_scene();
    put(&mut editor, |graph| {
        CameraBuilder::new(BaseBuilder::new().with_name("Old"))
            .build(graph)
            .to_base()
    });
    editor
        .menu(&["Create", "Duskline", "Starter Level"])
        .menu(&["Duskline", "Level Check"]);
    let covered = "\"Old\" is drawn and then covered by another camera, \"Camera\". Disable or delete one of them.";
    assert_eq!(selected(editor.click(&[covered])), ["Old"]);
    assert!(
        editor.frames(3).shows(covered),
        "it is still listed while it is previewed"
    );
    let old = node(&mut editor, "Old").unwrap();
    editor.graph(move |graph| graph[old].as_camera_mut().set_enabled(false));
    select(&mut editor, "Player");
    assert!(editor.shows("No problems found."), "{:?}", editor.texts());
}
