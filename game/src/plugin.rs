use std::sync::Arc;

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    gui::{
        UserInterface, inspector::editors::PropertyEditorDefinitionContainer, message::UiMessage,
    },
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};

use crate::{
    adoption::Adoption,
    saved::FileWatch,
    stage::{Host, Stages, Tick},
};

/// The plugin that a game adds beside its own. It registers Duskline's scripts and shaders, and
/// runs them in every scene. It loads no scene itself.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Duskline {
    #[visit(skip)]
    #[reflect(hidden)]
    stages: Stages,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) rounds: crate::kit::Rounds,
    #[visit(skip)]
    #[reflect(hidden)]
    files: FileWatch,
    #[visit(skip)]
    #[reflect(hidden)]
    adoption: Option<Adoption>,
}

impl Duskline {
    fn adopt_scripts(&mut self, context: &mut PluginContext) {
        if cfg!(hot_reloading) {
            let scripts = &context.serialization_context.script_constructors;
            let adoption = self.adoption.get_or_insert_with(|| Adoption::new(scripts));
            for scene in context.scenes.iter_mut() {
                adoption.adopt(&mut scene.graph);
            }
        }
    }
}

impl Plugin for Duskline {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.files.remember(context.resource_manager);
        duskline_shaders::register(context.resource_manager);
        let scripts = &context.serialization_context.script_constructors;
        crate::kit::register(scripts);
        crate::grounding::register(scripts);
        crate::baked::register(scripts);
        crate::baked::register_loader(context.resource_manager);
        crate::layers::register(scripts);
        crate::scanline::register(scripts);
        crate::searchlight::register(scripts);
        crate::sight::register(scripts);
        crate::walls::register(scripts);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::grounding::register_editors(&editors);
        crate::baked::register_editors(&editors);
        crate::layers::register_editors(&editors);
        crate::scanline::register_editors(&editors);
        crate::searchlight::register_editors(&editors);
        crate::sight::register_editors(&editors);
        crate::walls::register_editors(&editors);
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.stages.undress(context.scenes);
        self.adopt_scripts(context);
        self.files.update(context.resource_manager);
        self.rounds.update(context, &self.stages);
        let scripted = &context.script_processor.scripted_scenes;
        for (handle, scene) in context.scenes.pair_iter_mut() {
            if *scene.enabled {
                let scripts = scripted.iter().find(|scripts| scripts.handle == handle);
                let tick = Tick {
                    dt: context.dt,
                    host: Host::Game,
                    resources: context.resource_manager,
                    messages: scripts.map(|scripts| &scripts.message_sender),
                };
                self.stages.update(handle, scene, &tick);
            }
        }
        Ok(())
    }

    // The engine reloads right after this. It skips this without graphics, hence `update` too.
    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        self.adopt_scripts(context);
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        interface: Handle<UserInterface>,
    ) -> GameResult {
        self.rounds
            .on_ui_message(context.scenes, message, interface);
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.stages.undress(context.scenes);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            for (handle, scene) in context.scenes.pair_iter_mut() {
                if *scene.enabled {
                    let (renderer, resources) = (&mut graphics.renderer, context.resource_manager);
                    self.stages
                        .dress(handle, scene, renderer, resources, Host::Game);
                }
            }
        }
        Ok(())
    }

    // The engine has no hook after drawing, but an event always comes before the next update.
    fn on_os_event(&mut self, _: &Event<()>, context: PluginContext) -> GameResult {
        self.stages.undress(context.scenes);
        Ok(())
    }

    fn on_graphics_context_destroyed(&mut self, _: PluginContext) -> GameResult {
        self.stages.forget_graphics();
        Ok(())
    }
}
