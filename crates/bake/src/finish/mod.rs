//! From light on texels to finished pages.

mod denoise;
mod seams;

use duskline_baked::Page;
use glam::{IVec2, UVec2, Vec3};
use rayon::prelude::*;

pub(crate) use self::{denoise::Denoiser, seams::stitch};
use crate::{
    BakeError, Monitor,
    atlas::Atlas,
    texels::{Room, Texels},
};

/// A page in the making.
pub(crate) struct Image {
    size: UVec2,
    light: Vec<Vec3>,
    states: Vec<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Empty,
    Buried,
    Lit,
    /// Lit by a neighbour, from under a wall whose other side may be lit otherwise.
    Borrowed,
}

/// Puts each texel's light on its page, and spreads it under walls and past the edges of charts,
/// where bilinear filtering will reach.
pub(crate) fn paint(
    atlas: &Atlas,
    texels: &Texels,
    light: &[Vec3],
    monitor: &Monitor,
) -> Result<Vec<Image>, BakeError> {
    let blank = |&size: &UVec2| {
        let count = size.element_product() as usize;
        Image {
            size,
            light: vec![Vec3::ZERO; count],
            states: vec![State::Empty; count],
        }
    };
    let mut images: Vec<_> = atlas.pages.iter().map(blank).collect();
    for (texel, &light) in texels.all.iter().zip(light) {
        let image = &mut images[texel.page as usize];
        let index = image.index(texel.pixel());
        (image.light[index], image.states[index]) = match texel.room {
            Room::Buried => (Vec3::ZERO, State::Buried),
            _ => (light, State::Lit),
        };
    }
    for image in &mut images {
        for state in [State::Buried, State::Buried, State::Empty, State::Empty] {
            monitor.check()?;
            image.dilate(state);
        }
    }
    Ok(images)
}

impl Image {
    fn index(&self, pixel: UVec2) -> usize {
        (pixel.y * self.size.x + pixel.x) as usize
    }

    /// Lights the pixels in `state` that have a lit neighbour.
    fn dilate(&mut self, state: State) {
        let rows = (0..self.size.y).into_par_iter().flat_map_iter(|y| {
            let (image, width) = (&*self, self.size.x as usize);
            let row = |y: u32| &image.states[y.min(image.size.y - 1) as usize * width..][..width];
            let (above, own, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
            let is_lit = |state: State| state as u8 >= State::Lit as u8;
            let lit: Vec<_> = (0..width)
                .map(|x| is_lit(above[x]) | is_lit(own[x]) | is_lit(below[x]))
                .collect();
            let wanted = (0..width).filter(move |&x| {
                own[x] == state && (lit[x.saturating_sub(1)] | lit[x] | lit[(x + 1).min(width - 1)])
            });
            wanted.map(move |x| {
                (
                    y as usize * width + x,
                    image.borrow(IVec2::new(x as i32, y as i32), state),
                )
            })
        });
        for (index, (light, state)) in rows.collect::<Vec<_>>() {
            (self.light[index], self.states[index]) = (light, state);
        }
    }

    fn borrow(&self, pixel: IVec2, state: State) -> (Vec3, State) {
        let (mut around, mut count, mut result) = ([(Vec3::ZERO, 0.0); 9], 0, State::Lit);
        for step in (0..9).map(|i| IVec2::new(i % 3 - 1, i / 3 - 1)) {
            let other = (pixel + step).as_uvec2();
            if other.cmplt(self.size).all()
                && matches!(self.states[self.index(other)], State::Lit | State::Borrowed)
            {
                // Straight neighbours outweigh diagonal ones, so that edges are carried straight on.
                around[count] = (
                    self.light[self.index(other)],
                    if step.length_squared() == 1 {
                        1.0
                    } else {
                        0.01
                    },
                );
                count += 1;
                if state == State::Buried || self.states[self.index(other)] == State::Borrowed {
                    result = State::Borrowed;
                }
            }
        }
        // Under a wall, both rooms may filter with this pixel. It takes the darker, since a slight
        // shadow at the foot of a wall looks right and a glow does not.
        let darkest = around[..count]
            .iter()
            .map(|(light, _)| light.element_sum())
            .fold(f32::MAX, f32::min);
        let kept = around[..count]
            .iter()
            .filter(|(light, _)| state != State::Buried || light.element_sum() <= 2.0 * darkest);
        let sum: glam::Vec4 = kept
            .map(|&(light, weight)| light.extend(1.0) * weight)
            .sum();
        (sum.truncate() / sum.w, result)
    }

    pub fn into_page(self) -> Page {
        Page::new(self.size.x, self.size.y, self.light)
    }
}
