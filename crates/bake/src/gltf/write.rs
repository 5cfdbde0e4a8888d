//! Writes a glTF scene again, with the lightmap UVs of a bake.

use std::{borrow::Cow, path::Path};

use ::gltf::{Accessor, Document, Glb, binary::Header, buffer};
use serde_json::{Value, json};

use super::{
    Import,
    read::{parse, read_uri},
};
use crate::Baked;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// The document as JSON, with all of its data in one buffer.
struct Output {
    json: Value,
    data: Vec<u8>,
}

pub(super) fn write(path: &Path, import: &Import, baked: &Baked) -> Result<Vec<u8>, String> {
    let (document, buffers) = parse(path)?;
    let mut out = Output::gather(&document, &buffers, path)?;
    let accessors: Vec<_> = document.accessors().collect();
    let changed = || "changed while it was being baked. Bake it again.".to_owned();
    let instances: Vec<_> = import.scene.instances.iter().zip(&import.sources).collect();

    // Each node gets a mesh of its own, since each has its own place in the lightmap.
    for parts in instances.chunk_by(|a, b| a.1.0 == b.1.0) {
        let node = parts[0].1.0;
        let old = out.json["nodes"][node]["mesh"]
            .as_u64()
            .ok_or_else(changed)?;
        let mut mesh = out.json["meshes"][old as usize].clone();
        for &(instance, &(_, primitive)) in parts {
            let Some((placement, unwrap)) = baked.layout.find(instance.key) else {
                continue;
            };
            let primitive = mesh["primitives"].get_mut(primitive).ok_or_else(changed)?;
            let mut copy = |attributes: &mut Value| {
                attributes
                    .as_object_mut()
                    .into_iter()
                    .flat_map(|map| map.values_mut())
                    .try_for_each(|index| {
                        *index = out
                            .copy(
                                accessors.get(index.as_u64()? as usize)?,
                                &buffers,
                                &unwrap.source_vertices,
                            )?
                            .into();
                        Some(())
                    })
            };
            copy(&mut primitive["attributes"]).ok_or_else(changed)?;
            let targets = primitive.get_mut("targets").and_then(Value::as_array_mut);
            targets
                .into_iter()
                .flatten()
                .try_for_each(copy)
                .ok_or_else(changed)?;

            let uvs: Vec<_> = unwrap.uvs.iter().map(|&uv| placement.page_uv(uv)).collect();
            let view = out.view(bytemuck::cast_slice(&uvs), json!({ "target": VERTICES }));
            let uvs = out.push("accessors", json!({ "bufferView": view, "componentType": FLOAT, "type": "VEC2", "count": uvs.len() }));
            primitive["attributes"]["TEXCOORD_1"] = uvs.into();
            // Sets are numbered without gaps.
            if primitive["attributes"].get("TEXCOORD_0").is_none() {
                primitive["attributes"]["TEXCOORD_0"] = uvs.into();
            }
            let (view, count) = (
                out.view(
                    bytemuck::cast_slice(&unwrap.triangles),
                    json!({ "target": INDICES }),
                ),
                3 * unwrap.triangles.len(),
            );
            let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count });
            (primitive["indices"], primitive["mode"]) =
                (out.push("accessors", indices).into(), 4.into());
        }
        out.json["nodes"][node]["mesh"] = out.push("meshes", mesh).into();
    }
    if !out.data.is_empty() {
        out.json["buffers"] = json!([{ "byteLength": out.data.len() }]);
    }
    let (json, bin) = (
        out.json.to_string().into_bytes().into(),
        (!out.data.is_empty()).then_some(Cow::from(out.data)),
    );
    let glb = Glb {
        header: Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json,
        bin,
    };
    glb.to_vec()
        .map_err(|error| format!("cannot be written as .glb: {error}."))
}

impl Output {
    /// Moves every buffer and image into one buffer, so that the new file works in any folder.
    fn gather(document: &Document, buffers: &[buffer::Data], path: &Path) -> Result<Self, String> {
        let json = serde_json::to_value(document.as_json()).map_err(|error| error.to_string())?;
        let mut out = Self {
            json,
            data: Vec::new(),
        };
        let starts: Vec<_> = buffers.iter().map(|buffer| out.append(buffer)).collect();
        for view in document.views() {
            let entry = &mut out.json["bufferViews"][view.index()];
            (entry["buffer"], entry["byteOffset"]) = (
                0.into(),
                (starts[view.buffer().index()] + view.offset()).into(),
            );
        }
        for (index, image) in document.as_json().images.iter().enumerate() {
            if let Some(uri) = &image.uri {
                let bytes = read_uri(path, uri)?;
                let format =
                    image::guess_format(&bytes).map_or("image/png", |format| format.to_mime_type());
                out.json["images"][index] =
                    json!({ "bufferView": out.view(&bytes, json!({})), "mimeType": format });
            }
        }
        Ok(out)
    }

    fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.data.len();
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        start
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let mut entries = self.json[list]
            .as_array_mut()
            .map(std::mem::take)
            .unwrap_or_default();
        entries.push(entry);
        let index = entries.len() - 1;
        self.json[list] = Value::Array(entries);
        index
    }

    fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), self.append(bytes).into(), bytes.len().into());
        self.push("bufferViews", view)
    }

    /// Adds an accessor with the given vertices of another. `None` if it does not have them.
    fn copy(
        &mut self,
        accessor: &Accessor,
        buffers: &[buffer::Data],
        vertices: &[u32],
    ) -> Option<usize> {
        let item = |view: &buffer::View, offset: usize, index: usize, size: usize| {
            let start =
                (view.offset() + index * view.stride().unwrap_or(size)).checked_add(offset)?;
            buffers[view.buffer().index()].get(start..)?.get(..size)
        };
        let (size, mut replaced) = (accessor.size(), std::collections::HashMap::new());
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            for i in 0..sparse.count() {
                let index = item(
                    &indices.view(),
                    indices.offset(),
                    i,
                    indices.index_type().size(),
                )?;
                let index = index
                    .iter()
                    .rev()
                    .fold(0, |index, &byte| index << 8 | u32::from(byte));
                replaced.insert(index, item(&values.view(), values.offset(), i, size)?);
            }
        }
        let (stride, view) = (size.next_multiple_of(4), accessor.view());
        let mut bytes = vec![0; stride * vertices.len()];
        for (to, vertex) in bytes.chunks_mut(stride).zip(vertices) {
            match (replaced.get(vertex), &view) {
                (Some(from), _) => to[..size].copy_from_slice(from),
                (None, Some(view)) => to[..size].copy_from_slice(item(
                    view,
                    accessor.offset(),
                    *vertex as usize,
                    size,
                )?),
                (None, None) => {}
            }
        }
        let mut entry = self.json["accessors"][accessor.index()].clone();
        entry
            .as_object_mut()?
            .retain(|key, _| key != "sparse" && key != "byteOffset");
        entry["bufferView"] = self
            .view(&bytes, json!({ "byteStride": stride, "target": VERTICES }))
            .into();
        entry["count"] = vertices.len().into();
        Some(self.push("accessors", entry))
    }
}
