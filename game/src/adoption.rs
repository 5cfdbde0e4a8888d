//! Keeps Duskline's scripts alive when the game that added them is hot reloaded.
//!
//! A game's library has its own copy of Duskline, and a script that it makes runs that copy's code.
//! The engine renews only the game's own scripts, so after a reload such a script would call into a
//! library that is gone. The plugin, which is never unloaded, moves each one into a box of its own.

use fyrox::{
    core::reflect::Reflect,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::graph::Graph,
    script::{Script, ScriptTrait, constructor::ScriptConstructorContainer},
};
use std::{
    any::{Any, TypeId},
    ptr,
};

/// Each of Duskline's scripts as this program makes it, and as it copies it.
#[derive(Debug)]
pub(crate) struct Adoption(FxHashMap<TypeId, [Script; 2]>);

impl Adoption {
    pub(crate) fn new(scripts: &ScriptConstructorContainer) -> Self {
        let mut scripts = scripts.map();
        let ours = scripts.values_mut();
        let ours = ours.filter(|it| it.assembly_name == env!("CARGO_PKG_NAME"));
        let made = ours.map(|it| (it.constructor)());
        Self(made.map(|it| (type_of(&it), [it.clone(), it])).collect())
    }

    /// An adopted script keeps its values, and is started again.
    pub(crate) fn adopt(&self, graph: &mut Graph) {
        for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
            if let Some(own) = self.0.get(&type_of(script))
                && !own.iter().any(|own| runs_same_code(own, script))
            {
                move_into(own[0].clone(), script);
            }
        }
    }
}

/// Replaces `script` with `fresh`, which is of the same type and takes over its values.
fn move_into(mut fresh: Script, script: &mut Script) {
    if let Some(blank) = (*fresh).try_clone_box()
        && let Ok(values) = script.set(blank)
        && fresh.set(values).is_ok()
    {
        *script = fresh;
    }
}

fn type_of(script: &Script) -> TypeId {
    (&**script as &dyn Any).type_id()
}

fn runs_same_code(a: &Script, b: &Script) -> bool {
    let vtable = |script: &Script| ptr::from_ref::<dyn ScriptTrait>(&**script).with_addr(0);
    ptr::eq(vtable(a), vtable(b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layers::{LayerId, OnLayer};

    #[test]
    fn an_adopted_script_keeps_its_values_and_is_not_adopted_again() {
        let scripts = ScriptConstructorContainer::new();
        crate::layers::register(&scripts);
        let own = &Adoption::new(&scripts).0[&TypeId::of::<OnLayer>()];
        let mut script = Script::new(OnLayer::new(LayerId::WALLS));
        move_into(own[0].clone(), &mut script);
        assert_eq!(*script.cast::<OnLayer>().unwrap().layer, LayerId::WALLS);
        assert!(runs_same_code(&own[0], &script));
    }
}
