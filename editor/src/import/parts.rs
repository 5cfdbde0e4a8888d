//! A glTF file as the list of nodes that it becomes.

use std::{
    collections::{HashMap, hash_map::Entry},
    error::Error,
    f32::consts::FRAC_PI_2,
    ops::Range,
    sync::Arc,
};

use duskline_bake::gltf::{Appearance, Import};
use fyrox::{material::MaterialResource, scene::mesh::surface::SurfaceResource};
use glam::{Mat3, Mat4, Quat, Vec3};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    geometry,
    lights::{self, Lamp},
    materials::{Materials, is_glass},
};

/// One node to be.
pub(super) struct Part {
    /// Finds it again in a later export: the object's name, and what kind of node it needs.
    pub id: String,
    pub name: String,
    /// An earlier part. `None` is the level's own node.
    pub parent: Option<usize>,
    /// Its place in its parent. No part is scaled: Fyrox misplaces colliders under a scaled node,
    /// and turns a mirrored mesh inside out, so scales go into the vertices.
    pub position: Vec3,
    pub rotation: Quat,
    pub content: Content,
    /// Of its place, then of its lamp, or of each piece's shape and material.
    pub hashes: Vec<u64>,
}

pub(super) enum Content {
    Empty,
    Mesh { pieces: Vec<Piece>, is_glass: bool },
    Lamp(Lamp),
}

pub(super) struct Piece {
    pub data: SurfaceResource,
    pub material: MaterialResource,
}

struct Reader<'a> {
    file: &'a Import,
    appearances: &'a [Appearance],
    materials: Materials<'a>,
    /// By mesh and stretch, so that linked copies stay shared.
    surfaces: HashMap<(usize, [u32; 9]), (SurfaceResource, u64)>,
    parts: Vec<Part>,
    frames: Vec<(Quat, Vec3)>,
    namesakes: HashMap<String, usize>,
}

/// The parts of `file`, each after its parent.
pub(super) fn read<'a>(
    file: &'a Import,
    appearances: &'a [Appearance],
    materials: Materials<'a>,
) -> Result<Vec<Part>, Box<dyn Error>> {
    let mut reader = Reader {
        file,
        appearances,
        materials,
        surfaces: HashMap::new(),
        parts: Vec::new(),
        frames: Vec::new(),
        namesakes: HashMap::new(),
    };
    let unit = lights::unit(&file.scene.lights);
    let mut part_of_node: Vec<usize> = Vec::new();
    for node in &file.nodes {
        let broken = || {
            format!(
                "Object \"{}\" has a position that is not a number.",
                node.name
            )
        };
        let (rotation, position) = frame(node.transform).ok_or_else(broken)?;
        let stretch =
            rounded(Mat3::from_quat(rotation.inverse()) * Mat3::from_mat4(node.transform));
        let mut contents = Vec::new();
        for glass in [false, true] {
            let (pieces, hashes) = reader.pieces(node.instances.clone(), stretch, glass)?;
            if !pieces.is_empty() {
                contents.push((
                    Content::Mesh {
                        pieces,
                        is_glass: glass,
                    },
                    hashes,
                    rotation,
                ));
            }
        }
        if let Some(light) = node.light {
            let lamp = Lamp::new(&file.scene.lights[light], unit);
            // A glTF light shines along its -Z, and a Fyrox light along its -Y.
            let towards = node.transform.z_axis.truncate().normalize_or(Vec3::Z);
            let aimed = Quat::from_rotation_arc(rotation * Vec3::Z, towards) * rotation;
            let hash = xxh3_64(format!("{lamp:?}").as_bytes());
            contents.push((
                Content::Lamp(lamp),
                vec![hash],
                aimed * Quat::from_rotation_x(FRAC_PI_2),
            ));
        }
        if contents.is_empty() {
            contents.push((Content::Empty, Vec::new(), rotation));
        }
        // An object with several contents becomes a node for the first, with the rest under it.
        let (own, mut parent) = (reader.parts.len(), node.parent.map(|it| part_of_node[it]));
        part_of_node.push(own);
        for (content, hashes, rotation) in contents {
            reader.add(&node.name, parent, (rotation, position), content, hashes);
            parent = Some(own);
        }
    }
    Ok(reader.parts)
}

/// The rotation and position of a transform, which may be mirrored, sheared or flat.
fn frame(transform: Mat4) -> Option<(Quat, Vec3)> {
    let (y, z) = (transform.y_axis.truncate(), transform.z_axis.truncate());
    let y = y.normalize_or(Vec3::Y);
    let z = z
        .reject_from_normalized(y)
        .normalize_or(y.any_orthonormal_vector());
    let rotation = Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z)).normalize();
    transform
        .is_finite()
        .then_some((rotation, transform.w_axis.truncate()))
}

/// Hashes in steps, so that rounding in an exporter does not count as a change.
fn steps<const N: usize>(values: [f32; N]) -> [i32; N] {
    values.map(|value| (value * 1e4).round() as i32)
}

/// A stretch without an exporter's rounding errors. A small scale, such as that of a model in
/// millimetres, keeps as many digits as a scale of 1.
fn rounded(stretch: Mat3) -> Mat3 {
    let round = |axis: Vec3| {
        let zeros = -(1.001 * axis.length()).log10().floor();
        let steps = 1e4 * 10f32.powi(zeros.clamp(0.0, 6.0) as i32);
        // Adding zero turns -0 into 0.
        (axis * steps).round() / steps + 0.0
    };
    Mat3::from_cols(
        round(stretch.x_axis),
        round(stretch.y_axis),
        round(stretch.z_axis),
    )
}

impl Reader<'_> {
    fn pieces(
        &mut self,
        instances: Range<usize>,
        stretch: Mat3,
        glass: bool,
    ) -> Result<(Vec<Piece>, Vec<u64>), Box<dyn Error>> {
        let (mut pieces, mut hashes) = (Vec::new(), Vec::new());
        for index in instances.filter(|&index| is_glass(&self.appearances[index]) == glass) {
            let (instance, appearance) =
                (&self.file.scene.instances[index], &self.appearances[index]);

            let key = (
                Arc::as_ptr(&instance.mesh).addr(),
                stretch.to_cols_array().map(f32::to_bits),
            );
            if let Entry::Vacant(entry) = self.surfaces.entry(key) {
                let is_finite = instance.mesh.positions.iter().all(|it| it.is_finite());
                let data =
                    geometry::surface(&instance.mesh, stretch, appearance.normal_image.is_some());
                let broken = || {
                    format!(
                        "Mesh \"{}\" has a vertex that is not a number.",
                        instance.name
                    )
                };
                let data = data.filter(|_| is_finite).ok_or_else(broken)?;
                let triangles = bytemuck::cast_slice(&instance.mesh.triangles);
                let hash = xxh3_64(data.vertex_buffer.raw_data()) ^ xxh3_64(triangles);
                entry.insert((SurfaceResource::new_embedded(data), hash));
            }
            let (data, shape) = self.surfaces[&key].clone();
            let (material, look) = self.materials.get(&instance.material, appearance)?;
            pieces.push(Piece { data, material });
            hashes.extend([shape, look]);
        }
        Ok((pieces, hashes))
    }

    fn add(
        &mut self,
        name: &str,
        parent: Option<usize>,
        frame: (Quat, Vec3),
        content: Content,
        mut hashes: Vec<u64>,
    ) {
        let kind = match &content {
            Content::Empty => "Empty".into(),
            Content::Mesh {
                is_glass: false, ..
            } => "Mesh".into(),
            Content::Mesh { is_glass: true, .. } => "Glass".into(),
            Content::Lamp(lamp) => format!("{:?}", lamp.kind),
        };
        // Blender's names are unique. Other programs' may not be.
        let namesakes = self
            .namesakes
            .entry(format!("{name} ({kind})"))
            .or_default();
        *namesakes += 1;
        let id = match *namesakes {
            1 => format!("{name} ({kind})"),
            nth => format!("{name} ({kind} {nth})"),
        };
        let (turn, origin) = parent.map_or((Quat::IDENTITY, Vec3::ZERO), |it| self.frames[it]);
        let (rotation, position) = (
            turn.inverse() * frame.0,
            turn.inverse() * (frame.1 - origin),
        );
        let above = parent.map(|parent| &self.parts[parent].id);
        let place = (
            above,
            steps(position.to_array()),
            steps(rotation.to_array()),
        );
        hashes.insert(0, xxh3_64(format!("{place:?}").as_bytes()));
        self.frames.push(frame);
        self.parts.push(Part {
            id,
            name: name.to_owned(),
            parent,
            position,
            rotation,
            content,
            hashes,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_takes_the_noise_off_a_scale_and_keeps_a_small_one() {
        for scale in [1.0, 0.01, 0.00125, 0.00004, 250.0] {
            let exact = Mat3::from_diagonal(Vec3::new(scale, -scale, 1.5));
            let noisy = Mat3::from_rotation_y(2e-7) * exact * (1.0 - f32::EPSILON);
            assert_eq!(rounded(noisy), exact);
        }
        assert_eq!(rounded(Mat3::ZERO), Mat3::ZERO);
    }
}
