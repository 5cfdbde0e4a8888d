//! A set of teams as text, such as `all` or `0, 2`. Thirty-two check boxes would fit nowhere.

use crate::ui::rows;
use duskline::layers::TeamMask;
use fyrox::{
    core::log::Log,
    gui::{
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
        },
        message::UiMessage,
        text::TextMessage,
    },
};
use std::any::TypeId;

pub(super) const HINT: &str = "\"all\", \"none\", or team numbers from 0 to 31 such as \"0, 2\"";

pub(super) fn format(teams: TeamMask) -> String {
    match teams {
        TeamMask::ALL => "all".into(),
        TeamMask::NONE => "none".into(),
        _ => {
            let numbers = (0..32).filter(|&team| teams.contains(team));
            numbers
                .map(|team| team.to_string())
                .collect::<Vec<_>>()
                .join(", ")
        }
    }
}

pub(super) fn parse(text: &str) -> Result<TeamMask, String> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    words
        .map(str::to_lowercase)
        .try_fold(TeamMask::NONE, |teams, word| {
            match (word.as_str(), word.parse()) {
                ("all", _) => Ok(TeamMask::ALL),
                ("none", _) => Ok(teams),
                (_, Ok(team @ 0..32)) => Ok(teams.with(team)),
                _ => Err(format!("\"{word}\" is not a team. Write {HINT}.")),
            }
        })
}

#[derive(Debug)]
pub(super) struct TeamsEditor;

impl PropertyEditorDefinition for TeamsEditor {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<TeamMask>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let text = format(*ctx.property_info.cast_value()?);
        Ok(PropertyEditorInstance::simple(rows::text_box(
            ctx.build_context,
            "Teams",
            HINT,
            &text,
        )))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let text = format(*ctx.property_info.cast_value()?);
        Ok(Some(UiMessage::for_widget(
            ctx.instance,
            TextMessage::Text(text),
        )))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let teams = parse(rows::typed(ctx.message, ctx.message.destination())?)
            .map_err(Log::warn)
            .ok()?;
        Some(PropertyChanged {
            name: ctx.name.to_owned(),
            action: FieldAction::object(teams),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_gives_back_the_teams_it_came_from() {
        for teams in [
            TeamMask::ALL,
            TeamMask::NONE,
            TeamMask::NONE.with(0).with(31),
            TeamMask::ALL.without(3),
        ] {
            assert_eq!(parse(&format(teams)), Ok(teams));
        }
        assert_eq!(parse(" 2 0,"), Ok(TeamMask(0b101)));
        assert!(parse("1, 32").unwrap_err().contains("\"32\" is not a team"));
    }
}
