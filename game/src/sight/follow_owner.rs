use crate::saved::Stamp;
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{node::Node, sound::Sound},
    script::{ScriptContext, ScriptTrait},
};

/// Makes its node and its children follow whether an owner is seen in the drawn view. A name tag
/// is drawn whole or not at all, and never gives its owner away. On a sound, it mutes the sound.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c12")]
#[visit(optional, post_visit_method = "stamp")]
pub struct FollowOwner {
    /// The node to follow. Unassigned, it is this node's parent.
    pub owner: InheritableVariable<Handle<Node>>,
    /// The gain to go back to. It is saved, so that a game saved meanwhile is not mute for good.
    #[reflect(hidden)]
    muted_gain: Option<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) is_shown: bool,
}

impl FollowOwner {
    /// A script that follows `owner`.
    pub fn new(owner: Handle<Node>) -> Self {
        Self {
            owner: owner.into(),
            ..Self::default()
        }
    }

    /// Whether the owner is seen, for a tag in the user interface to follow.
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub(super) fn owner_of(&self, node: &Node) -> Handle<Node> {
        if self.owner.is_some() {
            *self.owner
        } else {
            node.parent()
        }
    }
}

impl ScriptTrait for FollowOwner {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(sound) = ctx.scene.graph[ctx.handle].cast_mut::<Sound>() {
            if self.is_shown {
                if let Some(gain) = self.muted_gain.take() {
                    sound.set_gain(gain);
                }
            } else if sound.gain() != 0.0 {
                self.muted_gain = Some(sound.set_gain(0.0));
            }
        }
        Ok(())
    }
}
