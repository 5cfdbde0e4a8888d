//! What a bake is made from, and whether a bake was made from it.

use std::collections::HashSet;

use duskline::baked::{
    Bake,
    tooling::{Place, Record},
};
use duskline_bake::{Baked, LightKind, Scene, Settings, fingerprint};
use fyrox::{core::pool::Handle, scene::node::Node};
use glam::{Mat4, Vec3, Vec4};

/// All that one named bake depends on.
pub(super) struct Input {
    pub scene: Scene,
    pub settings: Settings,
    /// The place of each of the scene's instances.
    pub places: Vec<Place>,
    /// The lights whose direct light goes into the bake.
    pub baked_lights: Vec<Handle<Node>>,
}

impl Input {
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.scene, &self.settings)
    }

    /// Notes in `bake` that it is made from this.
    pub fn sign(&self, bake: &mut Bake) {
        let (digest, light_keys) = self.digest(Place::key);
        let blockers = self.scene.instances.iter().filter(|it| !it.lightmapped);
        bake.baked_lights.clone_from(&self.baked_lights);
        bake.record = Record {
            digest: digest ^ self.fingerprint(),
            keys: blockers.map(|it| it.key).chain(light_keys).collect(),
        };
    }

    /// Whether `bake`, whose file holds `baked`, is what baking this would give.
    pub fn is_held_by(&self, bake: &Bake, baked: &Baked) -> bool {
        let same_lights =
            HashSet::<_>::from_iter(&self.baked_lights) == HashSet::from_iter(&bake.baked_lights);
        let is_same_but_for_rounding = || {
            let others = HashSet::<_>::from_iter(&bake.record.keys);
            let is_known = |key| others.contains(&key) || baked.layout.find(key).is_some();
            let (digest, _) = self.digest(|place| place.find(is_known).unwrap_or(0));
            digest ^ baked.fingerprint == bake.record.digest
        };
        same_lights && (baked.fingerprint == self.fingerprint() || is_same_but_for_rounding())
    }

    /// The baker's fingerprint with keys in place of exact positions, and the lights' keys.
    fn digest(&self, key_of: impl Fn(&Place) -> u64) -> (u64, Vec<u64>) {
        let mut scene = self.scene.clone();
        for (instance, place) in scene.instances.iter_mut().zip(&self.places) {
            (instance.key, instance.transform, instance.uv_group) =
                (key_of(place), Mat4::ZERO, None);
        }
        let mut light_keys = Vec::new();
        for light in &mut scene.lights {
            let mut none = Vec3::ZERO;
            let (first, second) = match &mut light.kind {
                LightKind::Sun { direction } => (direction, &mut none),
                LightKind::Point { position, .. } => (position, &mut none),
                LightKind::Spot {
                    position,
                    direction,
                    ..
                } => (position, direction),
            };
            let pose = Mat4::from_cols(
                first.extend(0.0),
                second.extend(0.0),
                Vec4::ZERO,
                Vec4::ZERO,
            );
            let key = key_of(&Place::new(0, &pose));
            *first = Vec3::from([0, 21, 42].map(|shift| (key >> shift & 0x1F_FFFF) as f32));
            *second = Vec3::ZERO;
            light_keys.push(key);
        }
        (fingerprint(&scene, &self.settings), light_keys)
    }
}
