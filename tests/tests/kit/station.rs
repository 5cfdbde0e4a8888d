//! The station level as it is saved in data/, played with the keys.

use duskline::{
    baked::{self, Lightmaps},
    kit::{Door, Outcome},
    play::{KeyCode, Play, seconds},
    walls::Wall,
};
use fyrox::{
    core::algebra::Vector3,
    resource::model::{Model, ModelResourceExtension},
    scene::Scene,
};

const STATION: &str = "data/station.rgs";

fn wait_for(play: &mut Play, guard: &str, is_there: fn(Vector3<f32>) -> bool) {
    let node = play.node(guard);
    let arrived = play.step_until(seconds(30.0), |scene| {
        is_there(scene.graph[node].global_position())
    });
    assert!(arrived, "{guard} never came");
}

fn light_in_the_dock(play: &mut Play) -> f32 {
    play.scene(|scene| baked::brightness_at(scene, Vector3::new(0.0, 1.0, 3.0)))
}

#[test]
fn it_has_nine_editable_rooms_and_both_its_bakes() {
    Play::load(STATION).scene(|scene| {
        let walls = scene
            .graph
            .linear_iter()
            .filter_map(|node| node.try_get_script::<Wall>());
        assert_eq!(walls.filter(|wall| wall.outline.is_loop()).count(), 9);
        let (_, lightmaps) = Lightmaps::find(&scene.graph).unwrap();
        assert_eq!(
            lightmaps
                .bakes
                .iter()
                .filter_map(|bake| bake.baked())
                .count(),
            2
        );
    });
}

#[test]
fn a_closed_door_hides_the_guard() {
    let mut play = Play::load(STATION);
    assert!(!play.sees("Player", "Guard"));
    play.hold(KeyCode::KeyW, seconds(1.5));
    assert!(!play.sees("Player", "Guard"));
    play.tap(KeyCode::KeyE).step(seconds(0.5));
    assert!(play.sees("Player", "Guard"));
}

#[test]
fn the_scanner_shows_a_guard_through_the_wall_for_a_moment() {
    let mut play = Play::load(STATION);
    assert!(!play.walk_to([0.0, 5.6]).sees("Scanner", "Guard"));
    assert!(
        play.tap(KeyCode::Space)
            .step(seconds(1.2))
            .sees("Scanner", "Guard")
    );
    assert!(!play.step(seconds(1.5)).sees("Scanner", "Guard"));
    assert!(
        !play
            .tap(KeyCode::Space)
            .step(seconds(1.2))
            .sees("Scanner", "Guard"),
        "it needs recharging"
    );
}

#[test]
fn cutting_the_power_and_reaching_the_pod_wins_and_r_brings_the_light_back() {
    let mut play = Play::load(STATION);
    let lit = light_in_the_dock(&mut play);
    play.walk_to([2.0, 4.0])
        .walk_to([12.0, 4.0])
        .walk_to([13.0, 6.0]);
    wait_for(&mut play, "Gardener", |at| at.z > 14.0);
    wait_for(&mut play, "Gardener", |at| at.x < 12.3);
    play.walk_to([13.0, 20.0])
        .tap(KeyCode::KeyE)
        .walk_to([8.4, 18.6]);
    assert!(light_in_the_dock(&mut play) < 0.3 * lit);

    wait_for(&mut play, "Pilot", |at| at.x > 0.0);
    wait_for(&mut play, "Pilot", |at| at.x < -1.4 && at.z > 18.6);
    play.walk_to([6.0, 19.0])
        .walk_to([-7.0, 19.0])
        .walk_to([-10.5, 21.5]);
    assert_eq!(play.outcome(), Outcome::Won);

    play.tap(KeyCode::KeyR).step(2);
    assert!((light_in_the_dock(&mut play) / lit - 1.0).abs() < 0.01);
    assert!(play.script("Pod door", |door: &mut Door| *door.locked
        && door.openness() == 0.0));
}

#[test]
fn the_pod_is_locked_while_the_power_is_on() {
    let mut play = Play::load(STATION);
    play.teleport("Player", [-4.8, 0.0, 19.0])
        .tap(KeyCode::KeyE)
        .hold(KeyCode::KeyD, seconds(1.0));
    assert!(play.position("Player").x > -6.0);
}

#[test]
fn loitering_in_the_atrium_loses() {
    let mut play = Play::load(STATION);
    play.walk_to([0.0, 5.6])
        .tap(KeyCode::KeyE)
        .walk_to([0.0, 9.4]);
    assert_eq!(play.step(seconds(15.0)).outcome(), Outcome::Lost);
}

#[test]
fn no_guard_is_ever_stuck_or_finds_a_player_who_stays_in_the_dock() {
    let mut play = Play::load(STATION);
    play.step(seconds(60.0));
    for guard in ["Guard", "Gardener", "Technician", "Pilot"] {
        let (node, from) = (play.node(guard), play.position(guard));
        let away = |scene: &Scene| (scene.graph[node].global_position() - from).norm();
        assert!(
            play.step_until(seconds(15.0), |scene| away(scene) > 2.5),
            "{guard} stands still"
        );
    }
    assert_eq!(play.outcome(), Outcome::Playing);
}

#[test]
fn a_level_of_prefabs_alone_can_be_won() {
    let mut play = Play::start(Scene::new());
    play.context(|ctx, scene| {
        for (name, z) in [
            ("player", 0.0),
            ("camera", 0.0),
            ("door", 3.0),
            ("goal", 6.0),
            ("guard", 9.0),
        ] {
            let prefab = ctx
                .resource_manager
                .request::<Model>(format!("data/prefabs/{name}.rgs"));
            let prefab = fyrox::core::futures::executor::block_on(prefab).unwrap();
            prefab.instantiate_at(&mut ctx.scenes[scene], Vector3::z() * z, Default::default());
        }
    });
    assert_eq!(
        play.hold(KeyCode::KeyW, seconds(2.0)).outcome(),
        Outcome::Playing
    );
    assert_eq!(
        play.tap(KeyCode::KeyE)
            .hold(KeyCode::KeyW, seconds(2.0))
            .outcome(),
        Outcome::Won
    );
    assert_eq!(play.tap(KeyCode::KeyR).step(2).outcome(), Outcome::Playing);
}
