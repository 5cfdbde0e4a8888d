use duskline::{
    grounding::{ArCamera, Drone},
    play::{KeyCode, Play, seconds},
};

use crate::set::assert_near;

#[test]
fn the_drone_lands_on_floor_and_table_and_dims_when_the_light_goes_out() {
    let mut play = Play::load("data/grounding.rgs");
    let has_landed = |play: &mut Play| play.script("Drone", |it: &mut Drone| it.has_landed());
    let light = |play: &mut Play| play.script("AR Camera", |it: &mut ArCamera| it.light().y);
    assert!(!has_landed(play.step(10)));

    // It stands there while the floor's two patches grow and merge.
    assert!(has_landed(
        play.hold(KeyCode::ShiftLeft, seconds(1.0))
            .step(seconds(2.5))
    ));
    assert_near(play.position("Drone").y, 0.0, 0.005, "on the floor");
    assert_near(light(&mut play), 1.0, 0.15, "the lit room");

    play.hold(KeyCode::Space, seconds(0.9))
        .hold(KeyCode::KeyW, seconds(0.25))
        .hold(KeyCode::KeyD, seconds(1.2))
        .step(seconds(0.5));
    assert!(has_landed(
        play.hold(KeyCode::ShiftLeft, seconds(0.8))
            .step(seconds(5.0))
    ));
    assert_near(play.position("Drone").y, 0.48, 0.005, "on the table");
    assert!(light(&mut play) < 0.2);

    // Past the end of the recording, which starts again.
    play.step(seconds(14.0));
    assert_near(play.position("Drone").y, 0.48, 0.005, "still on the table");
    assert!(light(&mut play) > 0.8);
}
