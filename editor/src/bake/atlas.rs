//! The window that shows a bake's pages.

use duskline::baked::tooling::to_srgba_bytes;
use duskline_baked::Baked;
use fyrox::{
    core::{Uuid, pool::Handle},
    gui::{
        UserInterface,
        image::{Image, ImageBuilder, ImageMessage},
        message::UiMessage,
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
    resource::texture::{
        Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
    },
};
use glam::{UVec2, Vec3};

const SIDE: u32 = 768;

#[derive(Default)]
pub(super) struct AtlasWindow {
    window: Handle<Window>,
    image: Handle<Image>,
}

impl AtlasWindow {
    pub fn new(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let image = ImageBuilder::new(WidgetBuilder::new().with_name("Atlas Image"))
            .with_sync_with_texture_size(false)
            .with_keep_aspect_ratio(true)
            .build(ctx);
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(520.0).with_height(545.0))
            .with_title(WindowTitle::text("Lightmap Atlas"))
            .with_content(image)
            .can_minimize(false)
            .open(false)
            .build(ctx);
        Self { window, image }
    }

    pub fn was_closed(&self, message: &UiMessage) -> bool {
        message.destination() == self.window && message.data() == Some(&WindowMessage::Close)
    }

    pub fn close(&self, ui: &UserInterface) {
        if ui[self.window].visibility() {
            ui.send(self.window, WindowMessage::Close);
        }
    }

    pub fn show(&self, ui: &UserInterface, baked: Option<&Baked>) {
        ui.send(self.image, ImageMessage::Texture(baked.and_then(picture)));
        if !ui[self.window].visibility() {
            let open = WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: false,
                focus_content: false,
            };
            ui.send(self.window, open);
        }
    }
}

/// The pages side by side in a square, at one scale.
fn picture(baked: &Baked) -> Option<TextureResource> {
    let sides = baked
        .pages
        .iter()
        .map(|page| page.width().max(page.height()));
    let cell = sides.max()?;
    let columns = (baked.pages.len() as f32).sqrt().ceil() as u32;
    let side = SIDE.min(columns * cell);
    let colour = |pixel: u32| {
        let at = UVec2::new(pixel % side, pixel / side) * columns * cell / side;
        let (index, texel) = (at.y / cell * columns + at.x / cell, at % cell);
        match baked.pages.get(index as usize) {
            Some(page) if texel.x < page.width() && texel.y < page.height() => {
                page.texel(texel.x, texel.y)
            }
            _ => Vec3::splat(0.02),
        }
    };
    let colours: Vec<_> = (0..side * side).map(colour).collect();
    texture(side, side, &colours)
}

/// An sRGB texture of linear colours.
pub(super) fn texture(width: u32, height: u32, colours: &[Vec3]) -> Option<TextureResource> {
    let kind = TextureKind::Rectangle { width, height };
    let bytes = to_srgba_bytes(colours);
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, bytes)?;
    // The default filter reads mipmaps, which this does not have.
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    Some(TextureResource::new_ok(
        Uuid::new_v4(),
        Default::default(),
        texture,
    ))
}
