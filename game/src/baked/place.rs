//! How a bake knows a thing: by what it is and where it stands.
//!
//! Handles change when a level is imported or instanced, and a pasted node keeps the instance id of
//! its original. A shape and a place survive both, and a surface that is edited or moved no longer
//! finds the lightmap that no longer fits it.

use duskline_baked::geometry_hash;
use glam::{Mat4, Vec3};

/// Steps in a metre, or in one unit of an axis.
const STEPS: f32 = 1024.0;
/// Keeps round numbers away from the edges of steps.
const SHIFT: f32 = 0.37;
/// How far from its edge, in steps, a value may have been in the next step when it was baked.
const SLACK: f32 = 0.2;

/// A thing at a place in the world, to about a millimetre.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    thing: u64,
    steps: [f32; 12],
}

impl Place {
    /// `thing` is a hash of whatever is there.
    pub fn new(thing: u64, transform: &Mat4) -> Self {
        let columns = [0, 1, 2, 3].map(|i| transform.col(i).truncate() * STEPS + SHIFT);
        let steps = bytemuck::cast(columns);
        Self { thing, steps }
    }

    /// The key to bake it under.
    pub fn key(&self) -> u64 {
        self.hash(self.steps.map(f32::floor))
    }

    /// The key that it was baked under, of those that `is_known`. That need not be [`Self::key`]:
    /// the engine normalises rotations on each load, which moves everything by a rounding error.
    pub fn find(&self, is_known: impl Fn(u64) -> bool) -> Option<u64> {
        let floors = self.steps.map(f32::floor);
        let key = self.hash(floors);
        if is_known(key) {
            return Some(key);
        }
        let neighbour = |i: usize| {
            let near = [-SLACK, SLACK].map(|slack| (self.steps[i] + slack).floor());
            Some((i, near.into_iter().find(|&step| step != floors[i])?))
        };
        let unsure: Vec<_> = (0..floors.len()).filter_map(neighbour).collect();
        let variant = |choice: u32| {
            let mut steps = floors;
            for (bit, &(i, step)) in unsure.iter().enumerate() {
                if choice >> bit & 1 == 1 {
                    steps[i] = step;
                }
            }
            self.hash(steps)
        };
        (1..1 << unsure.len())
            .map(variant)
            .find(|&key| is_known(key))
    }

    fn hash(&self, steps: [f32; 12]) -> u64 {
        let thing = [self.thing as u32, (self.thing >> 32) as u32, 0];
        geometry_hash(&bytemuck::cast::<_, [Vec3; 4]>(steps), &[thing])
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    #[test]
    fn rounding_never_loses_a_key_and_a_move_always_does() {
        let mut changed_keys = 0;
        for i in 0..2000 {
            let turn = Quat::from_scaled_axis(Vec3::new(0.3, 0.7, 0.2) * i as f32);
            let at = |turn| Mat4::from_quat(turn) * Mat4::from_translation(Vec3::splat(60.0));
            let key = Place::new(7, &at(turn)).key();
            let loaded = Place::new(7, &at(turn * (1.0 + f32::EPSILON)));
            changed_keys += u32::from(loaded.key() != key);
            assert_eq!(loaded.find(|it| it == key), Some(key));
            let moved = Mat4::from_translation(Vec3::X * 0.002) * at(turn);
            assert_eq!(Place::new(7, &moved).find(|it| it == key), None);
        }
        assert!(changed_keys > 0);
    }
}
