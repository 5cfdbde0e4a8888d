//! Files as they were saved. The effects suite plays the AR recording.

use crate::version_1;
use duskline::{
    baked::{self, Lightmaps},
    kit::{Guard, Outcome},
    play::{KeyCode, Play},
    sight::SightView,
};
use duskline_sight::Fog;
use duskline_tests::script_values;
use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on},
    resource::model::Model,
    scene::Scene,
};
use glam::vec2;

fn level() -> Play {
    Play::setup().project(version_1()).load("data/level.rgs")
}

/// Loads a scene without running it, and compares it with the list that was written beside it.
fn assert_values_intact(name: &str) {
    let mut play = Play::setup().project(version_1()).start(Scene::new());
    let loaded = play.context(|ctx, _| {
        let model = block_on(
            ctx.resource_manager
                .request::<Model>(format!("data/{name}.rgs")),
        )
        .unwrap();
        script_values(model.data_ref().get_scene())
    });
    let saved = std::fs::read_to_string(version_1().join(format!("{name}.txt"))).unwrap();
    assert!(saved.lines().count() > 20);
    let lost: Vec<_> = saved
        .lines()
        .filter(|&line| !loaded.iter().any(|it| it == line))
        .collect();
    assert!(lost.is_empty(), "{name}.rgs has lost {lost:#?}");
}

#[test]
fn every_script_keeps_every_value() {
    assert_values_intact("scripts");
}

#[test]
fn a_prefab_keeps_its_values() {
    assert_values_intact("sentry");
}

#[test]
fn a_level_keeps_its_values_and_an_instance_its_own_and_its_prefabs() {
    assert_values_intact("level");
    let values = level().script("Sentry", |guard: &mut Guard| {
        (*guard.catch_time, *guard.pause)
    });
    assert_eq!(values, (9.0, 2.5));
}

#[test]
fn a_level_still_plays_to_its_goal() {
    let mut play = level();
    assert!(!play.walk_to([0.0, 2.6]).sees("Player", "Guard"));
    assert!(play.tap(KeyCode::KeyE).step(25).sees("Player", "Guard"));
    assert_eq!(play.walk_to([0.0, 13.0]).outcome(), Outcome::Won);
}

#[test]
fn a_bake_gives_the_same_light_and_still_fits_its_level() {
    level().scene(|scene| {
        assert!(
            Lightmaps::find(&scene.graph).unwrap().1.bakes[0]
                .baked()
                .is_some()
        );
        let light = baked::light_at(scene, Vector3::new(1.0, 1.0, 1.0));
        assert!(
            (light - Vector3::new(0.1599, 0.1545, 0.1418)).norm() < 0.002,
            "{light:?}"
        );
    });
    let mut play = Play::setup()
        .graphics(96, 54)
        .project(version_1())
        .load("data/level.rgs");
    let baked = play.screenshot();
    play.scene(|scene| Lightmaps::find_mut(&mut scene.graph).unwrap().bakes[0].file = None);
    assert!(play.step(1).screenshot() != baked);
}

#[test]
fn fog_remembers_the_first_room_and_the_view_through_its_door() {
    let fog = Fog::load(version_1().join("explored.fog")).unwrap();
    let mut play = level();
    play.scene(|scene| SightView::of_mut(&mut scene.graph).set_fog(0, fog));
    play.step(2).scene(|scene| {
        let fog = SightView::of(&scene.graph).unwrap().fog(0).unwrap();
        assert_eq!(fog.cell_size(), 0.125);
        assert!(fog.is_explored(vec2(3.0, -2.0)) && fog.is_explored(vec2(0.0, 13.0)));
        assert!(!fog.is_explored(vec2(6.0, 4.0)) && !fog.is_explored(vec2(0.0, -5.0)));
    });
}
