use crate::saved::Stamp;
use fyrox::{
    core::{
        algebra::Vector3, color::Color, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    resource::texture::TextureResource,
    script::ScriptTrait,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The most pulses that one script has under way. A further one ends the oldest.
pub(super) const MAX_PULSES: usize = 8;

/// What a [`Scanline`] runs over.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "c58e2f14-7a90-4d3b-9e61-0b7d4a8c2e01")]
pub enum Reach {
    /// Its node and the children, which take the script's albedo, smoothness and metallic.
    #[default]
    Surface,
    /// Its node and the children, which keep their own materials.
    Node,
    /// Everything in the scene.
    Level,
}

/// How the lines of a [`Scanline`] move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "c58e2f14-7a90-4d3b-9e61-0b7d4a8c2e02")]
pub enum Sweep {
    /// One after another along the direction.
    #[default]
    Along,
    /// One after another outward from the node.
    Outward,
    /// Outward, each time that a script fires a pulse. The editor shows one every interval.
    Pulse,
}

/// Glowing lines, each with a trail, that move through world space. Objects with the same
/// settings show one unbroken line, however they are placed.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c58e2f14-7a90-4d3b-9e61-0b7d4a8c2e10")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Scanline {
    /// Surface: this node and its children, with the albedo, smoothness and metallic below.
    /// Node: the same, keeping their own materials. Level: everything in the scene.
    pub reach: InheritableVariable<Reach>,
    /// Along the direction, Outward from this node, or a Pulse each time that a script fires one.
    pub sweep: InheritableVariable<Sweep>,
    /// The way that the lines move in world space, when the sweep is Along.
    pub direction: InheritableVariable<Vector3<f32>>,
    /// The glow of the line itself.
    pub line_color: InheritableVariable<Color>,
    /// The glow that is added on the line, and fades out behind it.
    pub trail_color: InheritableVariable<Color>,
    /// Metres a second. 0 gives one standing line, at the offset.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// The width of the line, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.01)]
    pub line_size: InheritableVariable<f32>,
    /// The length of the trail behind the line, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub trail_size: InheritableVariable<f32>,
    /// Seconds from one line to the next. 0 gives a single line.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub interval: InheritableVariable<f32>,
    /// Where a line is when the scene starts: metres along the direction from the world's origin,
    /// or outward from this node.
    #[reflect(step = 0.1)]
    pub offset: InheritableVariable<f32>,
    /// How far outward lines and pulses go, in metres. They fade over the last quarter.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub range: InheritableVariable<f32>,
    /// Holds the lines where they are, for a pause screen that still shows the scene.
    pub paused: InheritableVariable<bool>,
    /// The colours of the surface, when the reach is Surface. Without one it is black.
    pub albedo_texture: InheritableVariable<Option<TextureResource>>,
    /// From matt (0) to mirror-like (1), when the reach is Surface.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub smoothness: InheritableVariable<f32>,
    /// From non-metal (0) to metal (1), when the reach is Surface.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub metallic: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) pulses: Vec<Pulse>,
    /// Seconds of the scene's time that it has spent paused.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) time_paused: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pulse {
    pub origin: Vector3<f32>,
    pub radius: f64,
}

impl Default for Scanline {
    fn default() -> Self {
        Self {
            reach: Reach::Surface.into(),
            sweep: Sweep::Along.into(),
            direction: Vector3::x().into(),
            line_color: Color::WHITE.into(),
            trail_color: Color::repeat_opaque(77).into(),
            speed: 1.0.into(),
            line_size: 0.02.into(),
            trail_size: 1.0.into(),
            interval: 2.0.into(),
            offset: 0.0.into(),
            range: 30.0.into(),
            paused: false.into(),
            albedo_texture: None.into(),
            smoothness: 0.5.into(),
            metallic: 0.0.into(),
            pulses: Vec::new(),
            time_paused: 0.0,
        }
    }
}

impl Scanline {
    /// Settings for cyan pulses that sweep the whole level.
    pub fn sonar() -> Self {
        Self {
            reach: Reach::Level.into(),
            sweep: Sweep::Pulse.into(),
            line_color: Color::opaque(150, 255, 255).into(),
            trail_color: Color::opaque(0, 120, 160).into(),
            speed: 12.0.into(),
            line_size: 0.08.into(),
            trail_size: 2.5.into(),
            ..Self::default()
        }
    }

    /// Sends one line outward from a point in the world. It shows when the sweep is
    /// [`Sweep::Pulse`]. Up to eight can be under way; a ninth ends the oldest.
    pub fn fire(&mut self, from: Vector3<f32>) {
        if self.pulses.len() == MAX_PULSES {
            self.pulses.remove(0);
        }
        self.pulses.push(Pulse {
            origin: from,
            radius: 0.0,
        });
    }

    /// The origin and the present radius of each pulse under way, for gameplay that reacts to it.
    pub fn pulses(&self) -> impl Iterator<Item = (Vector3<f32>, f32)> {
        self.pulses
            .iter()
            .map(|pulse| (pulse.origin, pulse.radius as f32))
    }

    pub(super) fn advance(&mut self, dt: f64) {
        if *self.paused {
            self.time_paused += dt;
            return;
        }
        let end = f64::from(*self.range + *self.line_size + *self.trail_size);
        let step = f64::from(self.speed.abs()) * dt;
        self.pulses.retain_mut(|pulse| {
            pulse.radius += step;
            pulse.radius < end
        });
    }
}

impl ScriptTrait for Scanline {}
