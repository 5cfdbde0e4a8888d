//! A plugin that both the engine and the driver can reach.
//!
//! Scripts and tasks look plugins up in the engine's list, so they must be there. But the engine
//! loses their errors when it has no graphics, and gives them its own input, so the driver calls
//! their hooks itself and a stand-in takes the engine's call.

use super::failure::caught;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::Engine,
    plugin::{DynamicPlugin, Plugin, PluginRegistrationContext, error::GameResult},
};
use std::{
    cell::{Cell, UnsafeCell},
    rc::Rc,
};

#[derive(Clone, Debug, Reflect, Visit)]
struct StandIn {}

impl Plugin for StandIn {}

/// The engine's copy is used only outside the driver's hooks, and the driver's only inside them.
#[derive(Clone)]
pub(super) struct Guest {
    plugin: Rc<UnsafeCell<Box<dyn Plugin>>>,
    sitting_out: Rc<Cell<bool>>,
    stand_in: StandIn,
}

impl Guest {
    pub(super) fn new(plugin: Box<dyn Plugin>) -> Self {
        Self {
            plugin: Rc::new(UnsafeCell::new(plugin)),
            sitting_out: Rc::default(),
            stand_in: StandIn {},
        }
    }

    pub(super) fn join(mut self, engine: &mut Engine) -> Result<(), String> {
        let registered = self.attempt("register", |plugin| {
            plugin.register(PluginRegistrationContext {
                serialization_context: &engine.serialization_context,
                widget_constructors: &engine.widget_constructors,
                dyn_type_constructors: &engine.dyn_type_constructors,
                resource_manager: &engine.resource_manager,
            })
        });
        self.sit_out();
        engine.add_dynamic_plugin_custom(self);
        registered
    }

    /// Sends the engine's next call to the stand-in.
    pub(super) fn sit_out(&self) {
        self.sitting_out.set(true);
    }

    pub(super) fn plugin(&mut self) -> &mut dyn Plugin {
        // SAFETY: all copies are on one thread, and their turns do not overlap: the engine holds
        // no reference to one plugin while it calls a hook of another, the driver.
        unsafe { &mut **self.plugin.get() }
    }

    /// Calls a hook, and names the plugin if it fails.
    pub(super) fn attempt(
        &mut self,
        hook: &str,
        call: impl FnOnce(&mut dyn Plugin) -> GameResult,
    ) -> Result<(), String> {
        let plugin = self.plugin();
        let name = Reflect::type_name(plugin);
        caught(|| call(plugin).map_err(|error| error.kind.to_string()))
            .map_err(|reason| format!("The plugin {name} failed in {hook}: {reason}"))
    }
}

impl DynamicPlugin for Guest {
    fn display_name(&self) -> String {
        "under test".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        false
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        if self.sitting_out.take() {
            return &self.stand_in;
        }
        // SAFETY: as in `plugin`.
        unsafe { &**self.plugin.get() }
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        if self.sitting_out.take() {
            return &mut self.stand_in;
        }
        self.plugin()
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        _: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        Err("A plugin under test is never reloaded.".into())
    }
}
