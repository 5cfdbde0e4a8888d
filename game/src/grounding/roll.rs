//! The nodes that grounding works on.

use fyrox::{
    core::pool::Handle,
    scene::{
        camera::Camera,
        light::{directional::DirectionalLight, point::PointLight, spot::SpotLight},
        node::Node,
    },
};

use super::{ArCamera, EstimatedLight, MotionBlur, ShadowCatcher};
use crate::{nodes::Holders, stage::Census};

#[derive(Default)]
pub(super) struct Roll {
    pub ar_cameras: Holders<ArCamera>,
    pub blurs: Holders<MotionBlur>,
    pub catchers: Holders<ShadowCatcher>,
    pub estimates: Holders<EstimatedLight>,
    pub cameras: Vec<Handle<Node>>,
    pub lights: Vec<Handle<Node>>,
}

impl Roll {
    pub fn read(&mut self, census: &Census) {
        self.ar_cameras.read(census);
        self.blurs.read(census);
        self.catchers.read(census);
        self.estimates.read(census);
        self.cameras.clear();
        self.cameras.extend(census.nodes::<Camera>());
        self.lights.clear();
        self.lights.extend(census.nodes::<DirectionalLight>());
        self.lights.extend(census.nodes::<SpotLight>());
        self.lights.extend(census.nodes::<PointLight>());
    }
}
