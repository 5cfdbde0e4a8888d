//! Where a script's lines are at one moment.

use fyrox::core::algebra::{Vector3, Vector4};

use super::{Scanline, Sweep};
use crate::convert::{ToFyrox, linear_rgb};

/// The lines of one script at one moment. Scripts with equal trains are drawn together.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Train {
    /// For each set of lines: its direction or its origin, and how far along or out one line is.
    fronts: Vec<(Vector3<f32>, f64)>,
    pub is_radial: bool,
    /// Metres from line to line, or 0 for single lines.
    pub spacing: f32,
    pub line_size: f32,
    pub trail_size: f32,
    pub range: f32,
    pub line_color: Vector3<f32>,
    pub trail_color: Vector3<f32>,
}

impl Train {
    /// `None` when there is no line to draw. With `preview`, pulses fire by themselves.
    pub fn new(
        script: &Scanline,
        position: Vector3<f32>,
        clock: f64,
        preview: bool,
    ) -> Option<Self> {
        let speed = script.speed.abs();
        let head = f64::from(*script.offset) + f64::from(speed) * (clock - script.time_paused);
        let spacing = (speed * *script.interval).max(0.0);
        let (fronts, spacing) = match *script.sweep {
            Sweep::Along => {
                let direction = script
                    .direction
                    .try_normalize(1e-12)
                    .unwrap_or(Vector3::x());
                (vec![(direction * script.speed.signum(), head)], spacing)
            }
            Sweep::Pulse if !preview => {
                let pulses = script.pulses.iter();
                (
                    pulses.map(|pulse| (pulse.origin, pulse.radius)).collect(),
                    0.0,
                )
            }
            Sweep::Outward | Sweep::Pulse => (vec![(position, head)], spacing),
        };
        (!fronts.is_empty()).then(|| Self {
            fronts,
            is_radial: *script.sweep != Sweep::Along,
            spacing,
            line_size: script.line_size.max(0.0),
            trail_size: script.trail_size.max(0.0),
            range: script.range.max(1e-3),
            line_color: linear_rgb(*script.line_color).to_fyrox(),
            trail_color: linear_rgb(*script.trail_color).to_fyrox(),
        })
    }

    /// The fronts for the shader, which measures from the camera at `eye`. The long distances, in
    /// space and in time, cancel here in double precision, so that lines stay sharp.
    pub fn fronts_from(&self, eye: Vector3<f64>) -> Vec<Vector4<f32>> {
        let fronts = self.fronts.iter().map(|&(vector, head)| {
            let vector = vector.cast::<f64>();
            let (vector, head) = match self.is_radial {
                true => (vector - eye, head),
                false => (vector, head - vector.dot(&eye)),
            };
            let head = match self.spacing > 0.0 {
                true => head.rem_euclid(self.spacing.into()),
                false => head,
            };
            vector.push(head).cast()
        });
        fronts.collect()
    }
}
