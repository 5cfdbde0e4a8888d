//! The interface that a [`Hud`] describes.

use super::{Hud, Outcome};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        BuildContext, HorizontalAlignment as Across, Orientation, Thickness, UiContainer, UiNode,
        UserInterface, VerticalAlignment as Down,
        border::BorderBuilder,
        brush::Brush,
        button::{ButtonBuilder, ButtonMessage},
        decorator::DecoratorBuilder,
        message::UiMessage,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

const INK: Color = Color::opaque(228, 234, 245);
const PANEL: Color = Color::from_rgba(12, 16, 28, 200);
const AMBER: Color = Color::opaque(255, 200, 90);
const GREEN: Color = Color::opaque(96, 240, 160);
const RED: Color = Color::opaque(255, 88, 76);
const METER_WIDTH: f32 = 180.0;

/// How the round stands on one frame.
pub(super) struct Status<'a> {
    pub(super) outcome: Outcome,
    pub(super) alarm: f32,
    pub(super) action: &'a str,
}

#[derive(Debug)]
pub(super) struct Screens {
    interface: Handle<UserInterface>,
    objective: Label,
    controls: Label,
    action: Label,
    meter: Handle<UiNode>,
    meter_fill: Handle<UiNode>,
    won: Ending,
    lost: Ending,
}

/// A text, and the widget that is hidden while it is empty.
#[derive(Debug)]
struct Label {
    frame: Handle<UiNode>,
    text: Handle<Text>,
}

#[derive(Debug)]
struct Ending {
    heading: Label,
    button: Handle<UiNode>,
}

impl Screens {
    pub(super) fn new(interfaces: &mut UiContainer) -> Self {
        // With graphics, the engine gives it the window's size.
        let mut ui = UserInterface::new(Vector2::new(960.0, 540.0));
        let ctx = &mut ui.build_ctx();
        let objective = pill(
            ctx,
            "Objective",
            placed(Across::Left, Down::Top, 14.0),
            17.0,
            INK,
        );
        let controls = pill(
            ctx,
            "Controls",
            placed(Across::Center, Down::Bottom, 14.0),
            15.0,
            INK,
        );
        let action = pill(
            ctx,
            "Action",
            placed(Across::Center, Down::Bottom, 64.0),
            20.0,
            AMBER,
        );

        let fill = WidgetBuilder::new().with_horizontal_alignment(Across::Left);
        let meter_fill = plate(fill, RED, 0.0).build(ctx).to_base();
        let meter = placed(Across::Center, Down::Top, 64.0).with_name("Alarm");
        let meter = meter
            .with_width(METER_WIDTH)
            .with_height(10.0)
            .with_child(meter_fill);
        let meter = plate(meter, PANEL, 0.0).build(ctx).to_base();

        let (won, lost) = (ending(ctx, "Won", GREEN), ending(ctx, "Lost", RED));
        let labels = [&objective, &controls, &action, &won.heading, &lost.heading];
        let all = WidgetBuilder::new()
            .with_child(meter)
            .with_children(labels.map(|label| label.frame));
        ScreenBuilder::new(all).build(ctx);
        let interface = interfaces.add(ui);
        Self {
            interface,
            objective,
            controls,
            action,
            meter,
            meter_fill,
            won,
            lost,
        }
    }

    pub(super) fn show(&self, interfaces: &UiContainer, hud: &Hud, status: &Status) {
        let Ok(ui) = interfaces.try_get(self.interface) else {
            return;
        };
        let during = |outcome, text| (status.outcome == outcome).then_some(text);
        let hint = |text| during(Outcome::Playing, text).filter(|text: &&str| !text.is_empty());
        self.objective.show(ui, hint(hud.objective.as_str()));
        self.controls.show(ui, hint(hud.controls.as_str()));
        self.action.show(ui, hint(status.action));
        self.won
            .heading
            .show(ui, during(Outcome::Won, hud.won.as_str()));
        self.lost
            .heading
            .show(ui, during(Outcome::Lost, hud.lost.as_str()));

        let alarmed = status.alarm > 0.0 && status.outcome == Outcome::Playing;
        set_visible(ui, self.meter, alarmed);
        if alarmed {
            ui.send(
                self.meter_fill,
                WidgetMessage::Width(status.alarm * METER_WIDTH),
            );
        }
    }

    pub(super) fn asks_to_restart(&self, message: &UiMessage, from: Handle<UserInterface>) -> bool {
        from == self.interface
            && [self.won.button, self.lost.button].contains(&message.destination())
            && matches!(message.data(), Some(ButtonMessage::Click))
    }

    pub(super) fn remove(self, interfaces: &mut UiContainer) {
        if interfaces.is_valid_handle(self.interface) {
            interfaces.remove(self.interface);
        }
    }
}

impl Label {
    fn show(&self, ui: &UserInterface, text: Option<&str>) {
        set_visible(ui, self.frame, text.is_some());
        if let Some(text) = text
            && ui
                .try_get(self.text)
                .is_ok_and(|shown| shown.text() != text)
        {
            ui.send(self.text, TextMessage::Text(text.into()));
        }
    }
}

fn set_visible(ui: &UserInterface, widget: Handle<UiNode>, visible: bool) {
    if ui
        .try_get_node(widget)
        .is_ok_and(|widget| widget.visibility() != visible)
    {
        ui.send(widget, WidgetMessage::Visibility(visible));
    }
}

fn placed(across: Across, down: Down, margin: f32) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_visibility(false)
        .with_horizontal_alignment(across)
        .with_vertical_alignment(down)
        .with_margin(Thickness::uniform(margin))
}

fn plate(widget: WidgetBuilder, color: Color, radius: f32) -> BorderBuilder {
    BorderBuilder::new(widget.with_background(Brush::Solid(color).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(radius.into())
        .with_pad_by_corner_radius(false)
}

fn text(ctx: &mut BuildContext, words: &str, size: f32, color: Color) -> Handle<Text> {
    let (side, edge) = (0.8 * size, 0.35 * size);
    let margin = Thickness {
        left: side,
        top: edge,
        right: side,
        bottom: edge,
    };
    let widget = WidgetBuilder::new()
        .with_margin(margin)
        .with_horizontal_alignment(Across::Center);
    TextBuilder::new(widget.with_foreground(Brush::Solid(color).into()))
        .with_text(words)
        .with_font_size(size.into())
        .build(ctx)
}

fn pill(
    ctx: &mut BuildContext,
    name: &str,
    place: WidgetBuilder,
    size: f32,
    color: Color,
) -> Label {
    let text = text(ctx, "", size, color);
    let frame = plate(
        place.with_name(name).with_child(snug(ctx, text)),
        PANEL,
        6.0,
    )
    .build(ctx)
    .to_base();
    Label { frame, text }
}

/// A text fills whatever room it is offered, unless that is endless, as it is along a stack.
fn snug(ctx: &mut BuildContext, text: Handle<Text>) -> Handle<UiNode> {
    let row = WidgetBuilder::new()
        .with_horizontal_alignment(Across::Center)
        .with_child(text);
    let row = StackPanelBuilder::new(row)
        .with_orientation(Orientation::Horizontal)
        .build(ctx);
    StackPanelBuilder::new(WidgetBuilder::new().with_child(row))
        .build(ctx)
        .to_base()
}

/// A band across the picture, below the player, with a heading and a button.
fn ending(ctx: &mut BuildContext, name: &str, color: Color) -> Ending {
    let brush = |r, g, b| Brush::Solid(Color::opaque(r, g, b)).into();
    let back = DecoratorBuilder::new(plate(WidgetBuilder::new(), PANEL, 6.0))
        .with_normal_brush(brush(48, 60, 90))
        .with_hover_brush(brush(68, 86, 128))
        .with_pressed_brush(brush(90, 112, 164))
        .build(ctx);
    let caption = text(ctx, "[R] Play again", 20.0, INK);
    let button = placed(Across::Center, Down::Top, 0.0).with_visibility(true);
    let button = button
        .with_name("Play again")
        .with_margin(Thickness::bottom(24.0));
    let button = ButtonBuilder::new(button)
        .with_back(back)
        .with_content(snug(ctx, caption))
        .build(ctx);

    let heading = text(ctx, "", 52.0, color);
    let column = WidgetBuilder::new()
        .with_child(snug(ctx, heading))
        .with_child(button);
    let column = StackPanelBuilder::new(column).build(ctx);
    let band = placed(Across::Stretch, Down::Bottom, 0.0).with_margin(Thickness::bottom(32.0));
    let frame = plate(band.with_name(name).with_child(column), PANEL, 0.0)
        .build(ctx)
        .to_base();
    Ending {
        heading: Label {
            frame,
            text: heading,
        },
        button: button.to_base(),
    }
}
