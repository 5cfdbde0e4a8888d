//! What each quality preset spends.

use crate::Quality;

pub(crate) struct Effort {
    /// The width of a bounce cache patch, in texels.
    pub patch_span: f32,
    /// Rays that a whole patch sends out: a power of two up to 256.
    pub patch_rays: usize,
    /// Shadow rays for a texel on the edge of a lamp's shadow.
    pub shadow_rays: usize,
    /// Rays to glowing panels for a texel whose trial is as noisy as it is bright.
    pub panel_rays: f32,
    /// Likewise, rays to the sky and the bounce cache.
    pub gather_rays: f32,
    /// Rays for a light probe.
    pub probe_rays: usize,
}

impl From<Quality> for Effort {
    fn from(quality: Quality) -> Self {
        let (patch_span, patch_rays, shadow_rays, panel_rays, gather_rays, probe_rays) =
            match quality {
                Quality::Draft => (6.0, 16, 16, 24.0, 24.0, 64),
                Quality::Normal => (4.0, 32, 64, 160.0, 96.0, 256),
                Quality::Final => (2.5, 128, 128, 768.0, 768.0, 1024),
            };
        Self {
            patch_span,
            patch_rays,
            shadow_rays,
            panel_rays,
            gather_rays,
            probe_rays,
        }
    }
}
