//! One AR camera's tracker, and what it last reported.

use std::{f32::consts::PI, path::PathBuf};

use fyrox::{
    core::{
        algebra::{Isometry3, Vector2, Vector3},
        log::Log,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        camera::{Camera, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
    },
};

use super::{
    ArCamera, Replay, TrackedFrame, Tracker, TrackerError, blur::Motion, estimate, planes::Planes,
};
use crate::stage::{Host, Tick};

/// A tracker that has been silent this long, in seconds, is no longer taken to be moving.
const LONGEST_FRAME: f32 = 0.25;

pub(super) struct Session {
    pub camera: Handle<Node>,
    pub planes: Planes,
    pub light: Option<Vector3<f32>>,
    /// The newest frame, and its pose as a Fyrox camera's, which looks along +Z.
    pub latest: Option<(TrackedFrame, Isometry3<f32>)>,
    /// How the camera moved between the last two frames.
    pub motion: Option<Motion>,
    tracker: Option<Box<dyn Tracker>>,
    /// The script's recording when the tracker was last chosen, and its looping if that replays it.
    chosen_for: Option<(PathBuf, Option<bool>)>,
    /// The mean colour of the newest picture.
    mean_color: Vector3<f32>,
    silence: f32,
    /// Whether the last poll failed, so that a broken source is reported once.
    is_failing: bool,
}

impl Session {
    pub fn new(camera: Handle<Node>) -> Self {
        Self {
            camera,
            planes: Planes::default(),
            light: None,
            latest: None,
            motion: None,
            tracker: None,
            chosen_for: None,
            mean_color: Vector3::zeros(),
            silence: 0.0,
            is_failing: false,
        }
    }

    pub fn is_tracking(&self) -> bool {
        self.tracker.is_some() && self.silence <= LONGEST_FRAME
    }

    pub fn update(&mut self, graph: &mut Graph, tick: &Tick) {
        let node = &mut graph[self.camera];
        let (name, origin) = (node.name_owned(), node.parent());
        let Some(script) = node.try_get_script_mut::<ArCamera>() else {
            return;
        };
        let polled = self.poll(script, tick);
        let is_new = match polled {
            Ok(is_new) => is_new,
            Err(error) => {
                if !std::mem::replace(&mut self.is_failing, true) {
                    Log::err(format!("AR Camera on \"{name}\": {error}"));
                }
                false
            }
        };
        self.silence = if is_new { 0.0 } else { self.silence + tick.dt };
        self.motion.take_if(|_| self.silence > LONGEST_FRAME);
        let Some((frame, pose)) = &self.latest else {
            return;
        };

        let own_estimate = frame
            .light
            .filter(|light| light.iter().all(|it| it.is_finite()));
        let from_picture = self.mean_color / script.normal_brightness.max(0.01);
        let target = own_estimate.map_or(from_picture, Vector3::from);
        let light = self.light.unwrap_or(target);
        script.light = estimate::smooth(light, target, tick.dt, *script.light_smoothing);
        self.light = Some(script.light);

        if is_new {
            self.planes.track(&frame.planes);
        }
        // The editor would save a moved camera, and any nodes that were added.
        if tick.host == Host::Game {
            self.planes.solidify(graph, origin);
            let transform = graph[self.camera].local_transform_mut();
            transform
                .set_position(pose.translation.vector)
                .set_rotation(pose.rotation);
        }
    }

    /// Tells whether there is a new frame.
    fn poll(&mut self, script: &ArCamera, tick: &Tick) -> Result<bool, TrackerError> {
        let (path, looped) = (&*script.recording, *script.looped);
        let is_chosen = self.chosen_for.as_ref().is_some_and(|(chosen, looping)| {
            chosen == path && looping.is_none_or(|it| it == looped)
        });
        let new_tracker = script.take_tracker();
        if new_tracker.is_some() || !is_chosen {
            self.chosen_for = Some((path.clone(), new_tracker.is_none().then_some(looped)));
            (self.tracker, self.latest, self.is_failing) = (new_tracker, None, false);
            self.planes.track(&[]);
            if self.tracker.is_none() && !path.as_os_str().is_empty() {
                let replay = Replay::open_from(tick.resources.resource_io(), path)?;
                self.tracker = Some(Box::new(replay.with_looping(looped)));
            }
        }

        let Some(tracker) = &mut self.tracker else {
            return Ok(false);
        };
        let Some(frame) = tracker.poll(tick.dt)? else {
            return Ok(false);
        };
        let is_sound = !frame.picture.is_empty() && (1.0..179.0).contains(&frame.vertical_fov);
        let pose = frame.pose.isometry().filter(|_| is_sound).ok_or(
            "a frame was skipped. It needs a picture, a finite pose and a field of view in degrees.",
        )?;
        let pose = pose * Isometry3::rotation(Vector3::y() * PI);
        let before = self.latest.take().filter(|_| !frame.cut);
        self.motion = before.and_then(|(before, from)| {
            Motion::between(&from, &pose, (frame.time - before.time) as f32)
        });
        self.mean_color = estimate::mean_color(&frame.picture);
        self.latest = Some((frame, pose));
        self.is_failing = false;
        Ok(true)
    }

    /// The tangents of half the picture's width and height.
    pub fn lens(&self) -> Option<Vector2<f32>> {
        let (frame, _) = self.latest.as_ref()?;
        let aspect = frame.picture.width() as f32 / frame.picture.height() as f32;
        Some(Vector2::new(aspect, 1.0) * (frame.vertical_fov.to_radians() / 2.0).tan())
    }

    /// Gives the camera the widest view that the picture fills, in a frame of `size` pixels.
    pub fn fit_camera(&self, graph: &mut Graph, size: (u32, u32)) -> Option<()> {
        let lens = self.lens()?;
        let camera = graph
            .try_get_node_mut(self.camera)
            .ok()?
            .cast_mut::<Camera>()?;
        let target = camera.render_target();
        let target = target.and_then(|it| it.data_ref().as_loaded_ref()?.kind().rectangle_size());
        let size = target.unwrap_or(Vector2::new(size.0, size.1)).cast::<f32>();
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov: 2.0 * lens.y.min(lens.x * size.y / size.x).atan(),
            z_near: camera.projection().z_near().max(1e-3),
            z_far: camera.projection().z_far(),
        }));
        camera.calculate_matrices(size);
        Some(())
    }
}
