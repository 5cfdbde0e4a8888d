//! Fog of war.

use duskline::{
    layers::{LayerId, TeamMask},
    play::Play,
    sight::{Fog, LightCaster, Minimap, SightView, Viewpoint},
};
use duskline_tests::set::*;
use fyrox::scene::Scene;
use glam::Vec2;

use crate::yard::*;

const WEST: [f32; 3] = [-3.0, 0.0, -1.0];
const EAST: [f32; 3] = [3.0, 0.0, -1.0];

fn foggy_yard() -> Scene {
    let mut scene = yard(LightCaster::default().with_radius(2.5));
    *SightView::of_mut(&mut scene.graph).fog_of_war = true;
    scene
}

fn memory(play: &mut Play, team: u8) -> Option<Fog> {
    play.scene(|scene| SightView::of(&scene.graph).unwrap().fog(team).cloned())
}

#[test]
fn the_level_is_unexplored_remembered_or_in_sight_and_memory_is_saved() {
    let mut scene = foggy_yard();
    person(
        &mut scene.graph,
        "Guard",
        [-4.0, 0.0, 0.0],
        LayerId::LIGHT_ONLY,
    );
    let mut play = show(scene);
    play.teleport("Eye", [-3.0, 0.0, 0.5]).teleport("Eye", EAST);
    let explored = Shot::take(&mut play);
    let [remembered, in_sight] = [WEST, EAST].map(|place| explored.light(place));
    assert!(
        remembered > 10 && in_sight > 2 * remembered,
        "{remembered} {in_sight}"
    );
    assert!(explored.light([0.0, 0.0, -5.0]) <= 2);
    assert!(
        explored.light([-3.0, 0.0, 2.3]) <= 2,
        "the floor behind the wall shows"
    );
    assert_eq!(explored.red_pixels(), 0, "memory shows who stands there");

    let file = tempfile::tempdir().unwrap();
    let file = file.path().join("slot 1.fog");
    memory(&mut play, 0).unwrap().save(&file).unwrap();
    change_view(&mut play, |view| view.clear_fog(0));
    let cleared = Shot::take(&mut play);
    assert!(cleared.light(WEST) <= 2 && cleared.light(EAST) == in_sight);
    change_view(&mut play, |view| view.set_fog(0, Fog::load(&file).unwrap()));
    assert_eq!(Shot::take(&mut play).pixels_unlike(&explored), 0);
}

#[test]
fn each_team_has_its_own_memory_also_without_graphics() {
    let mut scene = foggy_yard();
    eye(
        &mut scene.graph,
        "Enemy",
        [20.0, 0.0, 0.0],
        LightCaster::default().with_radius(3.0).with_team(1),
    );
    let mut play = Play::start(scene);
    assert!(memory(&mut play, 1).is_none());
    change_view(&mut play, |view| {
        *view.viewpoint = Viewpoint::Everything;
        *view.exploring_teams = TeamMask::ALL;
    });
    let knows = |fog: Fog| [0.0, 20.0].map(|x| fog.is_explored(Vec2::new(x, 0.0)));
    assert_eq!(knows(memory(&mut play, 0).unwrap()), [true, false]);
    assert_eq!(knows(memory(&mut play, 1).unwrap()), [false, true]);
}

#[test]
fn the_minimap_is_white_where_explored() {
    let map = Minimap::of(&memory(&mut Play::start(foggy_yard()), 0).unwrap()).unwrap();
    let texture = map.texture.data_ref();
    let size = texture.kind().rectangle_size().unwrap();
    let texel = |x: f32, z: f32| {
        let at = (Vec2::new(x, z) - map.min) / (map.max - map.min)
            * Vec2::new(size.x as f32, size.y as f32);
        texture.data()[at.y as usize * size.x as usize + at.x as usize]
    };
    assert_eq!(
        [
            texel(0.5, 2.2),
            texel(-0.5, 2.2),
            texel(-1.0, -1.0),
            texel(2.3, -2.3)
        ],
        [255, 0, 255, 0]
    );
}

#[test]
fn a_thin_door_elsewhere_leaves_a_flat_wall_remembered_and_its_own_far_side_unexplored() {
    let mut scene = crate::flat::flat_yard();
    wall(
        &mut scene.graph,
        "Door",
        [0.0, -3.15, 0.0],
        [40.0, 0.3, 1.0],
    );
    *SightView::of_mut(&mut scene.graph).fog_of_war = true;
    let mut play = show(scene);
    play.step(2)
        .script("Eye", |it: &mut LightCaster| *it.radius = 0.5);
    let shot = Shot::take(play.step(1));
    assert!(shot.light([-2.0, 2.1, 0.0]) > 20);
    assert!(shot.light([-2.0, -3.4, 0.0]) < 5);
}
