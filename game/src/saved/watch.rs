//! Follows what the engine loads. It gives no file's name for a scene that fails, logs a prefab's
//! as mere information, and takes a newer file for a good one.

use super::{check_scene, lost};
use fyrox::{
    asset::{
        event::ResourceEvent,
        manager::ResourceManager,
        registry::RegistryContainer,
        state::ResourceState,
        untyped::{ResourceHeader, ResourceKind, UntypedResource},
    },
    core::log::Log,
};
use std::{
    path::Path,
    sync::{
        OnceLock,
        mpsc::{Receiver, channel},
    },
};

/// Logs an error with the name of each scene or prefab that does not load whole.
#[doc(hidden)] // Public for the editor alone.
#[derive(Debug, Default)]
pub struct FileWatch {
    last_registry: OnceLock<RegistryContainer>,
    events: Option<Receiver<ResourceEvent>>,
    /// The files that are still loading.
    awaited: Vec<UntypedResource>,
}

impl FileWatch {
    /// Notes the files of the last run, to name those that have gone since. Call it before the
    /// engine starts.
    pub fn remember(&self, resources: &ResourceManager) {
        self.last_registry
            .get_or_init(|| lost::last_registry(resources));
    }

    /// Looks, in the background, into the files that were loaded since the last call.
    pub fn update(&mut self, resources: &ResourceManager) {
        // Events keep their resources alive, so only a watch that is updated may listen to them.
        let events = self.events.get_or_insert_with(|| {
            let (listener, events) = channel();
            let state = resources.state();
            state.event_broadcaster.add(listener);
            self.awaited = state.resources();
            events
        });
        self.awaited
            .extend(events.try_iter().filter_map(|event| match event {
                ResourceEvent::Added(file) | ResourceEvent::Reloaded(file) => Some(file),
                _ => None,
            }));
        let settled = self.awaited.extract_if(.., |file| !file.is_loading());
        for file in settled.collect::<Vec<_>>() {
            let problem = self.problem_with(&file, resources);
            resources.task_pool().spawn_task(async move {
                if let Some(problem) = problem.await {
                    Log::err(problem);
                }
            });
        }
    }

    /// What is wrong with a scene or prefab, or with any file that has gone from the project.
    /// A scene that a plugin loads is among the resources too, though it stays unloaded there.
    pub fn problem_with(
        &self,
        file: &UntypedResource,
        resources: &ResourceManager,
    ) -> impl Future<Output = Option<String>> + use<> {
        let uuid = file.resource_uuid();
        let failure = match &*file.lock() {
            ResourceHeader {
                kind: ResourceKind::External,
                state: ResourceState::LoadError { error, .. },
                ..
            } => Some(error.to_string()),
            _ => None,
        };
        let last_name = self.last_registry.get().and_then(|it| it.get(&uuid));
        let (last_name, resources) = (last_name.cloned(), resources.clone());
        async move {
            match resources.uuid_to_resource_path(uuid) {
                Some(path) if is_scene(&path) => {
                    let checked = check_scene(&path, &*resources.resource_io()).await;
                    let other = |why| format!("Scene \"{}\" did not load: {why}", path.display());
                    checked
                        .err()
                        .map(|it| it.to_string())
                        .or(failure.map(other))
                }
                None if failure.is_some() => {
                    Some(lost::describe(uuid, last_name, &resources).await)
                }
                _ => None,
            }
        }
    }
}

fn is_scene(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("rgs"))
}
