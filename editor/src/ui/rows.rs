//! The controls on a panel, and what their messages mean.
//!
//! Show a new value with `UserInterface::send_sync`, which draws no answer from the control.
//! A control is named after its label, which is how tests find it.

use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Thickness, UiNode, VerticalAlignment,
        button::{ButtonBuilder, ButtonMessage},
        check_box::{CheckBoxBuilder, CheckBoxMessage},
        dropdown_list::{DropdownListBuilder, DropdownListMessage},
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        text::{TextBuilder, TextMessage},
        text_box::TextBoxBuilder,
        utils::{make_dropdown_list_option, make_simple_tooltip},
        widget::WidgetBuilder,
    },
};
use std::ops::RangeInclusive;

/// Any control.
pub(crate) type Control = Handle<UiNode>;

fn control(ctx: &mut BuildContext, name: &str, tooltip: &str) -> WidgetBuilder {
    let widget = WidgetBuilder::new()
        .with_name(name)
        .with_height(22.0)
        .with_margin(Thickness::uniform(1.0));
    if tooltip.is_empty() {
        widget
    } else {
        widget.with_tooltip(make_simple_tooltip(ctx, tooltip))
    }
}

/// Text that wraps to the panel's width.
pub(crate) fn text(ctx: &mut BuildContext, text: &str) -> Control {
    TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(3.0)))
        .with_text(text)
        .with_wrap(WrapMode::Word)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
        .to_base()
}

pub(crate) fn button(ctx: &mut BuildContext, label: &str, tooltip: &str) -> Control {
    ButtonBuilder::new(control(ctx, label, tooltip))
        .with_text(label)
        .build(ctx)
        .to_base()
}

/// A button as tall as its wrapped text needs, for a list.
pub(crate) fn entry(ctx: &mut BuildContext, words: &str) -> Control {
    let caption = text(ctx, words);
    ButtonBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(1.0)))
        .with_content(caption)
        .build(ctx)
        .to_base()
}

/// A check box with its label beside it.
pub(crate) fn check(ctx: &mut BuildContext, label: &str, tooltip: &str, value: bool) -> Control {
    let caption = text(ctx, label);
    CheckBoxBuilder::new(control(ctx, label, tooltip))
        .with_content(caption)
        .checked(Some(value))
        .build(ctx)
        .to_base()
}

pub(crate) fn number(
    ctx: &mut BuildContext,
    name: &str,
    tooltip: &str,
    value: f32,
    range: RangeInclusive<f32>,
    step: f32,
) -> Control {
    NumericUpDownBuilder::new(control(ctx, name, tooltip))
        .with_min_value(*range.start())
        .with_max_value(*range.end())
        .with_step(step)
        .with_precision(if step < 1.0 { 2 } else { 0 })
        .with_value(value)
        .build(ctx)
        .to_base()
}

/// A drop-down list.
pub(crate) fn choice(
    ctx: &mut BuildContext,
    name: &str,
    tooltip: &str,
    options: &[impl AsRef<str>],
    selected: usize,
) -> Control {
    let items = options
        .iter()
        .map(|option| make_dropdown_list_option(ctx, option.as_ref()))
        .collect();
    DropdownListBuilder::new(control(ctx, name, tooltip))
        .with_items(items)
        .with_opt_selected((selected < options.len()).then_some(selected))
        .with_close_on_selection(true)
        .build(ctx)
        .to_base()
}

/// A line of text to edit. It reports on Enter, or when it loses the focus.
pub(crate) fn text_box(ctx: &mut BuildContext, name: &str, tooltip: &str, value: &str) -> Control {
    TextBoxBuilder::new(control(ctx, name, tooltip))
        .with_text(value)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
        .to_base()
}

/// A control with its name to the left, as in the Inspector.
pub(crate) fn labelled(ctx: &mut BuildContext, control: Control) -> Control {
    let name = ctx[control].name().to_owned();
    let label = text(ctx, &name);
    columns(ctx, &[(label, Some(110.0)), (control, None)])
}

/// Controls side by side, each with a width, or `None` for a share of what is left.
pub(crate) fn columns(ctx: &mut BuildContext, cells: &[(Control, Option<f32>)]) -> Control {
    for (column, &(cell, _)) in cells.iter().enumerate() {
        ctx[cell].set_column(column);
    }
    let widths = cells
        .iter()
        .map(|(_, width)| width.map_or_else(Column::stretch, Column::strict));
    GridBuilder::new(WidgetBuilder::new().with_children(cells.iter().map(|cell| cell.0)))
        .add_row(Row::auto())
        .add_columns(widths.collect())
        .build(ctx)
        .to_base()
}

pub(crate) fn clicked(message: &UiMessage, button: Control) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

pub(crate) fn checked(message: &UiMessage, check: Control) -> Option<bool> {
    let CheckBoxMessage::Check(value) = message.data_from(check)?;
    *value
}

pub(crate) fn entered(message: &UiMessage, number: Control) -> Option<f32> {
    match message.data_from(number)? {
        NumericUpDownMessage::<f32>::Value(value) => Some(*value),
        _ => None,
    }
}

pub(crate) fn chosen(message: &UiMessage, choice: Control) -> Option<usize> {
    match message.data_from(choice)? {
        DropdownListMessage::Selection(index) => *index,
        _ => None,
    }
}

pub(crate) fn typed(message: &UiMessage, text_box: Control) -> Option<&str> {
    match message.data_from(text_box)? {
        TextMessage::Text(text) => Some(text),
        _ => None,
    }
}
