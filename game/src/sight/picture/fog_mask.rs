//! The part of the fog's memory that is on screen, as a smooth texture.

use fyrox::graphics::{
    gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
    server::GraphicsServer,
};
use glam::Vec2;

use super::Region;
use crate::{sight::SightView, stage::DrawResult};

/// The most cells along a side. Beyond them, the level counts as unexplored.
const MAX_SIDE: f32 = 2048.0;

/// The blur reaches twice this many cells. The shader keeps only what lies inside the explored cells.
const BLUR: usize = 2;

#[derive(Default)]
pub(super) struct FogMask {
    pub texture: Option<GpuTexture>,
    pub region: Region,
    pub cell: f32,
    /// The team, the script's count of edits and the memory's revision that `texture` shows.
    shows: Option<(u8, u64, u64)>,
    texels: Vec<u8>,
    scratch: Vec<u8>,
}

impl FogMask {
    /// The mask's value at `depth` beyond a straight edge of what is explored.
    pub(super) fn blur_at(&self, depth: f32) -> f32 {
        let cells = depth / self.cell.max(f32::MIN_POSITIVE);
        if cells < (2 * BLUR) as f32 {
            (1.0 - cells / (2 * BLUR + 1) as f32).powi(2) / 2.0
        } else {
            0.0
        }
    }

    pub(super) fn paint(
        &mut self,
        view: &SightView,
        team: u8,
        on_screen: Region,
        focus: Option<Vec2>,
        server: &dyn GraphicsServer,
    ) -> DrawResult {
        let explored = view
            .fog(team)
            .and_then(|fog| Some((fog, on_screen.intersection(fog.bounds()?.into()))));
        let Some((fog, region)) = explored.filter(|(_, region)| !region.is_empty()) else {
            (self.region, self.shows) = (Region::default(), None);
            return Ok(());
        };
        self.cell = fog.cell_size();
        let most = Vec2::splat(MAX_SIDE * self.cell);
        let centre = focus.unwrap_or((region.min + region.max) / 2.0);
        let min = (centre - most / 2.0).min(region.max - most).max(region.min);
        let region = region
            .intersection((min, min + most).into())
            .snapped(3.0 * BLUR as f32 * self.cell, 32.0 * self.cell);
        let shows = Some((team, view.fog_edits, fog.revision()));
        if (self.region, self.shows) == (region, shows) {
            return Ok(());
        }

        let [width, height] = (region.size() / self.cell)
            .round()
            .to_array()
            .map(|it| it as usize);
        fog.write_texels(region.min, width, height, &mut self.texels);
        for stride in [1, width, 1, width] {
            blur(&self.texels, stride, &mut self.scratch);
            std::mem::swap(&mut self.texels, &mut self.scratch);
        }
        self.texture = Some(server.create_texture(GpuTextureDescriptor {
            name: "DusklineFog",
            kind: GpuTextureKind::Rectangle { width, height },
            pixel_kind: PixelKind::R8,
            data: Some(&self.texels),
            ..Default::default()
        })?);
        (self.region, self.shows) = (region, shows);
        Ok(())
    }
}

/// Averages texels that lie `stride` apart. Rows run into each other only within the margin.
fn blur(texels: &[u8], stride: usize, blurred: &mut Vec<u8>) {
    let taps = 2 * BLUR + 1;
    blurred.clear();
    blurred.resize(BLUR * stride, 0);
    let windows = texels.windows(2 * BLUR * stride + 1);
    blurred.extend(windows.map(|it| {
        let sum = |[a, b, c, d, e]: [u8; 5]| {
            u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + u16::from(e)
        };
        (sum([
            it[0],
            it[stride],
            it[2 * stride],
            it[3 * stride],
            it[4 * stride],
        ]) / taps as u16) as u8
    }));
    blurred.resize(texels.len(), 0);
}
