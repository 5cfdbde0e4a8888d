//! Teams, ghosts and spectators.

use duskline::{
    layers::{Layer, LayerId, LayerRule, Layers, TeamMask},
    play::Play,
    sight::{LightCaster, Viewpoint},
};
use duskline_tests::set::*;

use crate::yard::*;

const BEHIND: [f32; 3] = [-3.0, 0.0, 4.0];
const IN_FRONT: [f32; 3] = [-3.0, 0.0, -2.0];

/// Whether the people at `BEHIND` and `IN_FRONT` are drawn.
fn drawn(play: &mut Play) -> [bool; 2] {
    let shot = Shot::take(play);
    [BEHIND, IN_FRONT].map(|place| shot.is_red(place))
}

#[test]
fn the_picture_follows_joining_leaving_and_spectating() {
    let mut scene = yard(LightCaster::default());
    person(&mut scene.graph, "Behind", BEHIND, LayerId::LIGHT_ONLY);
    person(&mut scene.graph, "In front", IN_FRONT, LayerId::LIGHT_ONLY);
    eye(
        &mut scene.graph,
        "Enemy",
        [-5.0, 0.0, 4.0],
        LightCaster::default().with_team(1),
    );
    let mut play = show(scene);
    assert_eq!(drawn(&mut play), [false, true]);
    let dark = Shot::take(&mut play).light([-1.0, 0.0, 4.0]);

    let friend = play.scene(|scene| {
        eye(
            &mut scene.graph,
            "Friend",
            [-5.0, 0.0, 5.0],
            LightCaster::default(),
        )
    });
    assert_eq!(drawn(play.step(1)), [true, true]);
    change_view(&mut play, |view| {
        *view.viewpoint = Viewpoint::Caster(friend)
    });
    assert_eq!(drawn(&mut play), [true, false]);
    remove(&mut play, "Friend");
    assert_eq!(drawn(&mut play), [false, false]);

    change_view(&mut play, |view| *view.viewpoint = Viewpoint::Team(1));
    assert_eq!(drawn(&mut play), [true, false]);
    change_view(&mut play, |view| *view.viewpoint = Viewpoint::Everything);
    assert_eq!(drawn(&mut play), [true, true]);

    change_view(&mut play, |view| *view.viewpoint = Viewpoint::Team(0));
    remove(&mut play, "Eye");
    remove(&mut play, "Enemy");
    assert_eq!(drawn(&mut play), [false, false]);
    assert!(Shot::take(&mut play).light([1.0, 0.0, 0.0]).abs_diff(dark) <= 3);
}

#[test]
fn ghosts_see_everything_and_the_living_never_see_them() {
    let mut scene = yard(LightCaster::default());
    let graph = &mut scene.graph;
    let for_the_dead = Layer::new("Ghosts", LayerRule::Always).with_teams(TeamMask::NONE.with(2));
    let ghosts = Layers::of_mut(graph).add(for_the_dead).unwrap();
    person(graph, "Living", BEHIND, LayerId::LIGHT_ONLY);
    person(graph, "Other ghost", IN_FRONT, ghosts);
    eye(
        graph,
        "Ghost",
        [0.0, 0.0, -1.0],
        LightCaster::default().with_team(2).with_ignores_walls(true),
    );
    let mut play = show(scene);
    assert!(!play.sees("Eye", "Other ghost") && !play.sees("Eye", "Living"));
    assert!(play.sees("Ghost", "Other ghost") && play.sees("Ghost", "Living"));
    assert_eq!(drawn(&mut play), [false, false]);
    change_view(&mut play, |view| *view.viewpoint = Viewpoint::Team(2));
    assert_eq!(drawn(&mut play), [true, true]);
}

#[test]
fn a_player_with_a_cone_is_drawn_whole() {
    let mut scene = yard(LightCaster::default().with_team(1));
    let player = person(&mut scene.graph, "Player", IN_FRONT, LayerId::LIGHT_ONLY);
    scene.graph[player].add_script(
        LightCaster::default()
            .with_cone_angle(60.0)
            .with_near_radius(0.0),
    );
    assert!(Shot::take(&mut show(scene)).is_red([-3.0, 1.8, -2.2]));
}
