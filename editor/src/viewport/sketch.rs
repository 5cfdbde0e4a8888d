//! Lines, dots and fills in the world, turned into coloured triangles on the screen.

use super::Viewport;
use fyrox::core::color::Color;
use glam::{Vec2, Vec3};

/// Triangles of one colour.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Batch {
    pub color: Color,
    pub triangles: Vec<[Vec2; 3]>,
}

/// One frame of a tool's drawing. Colours are painted in the order of their first use.
pub(crate) struct Sketch {
    view: Viewport,
    pub(super) batches: Vec<Batch>,
    pub(super) label: Option<(Vec2, String)>,
}

impl Sketch {
    pub fn new(view: Viewport) -> Self {
        Self {
            view,
            batches: Vec::new(),
            label: None,
        }
    }

    /// A line, `width` pixels wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32, color: Color) {
        if let [from, to, ..] = self.view.pixels(&[from, to])[..] {
            let along = (to - from).normalize_or_zero();
            let side = along.perp() * width / 2.0;
            self.fan(&[from - side, to - side, to + side, from + side], color);
        }
    }

    /// A convex polygon.
    pub fn fill(&mut self, corners: &[Vec3], color: Color) {
        self.fan(&self.view.pixels(corners), color);
    }

    /// A disc, `radius` pixels across from its centre.
    pub fn dot(&mut self, centre: Vec3, radius: f32, color: Color) {
        if let Some(centre) = self
            .view
            .pixel(centre)
            .filter(|&pixel| self.view.may_show(&[pixel]))
        {
            let corner =
                |i| centre + Vec2::from_angle(i as f32 * std::f32::consts::TAU / 10.0) * radius;
            self.fan(&std::array::from_fn::<_, 10, _>(corner), color);
        }
    }

    /// The one piece of text, beside a pixel and within the viewer.
    pub fn label(&mut self, pixel: Vec2, text: String) {
        // Its real size is known only after layout, a frame too late.
        let size = Vec2::new(8.0 * text.len() as f32, 24.0);
        let corner = (pixel + 16.0).min(2.0 * self.view.centre() - size);
        self.label = Some((corner, text));
    }

    fn fan(&mut self, corners: &[Vec2], color: Color) {
        if !self.view.may_show(corners) {
            return;
        }
        let index = self
            .batches
            .iter()
            .position(|batch| batch.color == color)
            .unwrap_or_else(|| {
                self.batches.push(Batch {
                    color,
                    triangles: Vec::new(),
                });
                self.batches.len() - 1
            });
        let triangles = (2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]);
        self.batches[index].triangles.extend(triangles);
    }
}
