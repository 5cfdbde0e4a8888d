use std::{any::TypeId, cell::RefCell, collections::HashSet, fmt, rc::Rc};

use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    graphics::error::FrameworkError,
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext},
    scene::{Scene, SceneContainer},
};

use super::{DrawResult, Feature, Frame, Host, Tick, Wardrobe, cast::Cast};

/// The features of every scene, and the one render pass that draws them.
#[derive(Default)]
pub struct Stages(Rc<RefCell<Pass>>);

#[derive(Default)]
struct Pass {
    scenes: FxHashMap<Handle<Scene>, Stage>,
    logged: HashSet<String>,
}

#[derive(Default)]
struct Stage {
    cast: Cast,
    wardrobe: Wardrobe,
    /// While it is dressed, how many debug lines the scene had of its own.
    own_lines: Option<usize>,
}

impl fmt::Debug for Stages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Stages")
    }
}

impl Stages {
    /// Runs a step of logic on an undressed scene.
    pub fn update(&self, handle: Handle<Scene>, scene: &mut Scene, tick: &Tick) {
        let mut pass = self.0.borrow_mut();
        let cast = &mut pass.scenes.entry(handle).or_default().cast;
        cast.call(&mut scene.graph, tick.host);
        for feature in cast.awake() {
            feature.update(scene, tick);
        }
    }

    /// Prepares an undressed scene for drawing. Call [`Self::undress`] before anything else reads,
    /// changes or saves it.
    pub fn dress(
        &self,
        handle: Handle<Scene>,
        scene: &mut Scene,
        renderer: &mut Renderer,
        resources: &ResourceManager,
        host: Host,
    ) {
        self.install(renderer);
        let Pass { scenes, logged } = &mut *self.0.borrow_mut();
        let stage = scenes.entry(handle).or_default();
        stage.cast.call(&mut scene.graph, host);
        stage.own_lines = Some(scene.drawing_context.lines.len());
        let target = scene.rendering_options.render_target.as_ref();
        let target_size =
            target.and_then(|it| it.data_ref().as_loaded_ref()?.kind().rectangle_size());
        let mut frame = Frame {
            host,
            size: target_size.map_or(renderer.get_frame_size(), |size| (size.x, size.y)),
            resources,
            renderer,
            wardrobe: &mut stage.wardrobe,
        };
        for feature in stage.cast.awake() {
            log_once(logged, feature.dress(scene, &mut frame));
        }
        stage.wardrobe.put_on(&mut scene.graph);
    }

    /// Undoes [`Self::dress`] in every scene, and forgets the scenes that are gone. It costs next
    /// to nothing when none is dressed.
    pub fn undress(&self, scenes: &mut SceneContainer) {
        self.0.borrow_mut().scenes.retain(|&handle, stage| {
            let Ok(scene) = scenes.try_get_mut(handle) else {
                return false;
            };
            if let Some(count) = stage.own_lines.take() {
                scene.drawing_context.lines.truncate(count);
                stage.wardrobe.take_off(scene);
            }
            true
        });
    }

    /// Calls `visit` with a scene's feature of type `F`, if the scene has run yet.
    pub fn with_feature<F: Feature, R>(
        &self,
        scene: Handle<Scene>,
        visit: impl FnOnce(&mut F) -> R,
    ) -> Option<R> {
        let mut pass = self.0.borrow_mut();
        pass.scenes.get_mut(&scene)?.cast.find().map(visit)
    }

    /// Calls `visit` with a scene's feature of type `F`, which is added before all the others if
    /// the scene lacks it.
    pub fn with_feature_or_default<F: Feature + Default>(
        &self,
        scene: Handle<Scene>,
        visit: impl FnOnce(&mut F),
    ) {
        if self.with_feature(scene, |_: &mut F| ()).is_none() {
            let mut pass = self.0.borrow_mut();
            pass.scenes.entry(scene).or_default().cast.add_first::<F>();
        }
        self.with_feature(scene, visit);
    }

    /// Whether any feature of a scene [is animating](Feature::is_animating).
    pub fn is_animating(&self, scene: Handle<Scene>) -> bool {
        let mut pass = self.0.borrow_mut();
        let stage = pass.scenes.get_mut(&scene);
        stage.is_some_and(|stage| stage.cast.awake().any(|it| it.is_animating()))
    }

    /// Starts afresh with an undressed scene whose contents were replaced under the same handle.
    pub fn forget(&self, scene: Handle<Scene>) {
        self.0.borrow_mut().scenes.remove(&scene);
    }

    /// Drops every feature's GPU objects.
    pub fn forget_graphics(&self) {
        for stage in self.0.borrow_mut().scenes.values_mut() {
            for feature in stage.cast.awake() {
                feature.forget_graphics();
            }
        }
    }

    // A new graphics context comes with a renderer that has no passes, and the editor has no hook
    // for that moment, so every frame checks.
    fn install(&self, renderer: &mut Renderer) {
        let ours = |pass| std::ptr::addr_eq(Rc::as_ptr(pass), Rc::as_ptr(&self.0));
        if !renderer.render_passes().iter().any(ours) {
            self.forget_graphics();
            renderer.add_render_pass(self.0.clone());
        }
    }
}

impl Pass {
    fn draw(
        &mut self,
        mut ctx: SceneRenderPassContext,
        hook: fn(&mut dyn Feature, &mut SceneRenderPassContext) -> DrawResult,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        if let Some(stage) = self.scenes.get_mut(&ctx.scene_handle)
            && stage.own_lines.is_some()
            && ctx.observer.reflection_probe_data.is_none()
        {
            for feature in stage.cast.awake().rev() {
                // The executor unwraps an error from a pass, so none may get out.
                log_once(&mut self.logged, hook(feature, &mut ctx));
            }
        }
        Ok(RenderPassStatistics::default())
    }
}

impl SceneRenderPass for Pass {
    fn on_hdr_render(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        self.draw(ctx, |feature, ctx| feature.draw_hdr(ctx))
    }

    fn on_ldr_render(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        self.draw(ctx, |feature, ctx| feature.draw_ldr(ctx))
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<crate::Duskline>()
    }
}

fn log_once(logged: &mut HashSet<String>, result: DrawResult) {
    if let Err(error) = result {
        let message = format!("Duskline could not draw: {error}");
        if logged.insert(message.clone()) {
            Log::err(message);
        }
    }
}
