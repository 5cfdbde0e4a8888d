//! A winning run through the station, and a losing one.

use crate::{Result, tour::Album};
use duskline::{
    kit::Outcome,
    play::{KeyCode, Play, seconds},
};
use fyrox::core::algebra::Vector3;

pub fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    play.walk_to([0.0, 5.6])
        .tap(KeyCode::Space)
        .step(seconds(0.9));
    album.shoot(play, "scanner")?;
    play.tap(KeyCode::KeyE).step(seconds(1.0));
    album.shoot(play, "door")?;
    play.walk_to([0.0, 8.4])
        .walk_to([1.3, 9.3])
        .step(seconds(1.2))
        .tap(KeyCode::Space);
    play.step(seconds(2.4)).hold(KeyCode::KeyS, 8);
    wait_for(play, "Guard", |at| at.x < -2.0 && at.z < 14.05)?;
    // This is the picture in the README.
    album.shoot(play.resize(1600, 900).step(2), "atrium")?;
    play.resize(960, 540);

    play.walk_to([0.0, 8.2])
        .walk_to([0.0, 4.0])
        .walk_to([12.0, 4.0])
        .walk_to([13.0, 6.0]);
    wait_for(play, "Gardener", |at| at.z > 14.0)?;
    wait_for(play, "Gardener", |at| at.x < 12.3)?;
    play.walk_to([13.0, 14.0]).step(seconds(0.2));
    album.shoot(play, "garden")?;
    play.walk_to([13.0, 20.0]).step(seconds(0.5));
    album.shoot(play, "reactor")?;

    play.tap(KeyCode::KeyE).walk_to([8.4, 18.6]);
    wait_for(play, "Pilot", |at| at.x > 0.0)?;
    wait_for(play, "Pilot", |at| at.x < -1.4 && at.z > 18.6)?;
    play.walk_to([6.0, 19.0]).walk_to([2.0, 18.6]);
    album.shoot(play, "blackout")?;
    play.walk_to([-4.0, 18.6])
        .walk_to([-7.0, 19.0])
        .walk_to([-10.5, 21.5]);
    shoot_ending(play, album, Outcome::Won, "won")?;

    play.tap(KeyCode::KeyR)
        .walk_to([0.0, 5.6])
        .tap(KeyCode::KeyE);
    play.walk_to([0.0, 9.4]).step(seconds(15.0));
    shoot_ending(play, album, Outcome::Lost, "caught")
}

/// Waits until a guard has come to a place on its round.
fn wait_for(play: &mut Play, guard: &str, is_there: fn(Vector3<f32>) -> bool) -> Result<()> {
    let node = play.node(guard);
    match play.step_until(seconds(30.0), |scene| {
        is_there(scene.graph[node].global_position())
    }) {
        true => Ok(()),
        false => {
            Err(format!("The station's {guard} has left its round, so the tour is lost.").into())
        }
    }
}

fn shoot_ending(play: &mut Play, album: &mut Album, ending: Outcome, subject: &str) -> Result<()> {
    match play.step(seconds(0.5)).outcome() {
        outcome if outcome == ending => album.shoot(play, subject),
        outcome => Err(format!("The station's round is {outcome:?}, not {ending:?}.").into()),
    }
}
