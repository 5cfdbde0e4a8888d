//! The Lightmap panel's undo steps.

use std::collections::HashMap;

use duskline::baked::{Bake, BakedLight, BakedObject, Lambert, Lightmaps, tooling::Survey};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
    script::ScriptTrait,
};
use fyroxed_base::command::Command;

use super::{object_rows::Edit, scene_rows::Change};
use crate::commands::{select, set_script, swap};

/// The scene's bakes to show or change, and the node that has or will get them. There is always
/// at least one, though the scene gets none until something is changed.
pub(super) fn lightmaps(graph: &Graph, root: Handle<Node>) -> (Handle<Node>, Lightmaps) {
    let found = Lightmaps::find(graph).map(|(node, found)| (node, found.clone()));
    let (node, mut lightmaps) = found.unwrap_or((root, Lightmaps::default()));
    if lightmaps.bakes.is_empty() {
        lightmaps.bakes.push(Bake::default());
    }
    (node, lightmaps)
}

/// Applies `change` and gives the undo step's name, or else says why not.
pub(super) fn change(
    lightmaps: &mut Lightmaps,
    picked: &mut usize,
    change: Change,
) -> Result<&'static str, String> {
    let is_free = |name: &String| lightmaps.index_of(name).is_err();
    match change {
        Change::Add => {
            let name = (2..).map(|n| format!("bake {n}")).find(is_free);
            *picked = lightmaps.bakes.len();
            lightmaps.bakes.extend(name.map(Bake::named));
            return Ok("Add Named Bake");
        }
        Change::Remove => {
            lightmaps.bakes.remove(*picked);
            return Ok("Remove Named Bake");
        }
        Change::Clear => {
            let bake = &mut lightmaps.bakes[*picked];
            (bake.file, bake.path, bake.baked_lights, bake.record) = Default::default();
            return Ok("Clear Bake");
        }
        Change::Rename(name) if name.is_empty() => return Err("A bake needs a name.".into()),
        Change::Rename(name) if !is_free(&name) && name != lightmaps.bakes[*picked].name => {
            return Err(format!("There is already a bake called \"{name}\"."));
        }
        Change::Rename(name) => lightmaps.bakes[*picked].name = name,
        Change::MakeFirst => lightmaps.bakes[..=std::mem::take(picked)].rotate_right(1),
        Change::Sky(sky) => lightmaps.bakes[*picked].sky = sky,
        Change::Preset(preset) => *lightmaps.preset = preset,
        Change::Density(density) => *lightmaps.density = density,
        Change::Bounces(bounces) => *lightmaps.bounces = bounces,
    }
    Ok("Change Bake Settings")
}

/// The script of this type on `node` or its nearest ancestor.
pub(super) fn inherited<T: ScriptTrait + Clone>(graph: &Graph, node: Handle<Node>) -> Option<T> {
    let (_, holder) = graph.find_up(node, &mut |node| node.has_script::<T>())?;
    holder.try_get_script().cloned()
}

/// The name and the commands of the undo step for `edit`. No commands if it changes nothing.
pub(super) fn edit(
    graph: &Graph,
    root: Handle<Node>,
    picked: usize,
    edit: Edit,
    mut nodes: Vec<Handle<Node>>,
) -> (&'static str, Vec<Command>) {
    nodes.retain(|&node| graph.is_valid_handle(node));
    match edit {
        Edit::Select => ("Select Light", vec![select(nodes)]),
        Edit::Lambert => ("Use Lambert Material", lambert(graph, &nodes)),
        Edit::Role(role) => {
            let set = |object: &mut BakedObject| *object.role = role;
            ("Set Bake Role", set_under(graph, &nodes, true, set))
        }
        Edit::Scale(scale) => {
            let set = |object: &mut BakedObject| *object.scale = scale;
            ("Set Texel Scale", set_under(graph, &nodes, false, set))
        }
        Edit::Mode(mode) => {
            let set = |light: &mut BakedLight| *light.mode = mode;
            ("Set Light Mode", set_under(graph, &nodes, true, set))
        }
        Edit::On(is_on) => {
            let (holder, mut lightmaps) = lightmaps(graph, root);
            // An undo in this same frame may have taken the picked bake away.
            if let Some(bake) = lightmaps.bakes.get_mut(picked) {
                for node in nodes {
                    switch(graph, bake, node, is_on);
                }
            }
            ("Switch in Bake", vec![set_script(holder, lightmaps)])
        }
    }
}

/// Sets a value on `nodes`, and on those under them whose own script would hide it. With `insist`,
/// a node gets a script even for the default value, which a moving light does not have without one.
fn set_under<T: ScriptTrait + Clone + Default + PartialEq>(
    graph: &Graph,
    nodes: &[Handle<Node>],
    insist: bool,
    set: impl Fn(&mut T),
) -> Vec<Command> {
    let under = nodes
        .iter()
        .flat_map(|&node| graph.traverse_iter(node).skip(1));
    let with_own = under.filter(|(_, node)| node.has_script::<T>());
    let targets = nodes
        .iter()
        .copied()
        .chain(with_own.map(|(handle, _)| handle));
    let command = |node| {
        let old = inherited::<T>(graph, node).or_else(|| (!insist).then(T::default));
        let mut new = old.clone().unwrap_or_default();
        set(&mut new);
        (old.as_ref() != Some(&new)).then(|| set_script(node, new))
    };
    targets.filter_map(command).collect()
}

fn switch(graph: &Graph, bake: &mut Bake, node: Handle<Node>, is_on: bool) {
    // Switching on one light of a group that is off leaves the rest of the group off.
    let is_off_above = |bake: &Bake| {
        bake.off.iter().position(|&off| {
            off != node
                && graph
                    .find_up(node, &mut |above| above.handle() == off)
                    .is_some()
        })
    };
    while is_on && let Some(index) = is_off_above(bake) {
        let group = bake.off.remove(index);
        bake.off.extend(graph[group].children());
    }
    let under: Vec<_> = graph.traverse_handle_iter(node).collect();
    bake.off.retain(|off| !under.contains(off));
    if !is_on {
        bake.off.push(node);
    }
}

/// Surfaces that shared a material share its replacement.
fn lambert(graph: &Graph, nodes: &[Handle<Node>]) -> Vec<Command> {
    let mut replacements = HashMap::new();
    let meshes = nodes
        .iter()
        .flat_map(|&node| Survey::of(graph, node).meshes);
    let command = |node: Handle<Node>| {
        let mut surfaces = graph[node].cast::<Mesh>()?.surfaces().to_vec();
        let others = surfaces.iter_mut().filter(|it| !Lambert::is(it.material()));
        let changed = others.map(|surface| {
            let old = surface.material().clone();
            let new = replacements
                .entry(old.key())
                .or_insert_with(|| (Lambert::nearest_to(&old).build(), old));
            surface.set_material(new.0.clone());
        });
        (changed.count() > 0).then(|| {
            swap(node, move |graph| {
                if let Some(mesh) = graph[node].cast_mut::<Mesh>() {
                    surfaces = mesh.set_surfaces(std::mem::take(&mut surfaces));
                }
            })
        })
    };
    meshes.map(|mesh| mesh.node).filter_map(command).collect()
}
