//! The kit's objects, in the starter level, on both planes.

use duskline::{
    convert::{ToFyrox, ToGlam},
    kit::{self, Door, Guard, Outcome, Player},
    play::{KeyCode, MouseButton, Play, seconds},
    sight::{LightCaster, Plane},
    walls::{self, Stretch, Wall},
};
use fyrox::{
    core::algebra::UnitQuaternion,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use glam::{Vec2, vec2};

pub fn level(plane: Plane) -> Scene {
    let mut scene = Scene::new();
    kit::starter_level(&mut scene.graph, plane);
    scene
}

fn on_both_planes(test: impl Fn(&mut Play, Plane)) {
    for plane in [Plane::XZ, Plane::XY] {
        println!("on {plane:?}");
        test(&mut Play::start(level(plane)), plane);
    }
}

fn place(play: &mut Play, plane: Plane, name: &str) -> Vec2 {
    plane.flatten(play.position(name).to_glam())
}

fn put(play: &mut Play, plane: Plane, name: &str, point: [f32; 2]) {
    play.teleport(name, plane.lift(point.into(), 0.0).to_array());
}

fn openness(play: &mut Play) -> f32 {
    play.script("Door", |door: &mut Door| door.openness())
}

fn lose(play: &mut Play, plane: Plane) {
    put(play, plane, "Player", [-6.5, 8.0]);
    assert_eq!(play.step(seconds(4.0)).outcome(), Outcome::Lost);
}

/// Which parts of the HUD are on the screen.
fn shown(play: &mut Play) -> Vec<&'static str> {
    play.step(2).context(|ctx, _| {
        let mut parts = vec!["Objective", "Controls", "Action", "Alarm", "Won", "Lost"];
        parts.retain(|name| {
            let mut widgets = ctx
                .user_interfaces
                .iter()
                .filter_map(|ui| ui.find_by_name_from_root(name));
            widgets.any(|(_, widget)| widget.is_globally_visible())
        });
        parts
    })
}

#[test]
fn keys_walk_the_way_they_point_on_the_screen_and_no_faster_on_a_diagonal() {
    on_both_planes(|play, plane| {
        let keys = [
            (KeyCode::KeyW, KeyCode::ArrowDown, vec2(0.0, 2.0)),
            (KeyCode::KeyD, KeyCode::ArrowLeft, vec2(-2.0, 0.0)),
            (KeyCode::KeyS, KeyCode::ArrowUp, vec2(0.0, -2.0)),
            (KeyCode::KeyA, KeyCode::ArrowRight, vec2(2.0, 0.0)),
        ];
        for (there, back, expected) in keys {
            let reached = place(play.hold(there, seconds(0.5)).step(1), plane, "Player");
            assert!(
                reached.distance(expected) < 0.1,
                "{there:?} led to {reached}"
            );
            assert!(place(play.hold(back, seconds(0.5)).step(1), plane, "Player").length() < 0.1);
        }
        play.press(KeyCode::KeyW).hold(KeyCode::KeyA, seconds(0.5));
        assert!((place(play, plane, "Player").length() - 2.0).abs() < 0.1);
    });
}

#[test]
fn up_follows_a_turned_camera() {
    let mut play = Play::start(level(Plane::XZ));
    let camera = play.node("Camera");
    play.scene(|scene| scene.graph[camera].set_rotation_y(90f32.to_radians()));
    play.step(1).hold(KeyCode::KeyW, seconds(0.5));
    assert!(place(&mut play, Plane::XZ, "Player").distance(vec2(2.0, 0.0)) < 0.1);
}

#[test]
fn the_camera_comes_to_rest_looking_at_the_player() {
    on_both_planes(|play, _| {
        play.walk_to([2.0, -2.0]).step(seconds(2.0));
        let (camera, way) = (
            play.node("Camera"),
            play.position("Player") - play.position("Camera"),
        );
        let look = play.scene(|scene| scene.graph[camera].look_vector());
        assert!((way - look * 17.0).norm() < 1e-3);
    });
}

#[test]
fn a_shut_door_stops_feet_and_sight_and_e_opens_it() {
    on_both_planes(|play, plane| {
        play.hold(KeyCode::KeyW, seconds(1.0));
        assert!(place(play, plane, "Player").y < 2.7);
        assert!(!play.sees("Player", "Guard") && !play.sees("Player", "Goal"));
        assert!(shown(play).contains(&"Action"));
        play.tap(KeyCode::KeyE).step(seconds(0.5));
        assert!(play.sees("Player", "Guard") && play.sees("Player", "Goal"));
        play.tap(KeyCode::KeyE).step(seconds(0.5));
        assert!(!play.sees("Player", "Goal"));
    });
}

#[test]
fn a_step_of_metres_as_after_a_slow_frame_jumps_no_door() {
    on_both_planes(|play, plane| {
        play.script("Player", |player: &mut Player| *player.speed = 240.0);
        assert!(place(play.hold(KeyCode::KeyW, 60), plane, "Player").y < 3.0);
    });
}

#[test]
fn a_door_is_out_of_reach_from_afar_stays_locked_and_never_shuts_on_the_player() {
    on_both_planes(|play, _| {
        assert_eq!(openness(play.tap(KeyCode::KeyE).step(30)), 0.0);
        play.script("Door", |door: &mut Door| *door.locked = true);
        assert_eq!(
            openness(play.walk_to([0.0, 2.0]).tap(KeyCode::KeyE).step(30)),
            0.0
        );
        play.script("Door", |door: &mut Door| *door.locked = false);
        play.tap(KeyCode::KeyE).step(30).walk_to([0.0, 3.0]);
        assert_eq!(openness(play.tap(KeyCode::KeyE).step(30)), 1.0);
        assert_eq!(openness(play.walk_to([0.0, 2.0]).step(30)), 0.0);
    });
}

#[test]
fn a_guard_goes_round_its_route_and_through_a_door_on_it() {
    for plane in [Plane::XZ, Plane::XY] {
        let mut scene = Scene::new();
        let guard = kit::guard(&mut scene.graph, plane, &[[0.0, 6.0], [3.0, 6.0]]);
        scene.graph[guard].set_position(plane.lift(vec2(0.0, -3.0), 0.0).to_array().into());
        kit::door(&mut scene.graph, plane, Default::default());
        let mut play = Play::start(scene);
        for stop in [
            vec2(0.0, 3.0),
            vec2(3.0, 3.0),
            vec2(0.0, -3.0),
            vec2(0.0, 3.0),
        ] {
            let arrived = play.step_until(seconds(8.0), |scene| {
                plane
                    .flatten(scene.graph[guard].global_position().to_glam())
                    .distance(stop)
                    < 0.1
            });
            assert!(arrived, "the guard never came to {stop} on {plane:?}");
        }
    }
}

#[test]
fn a_guard_and_a_door_that_are_turned_right_round_stay_so() {
    for plane in [Plane::XZ, Plane::XY] {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let (guard, door) = (
            kit::guard(graph, plane, &[]),
            kit::door(graph, plane, Default::default()),
        );
        let axis = plane.lift(Vec2::ZERO, std::f32::consts::PI).to_fyrox();
        for node in [guard, door] {
            graph[node].set_rotation(UnitQuaternion::from_scaled_axis(axis));
        }
        graph[guard].set_position(plane.lift(vec2(0.0, 4.0), 0.0).to_fyrox());
        let mut play = Play::start(scene);
        let sees = |play: &mut Play, point| {
            play.script("Guard", |eye: &mut LightCaster| {
                eye.sees_point(plane.lift(point, 0.0))
            })
        };
        play.step(30);
        assert!(sees(&mut play, vec2(-1.5, 1.0)) && sees(&mut play, vec2(1.5, 1.0)));
        assert!((-7..=7).all(|x| !sees(&mut play, vec2(x as f32 / 10.0, -0.3))));
    }
}

#[test]
fn a_glimpse_alarms_a_guard_who_calms_down_again() {
    on_both_planes(|play, plane| {
        put(play, plane, "Player", [-5.0, 8.0]);
        let guard = play.node("Guard");
        let alarm = |scene: &Scene| {
            scene.graph[guard]
                .try_get_script::<Guard>()
                .unwrap()
                .alarm()
        };
        assert!(play.step_until(seconds(2.0), |scene| alarm(scene) > 0.4));
        assert!(shown(play).contains(&"Alarm"));
        put(play, plane, "Player", [0.0, 0.0]);
        assert!(play.step_until(seconds(2.0), |scene| alarm(scene) == 0.0));
        assert_eq!(play.outcome(), Outcome::Playing);
    });
}

#[test]
fn bumping_into_a_guards_back_is_caught_at_once() {
    on_both_planes(|play, plane| {
        put(play, plane, "Player", [-0.5, 7.27]);
        assert_eq!(play.outcome(), Outcome::Lost);
    });
}

#[test]
fn walking_straight_up_behind_the_guard_wins() {
    on_both_planes(|play, _| {
        assert_eq!(shown(play), ["Objective", "Controls"]);
        play.hold(KeyCode::KeyW, seconds(1.0))
            .tap(KeyCode::KeyE)
            .hold(KeyCode::KeyW, seconds(3.5));
        assert_eq!((play.outcome(), shown(play)), (Outcome::Won, vec!["Won"]));
    });
}

#[test]
fn a_caught_player_stands_still_until_r_puts_everything_back() {
    on_both_planes(|play, plane| {
        let handle = play.context(|_, scene| scene);
        for _ in 0..2 {
            play.walk_to([0.0, 2.0]).tap(KeyCode::KeyE);
            lose(play, plane);
            let caught_at = place(play, plane, "Player");
            assert!(
                place(play.hold(KeyCode::KeyS, 30), plane, "Player").distance(caught_at) < 0.01
            );
            assert_eq!(shown(play), ["Lost"]);

            play.tap(KeyCode::KeyR);
            assert_eq!(
                (play.outcome(), shown(play)),
                (Outcome::Playing, vec!["Objective", "Controls"])
            );
            assert!(place(play, plane, "Player").length() < 0.01);
            assert!(place(play, plane, "Guard").distance(vec2(-0.5, 8.0)) < 0.01);
            assert!(!play.sees("Player", "Goal"));
            let scenes = play.context(|ctx, scene| (scene, ctx.scenes.iter().count()));
            assert_eq!(scenes, (handle, 1));
        }
    });
}

#[test]
fn the_button_restarts_too_and_the_hud_leaves_with_its_scene() {
    let mut play = Play::start(level(Plane::XZ));
    lose(&mut play, Plane::XZ);
    let button = play.step(2).context(|ctx, _| {
        let mut widgets = ctx.user_interfaces.first().linear_iter();
        let button = widgets.find(|it| it.name() == "Play again" && it.is_globally_visible());
        button.unwrap().screen_bounds().center()
    });
    play.move_mouse(button.x, button.y)
        .click(MouseButton::Left)
        .step(3);
    assert_eq!(play.outcome(), Outcome::Playing);
    play.change_scene(Scene::new());
    assert_eq!(play.context(|ctx, _| ctx.user_interfaces.iter().count()), 0);
}

#[test]
fn the_player_falls_only_where_there_is_ground_to_land_on() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    kit::player(graph, Plane::XZ);
    let slab =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::cuboid(2.0, 0.5, 2.0));
    let ground = RigidBodyBuilder::new(BaseBuilder::new().with_child(slab.build(graph)));
    let ground = ground.with_body_type(RigidBodyType::Static).build(graph);
    graph[ground].set_position_xyz(0.0, -1.5, 4.0);
    let mut play = Play::start(scene);
    assert_eq!(play.step(60).position("Player").y, 0.0);
    assert!((play.walk_to([0.0, 4.0]).step(60).position("Player").y + 1.0).abs() < 0.02);
}

#[test]
#[should_panic(expected = "\"Hero\" cannot walk. Put its script on a 3D or 2D rigid body")]
fn a_player_without_a_body_names_the_cure() {
    let mut scene = Scene::new();
    let base = BaseBuilder::new()
        .with_name("Hero")
        .with_script(Player::default());
    PivotBuilder::new(base).build(&mut scene.graph);
    Play::start(scene);
}

#[test]
fn a_curtain_is_no_ground_to_fall_to() {
    let mut scene = Scene::new();
    let mut wall = Wall::through([[-3.0, 0.0], [3.0, 0.0]]);
    wall.cut([0.0, 0.0], 2.0, Stretch::Curtain);
    wall.build(&mut scene.graph, walls::default_material());
    kit::player(&mut scene.graph, Plane::XZ);
    assert_eq!(Play::start(scene).step(60).position("Player").y, 0.0);
}

#[test]
fn up_follows_the_camera_that_is_on_the_screen() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    kit::player(graph, Plane::XZ);
    // The engine draws each camera that is on over those before it.
    for (degrees, is_on) in [(0.0_f32, true), (90.0, true), (-90.0, false)] {
        let camera = kit::camera(graph, Plane::XZ);
        graph[camera].set_rotation_y(degrees.to_radians());
        graph[camera].as_camera_mut().set_enabled(is_on);
    }
    let mut play = Play::start(scene);
    play.hold(KeyCode::KeyW, seconds(0.5));
    assert!(place(&mut play, Plane::XZ, "Player").distance(vec2(2.0, 0.0)) < 0.1);
}
