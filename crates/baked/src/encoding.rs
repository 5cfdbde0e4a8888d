//! The body of a bake file. It is a run of arrays, each a 32-bit count and then its items.
//!
//! An array stores byte 0 of every item, then byte 1 and so on, each as the difference from the
//! item before. Smooth light and rising indices then compress to a fraction of their size.

use std::sync::Arc;

use bytemuck::Pod;
use glam::{UVec3, Vec2, Vec3};
use half::f16;

use crate::{
    Baked, Layout, Page, Placement, Probe, ProbeCell, ProbeGrid, Probes, Unwrap,
    page::{from_halves, to_halves},
};

const _: () = assert!(
    cfg!(target_endian = "little"),
    "bake files are little-endian"
);

struct Writer(Vec<u8>);

impl Writer {
    fn value<T: Pod>(&mut self, value: T) {
        self.0.extend_from_slice(bytemuck::bytes_of(&value));
    }

    fn array<T: Pod>(&mut self, items: &[T]) {
        self.value(items.len() as u32);
        for byte in 0..size_of::<T>() {
            let mut last = 0;
            self.0.extend(items.iter().map(|item| {
                let now = bytemuck::bytes_of(item)[byte];
                now.wrapping_sub(std::mem::replace(&mut last, now))
            }));
        }
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.value(items.len() as u32);
        items.iter().for_each(|item| write(self, item));
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn value<T: Pod>(&mut self) -> Option<T> {
        self.0
            .split_off(..size_of::<T>())
            .map(bytemuck::pod_read_unaligned)
    }

    fn array<T: Pod>(&mut self) -> Option<Vec<T>> {
        let count = self.value::<u32>()? as usize;
        let planes = self.0.split_off(..count.checked_mul(size_of::<T>())?)?;
        let mut items = vec![T::zeroed(); count];
        for (byte, plane) in planes.chunks(count.max(1)).enumerate() {
            let mut now = 0u8;
            for (item, step) in items.iter_mut().zip(plane) {
                now = now.wrapping_add(*step);
                bytemuck::bytes_of_mut(item)[byte] = now;
            }
        }
        Some(items)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.value::<u32>()?).map(|_| read(self)).collect()
    }
}

pub(crate) fn encode(baked: &Baked) -> Vec<u8> {
    let mut out = Writer(Vec::new());
    out.value(baked.fingerprint);
    out.list(&baked.pages, |out, page| {
        out.value([page.width, page.height]);
        out.array(&page.texels);
    });
    out.list(&baked.layout.unwraps, |out, unwrap| {
        out.value(unwrap.source_hash);
        out.array(&unwrap.source_vertices);
        out.array(&unwrap.uvs);
        out.array(&unwrap.triangles);
    });
    out.list(&baked.layout.placements, |out, placement| {
        out.value(placement.key);
        out.value([placement.unwrap, placement.page]);
        out.value([placement.scale, placement.offset]);
    });
    let probes = &baked.probes;
    out.value(probes.grid.origin);
    out.value(probes.grid.spacing);
    out.value(probes.grid.size);
    out.list(&probes.cells, |out, cell| {
        out.array(&cell.probes);
        out.array(&cell.blockers);
    });
    out.array(&probes.positions);
    out.array(
        &probes
            .light
            .iter()
            .map(|p| p.faces.map(to_halves))
            .collect::<Vec<_>>(),
    );
    out.array(&probes.blockers);
    out.0
}

pub(crate) fn decode(body: &[u8]) -> Option<Baked> {
    let mut input = Reader(body);
    let fingerprint = input.value()?;
    let pages = input.list(|input| {
        let [width, height] = input.value()?;
        Some(Page {
            width,
            height,
            texels: input.array()?,
        })
    })?;
    let unwraps = input.list(|input| {
        Some(Unwrap {
            source_hash: input.value()?,
            source_vertices: input.array()?,
            uvs: input.array()?,
            triangles: input.array()?,
        })
    })?;
    let placements = input.list(|input| {
        let (key, [unwrap, page]) = (input.value()?, input.value::<[u32; 2]>()?);
        let [scale, offset] = input.value::<[Vec2; 2]>()?;
        Some(Placement {
            key,
            unwrap,
            page,
            scale,
            offset,
        })
    })?;
    let to_probe = |faces: [[f16; 3]; 6]| Probe {
        faces: faces.map(from_halves),
    };
    let probes = Probes {
        grid: ProbeGrid {
            origin: input.value::<Vec3>()?,
            spacing: input.value()?,
            size: input.value::<UVec3>()?,
        },
        cells: input.list(|input| {
            Some(ProbeCell {
                probes: input.array()?,
                blockers: input.array()?,
            })
        })?,
        positions: input.array()?,
        light: input.array()?.into_iter().map(to_probe).collect(),
        blockers: input.array()?,
    };
    let baked = Baked {
        fingerprint,
        pages,
        layout: Arc::new(Layout {
            unwraps,
            placements,
        }),
        probes,
    };
    (input.0.is_empty() && is_consistent(&baked)).then_some(baked)
}

/// Whether every index is in range, so that nothing that uses the bake can panic.
fn is_consistent(
    Baked {
        pages,
        layout,
        probes,
        ..
    }: &Baked,
) -> bool {
    let below = |indices: &[u32], count: usize| indices.iter().all(|&i| (i as usize) < count);
    let cell_count: u128 = probes.grid.size.to_array().map(u128::from).iter().product();
    pages.iter().all(|page| {
        let count = u64::from(page.width) * u64::from(page.height);
        count > 0 && count == page.texels.len() as u64
    }) && layout.unwraps.iter().all(|unwrap| {
        unwrap.uvs.len() == unwrap.source_vertices.len()
            && below(unwrap.triangles.as_flattened(), unwrap.uvs.len())
    }) && layout.placements.is_sorted_by_key(|p| p.key)
        && layout
            .placements
            .iter()
            .all(|p| below(&[p.page], pages.len()) && below(&[p.unwrap], layout.unwraps.len()))
        && cell_count == probes.cells.len() as u128
        && probes.light.len() == probes.positions.len()
        && probes.cells.iter().all(|cell| {
            below(&cell.probes, probes.positions.len())
                && below(&cell.blockers, probes.blockers.len())
        })
}
