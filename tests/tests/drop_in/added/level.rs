//! The game's own test of its level.

use duskline::{
    kit::Outcome,
    play::{KeyCode, Play, seconds},
};
use my_game::{Game, coin::Coin};

#[test]
fn the_level_can_be_won_and_played_again() {
    let mut play = Play::setup().plugin(Game::default).load("data/scene.rgs");
    assert!(!play.sees("Player", "Guard"));
    play.hold(KeyCode::KeyW, seconds(1.0)).tap(KeyCode::KeyE);
    assert!(play.step(20).sees("Player", "Guard"));
    assert_eq!(play.walk_to([0.0, 13.0]).outcome(), Outcome::Won);

    let coin = |play: &mut Play| play.script("Goal", |coin: &mut Coin| (coin.worth, coin.frames > 60));
    assert_eq!(coin(&mut play), (7, true));
    assert_eq!(play.tap(KeyCode::KeyR).outcome(), Outcome::Playing);
    assert_eq!(coin(&mut play), (7, false));
}
