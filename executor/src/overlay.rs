//! What the demo game shows over a level, beside the kit's own words.

use duskline::sight::{Fog, Minimap};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::Rect,
        pool::Handle,
    },
    gui::{
        BuildContext, HorizontalAlignment as Across, Thickness, UiContainer, UserInterface,
        VerticalAlignment as Down,
        border::{Border, BorderBuilder},
        brush::Brush,
        canvas::{Canvas, CanvasBuilder},
        grid::{Column, GridBuilder, Row},
        image::{Image, ImageBuilder, ImageMessage},
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::{camera::Camera, graph::Graph},
};

/// The minimap's pixels to a metre.
const MAP_SCALE: f32 = 7.0;

/// What a demo has to show.
#[derive(Clone, Debug, Default)]
pub struct Readout {
    /// Lines at the bottom left.
    pub note: String,
    /// Names, each over a place in the world.
    pub tags: Vec<(Vector3<f32>, String)>,
    /// The minimap, and the revision of the fog that it was drawn from.
    map: Option<(Minimap, u64)>,
}

impl Readout {
    /// Keeps the minimap in step with `fog`.
    pub fn map_fog(&mut self, fog: Option<&Fog>) {
        if self.map.as_ref().map(|(_, revision)| *revision) != fog.map(Fog::revision) {
            self.map = fog.and_then(|fog| Some((Minimap::of(fog)?, fog.revision())));
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Overlay {
    interface: Handle<UserInterface>,
    next: Label,
    note: Label,
    map: Handle<Image>,
    canvas: Handle<Canvas>,
    tags: Vec<Label>,
}

impl Overlay {
    pub fn new(interfaces: &mut UiContainer) -> Self {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let ctx = &mut ui.build_ctx();
        let next = Label::new(ctx, placed(Across::Right, Down::Top, 14.0));
        let note = Label::new(ctx, placed(Across::Left, Down::Bottom, 54.0));
        let corner = placed(Across::Right, Down::Top, 56.0)
            .with_background(Brush::Solid(Color::opaque(150, 180, 230)).into());
        let map = ImageBuilder::new(corner)
            // Its first row is the lowest, and the world's X runs to the left.
            .with_uv_rect(Rect::new(1.0, 1.0, -1.0, -1.0))
            .with_sync_with_texture_size(false)
            .build(ctx);
        let canvas = CanvasBuilder::new(WidgetBuilder::new()).build(ctx);
        let all = WidgetBuilder::new()
            .with_child(canvas)
            .with_child(map)
            .with_child(next.plate)
            .with_child(note.plate);
        ScreenBuilder::new(all).build(ctx);
        Self {
            interface: interfaces.add(ui),
            next,
            note,
            map,
            canvas,
            tags: Vec::new(),
        }
    }

    /// Shows `next` at the top right, and `readout` over the level with this graph.
    pub fn show(
        &mut self,
        interfaces: &mut UiContainer,
        next: &str,
        readout: &Readout,
        graph: Option<&Graph>,
    ) {
        let ui = &mut interfaces[self.interface];
        self.next.show(ui, next);
        self.note.show(ui, &readout.note);

        let map = readout.map.as_ref().map(|(map, _)| map);
        let texture = map.map(|map| map.texture.clone());
        if *ui[self.map].texture != texture || ui[self.map].visibility() != map.is_some() {
            let size = map
                .map(|map| (map.max - map.min) * MAP_SCALE)
                .unwrap_or_default();
            ui.send(self.map, ImageMessage::Texture(texture));
            ui.send(self.map, WidgetMessage::Visibility(map.is_some()));
            ui.send_many(
                self.map,
                [WidgetMessage::Width(size.x), WidgetMessage::Height(size.y)],
            );
        }

        while self.tags.len() < readout.tags.len() {
            let tag = Label::new(&mut ui.build_ctx(), WidgetBuilder::new());
            ui.link_nodes(tag.plate, self.canvas, false);
            self.tags.push(tag);
        }
        let camera = graph
            .filter(|_| !readout.tags.is_empty())
            .and_then(|graph| graph.linear_iter().find_map(|node| node.cast::<Camera>()));
        let mut shown = readout.tags.iter().filter_map(|(place, name)| {
            Some((camera?.project(*place, ui.screen_size())?, name.as_str()))
        });
        for tag in &self.tags {
            let (pixel, name) = shown.next().unwrap_or_default();
            tag.show(ui, name);
            let size = ui[tag.plate].actual_local_size();
            let corner = pixel - Vector2::new(size.x / 2.0, size.y + 8.0);
            ui.send(
                tag.plate,
                WidgetMessage::DesiredPosition(corner.map(f32::round)),
            );
        }
    }
}

/// At one side of the screen, and `inset` from its top or bottom.
fn placed(across: Across, down: Down, inset: f32) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_horizontal_alignment(across)
        .with_vertical_alignment(down)
        .with_margin(Thickness {
            top: inset,
            bottom: inset,
            ..Thickness::uniform(14.0)
        })
}

/// Words on a dark plate, which is hidden while there are none.
#[derive(Clone, Debug, Default)]
struct Label {
    plate: Handle<Border>,
    text: Handle<Text>,
}

impl Label {
    fn new(ctx: &mut BuildContext, place: WidgetBuilder) -> Self {
        let words = WidgetBuilder::new()
            .with_margin(Thickness {
                left: 8.0,
                right: 8.0,
                ..Thickness::uniform(4.0)
            })
            .with_foreground(Brush::Solid(Color::opaque(228, 234, 245)).into());
        let text = TextBuilder::new(words)
            .with_font_size(15.0.into())
            .build(ctx);
        // A text fills whatever room it is offered, but for that in a cell that fits its contents.
        let cell = GridBuilder::new(WidgetBuilder::new().with_child(text))
            .add_row(Row::auto())
            .add_column(Column::auto())
            .build(ctx);
        let paper = Brush::Solid(Color::from_rgba(12, 16, 28, 200));
        let plate = BorderBuilder::new(place.with_background(paper.into()).with_child(cell))
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius(6.0.into())
            .with_pad_by_corner_radius(false)
            .build(ctx);
        Self { plate, text }
    }

    fn show(&self, ui: &UserInterface, text: &str) {
        if ui[self.text].text() != text || ui[self.plate].visibility() == text.is_empty() {
            ui.send(self.text, TextMessage::Text(text.into()));
            ui.send(self.plate, WidgetMessage::Visibility(!text.is_empty()));
        }
    }
}
