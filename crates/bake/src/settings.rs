//! How to bake.

/// How long to work on a bake. It changes the noise, never the layout or the brightness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Quality {
    /// For placing lights.
    Draft,
    /// Clean enough to ship.
    #[default]
    Normal,
    /// For the last fine detail, at several times the cost.
    Final,
}

/// How objects get their place in the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Packing {
    /// At the texel density, on as many pages as that takes. Each page is cropped to what it
    /// holds, and an object larger than the page size gets a larger page.
    #[default]
    Pages,
    /// On one square page, at the highest density that fits.
    OnePage,
    /// The meshes' own lightmap UVs already share one square page, and are used as they are.
    Given,
}

/// How to bake. The defaults suit a level of rooms that is measured in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// How long to work.
    pub quality: Quality,
    /// Texels along one metre. Walls two texels thick or more keep both their sides exact.
    pub texel_density: f32,
    /// The side of an atlas page, in texels.
    pub page_size: u32,
    /// How objects get their place in the atlas.
    pub packing: Packing,
    /// The width, in texels, over which a texel averages its light: from 0 to 1.5. Less keeps hard
    /// shadows sharper, and lets their edges show steps.
    pub antialias: f32,
    /// How often light bounces. 0 is direct light from lights, sky and glowing surfaces.
    pub bounces: u32,
    /// The same scene, settings and seed give the same bytes on any number of threads.
    pub seed: u32,
    /// Whether to place and bake light probes.
    pub probes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            quality: Quality::Normal,
            texel_density: 10.0,
            page_size: 1024,
            packing: Packing::Pages,
            antialias: 1.25,
            bounces: 4,
            seed: 0,
            probes: true,
        }
    }
}
