//! AR grounding: makes a virtual object belong in a camera picture.
//!
//! An [`ArCamera`] takes pictures, poses and planes from a [`Tracker`]. It shows the picture as the
//! background and makes the planes solid. A [`ShadowCatcher`] lets shadows fall on them,
//! [`EstimatedLight`] dims an object with the room, and [`MotionBlur`] smears it as the picture
//! smears. The catcher and the blur work in ordinary scenes too.
//!
//! No device binding is included. [`Replay`] plays a [`Recording`] from disk, and any other source
//! takes one method:
//!
//! ```
//! use duskline::grounding::{self, ArCamera, TrackedFrame, Tracker, TrackerError};
//! use std::sync::mpsc::{Receiver, channel};
//!
//! struct Phone(Receiver<TrackedFrame>);
//!
//! impl Tracker for Phone {
//!     fn poll(&mut self, _dt: f32) -> Result<Option<TrackedFrame>, TrackerError> {
//!         Ok(self.0.try_iter().last())
//!     }
//! }
//!
//! let (_from_device, frames) = channel();
//! let mut graph = fyrox::scene::graph::Graph::new();
//! let camera = grounding::ar_camera(&mut graph);
//! graph[camera].try_get_script_mut::<ArCamera>().unwrap().set_tracker(Phone(frames));
//! ```

mod backdrop;
mod blur;
mod boundary;
mod camera;
mod catcher;
mod drone;
mod estimate;
mod feature;
mod planes;
mod recording;
mod roll;
mod session;
mod shadow_views;
mod shadows;
mod tracker;

pub use blur::MotionBlur;
pub use camera::{ArCamera, ar_camera};
pub use catcher::{ShadowCatcher, shadow_catcher};
pub use drone::{Drone, drone};
pub use estimate::EstimatedLight;
pub(crate) use feature::Grounding;
pub use image::RgbImage;
pub use recording::{RecordedFrame, Recording, RecordingError, Replay};
pub use tracker::{Pose, TrackedFrame, TrackedPlane, Tracker, TrackerError};

use fyrox::{
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, inherit::InheritablePropertyEditorDefinition,
    },
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<ArCamera>("AR Camera")
        .add::<Drone>("Drone")
        .add::<EstimatedLight>("Estimated Light")
        .add::<MotionBlur>("Motion Blur")
        .add::<ShadowCatcher>("Shadow Catcher");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InheritablePropertyEditorDefinition::<std::path::PathBuf>::new());
}
