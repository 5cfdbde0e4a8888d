//! Why a bake gave no result.

use crate::limits;

/// Why a bake gave no result. Each message names the thing at fault and the cure.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// The caller cancelled it.
    #[error("The bake was cancelled.")]
    Cancelled,
    /// An instance cannot be baked as it is.
    #[error("Mesh \"{name}\" {problem}")]
    Mesh {
        /// The instance's name.
        name: String,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// A light cannot be baked as it is.
    #[error("Light \"{name}\" {problem}")]
    Light {
        /// The light's name.
        name: String,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// An object needs more than the largest page.
    #[error(
        "Mesh \"{name}\" needs a {width}x{height} lightmap; the limit is {}. Lower its texel density.",
        limits::PAGE_SIZE
    )]
    MeshTooLarge {
        /// The instance's name.
        name: String,
        /// The width that it needs, in texels.
        width: u64,
        /// The height that it needs, in texels.
        height: u64,
    },
    /// [`Packing::Given`](crate::Packing::Given) met lightmap UVs that are missing, lie outside
    /// the page or overlap others.
    #[error(
        "Mesh \"{name}\" has no place of its own in the lightmap UVs. Let the baker pack the atlas."
    )]
    NoGivenPlace {
        /// The instance's name.
        name: String,
    },
    /// The scene as a whole is past one of the [`limits`].
    #[error("The scene has {count} {what}; the limit is {limit}. {cure}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        count: u64,
        /// How many there may be.
        limit: u64,
        /// What to do about it.
        cure: &'static str,
    },
    /// A setting is out of range.
    #[error("{0}")]
    Settings(String),
    /// The baker itself failed.
    #[error("The baker failed: {0}")]
    Internal(String),
}
