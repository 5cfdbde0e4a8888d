//! Turns a Fyrox scene into the baker's input.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use duskline::{
    baked::{
        Bake, Lambert, LightMode, Lightmaps, Preset, Role,
        tooling::{
            Lamp, Shape, Survey, SurveyedLight, SurveyedMesh, sky_light, thumbnail, to_srgba_bytes,
        },
    },
    convert::ToGlam,
};
use duskline_bake::{
    Falloff, Instance, Light, LightKind, Material, Mesh, Quality, Settings, Texture,
};
use duskline_baked::{Probe, to_linear};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::texture::TextureResource,
    scene::{
        self, Scene,
        node::{Node, NodeTrait},
    },
};
use glam::{Vec2, Vec3};

use super::Input;

/// Bounced light shows no finer detail of a texture than this many texels across.
const TEXTURE_SIDE: u32 = 128;

type Converted<From, To> = (From, Arc<To>);

/// Keeps converted meshes and textures from one call to the next, so that checking a scene for
/// changes is cheap. Each entry holds its source, whose address is its key.
#[derive(Default)]
pub(super) struct Gatherer {
    meshes: Recent<(usize, [u32; 2]), Converted<Arc<Shape>, Mesh>>,
    textures: Recent<(u64, u64, usize), Option<Converted<TextureResource, Texture>>>,
}

impl Gatherer {
    /// The input for `bake`, from the nodes under `root`.
    pub fn gather(
        &mut self,
        scene: &Scene,
        root: Handle<Node>,
        lightmaps: &Lightmaps,
        bake: &Bake,
    ) -> Input {
        let graph = &scene.graph;
        let survey = Survey::of(graph, root);
        let mut input = Input {
            scene: duskline_bake::Scene {
                sky: sky_light(scene) * bake.sky,
                ..Default::default()
            },
            settings: Settings {
                quality: quality(*lightmaps.preset),
                texel_density: *lightmaps.density,
                bounces: *lightmaps.bounces,
                ..Settings::default()
            },
            places: Vec::new(),
            baked_lights: Vec::new(),
        };

        let lamps = survey
            .lights
            .iter()
            .filter(|light| light.mode != LightMode::RealTime);
        let lamps = lamps.filter_map(|light| Lamp::of(&graph[light.node]));
        let mut lamps: Vec<_> = lamps
            .filter_map(|lamp| lamp.range.and(Some(lamp.position)))
            .collect();
        lamps.sort_by(|a, b| a.x.total_cmp(&b.x));
        let mut keys = HashSet::new();
        for entry in survey.meshes.iter().filter(|entry| entry.is_baked()) {
            let Ok(node) = graph.try_get_of_type::<scene::mesh::Mesh>(entry.node) else {
                continue;
            };
            let transform = node.global_transform().to_glam();
            if is_bulb(node, &lamps) {
                continue;
            }
            let glows = !bake.switches_off(graph, entry.node);
            let mut group = None;
            for surface in node.surfaces() {
                let Some(shape) = Shape::of(surface.data_ref()) else {
                    continue;
                };
                // A copy that lies exactly on its original shares the original's light.
                let place = shape.place(&transform);
                let key = place.key();
                if shape.triangles.is_empty() || !keys.insert(key) {
                    continue;
                }
                let look = Lambert::nearest_to(surface.material());
                let mesh = self.mesh(shape, look.tiling.to_glam());
                input.places.push(place);
                input.scene.instances.push(Instance {
                    material: self.material(&look, glows),
                    lightmap_scale: entry.scale,
                    lightmapped: entry.role != Role::Blocker,
                    uv_group: Some(*group.get_or_insert(key)),
                    ..Instance::new(node.name(), key, mesh, transform)
                });
            }
        }

        for entry in &survey.lights {
            let on = entry.is_shown && !bake.switches_off(graph, entry.node);
            if on && entry.mode != LightMode::RealTime {
                input.scene.lights.extend(light(&graph[entry.node], entry));
                if entry.mode == LightMode::Baked {
                    input.baked_lights.push(entry.node);
                }
            }
        }
        self.meshes.forget_unused();
        self.textures.forget_unused();
        input
    }

    fn mesh(&mut self, shape: Arc<Shape>, tiling: Vec2) -> Arc<Mesh> {
        let key = (
            Arc::as_ptr(&shape) as usize,
            tiling.to_array().map(f32::to_bits),
        );
        let convert = || {
            let mesh = Mesh {
                positions: shape.positions.clone(),
                normals: shape.normals.clone(),
                uvs: shape.uvs.iter().map(|&uv| uv * tiling).collect(),
                lightmap_uvs: shape.lightmap_uvs.clone(),
                triangles: shape.triangles.clone(),
            };
            (shape.clone(), Arc::new(mesh))
        };
        self.meshes.get_or(key, convert).1.clone()
    }

    fn material(&mut self, look: &Lambert, glows: bool) -> Material {
        let linear = |color: fyrox::core::color::Color| to_linear([color.r, color.g, color.b]);
        let strength = if glows { look.glow_strength } else { 0.0 };
        Material {
            albedo: linear(look.color),
            albedo_texture: self.texture(look.texture.as_ref()),
            emission: linear(look.glow_color) * strength.max(0.0),
            emission_texture: self.texture(look.glow_texture.as_ref()),
            two_sided: false,
        }
    }

    fn texture(&mut self, resource: Option<&TextureResource>) -> Option<Arc<Texture>> {
        let resource = resource?;
        let address = resource.key();
        let state = resource.state();
        let texture = state.data_ref()?;
        // A reloaded texture starts counting its changes again, with its pixels at a new address.
        let key = (
            address,
            texture.modifications_count(),
            texture.data().as_ptr() as usize,
        );
        let convert = || {
            let small = thumbnail(texture, TEXTURE_SIDE).and_then(|(size, colours)| {
                Texture::from_srgba8(size.x, size.y, to_srgba_bytes(&colours))
            });
            Some((resource.clone(), Arc::new(small?)))
        };
        Some(self.textures.get_or(key, convert).as_ref()?.1.clone())
    }
}

/// Whether a small mesh is closed round one of `lamps`, which are sorted along X. In real time the
/// light shines out through the backs of its triangles, and it must when baked too.
fn is_bulb(mesh: &scene::mesh::Mesh, lamps: &[Vec3]) -> bool {
    let bounds = NodeTrait::world_bounding_box(mesh);
    let (low, high) = (bounds.min.to_glam(), bounds.max.to_glam());
    if (high - low).max_element() > SurveyedMesh::LARGEST_LAMP {
        return false;
    }
    let is_hidden = |lamp: Vec3, axis: Vec3| {
        let inward = mesh.global_transform().to_glam().inverse();
        // A little off the axis, where a sphere's and a cube's triangles meet.
        let outside =
            lamp + (axis + Vec3::new(0.03, 0.07, 0.11)) * 2.0 * SurveyedMesh::LARGEST_LAMP;
        let [from, to] = [outside, lamp].map(|point| inward.transform_point3(point));
        let mut shapes = mesh
            .surfaces()
            .iter()
            .filter_map(|it| Shape::of(it.data_ref()));
        shapes.any(|shape| shape.blocks(from, to))
    };
    let beside = lamps[lamps.partition_point(|lamp| lamp.x < low.x)..].iter();
    let mut inside = beside
        .take_while(|lamp| lamp.x < high.x)
        .filter(|lamp| lamp.cmpgt(low).all() && lamp.cmplt(high).all());
    inside.any(|&lamp| Probe::AXES.into_iter().all(|axis| is_hidden(lamp, axis)))
}

pub(super) fn quality(preset: Preset) -> Quality {
    match preset {
        Preset::Draft => Quality::Draft,
        Preset::Normal => Quality::Normal,
        Preset::Final => Quality::Final,
    }
}

fn light(node: &Node, entry: &SurveyedLight) -> Option<Light> {
    let Lamp {
        color,
        position,
        direction,
        range,
        cone,
    } = Lamp::of(node)?;
    let (kind, radius) = match (range.map(|range| Falloff::Fyrox { range }), cone) {
        (None, _) => (LightKind::Sun { direction }, (entry.size / 10.0).atan()),
        (Some(falloff), None) => (LightKind::Point { position, falloff }, entry.size),
        (Some(falloff), Some((inner_angle, outer_angle))) => {
            let spot = LightKind::Spot {
                position,
                direction,
                inner_angle,
                outer_angle,
                falloff,
            };
            (spot, entry.size)
        }
    };
    let shines = color != Vec3::ZERO && range.is_none_or(|range| range > 0.0);
    shines.then(|| Light {
        radius,
        bake_direct: entry.mode == LightMode::Baked,
        ..Light::new(node.name(), kind, color)
    })
}

/// A map that forgets what was not asked for between two calls of `forget_unused`.
struct Recent<K, V> {
    used: HashMap<K, V>,
    unused: HashMap<K, V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self {
            used: HashMap::new(),
            unused: HashMap::new(),
        }
    }
}

impl<K: std::hash::Hash + Eq + Copy, V> Recent<K, V> {
    fn get_or(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let revive = || self.unused.remove(&key).unwrap_or_else(make);
        self.used.entry(key).or_insert_with(revive)
    }

    fn forget_unused(&mut self) {
        self.unused = std::mem::take(&mut self.used);
    }
}
