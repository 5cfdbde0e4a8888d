//! The editor's bakes from start to finish: running them, keeping the result, and their files.

use std::{collections::BTreeSet, path::PathBuf};

use duskline::baked::{Bake, Lightmaps};
use duskline_bake::{Baked, Quality};
use fyrox::{
    asset::manager::ResourceManager,
    core::{Uuid, log::Log},
};
use fyroxed_base::{
    Editor, Message,
    command::{Command, CommandGroup},
    scene::GameScene,
};

use super::{
    Error, edits,
    input::Input,
    run::{News, Run},
    store, summary,
};
use crate::commands::set_script;

#[derive(Default)]
pub(super) struct Session {
    pub run: Option<Run>,
    /// The latest picture of a run or a draft, and the tab that it is for.
    picture: Option<(Uuid, Bake)>,
    /// The tab, the name and the fingerprint of the last draft that was started.
    drafted: Option<(Uuid, String, u64)>,
    /// Whether the draft under way has shown anything yet.
    draft_has_shown: bool,
    /// The files of bakes that were made or replaced here, which may have no more use.
    touched: BTreeSet<(PathBuf, Uuid)>,
}

impl Session {
    pub fn is_baking(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_draft)
    }

    pub fn picture(&self, tab: Uuid) -> Option<&Bake> {
        let (_, bake) = self.picture.as_ref().filter(|(of, _)| *of == tab)?;
        Some(bake)
    }

    pub fn bake(&mut self, tab: Uuid, bakes: Vec<(Bake, Input)>) -> Result<(), Error> {
        self.run = Some(Run::start(tab, false, bakes)?);
        Ok(())
    }

    /// Starts a draft of `input`, unless that is what was last drafted.
    pub fn draft(&mut self, tab: Uuid, bake: &Bake, mut input: Input) -> Result<(), Error> {
        let wanted = Some((tab, bake.name.clone(), input.fingerprint()));
        // During a drag, a draft that was always restarted would never show anything.
        let is_busy = self.is_baking() || self.run.is_some() && !self.draft_has_shown;
        if !is_busy && self.drafted != wanted {
            input.settings.quality = Quality::Draft;
            (self.drafted, self.draft_has_shown) = (wanted, false);
            self.run = Some(Run::start(tab, true, vec![(bake.clone(), input)])?);
        }
        Ok(())
    }

    pub fn drop_draft(&mut self) {
        if !self.is_baking() {
            self.cancel();
        }
    }

    pub fn cancel(&mut self) {
        (self.run, self.picture, self.drafted) = (None, None, None);
    }

    /// Takes the run's news. When a bake ends, says how.
    pub fn poll(&mut self, editor: &mut Editor) -> Option<Result<String, Error>> {
        let run = self.run.as_mut()?;
        let (tab, is_draft, seconds) = (run.tab, run.is_draft, run.elapsed().as_secs_f32());
        if editor.scenes.entry_by_scene_id(tab).is_none() {
            self.cancel();
            return None;
        }
        match run.poll()? {
            News::Picture(bake) => (self.picture, self.draft_has_shown) = (Some((tab, bake)), true),
            News::Finished(mut bakes) if is_draft => {
                let (mut bake, baked) = bakes.pop()?;
                bake.file = Some(super::in_memory(baked));
                (self.run, self.picture) = (None, Some((tab, bake)));
            }
            News::Finished(bakes) => {
                self.cancel();
                let report = format!("Baked in {seconds:.1} s: {}.", summary(&bakes.last()?.1));
                return Some(self.keep(editor, tab, bakes).map(|()| report));
            }
            News::Failed(error) => {
                (self.run, self.picture) = (None, None);
                return Some(Err(error));
            }
        }
        None
    }

    /// Writes the files, and gives them to the scene in one undo step.
    fn keep(
        &mut self,
        editor: &mut Editor,
        tab: Uuid,
        bakes: Vec<(Bake, Baked)>,
    ) -> Result<(), Error> {
        let Some(entry) = editor.scenes.entry_by_scene_id_mut(tab) else {
            return Ok(());
        };
        let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
            return Ok(());
        };
        let graph = &editor.engine.scenes[scene.scene].graph;
        let (holder, mut lightmaps) = edits::lightmaps(graph, scene.scene_content_root);
        for (bake, baked) in bakes {
            // An undo during the bake may have taken its entry away.
            let index = lightmaps.index_of(&bake.name).unwrap_or_else(|_| {
                lightmaps.bakes.push(bake.clone());
                lightmaps.bakes.len() - 1
            });
            let kept = &mut lightmaps.bakes[index];
            self.touch(&editor.engine.resource_manager, kept);
            store::write(
                &editor.engine.resource_manager,
                entry.path.as_deref(),
                kept,
                baked,
            )?;
            (kept.baked_lights, kept.record) = (bake.baked_lights, bake.record);
            self.touch(&editor.engine.resource_manager, kept);
        }
        // A command sent as a message would run in whichever tab is current by then.
        let step = CommandGroup::from(vec![set_script(holder, lightmaps)]);
        let step = Command::new(step.with_custom_name("Bake"));
        let (stack, selection) = (&mut entry.command_stack, &mut entry.selection);
        entry
            .controller
            .do_command(stack, step, selection, &mut editor.engine);
        entry.has_unsaved_changes = true;
        editor.message_sender.send(Message::ForceSync);
        Ok(())
    }

    /// Notes that a bake's file may lose its last user.
    pub fn touch(&mut self, resources: &ResourceManager, bake: &Bake) {
        self.touched.extend(store::file_of(resources, bake));
    }

    /// Makes sure that each bake of an open scene has its file, before a scene is saved.
    pub fn restore_files(&self, editor: &Editor) {
        for bake in open_bakes(editor) {
            if let Err(error) = store::restore(&editor.engine.resource_manager, bake) {
                Log::err(error.to_string());
            }
        }
    }

    /// Deletes the files that neither an open scene nor a saved one uses.
    pub fn sweep_files(&self, editor: &Editor) {
        let resources = &editor.engine.resource_manager;
        let open = open_bakes(editor).filter_map(|bake| store::file_of(resources, bake));
        let unused = &self.touched - &open.collect();
        store::sweep(resources, unused, &editor.settings.recent.scenes);
    }
}

fn open_bakes(editor: &Editor) -> impl Iterator<Item = &Bake> {
    let scenes = editor
        .scenes
        .iter()
        .filter_map(|it| it.controller.downcast_ref::<GameScene>());
    let lists = scenes.filter_map(|it| Lightmaps::find(&editor.engine.scenes[it.scene].graph));
    lists.flat_map(|(_, lightmaps)| lightmaps.bakes.iter())
}
