//! Scripts that hold settings for a whole scene, and sit on any one of its nodes.

use fyrox::{graph::SceneGraph, scene::graph::Graph, script::ScriptTrait};

/// The scene's script of type `T`, if it has one.
pub(crate) fn get<T: ScriptTrait>(graph: &Graph) -> Option<&T> {
    graph.linear_iter().find_map(|node| node.try_get_script())
}

/// The scene's script of type `T`. The root gets a default one if there is none.
pub(crate) fn get_or_add<T: ScriptTrait + Default>(graph: &mut Graph) -> &mut T {
    let found = graph.pair_iter().find(|(_, node)| node.has_script::<T>());
    let holder = found.map_or(graph.get_root(), |(handle, _)| handle);
    let node = &mut graph[holder];
    if !node.has_script::<T>() {
        node.add_script(T::default());
    }
    node.try_get_script_mut()
        .expect("the node has the script by now")
}
