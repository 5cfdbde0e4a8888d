//! The Lightmap panel.

use std::time::{Duration, Instant};

use duskline::baked::{BakeFile, tooling::Survey};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    engine::ApplicationLoopController,
    gui::{dropdown_list::DropdownListMessage, message::UiMessage, widget::WidgetMessage},
};
use fyroxed_base::{
    Editor, plugin::EditorPlugin,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};

use super::{
    Error, edits,
    gather::Gatherer,
    object_rows::ObjectRows,
    run_if_asked,
    scene_rows::{Action, Change, SceneRows, Status},
    session::Session,
    trouble,
    viewport::{Showing, Viewport},
};
use crate::{
    commands::{set_script, submit},
    scene::Edited,
    ui::{Panel, dialog::tell},
};

/// The least time between two looks at the scene. A drag makes no command until it ends, so the
/// panel has to look.
const CHECK_EVERY: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(crate) struct LightmapPlugin {
    panel: Panel,
    scene_rows: SceneRows,
    object_rows: ObjectRows,
    viewport: Viewport,
    gatherer: Gatherer,
    session: Session,
    /// The named bake that the panel is about.
    picked: usize,
    showing: Showing,
    auto: bool,
    /// Why the picked bake is not up to date.
    trouble: Option<String>,
    /// How the last bake went.
    outcome: Option<Result<String, String>>,
    next_check: Option<Instant>,
    /// The editor sleeps when idle. This many more looks at the scene keep it awake.
    checks_owed: u8,
    must_sweep: bool,
    /// The designer's own "keep editor active" setting, while a bake overrides it.
    kept_active: Option<bool>,
}

impl EditorPlugin for LightmapPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        run_if_asked(editor);
        let files =
            ResourceFieldPropertyEditorDefinition::<BakeFile>::new(editor.message_sender.clone());
        editor.property_editors.insert(files);
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let (upper, lower);
        (self.scene_rows, upper) = SceneRows::new(ctx);
        (self.object_rows, lower) = ObjectRows::new(ctx);
        self.panel = Panel::new(
            editor,
            "Lightmap",
            Vector2::new(350.0, 560.0),
            [upper, lower].concat(),
        );
        self.viewport = Viewport::new(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if self.panel.handle(message, editor) {
            self.look_again();
        } else if self.viewport.atlas.was_closed(message) && self.showing == Showing::Atlas {
            self.showing = Showing::Lit;
            self.scene_rows
                .show_view(editor.engine.user_interfaces.first(), self.showing);
        } else if let Some(DropdownListMessage::Close) = message.data() {
            // A list keeps the focus and swallows every key, so Ctrl+Z would not undo its choice.
            let ui = editor.engine.user_interfaces.first();
            if ui[self.panel.window].has_descendant(message.destination(), ui) {
                ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
            }
        } else if let Some(action) = self.scene_rows.action(message) {
            self.act(action, editor);
            self.look_again();
        } else if let Some((edit, nodes)) = self.object_rows.edit(message)
            && let Some(edited) = Edited::to_change(editor)
        {
            let (name, commands) =
                edits::edit(edited.graph(editor), edited.root, self.picked, edit, nodes);
            submit(&editor.message_sender, name, commands);
        }
    }

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.look_again();
    }

    fn on_scene_changed(&mut self, _: &mut Editor) {
        (self.picked, self.outcome) = (0, None);
        self.session.drop_draft();
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if std::mem::take(&mut self.must_sweep) {
            self.session.sweep_files(editor);
        }
        if let Some(outcome) = self.session.poll(editor) {
            self.report(outcome);
        }
        let is_open = self.panel.is_open(editor.engine.user_interfaces.first());
        if self.next_check.is_none_or(|due| Instant::now() >= due) {
            let started = Instant::now();
            match Edited::current(editor).filter(|_| is_open) {
                Some(edited) => self.check(editor, edited),
                None => self.session.drop_draft(),
            }
            // On a huge level, looking takes at most a tenth of the editor's time.
            self.next_check = Some(started + CHECK_EVERY.max(10 * started.elapsed()));
            self.checks_owed = self.checks_owed.saturating_sub(1);
        }
        self.show_viewport(editor, is_open);
        if is_open {
            let status = self.status(editor);
            self.scene_rows
                .show_status(editor.engine.user_interfaces.first(), status);
        }
        self.keep_active(
            editor,
            self.session.run.is_some() || self.kept_active.is_some() && self.checks_owed > 0,
        );
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.checks_owed > 0 || self.must_sweep
    }

    // The editor calls this before it saves or closes a scene.
    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        self.session.restore_files(editor);
        self.must_sweep = true;
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        self.session.cancel();
        self.session.sweep_files(editor);
        if self.kept_active.is_some() {
            self.keep_active(editor, false);
            editor.settings.force_save();
        }
    }
}

impl LightmapPlugin {
    /// One look at once, and another for what follows from a command, such as a rebuilt wall.
    fn look_again(&mut self) {
        (self.checks_owed, self.next_check) = (2, None);
    }

    fn act(&mut self, action: Action, editor: &mut Editor) {
        match action {
            Action::Pick(index) => {
                (self.picked, self.outcome) = (index, None);
                self.session.drop_draft();
            }
            Action::View(showing) => self.showing = showing,
            Action::Auto(auto) => self.auto = auto,
            Action::Cancel => {
                self.session.cancel();
                self.outcome = None;
            }
            Action::Change(change) => self.change(change, editor),
            Action::Bake => self.bake(editor, Some(self.picked)),
            Action::BakeAll => self.bake(editor, None),
        }
    }

    fn change(&mut self, change: Change, editor: &mut Editor) {
        self.scene_rows.forget();
        let Some(edited) = Edited::to_change(editor) else {
            return;
        };
        let (holder, old) = edits::lightmaps(edited.graph(editor), edited.root);
        let mut new = old.clone();
        self.picked = self.picked.min(old.bakes.len() - 1);
        self.session
            .touch(&editor.engine.resource_manager, &old.bakes[self.picked]);
        match edits::change(&mut new, &mut self.picked, change) {
            Ok(_) if new == old => {}
            Ok(name) => submit(&editor.message_sender, name, vec![set_script(holder, new)]),
            Err(why) => tell(editor, &why),
        }
    }

    fn bake(&mut self, editor: &mut Editor, only: Option<usize>) {
        let Some(edited) = Edited::to_change(editor) else {
            return;
        };
        let scene = &editor.engine.scenes[edited.scene];
        let (_, lightmaps) = edits::lightmaps(&scene.graph, edited.root);
        let bakes = lightmaps.bakes.iter().enumerate();
        let bakes = bakes.filter(|(index, _)| only.is_none_or(|only| only == *index));
        let inputs = bakes.map(|(_, bake)| {
            (
                bake.clone(),
                self.gatherer.gather(scene, edited.root, &lightmaps, bake),
            )
        });
        self.outcome = None;
        let tab = editor.scenes.current_scene_entry_ref().id;
        if let Err(error) = self.session.bake(tab, inputs.collect()) {
            self.report(Err(error));
        }
        // The window may lose the focus before the next update.
        self.keep_active(editor, true);
    }

    fn report(&mut self, outcome: Result<String, Error>) {
        let outcome = outcome.map_err(|error| error.to_string());
        match &outcome {
            Ok(report) => Log::info(report),
            Err(error) => Log::err(error),
        }
        self.outcome = Some(outcome);
        self.look_again();
    }

    /// Brings the rows in step with the scene, and drafts it if it has changed.
    fn check(&mut self, editor: &mut Editor, edited: Edited) {
        let (tab, selection) = (
            editor.scenes.current_scene_entry_ref().id,
            edited.selection(editor),
        );
        let (scene, ui) = (
            &editor.engine.scenes[edited.scene],
            editor.engine.user_interfaces.first_mut(),
        );
        let (_, lightmaps) = edits::lightmaps(&scene.graph, edited.root);
        self.picked = self.picked.min(lightmaps.bakes.len() - 1);
        let bake = &lightmaps.bakes[self.picked];
        self.scene_rows.show(ui, &lightmaps, self.picked);
        let survey = Survey::of(&scene.graph, edited.root);
        self.object_rows
            .show(ui, &scene.graph, &survey, bake, selection);

        // A bake needs the processor more, and its end brings another look.
        if self.session.is_baking() {
            return;
        }
        let input = self.gatherer.gather(scene, edited.root, &lightmaps, bake);
        self.trouble = trouble(bake, &input);
        if !self.auto || self.trouble.is_none() {
            self.session.drop_draft();
        } else if let Err(error) = self.session.draft(tab, bake, input) {
            self.outcome = Some(Err(error.to_string()));
        } else if self.session.run.is_some() {
            self.outcome = None;
        }
    }

    fn show_viewport(&mut self, editor: &mut Editor, is_open: bool) {
        let Some(edited) = Edited::current(editor) else {
            return;
        };
        let lightmaps = is_open.then(|| edits::lightmaps(edited.graph(editor), edited.root).1);
        let picked = lightmaps.as_ref().and_then(|it| it.bakes.get(self.picked));
        let picture = self
            .session
            .picture(editor.scenes.current_scene_entry_ref().id);
        let showing = if is_open { self.showing } else { Showing::Lit };
        self.viewport
            .show(editor, edited, picture.or(picked), showing);
    }

    fn status(&self, editor: &Editor) -> Status {
        let has_scene = Edited::current(editor).is_some();
        let tab = editor.scenes.current_scene_entry_ref().id;
        let running = self
            .session
            .run
            .as_ref()
            .and_then(|run| Some((run, run.progress()?)));
        let text = match (running, &self.outcome, &self.trouble) {
            (Some((run, (name, progress))), ..) => {
                let verb = if run.is_draft { "Drafting" } else { "Baking" };
                let place = if run.tab == tab {
                    ""
                } else {
                    " in another tab"
                };
                format!("{verb} \"{name}\"{place}: {progress}.")
            }
            _ if !has_scene => "Open a scene to bake its light.".into(),
            (_, Some(Err(error)), _) => error.clone(),
            _ if self.session.picture(tab).is_some() => {
                "This is a draft. Press Bake to keep it.".into()
            }
            (_, _, Some(trouble)) => trouble.clone(),
            (_, Some(Ok(report)), None) => format!("Up to date. {report}"),
            (_, None, None) => "Up to date.".into(),
        };
        Status {
            text,
            percent: running.map_or(0, |(_, (_, progress))| (100.0 * progress.fraction) as u8),
            has_scene,
            is_baking: self.session.is_baking(),
        }
    }

    /// An unfocused editor neither updates nor draws, and only this setting overrides that.
    fn keep_active(&mut self, editor: &mut Editor, wanted: bool) {
        // Either way, a designer who turns the setting off meanwhile keeps that choice.
        if wanted {
            let setting = &mut editor.settings.data_mut().general.keep_editor_active;
            *self.kept_active.get_or_insert(true) &= std::mem::replace(setting, true);
        } else if let Some(own) = self.kept_active.take() {
            // Not `data_mut`: the settings may have been saved meanwhile, and must be again.
            editor.settings.general.keep_editor_active &= own;
        }
    }
}
