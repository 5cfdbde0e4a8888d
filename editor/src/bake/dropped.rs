//! Finds scripts that a scene file has and the loaded scene lacks.
//!
//! The engine drops a script that it cannot read, and every later one on its node, without a word.

use fyrox::{core::visitor::prelude::*, graph::SceneGraph, scene::graph::Graph};

/// The name of the first node of `graph` that has fewer scripts than it has in `file`.
pub(super) fn node_that_lost_a_script(
    file: &[u8],
    graph: &Graph,
) -> Result<Option<String>, VisitError> {
    let mut visitor = Visitor::load_from_memory(file)?;
    let mut scene = visitor.enter_region("Scene")?;
    let mut saved = scene.enter_region("Graph")?;
    let mut pool = saved.enter_region("Pool")?;
    let mut records = pool.enter_region("Records")?;
    for (handle, node) in graph.pair_iter() {
        // A node that a prefab has gained since the scene was saved has no record.
        let Ok(mut record) = records.enter_region(&format!("Item{}", handle.index())) else {
            continue;
        };
        let mut payload = record.enter_region("Payload")?;
        let Ok(mut data) = payload.enter_region("Data") else {
            continue;
        };
        if script_count(&mut *data.enter_region("NodeData")?)? > node.script_count() {
            return Ok(Some(node.name_owned()));
        }
    }
    Ok(None)
}

/// Each kind of node keeps its `Base` under one of these names, and a light two deep.
fn script_count(node: &mut Visitor) -> Result<usize, VisitError> {
    let mut names = ["Base", "Common", "BaseLight"].into_iter();
    if let Some(name) = names.find(|name| node.has_region(name)) {
        return script_count(&mut *node.enter_region(name)?);
    }
    let mut count = 0u32;
    count.visit("Length", &mut *node.enter_region("Scripts")?)?;
    Ok(count as usize)
}
