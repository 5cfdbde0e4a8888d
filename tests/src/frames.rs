//! Runs Duskline's logic on a scene with no engine round it, so that its own cost can be seen.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use duskline::stage::{Host, Stages, Tick};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{algebra::Vector2, pool::Handle, task::TaskPool},
    scene::Scene,
};

const FRAME: f32 = 1.0 / 60.0;

/// A scene, and Duskline's state for it.
pub struct Frames {
    /// The scene, to change between frames.
    pub scene: Scene,
    stages: Stages,
    resources: ResourceManager,
}

impl Frames {
    /// Takes a scene through the frames in which the physics learns of it.
    pub fn new(scene: Scene) -> Self {
        let resources = ResourceManager::new(Arc::new(FsResourceIo), Arc::new(TaskPool::new()));
        let mut frames = Self {
            scene,
            stages: Stages::default(),
            resources,
        };
        for _ in 0..8 {
            frames.frame();
        }
        frames
    }

    /// The engine's share of a frame.
    pub fn update_scene(&mut self) {
        self.scene
            .update(Vector2::repeat(1.0), FRAME, Default::default());
    }

    /// Duskline's share of a frame.
    pub fn update_duskline(&mut self) {
        let tick = Tick {
            dt: FRAME,
            host: Host::Game,
            resources: &self.resources,
            messages: None,
        };
        self.stages.update(Handle::NONE, &mut self.scene, &tick);
    }

    /// Runs a frame, and returns how long Duskline's share took.
    pub fn frame(&mut self) -> Duration {
        self.update_scene();
        let start = Instant::now();
        self.update_duskline();
        start.elapsed()
    }
}
