//! Drawing, screenshots and frame times.

use super::{
    Play, RgbaImage,
    controls::send_event,
    driver::Flow,
    rig::Rig,
    screen::{NO_GRAPHICS, Screen, close_window, renderer},
};
use fyrox::{
    core::color::Color,
    dpi::PhysicalSize,
    event::{Event, StartCause, WindowEvent},
    graphics::framebuffer::{GpuFrameBuffer, ReadTarget},
    graphics::gpu_texture::GpuTextureKind,
    plugin::PluginContext,
    renderer::ui_renderer::UiRenderInfo,
    resource::texture::{TextureResource, TextureResourceExtension},
};
use std::time::{Duration, Instant};

/// These need [`Setup::graphics`](super::Setup::graphics).
impl Play {
    /// Draws the game as it is now. No frame passes, so step after changing the scene.
    #[track_caller]
    pub fn draw(&mut self) -> &mut Self {
        self.link.call(draw);
        self
    }

    /// [Draws](Self::draw) the game and returns the picture of the scene, without interfaces.
    #[track_caller]
    pub fn screenshot(&mut self) -> RgbaImage {
        self.link.call(scene_picture)
    }

    /// [Draws](Self::draw) the game and returns what a player sees, interfaces included.
    #[track_caller]
    pub fn screenshot_with_ui(&mut self) -> RgbaImage {
        self.link.call(|rig, ctx| {
            let mut picture = scene_picture(rig, ctx)?;
            lay_interfaces_over(&mut picture, ctx)?;
            Ok(picture)
        })
    }

    /// Steps and draws `frames` frames, and returns how long each took until the GPU had finished.
    #[track_caller]
    pub fn time_frames(&mut self, mut frames: u32) -> Vec<Duration> {
        let (mut times, mut start) = (Vec::new(), None::<Instant>);
        self.link.run(|rig, ctx| {
            if let Some(start) = start {
                draw(rig, ctx)?;
                times.push(start.elapsed());
            }
            start = Some(Instant::now());
            Ok(Flow::count_down(&mut frames))
        });
        times
    }

    /// Resizes the window, and steps one frame so that cameras follow.
    #[track_caller]
    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        self.link.call(|rig, ctx| {
            screen(rig)?.resize((width, height), ctx)?;
            send_event(
                WindowEvent::Resized(PhysicalSize::new(width, height)),
                rig,
                ctx,
            )
        });
        self.step(1)
    }

    /// Destroys the graphics context, as a phone does to a game in the background.
    #[track_caller]
    pub fn destroy_graphics(&mut self) -> &mut Self {
        self.link.call(|rig, ctx| {
            renderer(ctx)?;
            close_window(ctx);
            rig.each_plugin("on_graphics_context_destroyed", ctx, |plugin, ctx| {
                plugin.on_graphics_context_destroyed(ctx)
            })
        });
        self
    }

    /// Makes a new graphics context after [`destroy_graphics`](Self::destroy_graphics).
    #[track_caller]
    pub fn create_graphics(&mut self) -> &mut Self {
        self.link.call(|rig, ctx| {
            screen(rig)?.create(ctx)?;
            rig.each_plugin("on_graphics_context_initialized", ctx, |plugin, ctx| {
                plugin.on_graphics_context_initialized(ctx)
            })
        });
        self
    }
}

fn screen(rig: &mut Rig) -> Result<&mut Screen, String> {
    rig.screen.as_mut().ok_or_else(|| NO_GRAPHICS.into())
}

fn draw(rig: &mut Rig, ctx: &mut PluginContext) -> Result<(), String> {
    renderer(ctx)?;
    rig.each_plugin("before_rendering", ctx, |plugin, ctx| {
        plugin.before_rendering(ctx)
    })?;
    let time = rig.elapsed_time();
    let drawn = screen(rig)?.draw(time, ctx);
    // Plugins have no hook after drawing, and count on the event that opens the next turn.
    let event = Event::NewEvents(StartCause::Poll);
    rig.each_plugin("on_os_event", ctx, |plugin, ctx| {
        plugin.on_os_event(&event, ctx)
    })?;
    screen(rig)?.check_shaders().and(drawn)
}

fn scene_picture(rig: &mut Rig, ctx: &mut PluginContext) -> Result<RgbaImage, String> {
    draw(rig, ctx)?;
    let drawn = renderer(ctx)?.scene_data_map.get(&rig.scene);
    let drawn = drawn.ok_or("The game has no enabled scene to take a picture of.")?;
    read(&drawn.scene_data.ldr_scene_framebuffer)
}

/// The window's own pixels cannot be read, and an interface leaves no usable alpha in a texture.
/// Drawn once on black and once on white, it shows how much of the scene each pixel lets through.
fn lay_interfaces_over(picture: &mut RgbaImage, ctx: &mut PluginContext) -> Result<(), String> {
    let renderer = &mut ctx.graphics_context.as_initialized_mut().renderer;
    let target = TextureResource::new_render_target(picture.width(), picture.height());
    for ui in ctx
        .user_interfaces
        .iter()
        .filter(|ui| ui.render_target.is_none())
    {
        let mut drawn_on = |clear_color| {
            let drawn = renderer.render_ui(UiRenderInfo {
                ui,
                render_target: Some(target.clone()),
                clear_color,
                resource_manager: ctx.resource_manager,
            });
            drawn.map_err(|error| format!("Drawing the interface failed: {error}"))?;
            read(&renderer.ui_frame_buffers[&target.key()])
        };
        let (on_black, on_white) = (drawn_on(Color::BLACK)?, drawn_on(Color::WHITE)?);
        for ((value, &black), &white) in picture.iter_mut().zip(&*on_black).zip(&*on_white) {
            let through = u16::from(*value) * u16::from(white.saturating_sub(black));
            *value = black + ((through + 127) / 255) as u8;
        }
    }
    renderer.ui_frame_buffers.remove(&target.key());
    renderer.unload_texture(&target);
    Ok(())
}

/// An opaque picture, top row first.
fn read(frame: &GpuFrameBuffer) -> Result<RgbaImage, String> {
    let size = frame.color_attachments().first().map(|a| a.texture.kind());
    let (Some(GpuTextureKind::Rectangle { width, height }), Some(pixels)) =
        (size, frame.read_pixels(ReadTarget::Color(0)))
    else {
        return Err("The frame cannot be read back.".into());
    };
    let picture = RgbaImage::from_raw(width as u32, height as u32, pixels);
    let mut picture = picture.ok_or("The frame is not 8-bit RGBA.")?;
    image::imageops::flip_vertical_in_place(&mut picture);
    picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    Ok(picture)
}
