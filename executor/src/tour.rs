//! Plays demo levels by script and keeps pictures of them.

use crate::{Result, demos::Demo};
use duskline::play::Play;
use std::path::Path;

/// The pictures of one demo.
pub struct Album<'a> {
    folder: &'a Path,
    demo: &'a str,
    count: usize,
}

impl Album<'_> {
    /// Saves what the player sees now, under a name that ends in `subject`.
    pub fn shoot(&mut self, play: &mut Play, subject: &str) -> Result<()> {
        self.count += 1;
        let name = format!("{}-{}-{subject}.png", self.demo, self.count);
        let path = self.folder.join(name);
        let picture = image::DynamicImage::from(play.screenshot_with_ui()).into_rgb8();
        let saved = picture.save(&path);
        saved.map_err(|error| format!("{} cannot be written: {error}", path.display()))?;
        println!("{}", path.display());
        Ok(())
    }
}

pub fn take(demos: &[Demo], folder: &Path) -> Result<()> {
    let made = std::fs::create_dir_all(folder);
    made.map_err(|error| format!("The folder {} cannot be made: {error}", folder.display()))?;
    for demo in demos {
        let mut play = demo.play(Play::setup().graphics(960, 540));
        let mut album = Album {
            folder,
            demo: demo.name,
            count: 0,
        };
        (demo.tour)(&mut play, &mut album)?;
    }
    println!("The pictures are in {}", folder.display());
    Ok(())
}
