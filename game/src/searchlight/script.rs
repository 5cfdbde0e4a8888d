use crate::saved::Stamp;
use fyrox::{
    core::{
        algebra::Vector2, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What a [`Searchlight`] darkens.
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
#[type_uuid(id = "d1b7a3e9-42c6-4f05-8a7e-93c5e6f01b01")]
pub enum Cover {
    /// The whole view, under the user interface.
    #[default]
    View,
    /// The sprite, rectangle or flat mesh that it is on, or the nearest one above it in the tree.
    Picture,
}

/// What moves a [`Searchlight`].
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
#[type_uuid(id = "d1b7a3e9-42c6-4f05-8a7e-93c5e6f01b02")]
pub enum Follow {
    /// The mouse. Until that first moves, and in the editor, the light stays at its centre.
    #[default]
    Mouse,
    /// The target node, or else its own. The light is out while line of sight hides that node.
    Node,
    /// Nothing but changes to its centre.
    Code,
}

/// Darkens the view or a picture, but for a circle. Several on the same one add up.
///
/// Lengths are fractions of the picture's height, so the circle is round at any aspect ratio.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d1b7a3e9-42c6-4f05-8a7e-93c5e6f01b10")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Searchlight {
    /// The whole View, or the Picture (sprite, rectangle or flat mesh) that this node is or is under.
    pub cover: InheritableVariable<Cover>,
    /// What moves the light: the Mouse, a Node, or Code that sets its centre.
    pub follow: InheritableVariable<Follow>,
    /// The node to follow. Without one, the light follows its own node.
    pub target: InheritableVariable<Handle<Node>>,
    /// The middle of the circle, from (0, 0) at the top left to (1, 1) at the bottom right.
    #[reflect(step = 0.01)]
    pub center: InheritableVariable<Vector2<f32>>,
    /// The radius of the fully lit circle, as a fraction of the picture's height.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.01)]
    pub radius: InheritableVariable<f32>,
    /// The width of the soft edge outside the radius, as a fraction of the picture's height.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.01)]
    pub edge_width: InheritableVariable<f32>,
    /// The light outside the circle: 0 is black, 1 changes nothing. Of several, the lowest counts.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub ambient: InheritableVariable<f32>,
    /// The light inside the circle: 1 shows the picture as it is. It never falls below the ambient.
    #[reflect(min_value = 0.0, max_value = 16.0, step = 0.05)]
    pub intensity: InheritableVariable<f32>,
    /// The light's colour, which multiplies the picture.
    pub color: InheritableVariable<Color>,
    /// In pixels from the window's top left.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) mouse: Option<Vector2<f32>>,
}

impl Default for Searchlight {
    fn default() -> Self {
        Self {
            cover: Cover::View.into(),
            follow: Follow::Mouse.into(),
            target: Handle::NONE.into(),
            center: Vector2::repeat(0.5).into(),
            radius: 0.2.into(),
            edge_width: 0.1.into(),
            ambient: 0.05.into(),
            intensity: 1.0.into(),
            color: Color::WHITE.into(),
            mouse: None,
        }
    }
}

impl Searchlight {
    /// A light over the whole view that follows `target`.
    pub fn following(target: Handle<Node>) -> Self {
        Self {
            follow: Follow::Node.into(),
            target: target.into(),
            ..Self::default()
        }
    }

    /// Moves the light to `center`, and stops it following the mouse or a node.
    pub fn aim_at(&mut self, center: Vector2<f32>) {
        *self.follow = Follow::Code;
        *self.center = center;
    }
}

impl ScriptTrait for Searchlight {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        // The engine reports the top left corner until the mouse first moves.
        let mouse = context.input_state.mouse_position();
        if self.mouse.is_some() || mouse != Vector2::zeros() {
            self.mouse = Some(mouse);
        }
        Ok(())
    }
}
