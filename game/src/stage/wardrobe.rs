use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::{SceneGraph, SceneGraphNode},
    material::MaterialResource,
    resource::texture::TextureResource,
    scene::{
        Scene,
        base::Base,
        camera::Camera,
        collider::BitMask,
        decal::Decal,
        dim2::rectangle::Rectangle,
        graph::Graph,
        light::BaseLight,
        mesh::{BatchingMode, Mesh, surface::SurfaceResource},
        node::Node,
        particle_system::ParticleSystem,
        sprite::Sprite,
        terrain::Terrain,
        tilemap::{TileMap, tileset::TileSetResource},
    },
};

use super::{fields, wraps::Tailor};

/// Changes to a scene that last for one drawing. They are undone before anything else can read or
/// save the scene, and they mark nothing as modified.
///
/// A *slot* is the index of a mesh's surface or a terrain's layer, or 0 on a sprite, rectangle or particle system.
#[derive(Default)]
pub struct Wardrobe {
    /// Each holds the value that it displaced, so swapping again undoes it.
    worn: Vec<(Handle<Node>, Change)>,
    surfaces: Vec<(Handle<Node>, usize, SurfaceResource)>,
    wraps: Vec<(Handle<Node>, usize, MaterialResource)>,
    /// The scene's own brightness of environment light, while another is in its place.
    environment: Option<f32>,
    tailor: Tailor,
    /// The nodes that were looked at for batches.
    met: FxHashSet<Handle<Node>>,
}

enum Change {
    Visibility(bool),
    DecalLayer(u8),
    FrustumCulling(bool),
    Intensity(f32),
    RenderMask(BitMask),
    RenderTarget(Option<TextureResource>),
    Material(usize, MaterialResource),
    Geometry(usize, SurfaceResource),
    Batching(BatchingMode),
    TileSet(Option<TileSetResource>),
}

impl Change {
    fn swap(&mut self, node: &mut Node) {
        match self {
            Self::Visibility(visible) => fields::swap_global_visibility(node, visible),
            Self::DecalLayer(layer) => fields::swap(&mut **node, "layer", layer),
            Self::FrustumCulling(cull) => {
                fields::swap::<bool>(node as &mut Base, "frustum_culling", cull)
            }
            Self::Intensity(intensity) => {
                if let Some(light) = node.component_mut::<BaseLight>() {
                    fields::swap(light, "intensity", intensity);
                }
            }
            Self::RenderMask(mask) => *mask = node.render_mask.set_value_silent(*mask),
            Self::RenderTarget(target) => {
                if let Some(camera) = node.cast_mut::<Camera>() {
                    *target = camera.set_render_target(target.take());
                }
            }
            Self::Material(slot, material) => fields::swap_material(node, *slot, material),
            Self::Geometry(slot, data) => fields::swap_geometry(node, *slot, data),
            Self::Batching(mode) => fields::swap(&mut **node, "batching_mode", mode),
            Self::TileSet(set) => fields::swap(&mut **node, "tile_set", set),
        }
    }
}

impl Wardrobe {
    /// The material in a slot of `node`. Counting up from 0 until `None` finds every slot.
    pub(crate) fn material(node: &Node, slot: usize) -> Option<&MaterialResource> {
        if let Some(mesh) = node.cast::<Mesh>() {
            Some(mesh.surfaces().get(slot)?.material())
        } else if let Some(terrain) = node.cast::<Terrain>() {
            Some(&terrain.layers().get(slot)?.material)
        } else if slot > 0 {
            None
        } else if let Some(sprite) = node.cast::<Sprite>() {
            Some(sprite.material())
        } else if let Some(rectangle) = node.cast::<Rectangle>() {
            Some(rectangle.material())
        } else {
            node.cast::<ParticleSystem>()
                .map(ParticleSystem::texture_ref)
        }
    }

    /// Hides one node, a light included, but not its children. Its `global_visibility` is false
    /// from now on.
    pub fn hide(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.wear(graph, node, Change::Visibility(false));
        // Decals ignore visibility, but paint only on surfaces of their own layer.
        if graph
            .try_get_node(node)
            .is_ok_and(|it| it.cast::<Decal>().is_some())
        {
            self.wear(graph, node, Change::DecalLayer(u8::MAX));
        }
    }

    /// Multiplies a light's intensity.
    pub(crate) fn dim_light(&mut self, graph: &mut Graph, node: Handle<Node>, factor: f32) {
        if let Ok(light) = graph.try_get_of_type::<BaseLight>(node) {
            let intensity = light.intensity() * factor;
            self.wear(graph, node, Change::Intensity(intensity));
        }
    }

    /// Multiplies the light that the skybox or the ambient colour gives.
    pub(crate) fn dim_environment(&mut self, scene: &mut Scene, factor: f32) {
        let options = scene.rendering_options.get_value_mut_silent();
        self.environment
            .get_or_insert(options.environment_lighting_brightness);
        options.environment_lighting_brightness *= factor;
    }

    /// Draws a node wherever its bounding box is.
    pub(crate) fn never_cull(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.wear(graph, node, Change::FrustumCulling(false));
    }

    /// Gives a node or a camera another render mask.
    pub fn set_render_mask(&mut self, graph: &mut Graph, node: Handle<Node>, mask: BitMask) {
        self.wear(graph, node, Change::RenderMask(mask));
    }

    /// Gives a camera another target; `None` is the scene's own picture.
    pub(crate) fn set_render_target(
        &mut self,
        graph: &mut Graph,
        camera: Handle<Node>,
        target: Option<TextureResource>,
    ) {
        self.wear(graph, camera, Change::RenderTarget(target));
    }

    /// Draws other geometry in a mesh's slot, once every feature has dressed.
    pub(crate) fn replace_surface(
        &mut self,
        mesh: Handle<Node>,
        slot: usize,
        data: &SurfaceResource,
    ) {
        self.surfaces.push((mesh, slot, data.clone()));
    }

    /// Layers `wrap` round the material in a slot, once every feature has dressed. Keep the same
    /// `wrap` from frame to frame; its bindings may change freely.
    ///
    /// The wrap's bindings are added to the material's, and win where both have one. Its shader's
    /// resources are added under free binding numbers. Each of its passes adds code to the
    /// material's pass of that name, or to all of them if it is named `*`; a pass that the
    /// material lacks is skipped. That code is empty, or defines `main` and calls `wrapped()` to run
    /// what is inside it. It can use the material's own variables, and in a fragment shader
    /// `vec3 dusklineWorld`, the position in the world.
    pub(crate) fn wrap(&mut self, node: Handle<Node>, slot: usize, wrap: &MaterialResource) {
        self.wraps.push((node, slot, wrap.clone()));
    }

    /// [`Self::wrap`]s every slot of `node`, or every tile of a tile map.
    pub(crate) fn wrap_all(&mut self, node: &Node, wrap: &MaterialResource) {
        let has_slot = |slot| {
            Self::material(node, slot).is_some() || slot == 0 && node.cast::<TileMap>().is_some()
        };
        for slot in (0..).take_while(|&slot| has_slot(slot)) {
            self.wrap(node.handle(), slot, wrap);
        }
    }

    fn wear(&mut self, graph: &mut Graph, handle: Handle<Node>, mut change: Change) {
        if let Ok(node) = graph.try_get_node_mut(handle) {
            change.swap(node);
            self.worn.push((handle, change));
        }
    }

    /// Applies the surfaces and wraps that features have asked for.
    pub(super) fn put_on(&mut self, graph: &mut Graph) {
        while let Some((mesh, slot, data)) = self.surfaces.pop() {
            self.wear(graph, mesh, Change::Geometry(slot, data));
        }

        let mut wraps = std::mem::take(&mut self.wraps);
        wraps.sort_by_key(|&(node, slot, _)| (node.index(), slot));
        self.tailor.start_frame();
        for group in wraps.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (handle, slot, _) = group[0];
            let node = graph.try_get_node(handle).ok();
            let visible = node.filter(|node| node.global_visibility());
            let source = visible.and_then(|node| Self::material(node, slot));
            let layers = group.iter().map(|(_, _, wrap)| wrap);
            if let Some(material) =
                source.and_then(|source| self.tailor.wrapped(source, layers.clone()))
            {
                self.wear(graph, handle, Change::Material(slot, material));
            } else if let Some(set) = visible.and_then(|node| node.cast::<TileMap>()?.tile_set()) {
                let set = self.tailor.wrapped_tiles(set, layers);
                self.wear(graph, handle, Change::TileSet(set));
            }
        }
        wraps.clear();
        self.wraps = wraps;
        self.unbatch(graph);
    }

    /// A static batch draws all below it as it stood at the first drawing, whatever is worn now.
    fn unbatch(&mut self, graph: &mut Graph) {
        self.met.clear();
        for change in 0..self.worn.len() {
            let mut handle = self.worn[change].0;
            while let Ok(node) = graph.try_get_node(handle)
                && self.met.insert(handle)
            {
                let parent = node.parent();
                if node
                    .cast::<Mesh>()
                    .is_some_and(|it| it.batching_mode() == BatchingMode::Static)
                {
                    self.wear(graph, handle, Change::Batching(BatchingMode::None));
                }
                handle = parent;
            }
        }
    }

    /// Undoes every change, the last one first.
    pub(super) fn take_off(&mut self, scene: &mut Scene) {
        if let Some(own) = self.environment.take() {
            let options = scene.rendering_options.get_value_mut_silent();
            options.environment_lighting_brightness = own;
        }
        let graph = &mut scene.graph;
        while let Some((handle, mut change)) = self.worn.pop() {
            if let Ok(node) = graph.try_get_node_mut(handle) {
                change.swap(node);
            }
        }
    }
}
