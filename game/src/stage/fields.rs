//! Quiet access to nodes' fields.
//!
//! The engine's setters mark a value as modified, which would cut it from its prefab and reach the
//! saved file, and `Mesh::surfaces_mut` measures every vertex again. Reflection does neither.

use std::cell::Cell;

use fyrox::{
    core::{reflect::Reflect, variable::InheritableVariable},
    material::MaterialResource,
    scene::{
        base::Base,
        mesh::{
            Mesh,
            surface::{Surface, SurfaceResource},
        },
        node::Node,
        terrain::{Layer, Terrain},
    },
};

/// Calls `visit` with the field of this name and type, if there is one.
fn with_field<T: 'static>(object: &mut dyn Reflect, name: &str, mut visit: impl FnMut(&mut T)) {
    object.fields_mut(&mut |fields| {
        let field = fields.iter_mut().find(|field| field.metadata.name == name);
        if let Some(value) = field.and_then(|it| it.value.field_value_as_any_mut().downcast_mut()) {
            visit(value);
        }
    });
}

/// Swaps `value` with an inheritable field.
pub(super) fn swap<T: 'static>(object: &mut dyn Reflect, name: &str, value: &mut T) {
    with_field(object, name, |field: &mut InheritableVariable<T>| {
        std::mem::swap(field.get_value_mut_silent(), value);
    });
}

/// Swaps `visible` with the flag that the renderer reads. Children are not affected.
pub(super) fn swap_global_visibility(node: &mut Base, visible: &mut bool) {
    with_field(node, "global_visibility", |field: &mut Cell<bool>| {
        std::mem::swap(field.get_mut(), visible);
    });
}

/// Swaps `material` with that of a mesh's surface, a terrain's layer, a sprite, a rectangle or a
/// particle system.
pub(super) fn swap_material(node: &mut Node, slot: usize, material: &mut MaterialResource) {
    if let Some(terrain) = node.cast_mut::<Terrain>() {
        return with_field(
            terrain,
            "layers",
            |layers: &mut InheritableVariable<Vec<Layer>>| {
                if let Some(layer) = layers.get_value_mut_silent().get_mut(slot) {
                    std::mem::swap(&mut layer.material, material);
                }
            },
        );
    }
    match node.cast_mut::<Mesh>() {
        Some(mesh) => swap_in_surface(mesh, slot, "material", material),
        None => swap(&mut **node, "material", material),
    }
}

/// Swaps `data` with the geometry of a mesh's surface.
pub(super) fn swap_geometry(node: &mut Node, slot: usize, data: &mut SurfaceResource) {
    if let Some(mesh) = node.cast_mut::<Mesh>() {
        swap_in_surface(mesh, slot, "data", data);
    }
}

fn swap_in_surface<T: 'static>(mesh: &mut Mesh, slot: usize, name: &str, value: &mut T) {
    with_field(
        mesh,
        "surfaces",
        |surfaces: &mut InheritableVariable<Vec<Surface>>| {
            if let Some(surface) = surfaces.get_value_mut_silent().get_mut(slot) {
                swap(surface, name, value);
            }
        },
    );
}
