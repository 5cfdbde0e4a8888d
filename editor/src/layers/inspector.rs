//! Shows a layer as a drop-down list of names, and a layer mask as named check boxes.

use super::teams::TeamsEditor;
use crate::{
    scene::Edited,
    ui::rows::{self, Control as Child},
};
use duskline::layers::{LayerId, LayerMask, Layers};
use fyrox::{
    core::{
        SafeLock, parking_lot::Mutex, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    gui::{
        BuildContext, Control, Orientation, UiNode, UserInterface, define_widget_deref,
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
        },
        message::{MessageData, UiMessage},
        widget::{Widget, WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::{any::TypeId, sync::Arc};

/// Hands the current scene's layers to the Inspector's editors, which cannot reach a scene.
#[derive(Default)]
pub(crate) struct LayerNames(Arc<Mutex<Layers>>);

impl EditorPlugin for LayerNames {
    fn on_start(&mut self, editor: &mut Editor) {
        for value in [Value::One(LayerId::DEFAULT), Value::Many(LayerMask::NONE)] {
            editor.property_editors.insert(LayerEditor {
                kind: value,
                layers: self.0.clone(),
            });
        }
        editor.property_editors.insert(TeamsEditor);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if let Some(edited) = Edited::current(editor) {
            self.0
                .safe_lock()
                .clone_from(Layers::of(edited.graph(editor)));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Value {
    One(LayerId),
    Many(LayerMask),
}

#[derive(Clone, Debug, PartialEq)]
enum PickerMessage {
    Show(Value, Layers),
    Picked(Value),
}

impl MessageData for PickerMessage {}

#[derive(Debug)]
struct LayerEditor {
    /// Any value of the type that this edits.
    kind: Value,
    layers: Arc<Mutex<Layers>>,
}

impl LayerEditor {
    fn value(&self, field: &FieldRef) -> Result<Value, InspectorError> {
        Ok(match self.kind {
            Value::One(_) => Value::One(*field.cast_value()?),
            Value::Many(_) => Value::Many(*field.cast_value()?),
        })
    }
}

impl PropertyEditorDefinition for LayerEditor {
    fn value_type_id(&self) -> TypeId {
        match self.kind {
            Value::One(_) => TypeId::of::<LayerId>(),
            Value::Many(_) => TypeId::of::<LayerMask>(),
        }
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let (value, layers) = (
            self.value(ctx.property_info)?,
            self.layers.safe_lock().clone(),
        );
        let (state, child) = State::build(ctx.build_context, value, layers);
        let widget = WidgetBuilder::new()
            .with_name(ctx.property_info.display_name)
            .with_child(child);
        let picker = Picker {
            widget: widget.build(ctx.build_context),
            state,
        };
        Ok(PropertyEditorInstance::simple(
            ctx.build_context.add(picker),
        ))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let show = PickerMessage::Show(
            self.value(ctx.property_info)?,
            self.layers.safe_lock().clone(),
        );
        Ok(Some(UiMessage::for_widget(ctx.instance, show)))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let action = match *ctx.message.data()? {
            PickerMessage::Picked(Value::One(layer)) => FieldAction::object(layer),
            PickerMessage::Picked(Value::Many(mask)) => FieldAction::object(mask),
            PickerMessage::Show(..) => return None,
        };
        Some(PropertyChanged {
            name: ctx.name.to_owned(),
            action,
        })
    }
}

#[derive(Clone, Debug)]
struct State {
    value: Value,
    layers: Layers,
    /// The one list, or a check box for each layer.
    controls: Vec<Child>,
}

impl State {
    fn build(ctx: &mut BuildContext, value: Value, layers: Layers) -> (Self, Child) {
        let (controls, child) = match value {
            Value::One(current) => {
                let mut names: Vec<_> =
                    layers.iter().map(|(_, layer)| layer.name.clone()).collect();
                let selected = layers
                    .iter()
                    .position(|(id, _)| id == current)
                    .unwrap_or_else(|| {
                        names.push(format!("Missing layer {}", current.0));
                        names.len() - 1
                    });
                let list = rows::choice(ctx, "", "", &names, selected);
                (vec![list], list)
            }
            Value::Many(mask) => {
                let boxes: Vec<_> = layers
                    .iter()
                    .map(|(id, layer)| rows::check(ctx, &layer.name, "", mask.contains(id)))
                    .collect();
                let panel = WrapPanelBuilder::new(
                    WidgetBuilder::new().with_children(boxes.iter().copied()),
                );
                (
                    boxes,
                    panel
                        .with_orientation(Orientation::Horizontal)
                        .build(ctx)
                        .to_base(),
                )
            }
        };
        (
            Self {
                value,
                layers,
                controls,
            },
            child,
        )
    }

    fn picked(&self, message: &UiMessage) -> Option<Value> {
        let control = self
            .controls
            .iter()
            .position(|&control| control == message.destination())?;
        let id = |index| self.layers.iter().nth(index).map(|(id, _)| id);
        Some(match self.value {
            Value::One(_) => Value::One(id(rows::chosen(message, message.destination())?)?),
            Value::Many(mask) if rows::checked(message, message.destination())? => {
                Value::Many(mask.with(id(control)?))
            }
            Value::Many(mask) => Value::Many(mask.without(id(control)?)),
        })
    }
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90e3-68b1-4d25-9e7f-1b3d5a86f2c0")]
#[reflect(derived_type = "UiNode")]
struct Picker {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    state: State,
}

define_widget_deref!(Picker);

impl Control for Picker {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(PickerMessage::Show(value, layers)) = message.data_for(self.handle()) {
            if (value, layers) != (&self.state.value, &self.state.layers) {
                let (state, child) = State::build(&mut ui.build_ctx(), *value, layers.clone());
                self.state = state;
                ui.send(self.handle(), WidgetMessage::ReplaceChildren(vec![child]));
            }
        } else if let Some(value) = self
            .state
            .picked(message)
            .filter(|&value| value != self.state.value)
        {
            self.state.value = value;
            ui.post(self.handle(), PickerMessage::Picked(value));
        }
    }
}
