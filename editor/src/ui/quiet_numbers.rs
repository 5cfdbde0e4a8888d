//! Stops the Inspector from mistaking a number that it is showing for one that was typed.
//!
//! Its number box answers every update, and for an inheritable field that answer is copied
//! without the mark that says to ignore it. Each undo of a wall's height would then be followed by
//! a new command, which throws away all that could have been redone, and selecting a second
//! caster would count as a change.

use fyrox::gui::{
    inspector::{
        InspectorError, PropertyChanged,
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition,
            PropertyEditorDefinitionContainer, PropertyEditorInstance,
            PropertyEditorMessageContext, PropertyEditorTranslationContext,
            numeric::NumericPropertyEditorDefinition,
        },
    },
    message::UiMessage,
    numeric::NumericType,
};
use std::any::TypeId;

/// Flags, unlike that mark, do survive the copy.
const ONLY_SHOWN: u64 = 1 << 40;

/// Replaces the editors of the kinds of number that Duskline's scripts hold.
pub(crate) fn quiet_numbers(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(Quiet::<f32>(NumericPropertyEditorDefinition::default()));
    editors.insert(Quiet::<u8>(NumericPropertyEditorDefinition::default()));
    editors.insert(Quiet::<u32>(NumericPropertyEditorDefinition::default()));
}

#[derive(Debug)]
struct Quiet<T: NumericType>(NumericPropertyEditorDefinition<T>);

impl<T: NumericType> PropertyEditorDefinition for Quiet<T> {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        self.0.create_instance(ctx)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(self
            .0
            .create_message(ctx)?
            .map(|message| message.with_flags(ONLY_SHOWN)))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        if ctx.message.has_flags(ONLY_SHOWN) {
            None
        } else {
            self.0.translate_message(ctx)
        }
    }
}
