//! What an AR tracker has to supply.

use fyrox::core::algebra::{Isometry3, Quaternion, Translation3, UnitQuaternion};
use image::RgbImage;
use serde::{Deserialize, Serialize};
use std::{error::Error, sync::Arc};

/// Why a [`Tracker`] has no frame to give.
pub type TrackerError = Box<dyn Error + Send + Sync>;

/// A source of camera frames: ARCore, any other tracker, or a [`Replay`](super::Replay).
pub trait Tracker: Send {
    /// Lets `dt` seconds of game time pass, and returns the newest frame if there is one that it
    /// has not returned before. After an error the last frame stays, and polling goes on.
    fn poll(&mut self, dt: f32) -> Result<Option<TrackedFrame>, TrackerError>;
}

/// One camera picture, with all that the tracker knew when it was taken.
#[derive(Clone, Debug)]
pub struct TrackedFrame {
    /// When it was taken, in seconds from any fixed moment.
    pub time: f64,
    /// The picture, in sRGB, top row first.
    pub picture: Arc<RgbImage>,
    /// The angle between the picture's top and bottom edges, in degrees.
    pub vertical_fov: f32,
    /// Where the camera was. It looks along its own -Z with +Y up, as in ARCore and OpenGL.
    pub pose: Pose,
    /// Every plane now tracked. One that is no longer listed has vanished or been merged.
    pub planes: Vec<TrackedPlane>,
    /// The tracker's own light estimate in linear RGB, where 1 is a normally lit room.
    /// With `None`, the light is estimated from the picture.
    pub light: Option<[f32; 3]>,
    /// Whether the camera jumped here, as after lost tracking. A jump is not blurred.
    pub cut: bool,
}

/// A flat surface that the tracker has found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackedPlane {
    /// The same from frame to frame, as the plane grows.
    pub id: u64,
    /// Where the plane is. Its normal is its own +Y.
    #[serde(default)]
    pub pose: Pose,
    /// The outline, as X and Z in the plane's own space: convex or concave, in either winding.
    pub boundary: Vec<[f32; 2]>,
}

/// A place and a heading in the tracker's space: right-handed, +Y up, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// X, Y and Z.
    pub position: [f32; 3],
    /// A quaternion: X, Y, Z and W.
    pub rotation: [f32; 4],
}

impl Default for Pose {
    fn default() -> Self {
        Isometry3::identity().into()
    }
}

impl From<Isometry3<f32>> for Pose {
    fn from(isometry: Isometry3<f32>) -> Self {
        Self {
            position: isometry.translation.vector.into(),
            rotation: isometry.rotation.coords.into(),
        }
    }
}

impl Pose {
    /// The pose as a transform, or `None` if a number is not finite or the quaternion is zero.
    pub fn isometry(&self) -> Option<Isometry3<f32>> {
        let mut numbers = self.position.iter().chain(&self.rotation);
        let rotation = UnitQuaternion::try_new(Quaternion::from(self.rotation), 1e-6)?;
        numbers
            .all(|number| number.is_finite())
            .then(|| Isometry3::from_parts(Translation3::from(self.position), rotation))
    }
}
