//! A sheet over the scene viewer for tools to draw on.
//!
//! The engine's debug lines are one pixel wide and hide behind walls. This is part of the
//! interface instead, so it also can never reach a saved scene.

use super::{Sketch, sketch::Batch};
use duskline::convert::ToFyrox;
use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    gui::{
        Control, Thickness, UiNode, UserInterface,
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext},
        message::UiMessage,
        text::{Text, TextBuilder, TextMessage},
        widget::{Widget, WidgetBuilder, WidgetMessage},
    },
};
use fyroxed_base::Editor;
use glam::Vec2;

/// Shows one tool's [`Sketch`].
#[derive(Default)]
pub(crate) struct Overlay {
    sheet: Handle<Sheet>,
    tag: Handle<UiNode>,
    text: Handle<Text>,
    label: Option<(Vec2, String)>,
}

impl Overlay {
    pub fn new(editor: &mut Editor, name: &str) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let inert = || WidgetBuilder::new().with_hit_test_visibility(false);
        let ink = Brush::Solid(Color::WHITE);
        let text = TextBuilder::new(
            inert()
                .with_margin(Thickness::uniform(3.0))
                .with_foreground(ink.into()),
        )
        .build(ctx);
        let paper = Brush::Solid(Color::from_rgba(20, 20, 20, 210));
        let tag = BorderBuilder::new(
            inert()
                .with_visibility(false)
                .with_background(paper.into())
                .with_child(text),
        )
        .build(ctx)
        .to_base();
        let canvas = CanvasBuilder::new(inert().with_child(tag)).build(ctx);
        let widget = inert().with_name(name).with_child(canvas).build(ctx);
        let sheet = ctx.add(Sheet {
            widget,
            batches: Vec::new(),
        });
        ui.send(sheet, WidgetMessage::link_with(editor.scene_viewer.frame()));
        Self {
            sheet,
            tag,
            text,
            label: None,
        }
    }

    /// Replaces what is shown. An unchanged sketch sends no message, so the editor can sleep.
    pub fn show(&mut self, ui: &mut UserInterface, sketch: Option<Sketch>) {
        let (batches, label) = sketch
            .map(|sketch| (sketch.batches, sketch.label))
            .unwrap_or_default();
        let sheet = &mut ui[self.sheet];
        if sheet.batches != batches {
            sheet.batches = batches;
            sheet.invalidate_visual();
        }
        if self.label != label {
            ui.send(self.tag, WidgetMessage::Visibility(label.is_some()));
            if let Some((corner, text)) = &label {
                ui.send(self.tag, WidgetMessage::DesiredPosition(corner.to_fyrox()));
                ui.send(self.text, TextMessage::Text(text.clone()));
            }
            self.label = label;
        }
    }
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b8a3e6d2-1c47-4f09-a5be-70d94c2f13e8")]
#[reflect(derived_type = "UiNode")]
struct Sheet {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    batches: Vec<Batch>,
}

define_widget_deref!(Sheet);

impl Control for Sheet {
    fn draw(&self, context: &mut DrawingContext) {
        for batch in &self.batches {
            for &triangle in &batch.triangles {
                context.push_triangle_filled(triangle.map(|corner| corner.to_fyrox()));
            }
            context.commit(
                self.clip_bounds(),
                Brush::Solid(batch.color),
                CommandTexture::None,
                &self.material,
                None,
            );
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
