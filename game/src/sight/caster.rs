use duskline_sight::{Fan, Viewer};
use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use glam::{Mat4, Vec2, Vec3};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::{
    Lost, Plane, Seen,
    sighting::{CastRay, Sighting, SightingSlot},
};
use crate::{
    layers::{LayerId, LayerMask},
    saved::Stamp,
};

/// How a caster finds its fan.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c02")]
pub enum Method {
    /// From the walls' outlines: the limit of `Rays` as its offset goes to zero, and far faster.
    #[default]
    Exact,
    /// Two physics ray casts beside each corner, sorted by angle.
    Rays {
        /// How far each ray passes from its corner. 0 stands for 0.0001.
        #[reflect(min_value = 0.0, max_value = 0.1, step = 0.0001, precision = 5)]
        offset: f32,
    },
}

/// When a caster's fan is painted on the level in its colour, as a guard's cone or torch is. It
/// shows only where it falls inside the drawn view.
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
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c03")]
pub enum Glow {
    /// Never.
    #[default]
    Off,
    /// While the caster's own node is drawn.
    WhenSeen,
    /// Also while the caster is out of sight, so that its light comes round the corner first.
    Always,
}

/// Sees from its node. Each frame it gathers the walls in range, finds the rays that pass their
/// corners, and joins those into a [`Fan`] sorted by angle.
///
/// The fans of one team make the picture (see [`SightView`](super::SightView)). Any caster answers
/// [`sees`](super::sees), and sends [`Seen`](super::Seen) and [`Lost`](super::Lost).
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c10")]
#[visit(optional, post_visit_method = "stamp")]
pub struct LightCaster {
    /// XZ for a 3D level, XY for a side-on or 2D one.
    pub plane: InheritableVariable<Plane>,
    /// How far it sees.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
    /// How far above the node the eye is. Anything lower does not block the fan. Unused in XY.
    #[reflect(step = 0.1)]
    pub eye_height: InheritableVariable<f32>,
    /// The width of its view in degrees, about the node's forward axis (+Z; in XY, +Y). 360 sees
    /// all round.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub cone_angle: InheritableVariable<f32>,
    /// How far it sees outside its cone.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub near_radius: InheritableVariable<f32>,
    /// Casters of one team share their sight. The picture shows team 0 unless a Sight View says
    /// otherwise.
    #[reflect(min_value = 0.0, max_value = 31.0)]
    pub team: InheritableVariable<u8>,
    /// The layers whose colliders block it.
    pub wall_mask: InheritableVariable<LayerMask>,
    /// The layers that never block it, even if they are in the wall mask.
    pub ignore_mask: InheritableVariable<LayerMask>,
    /// Sees through everything, as a ghost does.
    pub ignores_walls: InheritableVariable<bool>,
    /// Tints what it sees, and colours its glow, which alpha weakens.
    pub color: InheritableVariable<Color>,
    /// How much of its light is gone at the radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub falloff: InheritableVariable<f32>,
    /// The width of the soft edge, which lies inside the fan.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub softness: InheritableVariable<f32>,
    /// Paints the fan on the level in its colour, as a guard's cone or torch.
    pub glow: InheritableVariable<Glow>,
    /// A mesh whose first surface takes the fan's shape, for a light shaft of any material.
    pub mesh: InheritableVariable<Handle<Node>>,
    /// How the fan is found.
    pub method: InheritableVariable<Method>,
    /// Draws the ray on one side of each corner, in red.
    pub draw_red_rays: InheritableVariable<bool>,
    /// Draws the ray on the other side of each corner, in green.
    pub draw_green_rays: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) sighting: SightingSlot,
}

impl Default for LightCaster {
    fn default() -> Self {
        Self {
            plane: Plane::XZ.into(),
            radius: 15.0.into(),
            eye_height: 1.0.into(),
            cone_angle: 360.0.into(),
            near_radius: 1.0.into(),
            team: 0.into(),
            wall_mask: LayerMask::from(LayerId::WALLS).into(),
            ignore_mask: LayerMask::NONE.into(),
            ignores_walls: false.into(),
            color: Color::WHITE.into(),
            falloff: 0.0.into(),
            softness: 0.4.into(),
            glow: Glow::Off.into(),
            mesh: Handle::NONE.into(),
            method: Method::Exact.into(),
            draw_red_rays: false.into(),
            draw_green_rays: false.into(),
            sighting: SightingSlot::default(),
        }
    }
}

// The work is done for all casters at once, by the scene's `Vision`.
impl ScriptTrait for LightCaster {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The engine warns of every message that has no subscriber, so give these a stand-in.
        ctx.message_dispatcher.subscribe_to::<Seen>(Handle::NONE);
        ctx.message_dispatcher.subscribe_to::<Lost>(Handle::NONE);
        Ok(())
    }
}

macro_rules! builders {
    ($($name:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`Self::", stringify!($field), "`].")]
        pub fn $name(mut self, $field: $type) -> Self {
            *self.$field = $field;
            self
        }
    )*};
}

impl LightCaster {
    /// The largest radius. A larger one is cut to this.
    pub const MAX_RADIUS: f32 = 10_000.0;

    /// The most casters in a scene. Any more see nothing.
    pub const MAX_COUNT: usize = 16_384;

    builders! {
        with_plane(plane: Plane);
        with_radius(radius: f32);
        with_eye_height(eye_height: f32);
        with_cone_angle(cone_angle: f32);
        with_near_radius(near_radius: f32);
        with_team(team: u8);
        with_wall_mask(wall_mask: LayerMask);
        with_ignore_mask(ignore_mask: LayerMask);
        with_ignores_walls(ignores_walls: bool);
        with_color(color: Color);
        with_falloff(falloff: f32);
        with_softness(softness: f32);
        with_glow(glow: Glow);
        with_mesh(mesh: Handle<Node>);
        with_method(method: Method);
    }

    /// What it saw on the last frame, in the coordinates of its [`Plane`]. There is none before its
    /// first frame, or while its node is disabled.
    pub fn fan(&self) -> Option<&Fan> {
        self.sighting().map(|sighting| &sighting.fan)
    }

    /// Where in the world its fan was seen from.
    pub fn eye(&self) -> Option<Vec3> {
        self.sighting().map(|sighting| sighting.outlook.eye)
    }

    /// Whether a world position lies in the fan, at whatever height.
    pub fn sees_point(&self, point: Vec3) -> bool {
        self.fan()
            .is_some_and(|fan| fan.contains(self.plane.flatten(point)))
    }

    /// The nodes with a layer script, walls aside, that it sees.
    pub fn seen(&self) -> &[Handle<Node>] {
        self.sighting().map_or(&[], |sighting| &sighting.seen)
    }

    /// The rays beside each corner. Those of [`Method::Exact`] are the sides of its wedges.
    pub fn rays(&self) -> impl Iterator<Item = CastRay> {
        self.sighting().into_iter().flat_map(Sighting::rays)
    }

    pub(super) fn wall_layers(&self) -> LayerMask {
        LayerMask(self.wall_mask.0 & !self.ignore_mask.0)
    }

    pub(super) fn sighting(&self) -> Option<&Sighting> {
        self.sighting.0.as_deref()
    }

    /// Everything that the fan depends on but the walls, for a node with this global transform.
    pub(crate) fn outlook(&self, transform: &Mat4) -> Outlook {
        let (rise, forward) = match *self.plane {
            Plane::XZ => (Vec3::Y * *self.eye_height, transform.z_axis),
            Plane::XY => (Vec3::ZERO, transform.y_axis),
        };
        let is_cone = *self.cone_angle < 360.0;
        let facing = self.plane.flatten(forward.truncate()).normalize_or(Vec2::Y);
        Outlook {
            plane: *self.plane,
            eye: transform.w_axis.truncate() + rise,
            feet: self.plane.height(transform.w_axis.truncate()),
            radius: self.radius.clamp(0.0, Self::MAX_RADIUS),
            cone: is_cone.then(|| (facing, self.cone_angle.max(0.0).to_radians())),
            near_radius: self.near_radius.max(0.0),
            walls: self.wall_layers(),
            ignored: *self.ignore_mask,
            ignores_walls: *self.ignores_walls,
            method: *self.method,
            team: *self.team,
        }
    }
}

/// A caster's place and settings on one frame. While it and the walls stay the same, so does the fan.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outlook {
    pub plane: Plane,
    pub eye: Vec3,
    /// The height of the node that it looks from.
    pub feet: f32,
    pub radius: f32,
    /// The direction, and the full angle in radians.
    pub cone: Option<(Vec2, f32)>,
    pub near_radius: f32,
    pub walls: LayerMask,
    pub ignored: LayerMask,
    pub ignores_walls: bool,
    pub method: Method,
    pub team: u8,
}

impl Outlook {
    pub(super) fn origin(&self) -> Vec2 {
        self.plane.flatten(self.eye)
    }

    pub(crate) fn height(&self) -> f32 {
        self.plane.height(self.eye)
    }

    pub(super) fn is_valid(&self) -> bool {
        self.eye.is_finite() && !self.radius.is_nan()
    }

    pub(super) fn viewer<'a>(&self) -> Viewer<'a> {
        let mut viewer = Viewer::at(self.origin()).with_radius(self.radius);
        if let Some((direction, angle)) = self.cone {
            viewer = viewer
                .with_cone(direction, angle)
                .with_near_radius(self.near_radius);
        }
        if self.ignores_walls {
            viewer = viewer.through_walls();
        }
        viewer
    }
}
