//! What a game is made of, chosen before it starts.

use super::{Play, driver::Blueprint, files::ProjectFiles, link::Link, loading};
use crate::Duskline;
use fyrox::{plugin::Plugin, scene::Scene};
use std::{
    path::{Path, PathBuf},
    time::Instant,
};

/// The choices made before a [`Play`] starts. [`Play::setup`] gives one.
#[derive(Default)]
#[must_use]
pub struct Setup {
    plugins: Vec<Box<dyn FnOnce() -> Box<dyn Plugin> + Send>>,
    size: Option<(u32, u32)>,
    project: Option<PathBuf>,
    without_duskline: bool,
    before_scripts: bool,
}

impl Setup {
    /// Adds a plugin of your own, as in `.plugin(Game::default)`. It is made on the game's thread.
    pub fn plugin<P: Plugin>(mut self, make: impl FnOnce() -> P + Send + 'static) -> Self {
        self.plugins.push(Box::new(|| Box::new(make())));
        self
    }

    /// Turns graphics on, in a hidden window of this many pixels, with the noisy SSAO off.
    ///
    /// This needs a display, for which Xvfb will do. A process can run one game with graphics at
    /// a time, so tests take turns, and a test must drop one such game before it starts another.
    pub fn graphics(mut self, width: u32, height: u32) -> Self {
        self.size = Some((width, height));
        self
    }

    /// Names the folder that holds `data/`. Relative paths start there. By default it is the
    /// nearest such folder above the scene file or the working directory.
    pub fn project(mut self, folder: impl Into<PathBuf>) -> Self {
        self.project = Some(folder.into());
        self
    }

    /// Leaves the Duskline plugin out, to compare with the plain engine.
    pub fn without_duskline(mut self) -> Self {
        self.without_duskline = true;
        self
    }

    /// Hands each new scene over one frame early. Fyrox draws a scene once before it starts the
    /// scripts in it, and this is the way to capture that frame.
    pub fn before_scripts(mut self) -> Self {
        self.before_scripts = true;
        self
    }

    /// Starts a scene file and runs its first frame.
    ///
    /// Plugins get the path in `init`, as they do from the editor's Play button. If none of them
    /// loads it, it is loaded for them.
    #[track_caller]
    pub fn load(self, path: impl AsRef<Path>) -> Play {
        let path = path.as_ref();
        let mut play = self.launch(Some(path));
        if play
            .link
            .call(|_, ctx| loading::scene_is_requested(path, ctx))
        {
            let start = Instant::now();
            play.link
                .run(|_, ctx| loading::wait_for_scene(path, start, ctx));
            play.step(play.first_frames);
        } else {
            play.load_scene(path);
        }
        play
    }

    /// Starts a scene built in code and runs its first frame. Plugins get no path in `init`.
    #[track_caller]
    pub fn start(self, scene: Scene) -> Play {
        let mut play = self.launch(None);
        play.change_scene(scene);
        play
    }

    #[track_caller]
    fn launch(mut self, scene: Option<&Path>) -> Play {
        if !self.without_duskline {
            self = self.plugin(Duskline::default);
        }
        let files = match self.project {
            Some(folder) => ProjectFiles::at(folder),
            None => ProjectFiles::around(scene),
        };
        let blueprint = Blueprint {
            plugins: self.plugins,
            files,
        };
        let mut link = Link::open(blueprint, self.size);
        link.call(|rig, ctx| {
            let path = scene.map(Path::to_string_lossy);
            rig.each_plugin("init", ctx, |plugin, ctx| plugin.init(path.as_deref(), ctx))
        });
        let mut play = Play {
            link,
            // One frame in which the engine notices the scene, and one in which scripts start.
            first_frames: if self.before_scripts { 1 } else { 2 },
        };
        if self.size.is_some() {
            play.create_graphics();
        }
        play
    }
}
