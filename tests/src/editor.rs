//! Drives the real editor with real input events, one frame at a time.
//!
//! The editor runs on its own thread in an empty project. It has one working directory for the
//! whole process, so sessions take turns.

mod input;

use fyrox::{
    core::{
        algebra::Vector2,
        log::{Log, LogMessage, MessageKind},
    },
    engine::{ApplicationLoopController, GraphicsContext},
    event_loop::EventLoop,
    graphics::framebuffer::ReadTarget,
    renderer::QualitySettings,
    scene::graph::Graph,
};
use fyroxed_base::{
    Editor, Message, StartupData, plugin::EditorPlugin, scene::GameScene, settings::Settings,
};
use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, Sender, channel},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};
use tempfile::TempDir;

enum Order {
    Run(Box<dyn FnOnce(&mut Editor) + Send>),
    Frame,
    Draw(bool),
}

/// Holds the editor at the start of each frame, and runs the test's orders there.
struct Remote {
    orders: Receiver<Order>,
    /// The window and renderer, while drawing is paused.
    parked: Option<GraphicsContext>,
}

impl Remote {
    fn set_drawing(&mut self, editor: &mut Editor, on: bool) {
        let context = &mut editor.engine.graphics_context;
        if on && let Some(parked) = self.parked.take() {
            *context = parked;
        } else if !on && self.parked.is_none() {
            self.parked = Some(std::mem::replace(
                context,
                GraphicsContext::Uninitialized(Default::default()),
            ));
        }
    }
}

impl EditorPlugin for Remote {
    fn on_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        loop {
            match self.orders.recv() {
                Ok(Order::Run(job)) => job(editor),
                Ok(Order::Frame) => break,
                Ok(Order::Draw(on)) => self.set_drawing(editor, on),
                Err(_) => break controller.exit(),
            }
        }
        if let Some(GraphicsContext::Initialized(parked)) = &self.parked {
            // Only a request to draw turns the event loop.
            parked.window.request_redraw();
        }
    }
}

/// A running editor with Duskline's tools installed.
pub struct Session {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
    log: Receiver<LogMessage>,
    home: PathBuf,
    project: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Session {
    /// Starts an editor with no window and no scene.
    pub fn start() -> Self {
        Self::launch(false, None)
    }

    /// Starts an editor with no window, in a project whose `data` folder is a copy of this one.
    pub fn on_copy_of(data: &Path) -> Self {
        Self::launch(false, Some(data))
    }

    /// Starts an editor that draws, on the X display. A process can do this only once: see
    /// [`in_own_process`].
    pub fn with_window() -> Self {
        Self::launch(true, None)
    }

    fn launch(window: bool, data: Option<&Path>) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (home, project) = (std::env::current_dir().unwrap(), TempDir::new().unwrap());
        std::fs::create_dir(project.path().join("data")).unwrap();
        if let Some(data) = data {
            crate::copy_tree(data, &project.path().join("data"));
        }
        std::env::set_current_dir(project.path()).unwrap();
        Log::enable_writing_to_stdout(false);
        let (listener, log) = channel();
        Log::add_listener(listener);

        let (orders, inbox) = channel();
        let thread = thread::Builder::new()
            .name("editor".into())
            .stack_size(16 << 20)
            .spawn(move || {
                let mut settings = Settings::default();
                settings.windows.window_size = Vector2::new(1280.0, 800.0);
                settings.windows.window_maximized = false;
                settings.general.keep_editor_active = true;
                settings.debugging.show_bounds = false;
                settings.debugging.show_physics = false;
                settings.graphics.quality = QualitySettings::low();
                let startup = StartupData {
                    working_directory: PathBuf::new(),
                    scenes: Vec::new(),
                    named_objects: false,
                };
                let mut editor = Editor::new_with_settings(Some(startup), settings);
                duskline_editor::install(&mut editor);
                editor.add_editor_plugin(Remote {
                    orders: inbox,
                    parked: None,
                });
                if window {
                    editor.run(event_loop());
                } else {
                    editor.run_headless();
                }
            });
        let mut session = Self {
            orders: Some(orders),
            thread: Some(thread.unwrap()),
            log,
            home,
            project,
            _turn: turn,
        };
        session.frames(4);
        session
    }

    /// A path in the project.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.project.path().join(relative)
    }

    /// Runs `job` on the editor, between two frames.
    #[track_caller]
    pub fn with<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Editor) -> T + Send + 'static,
    ) -> T {
        let (answer, result) = channel();
        self.order(Order::Run(Box::new(move |editor| {
            _ = answer.send(job(editor))
        })));
        result.recv().expect("the editor panicked")
    }

    /// Runs `job` on the graph of the current scene.
    #[track_caller]
    pub fn graph<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Graph) -> T + Send + 'static,
    ) -> T {
        self.with(|editor| {
            let scene = game_scene(editor).scene;
            job(&mut editor.engine.scenes[scene].graph)
        })
    }

    /// Lets the editor run this many frames.
    #[track_caller]
    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.order(Order::Frame);
        }
        self.with(|_| ());
        self
    }

    /// Runs frames until `done`. Panics, naming `what`, after two minutes.
    #[track_caller]
    pub fn wait_for(
        &mut self,
        what: &str,
        done: impl Fn(&mut Editor) -> bool + Clone + Send + 'static,
    ) -> &mut Self {
        let start = Instant::now();
        while !self.with(done.clone()) {
            assert!(
                start.elapsed().as_secs() < 120,
                "gave up waiting for {what}: {:#?}",
                self.complaints()
            );
            thread::sleep(Duration::from_millis(2));
            self.frames(1);
        }
        self.frames(1)
    }

    /// Sends the editor one of its own messages, and runs the frame that acts on it.
    pub fn send(&mut self, make: impl FnOnce(&Editor) -> Message + Send + 'static) -> &mut Self {
        self.with(|editor| editor.message_sender.send(make(editor)));
        self.frames(1)
    }

    /// Saves the current scene at a path in the project.
    pub fn save_as(&mut self, path: &str) -> &mut Self {
        let path = PathBuf::from(path);
        self.send(|editor| Message::SaveScene {
            id: editor.scenes.current_scene_entry_ref().id,
            path,
        })
    }

    /// Opens a scene of the project, and waits for it.
    pub fn open(&mut self, path: &str) -> &mut Self {
        let (path, wanted) = (PathBuf::from(path), PathBuf::from(path));
        self.send(|_| Message::LoadScene(path));
        self.wait_for("the scene to open", move |editor| {
            editor.scenes.current_scene_entry_ref().path.as_ref() == Some(&wanted)
        })
    }

    /// Closes the current scene without asking.
    pub fn close_scene(&mut self) -> &mut Self {
        self.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id))
    }

    /// Pauses or resumes drawing in a session with a window. Without a GPU, a frame that is
    /// drawn takes a hundred times as long as one that is not.
    pub fn set_drawing(&mut self, on: bool) -> &mut Self {
        self.order(Order::Draw(on));
        self
    }

    /// The colour that the scene viewer last drew at a point of the world, without the interface.
    pub fn color_at(&mut self, point: [f32; 3]) -> [u8; 3] {
        let pixel = self.pixel(point);
        self.with(move |editor| {
            let (scene, bounds) = (
                game_scene(editor).scene,
                editor
                    .scene_viewer
                    .frame_bounds(editor.engine.user_interfaces.first()),
            );
            let renderer = &editor.engine.graphics_context.as_initialized_ref().renderer;
            let frame = &renderer.scene_data_map[&scene]
                .scene_data
                .ldr_scene_framebuffer;
            let bytes = frame
                .read_pixels(ReadTarget::Color(0))
                .expect("the frame can be read");
            // The bottom row comes first.
            let (column, row) = (pixel.x - bounds.x(), bounds.y() + bounds.h() - pixel.y);
            let start = 4 * (row as usize * bounds.w() as usize + column as usize);
            [bytes[start], bytes[start + 1], bytes[start + 2]]
        })
    }

    /// The names of the steps that can be undone, oldest first.
    pub fn history(&mut self) -> Vec<String> {
        self.with(|editor| {
            let entry = editor.scenes.current_scene_entry_mut();
            let mut names = entry.controller.command_names(
                &mut entry.command_stack,
                &mut entry.selection,
                &mut editor.engine,
            );
            names.truncate(entry.command_stack.top.map_or(0, |top| top + 1));
            names
        })
    }

    /// How many steps can be undone.
    pub fn undo_steps(&mut self) -> usize {
        self.history().len()
    }

    /// Whether the current scene has unsaved changes.
    pub fn is_dirty(&mut self) -> bool {
        self.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes)
    }

    /// The warnings and errors that were logged since the last call.
    pub fn complaints(&mut self) -> Vec<String> {
        let complaints = self
            .log
            .try_iter()
            .filter(|line| line.kind != MessageKind::Information);
        complaints.map(|line| line.content).collect()
    }

    #[track_caller]
    fn order(&self, order: Order) {
        let sent = self
            .orders
            .as_ref()
            .is_some_and(|orders| orders.send(order).is_ok());
        assert!(sent, "the editor panicked");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.orders = None;
        let closed = self.thread.take().map(JoinHandle::join);
        _ = std::env::set_current_dir(&self.home);
        assert!(
            thread::panicking() || matches!(closed, Some(Ok(()))),
            "the editor panicked as it closed"
        );
    }
}

/// The editor's record of the current game scene.
pub fn game_scene(editor: &mut Editor) -> &mut GameScene {
    editor
        .scenes
        .current_scene_controller_mut()
        .downcast_mut()
        .expect("a game scene is open")
}

/// Runs the calling test again, alone in a new process, where `test` is called.
pub fn in_own_process(test: impl FnOnce()) {
    const MARK: &str = "DUSKLINE_TEST_IS_ALONE";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let name = thread::current()
        .name()
        .expect("a test's thread has its name")
        .to_owned();
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    // Another test's project, where this process may now be, is about to be deleted.
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args([&name, "--exact"])
        .env(MARK, "1");
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && report.contains("1 passed"),
        "{report}"
    );
}

fn event_loop() -> EventLoop<()> {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "linux")]
    fyrox::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    fyrox::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder
        .build()
        .expect("this test needs a display; scripts/test starts one")
}
