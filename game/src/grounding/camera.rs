use std::{fmt, path::PathBuf, sync::Arc};

use fyrox::{
    core::{
        algebra::Vector3, parking_lot::Mutex, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    scene::{base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node},
    script::ScriptTrait,
};

use super::{MotionBlur, ShadowCatcher, Tracker};
use crate::saved::Stamp;

/// Makes its camera follow an AR tracker. The tracker's picture becomes the background, and its
/// planes become solid. The camera's parent is the origin of the tracker's space.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e4a90c37-61d8-4b2f-b5c4-7f2e8d1a3c10")]
#[visit(optional, post_visit_method = "stamp")]
pub struct ArCamera {
    /// The JSON file of a recording to replay, from the project's folder. A tracker that a script
    /// sets takes its place.
    pub recording: InheritableVariable<PathBuf>,
    /// Starts the recording again when it ends.
    pub looped: InheritableVariable<bool>,
    /// Marks the tracked planes with dots. The editor always does.
    pub show_planes: InheritableVariable<bool>,
    /// The mean linear brightness of a picture of a normally lit room. It counts as a light of 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.01)]
    pub normal_brightness: InheritableVariable<f32>,
    /// Seconds in which the light estimate makes two thirds of a change. 0 follows at once.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub light_smoothing: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) light: Vector3<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    new_tracker: NewTracker,
}

/// A tracker on its way to the session. Scripts have to be `Clone`, and trackers are not.
#[derive(Clone, Default)]
struct NewTracker(Arc<Mutex<Option<Box<dyn Tracker>>>>);

impl fmt::Debug for NewTracker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("NewTracker")
    }
}

impl Default for ArCamera {
    fn default() -> Self {
        Self {
            recording: PathBuf::new().into(),
            looped: true.into(),
            show_planes: false.into(),
            normal_brightness: 0.18.into(),
            light_smoothing: 0.2.into(),
            light: Vector3::repeat(1.0),
            new_tracker: NewTracker::default(),
        }
    }
}

impl ArCamera {
    /// Takes frames from `tracker` from the next step on.
    pub fn set_tracker(&mut self, tracker: impl Tracker + 'static) {
        self.new_tracker = NewTracker(Arc::new(Mutex::new(Some(Box::new(tracker)))));
    }

    /// The smoothed light estimate in linear RGB, where 1 is a normally lit room.
    pub fn light(&self) -> Vector3<f32> {
        self.light
    }

    pub(super) fn take_tracker(&self) -> Option<Box<dyn Tracker>> {
        self.new_tracker.0.lock().take()
    }
}

impl ScriptTrait for ArCamera {}

/// Adds a camera called "AR Camera", with an [`ArCamera`], a [`ShadowCatcher`] and a
/// [`MotionBlur`]. It needs a recording or a tracker, and a light for the shadows.
pub fn ar_camera(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name("AR Camera")
        .with_script(ArCamera::default())
        .with_script(ShadowCatcher::default())
        .with_script(MotionBlur::default());
    CameraBuilder::new(base).build(graph).to_base()
}
