//! Reads glTF 2.0 scenes, `.glb` or `.gltf`, as the baker's input.

mod appearance;
mod materials;
mod read;
mod write;

use std::path::{Path, PathBuf};

use glam::Mat4;

use crate::{Baked, Scene};
pub use appearance::Appearance;

/// A glTF file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("Scene \"{}\" {problem}", path.display())]
pub struct GltfError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: String,
}

impl GltfError {
    fn at(path: &Path) -> impl FnOnce(String) -> Self {
        |problem| Self {
            path: path.to_owned(),
            problem,
        }
    }
}

/// The default scene of a glTF file.
#[derive(Debug)]
pub struct Import {
    /// One instance for each triangle primitive of each node, and the punctual lights, all in world
    /// space and named after their nodes. Keys count up from 0, so a key is also an index.
    /// `TEXCOORD_1` becomes [`Mesh::lightmap_uvs`](crate::Mesh::lightmap_uvs), and the node's
    /// index the [`uv_group`](crate::Instance::uv_group). The sky is black.
    pub scene: Scene,
    /// The nodes, each after its parent.
    pub nodes: Vec<Node>,
    /// For each instance, the file's node and primitive.
    sources: Vec<(usize, usize)>,
}

/// A node of the file, and what became of it.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its name, or else its mesh's, or else `Node 7`. Names need not be unique.
    pub name: String,
    /// An index into [`Import::nodes`].
    pub parent: Option<usize>,
    /// From its own space to the world.
    pub transform: Mat4,
    /// Its part of [`Scene::instances`].
    pub instances: std::ops::Range<usize>,
    /// An index into [`Scene::lights`].
    pub light: Option<usize>,
}

/// Reads a file with its buffers and textures. The contents decide between `.glb` and `.gltf`.
pub fn load(path: impl AsRef<Path>) -> Result<Import, GltfError> {
    let path = path.as_ref();
    read::read(path).map_err(GltfError::at(path))
}

/// How each instance of `import`, which was loaded from `path`, is drawn.
pub fn appearances(path: impl AsRef<Path>, import: &Import) -> Result<Vec<Appearance>, GltfError> {
    let path = path.as_ref();
    appearance::read(path, import).map_err(GltfError::at(path))
}

/// The file that `import` was loaded from, as a self-contained `.glb` whose `TEXCOORD_1` points
/// into a one-page bake of it. Everything else in the file is kept.
pub fn with_lightmap_uvs(
    path: impl AsRef<Path>,
    import: &Import,
    baked: &Baked,
) -> Result<Vec<u8>, GltfError> {
    let path = path.as_ref();
    write::write(path, import, baked).map_err(GltfError::at(path))
}
