//! A see-through wrapper round every script, which gives it the test's input and reports its
//! errors. Without graphics, the engine drops those errors unread.

use super::failure::{caught, fail};
use fyrox::{
    core::{
        ComponentProvider, delegate_reflect,
        pool::Handle,
        reflect::{FieldMut, FieldRef, Reflect, ReflectArray, ReflectList},
        uuid::Uuid,
        visitor::prelude::*,
    },
    engine::input::InputState,
    event::Event,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{
        BaseScript, PluginsRefMut, Script, ScriptContext, ScriptDeinitContext,
        ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use std::{
    any::{Any, TypeId},
    cell::RefCell,
    ops::{Deref, DerefMut},
    rc::Rc,
};

/// What scripts see of the test during one frame.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) input: InputState,
    pub(super) events: Vec<Event<()>>,
    pub(super) elapsed_time: f32,
}

// A game has its thread to itself.
thread_local! {
    static FRAME: RefCell<Rc<Frame>> = RefCell::default();
}

pub(super) fn begin_frame(frame: Rc<Frame>) {
    FRAME.set(frame);
}

/// Wraps the scripts that are not wrapped yet.
pub(super) fn watch_scripts(graph: &mut Graph) {
    for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
        if script.query_component_ref::<Watched>().is_none() {
            // Only the summary tells whether the engine has started a script.
            let summary = script.summary();
            let inner = std::mem::replace(script, script.clone());
            *script = Script::new(Watched {
                inner,
                initialized: summary.starts_with("init "),
                started: summary.starts_with("init start "),
            });
        }
    }
}

/// It must not be `Clone`, or Fyrox would supply a `BaseScript` that casts to the wrapper.
#[derive(Debug)]
struct Watched {
    inner: Script,
    initialized: bool,
    started: bool,
}

impl Deref for Watched {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.inner
    }
}

impl DerefMut for Watched {
    fn deref_mut(&mut self) -> &mut Script {
        &mut self.inner
    }
}

impl Watched {
    // `delegate_reflect` calls these two, which shed the wrapper.
    fn into_any(self) -> Box<dyn Any> {
        Reflect::into_any(Box::new(self.inner))
    }

    fn clone(&self) -> Script {
        self.inner.clone()
    }

    fn report(&self, hook: &str, graph: &Graph, node: Handle<Node>, reason: String) {
        let script = Reflect::type_name(&self.inner);
        let node = graph.try_get_node(node).map_or("(removed)", |n| n.name());
        fail(format!(
            "The script {script} on node \"{node}\" failed in {hook}: {reason}"
        ));
    }
}

/// Runs `$call` with a copy of the context `$ctx` that holds the test's input and clock.
macro_rules! attempt {
    ($self:ident, $hook:literal, $ctx:ident: $Context:ident { $node:ident $(, $field:ident)* }, $call:expr) => {{
        let frame = FRAME.with_borrow(Rc::clone);
        // This changes whenever a node is added, and unlike `node_count` it visits no nodes.
        let next_handle = $ctx.scene.graph.generate_free_handles(1);
        let outcome = caught(|| {
            let $ctx = &mut $Context {
                elapsed_time: frame.elapsed_time,
                input_state: &frame.input,
                plugins: PluginsRefMut($ctx.plugins.0),
                scene: $ctx.scene,
                scene_handle: $ctx.scene_handle,
                resource_manager: $ctx.resource_manager,
                message_sender: $ctx.message_sender,
                task_pool: $ctx.task_pool,
                graphics_context: $ctx.graphics_context,
                user_interfaces: $ctx.user_interfaces,
                script_index: $ctx.script_index,
                $node: $ctx.$node,
                $($field: $ctx.$field,)*
            };
            $call.map_err(|error| error.kind.to_string())
        });
        if let Err(reason) = outcome {
            $self.report($hook, &$ctx.scene.graph, $ctx.$node, reason);
        }
        // Scripts on the nodes that this one has spawned start within the frame.
        if $ctx.scene.graph.generate_free_handles(1) != next_handle {
            watch_scripts(&mut $ctx.scene.graph);
        }
    }};
}

impl ScriptTrait for Watched {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !self.initialized {
            attempt!(self, "on_init", ctx: ScriptContext { handle, dt, message_dispatcher },
                self.inner.on_init(ctx));
        }
        Ok(())
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !self.started {
            attempt!(self, "on_start", ctx: ScriptContext { handle, dt, message_dispatcher },
                self.inner.on_start(ctx));
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        attempt!(self, "on_deinit", ctx: ScriptDeinitContext { node_handle },
            self.inner.on_deinit(ctx));
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        for event in &FRAME.with_borrow(Rc::clone).events {
            attempt!(self, "on_os_event", ctx: ScriptContext { handle, dt, message_dispatcher },
                self.inner.on_os_event(event, ctx));
        }
        attempt!(self, "on_update", ctx: ScriptContext { handle, dt, message_dispatcher },
            self.inner.on_update(ctx));
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        attempt!(self, "on_message", ctx: ScriptMessageContext { handle, dt },
            self.inner.on_message(message, ctx));
        Ok(())
    }
}

impl BaseScript for Watched {
    fn clone_box(&self) -> Box<dyn ScriptTrait> {
        (*self.inner).clone_box()
    }

    fn as_any_ref(&self) -> &dyn Any {
        (*self.inner).as_any_ref()
    }

    fn as_any_ref_mut(&mut self) -> &mut dyn Any {
        (*self.inner).as_any_ref_mut()
    }

    fn id(&self) -> Uuid {
        (*self.inner).id()
    }
}

impl ComponentProvider for Watched {
    fn query_component_ref(&self, type_id: TypeId) -> Option<&dyn Any> {
        if type_id == TypeId::of::<Self>() {
            return Some(self);
        }
        ComponentProvider::query_component_ref(&*self.inner, type_id)
    }

    fn query_component_mut(&mut self, type_id: TypeId) -> Option<&mut dyn Any> {
        ComponentProvider::query_component_mut(&mut *self.inner, type_id)
    }
}

impl Visit for Watched {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        (*self.inner).visit(name, visitor)
    }
}

impl Reflect for Watched {
    delegate_reflect!();
}
