//! A winning run through the station, and a losing one.

use crate::{Result, tour::Album};
use duskline::play::{KeyCode, Play, seconds};

pub fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    play.walk_to([0.0, 5.6]).step(seconds(0.5));
    album.shoot(play, "dock")?;
    play.tap(KeyCode::KeyE).step(seconds(0.5));
    album.shoot(play, "door-open")?;
    Ok(())
}
