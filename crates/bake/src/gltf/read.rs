//! Walks a glTF document.

use std::{collections::HashMap, fs, path::Path, sync::Arc};

use ::gltf::{
    Accessor, Document, Gltf, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    buffer,
    khr_lights_punctual::{self, Kind},
    mesh::Mode,
};
use glam::{Mat4, Vec2, Vec3};

use super::{
    Import, Node,
    materials::{Materials, texture_mapping},
};
use crate::{Falloff, Instance, Light, LightKind, Mesh, Scene, limits};

pub(super) fn read(path: &Path) -> Result<Import, String> {
    let (document, buffers) = parse(path)?;
    let mut materials = Materials::new(path, &buffers);
    let mut meshes: HashMap<_, Arc<Mesh>> = HashMap::new();
    let (mut scene, mut nodes) = (Scene::default(), Vec::<Node>::new());

    let mut sources = Vec::new();
    let roots = document.default_scene().or(document.scenes().next());
    let mut pending: Vec<_> = roots
        .iter()
        .flat_map(|s| s.nodes())
        .map(|node| (node, None::<usize>))
        .collect();
    pending.reverse();
    let mut seen = vec![false; document.nodes().len()];
    while let Some((node, parent)) = pending.pop() {
        let name = node.name().or(node.mesh().and_then(|mesh| mesh.name()));
        let name = name.map_or_else(|| format!("Node {}", node.index()), str::to_owned);
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(format!(
                "lists node \"{name}\" under two parents. Export it again."
            ));
        }
        let local = Mat4::from_cols_array_2d(&node.transform().matrix());
        let transform = parent.map_or(local, |parent| nodes[parent].transform * local);
        let first = scene.instances.len();
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let id = (node.mesh().map(|mesh| mesh.index()), primitive.index());
            let mesh = match meshes.get(&id) {
                Some(mesh) => mesh.clone(),
                None => Arc::new(
                    read_mesh(&primitive, &buffers)
                        .map_err(|why| format!("has a mesh, \"{name}\", {why}"))?,
                ),
            };
            meshes.insert(id, mesh.clone());
            if !mesh.triangles.is_empty() {
                sources.push((node.index(), primitive.index()));
                scene.instances.push(Instance {
                    material: materials.convert(&primitive.material())?,
                    uv_group: Some(node.index() as u64),
                    ..Instance::new(&name, scene.instances.len() as u64, mesh, transform)
                });
            }
        }
        let light = node.light().map(|light| {
            scene.lights.push(read_light(&light, &name, transform));
            scene.lights.len() - 1
        });
        let children: Vec<_> = node
            .children()
            .map(|child| (child, Some(nodes.len())))
            .collect();
        pending.extend(children.into_iter().rev());
        nodes.push(Node {
            name,
            parent,
            transform,
            instances: first..scene.instances.len(),
            light,
        });
    }
    Ok(Import {
        scene,
        nodes,
        sources,
    })
}

pub(super) fn parse(path: &Path) -> Result<(Document, Vec<buffer::Data>), String> {
    let bytes = fs::read(path).map_err(|error| format!("cannot be read: {error}."))?;

    let invalid = |why: String| {
        format!("is not valid glTF 2.0: {why}. Export it again, without compression.")
    };
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    // The gltf crate panics on some broken files, such as one whose positions name no accessor.
    let parsed = std::panic::catch_unwind(|| Gltf::from_slice(bytes));
    let Gltf { document, mut blob } = parsed
        .map_err(|_| invalid("an index is out of range".into()))?
        .map_err(|e| invalid(e.to_string()))?;
    let images = &document.as_json().images;
    if let Some(index) = images.iter().position(|image| {
        image
            .buffer_view
            .map_or(image.uri.is_none(), |_| image.mime_type.is_none())
    }) {
        return Err(invalid(format!("image {index} has no data or no type")));
    }
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        buffer::Source::Bin => Ok(blob.take().unwrap_or_default()),
        buffer::Source::Uri(uri) => read_uri(path, uri),
    });
    let buffers: Vec<_> = buffers
        .map(|bytes| bytes.map(buffer::Data))
        .collect::<Result<_, _>>()?;
    for view in document.views() {
        if view.offset().saturating_add(view.length()) > buffers[view.buffer().index()].len() {
            return Err(invalid(format!(
                "buffer {} is truncated",
                view.buffer().index()
            )));
        }
    }
    Ok((document, buffers))
}

/// The bytes of a data URI, or of a file beside the scene.
pub(super) fn read_uri(scene: &Path, uri: &str) -> Result<Vec<u8>, String> {
    if uri.starts_with("data:") {
        let data = buffer::Data::from_source(buffer::Source::Uri(uri), None);
        return data
            .map(|data| data.0)
            .map_err(|error| format!("has broken embedded data: {error}."));
    }
    let name = urlencoding::decode_binary(uri.as_bytes());
    let path = scene
        .parent()
        .unwrap_or(Path::new(""))
        .join(&*String::from_utf8_lossy(&name));
    fs::read(&path).map_err(|error| {
        format!(
            "needs \"{}\", which cannot be read: {error}.",
            path.display()
        )
    })
}

/// Whether an accessor has this shape and lies inside its view. The gltf crate assumes both.
fn is_readable(accessor: &Accessor, dimensions: Dimensions, types: &[DataType]) -> bool {
    let count = accessor.count();
    accessor.dimensions() == dimensions
        && types.contains(&accessor.data_type())
        && (1..=3 * limits::TRIANGLES as usize).contains(&count)
        && accessor.sparse().is_none_or(|sparse| sparse.count() > 0)
        && accessor.view().map_or(accessor.sparse().is_some(), |view| {
            let stride = view.stride().unwrap_or(accessor.size());
            let end = accessor
                .offset()
                .saturating_add(stride * (count - 1) + accessor.size());
            stride >= accessor.size() && end <= view.length()
        })
}

fn read_mesh(primitive: &Primitive, buffers: &[buffer::Data]) -> Result<Mesh, &'static str> {
    use DataType::{F32, U8, U16, U32};
    let readable = primitive
        .attributes()
        .all(|(semantic, accessor)| match semantic {
            Semantic::Positions | Semantic::Normals => {
                is_readable(&accessor, Dimensions::Vec3, &[F32])
            }
            Semantic::TexCoords(_) => is_readable(&accessor, Dimensions::Vec2, &[F32, U8, U16]),
            _ => true,
        });
    if !readable
        || primitive
            .indices()
            .is_some_and(|a| !is_readable(&a, Dimensions::Scalar, &[U8, U16, U32]))
    {
        return Err(
            "whose data is truncated, too large or of the wrong type. Export it again, without compression.",
        );
    }
    let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
    let positions: Vec<_> = reader
        .read_positions()
        .into_iter()
        .flatten()
        .map(Vec3::from)
        .collect();
    let indices: Vec<u32> = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..positions.len() as u32).collect(),
    };
    if indices
        .iter()
        .any(|&index| index as usize >= positions.len())
    {
        return Err("that uses a vertex which it does not have. Export it again.");
    }
    let runs = indices.windows(3);
    let triangles = match primitive.mode() {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => runs
            .enumerate()
            .map(|(i, v)| [v[0], v[1 + i % 2], v[2 - i % 2]])
            .collect(),
        Mode::TriangleFan => runs.map(|v| [indices[0], v[1], v[2]]).collect(),
        _ => Vec::new(),
    };
    let uvs = |set| {
        reader
            .read_tex_coords(set)
            .into_iter()
            .flat_map(|uvs| uvs.into_f32())
            .map(Vec2::from)
    };
    let (set, mapping) = texture_mapping(&primitive.material());
    Ok(Mesh {
        positions,
        normals: reader
            .read_normals()
            .into_iter()
            .flatten()
            .map(Vec3::from)
            .collect(),
        uvs: uvs(set).map(|uv| mapping.transform_point2(uv)).collect(),
        lightmap_uvs: uvs(1).collect(),
        triangles,
    })
}

fn read_light(light: &khr_lights_punctual::Light, name: &str, transform: Mat4) -> Light {
    let position = transform.transform_point3(Vec3::ZERO);
    let direction = transform
        .transform_vector3(Vec3::NEG_Z)
        .normalize_or(Vec3::NEG_Z);
    let falloff = Falloff::InverseSquare {
        range: light.range().unwrap_or(f32::INFINITY),
    };
    let kind = match light.kind() {
        Kind::Directional => LightKind::Sun { direction },
        Kind::Point => LightKind::Point { position, falloff },
        Kind::Spot {
            inner_cone_angle: inner_angle,
            outer_cone_angle: outer_angle,
        } => LightKind::Spot {
            position,
            direction,
            inner_angle,
            outer_angle,
            falloff,
        },
    };
    Light::new(name, kind, Vec3::from(light.color()) * light.intensity())
}
