//! Gives every lightmapped instance its place in the atlas.

mod charts;
mod pack;
pub(crate) mod raster;
mod sheet;

use std::{collections::HashMap, sync::Arc};

use duskline_baked::{Layout, Placement};
use glam::{UVec2, Vec2, Vec3};
use rayon::prelude::*;

use self::{
    pack::Packed,
    raster::{Coverage, Flat},
    sheet::{Sheet, Spread},
};
use crate::{
    BakeError, Instance, Mesh, Monitor, Packing, Scene, Settings, limits, validate::at_most,
    world::Triangle,
};

pub(crate) struct Atlas {
    pub layout: Arc<Layout>,
    /// The size of each page.
    pub pages: Vec<UVec2>,
    /// For each of the scene's instances, its index in the layout's placements.
    placements: Vec<Option<usize>>,
}

/// Instances that share one rectangle.
struct Group<'a> {
    members: Vec<&'a Instance>,
    sheet: usize,
}

impl Atlas {
    pub fn new(scene: &Scene, settings: &Settings, monitor: &Monitor) -> Result<Self, BakeError> {
        let mut instances: Vec<_> = scene
            .instances
            .iter()
            .filter(|i| i.lightmapped && !i.mesh.triangles.is_empty())
            .collect();
        instances.sort_by_key(|instance| instance.key);
        let (mut layout, pages) = match settings.packing {
            Packing::Given => (
                given(&instances, settings.page_size)?,
                vec![UVec2::splat(settings.page_size)],
            ),
            Packing::Pages | Packing::OnePage => packed(&instances, settings, monitor)?,
        };
        layout.placements.sort_by_key(|placement| placement.key);
        let find = |instance: &Instance| {
            layout
                .placements
                .binary_search_by_key(&instance.key, |p| p.key)
                .ok()
        };
        let placements = scene.instances.iter().map(find).collect();
        Ok(Self {
            layout: Arc::new(layout),
            pages,
            placements,
        })
    }

    /// The page that a triangle is on, and where.
    pub fn place(&self, triangle: &Triangle) -> Option<(usize, Flat)> {
        let placement = &self.layout.placements[self.placements[triangle.instance as usize]?];
        let unwrap = &self.layout.unwraps[placement.unwrap as usize];
        let size = self.pages[placement.page as usize].as_vec2();
        let corners = unwrap.triangles[triangle.index as usize]
            .map(|v| placement.page_uv(unwrap.uvs[v as usize]) * size);
        Some((placement.page as usize, Flat(corners)))
    }
}

fn given(instances: &[&Instance], size: u32) -> Result<Layout, BakeError> {
    let (mut layout, side) = (Layout::default(), size.min(512));
    let mut coverage = Coverage::new(UVec2::splat(side));
    for instance in instances {
        let (mesh, uvs) = (&*instance.mesh, &instance.mesh.lightmap_uvs);
        let triangles = || sheet::own_triangles(mesh, Vec2::ZERO, Vec2::splat(side as f32));
        if uvs.is_empty()
            || !uvs
                .iter()
                .all(|uv| (uv - 0.5).abs().cmple(Vec2::splat(0.501)).all())
            || (triangles().all(|triangle| triangle.area() == 0.0)
                && sheet::surface_area(mesh, Vec3::ONE) > 0.0)
            || coverage.draw(triangles()) > sheet::MAX_OVERLAP
        {
            return Err(BakeError::NoGivenPlace {
                name: instance.name.clone(),
            });
        }
        let unwrap = layout.unwraps.len() as u32;
        layout.placements.push(Placement {
            key: instance.key,
            unwrap,
            page: 0,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
        });
        layout.unwraps.push(sheet::own_unwrap(mesh));
    }
    Ok(layout)
}

/// What takes an instance's mesh to texels. It is rounded, so that turning the instance does not
/// change its unwrap.
fn texel_scale(instance: &Instance, density: f32) -> Vec3 {
    let scale =
        |axis| instance.transform.col(axis).truncate().length() * instance.lightmap_scale * density;
    Vec3::from_array(
        [0, 1, 2].map(|axis| f32::from_bits((scale(axis).min(1e9).to_bits() + 0x1000) & !0x1fff)),
    )
}

fn packed(
    instances: &[&Instance],
    settings: &Settings,
    monitor: &Monitor,
) -> Result<(Layout, Vec<UVec2>), BakeError> {
    let page = UVec2::splat(settings.page_size);
    let density = if settings.packing == Packing::OnePage {
        let area: f64 = instances
            .iter()
            .map(|i| sheet::surface_area(&i.mesh, texel_scale(i, 1.0)))
            .sum();
        (0.8 * f64::from(page.x) / area.sqrt().max(1e-3)) as f32
    } else {
        settings.texel_density
    };
    let (groups, sheets) = sheets(instances, density, monitor);
    monitor.check()?;
    let arrange = |zoom: f32| {
        let spreads: Vec<_> = sheets.par_iter().map(|sheet| sheet.spread(zoom)).collect();
        let sizes: Vec<_> = groups
            .iter()
            .map(|group| spreads[group.sheet].size)
            .collect();
        (spreads, sizes)
    };
    let (spreads, packed) = match settings.packing {
        Packing::OnePage => fit(arrange, page, monitor)?,
        _ => {
            let (spreads, sizes) = arrange(1.0);
            check_sizes(&groups, &sizes)?;
            (spreads, pack::into_bins(&sizes, page))
        }
    };

    // Widths are multiples of four, so that rows of half floats meet any GPU's alignment.
    let pages: Vec<_> = packed
        .bins
        .iter()
        .map(|used| match settings.packing {
            Packing::OnePage => page,
            _ => used.map(|side| side.next_multiple_of(4)),
        })
        .collect();
    let (mut layout, mut first_unwraps) = (Layout::default(), Vec::new());
    for (sheet, spread) in sheets.iter().zip(&spreads) {
        first_unwraps.push(layout.unwraps.len() as u32);
        layout.unwraps.extend(sheet.unwraps(spread));
        monitor.check()?;
    }
    for (group, &(page, corner)) in groups.iter().zip(&packed.places) {
        let (spread, size) = (&spreads[group.sheet], pages[page].as_vec2());
        let (scale, offset) = (
            spread.scale / size,
            (spread.offset + corner.as_vec2()) / size,
        );
        for (unwrap, member) in (first_unwraps[group.sheet]..).zip(&group.members) {
            layout.placements.push(Placement {
                key: member.key,
                unwrap,
                page: page as u32,
                scale,
                offset,
            });
        }
    }
    Ok((layout, pages))
}

/// Makes one sheet for each distinct shape, keeping a mesh's own UVs where they will do.
fn sheets<'a>(
    instances: &[&'a Instance],
    density: f32,
    monitor: &Monitor,
) -> (Vec<Group<'a>>, Vec<Sheet<'a>>) {
    let (mut objects, mut numbers) = (Vec::<Vec<&Instance>>::new(), HashMap::new());
    for &instance in instances {
        let group = instance
            .uv_group
            .filter(|_| !instance.mesh.lightmap_uvs.is_empty());
        let number = sheet::number(&mut numbers, group.ok_or(instance.key));
        objects.resize_with(numbers.len(), Vec::new);
        objects[number].push(instance);
    }
    let (mut groups, mut sheets) = (Vec::new(), Vec::new());
    let mut known: HashMap<Vec<(*const Mesh, [u32; 3])>, Option<usize>> = HashMap::new();
    objects.reverse();
    while let Some(members) = objects.pop().filter(|_| !monitor.is_cancelled()) {
        let parts: Vec<_> = members
            .iter()
            .map(|member| (&*member.mesh, texel_scale(member, density)))
            .collect();
        let shape = parts
            .iter()
            .map(|&(mesh, scale)| (mesh as *const Mesh, scale.to_array().map(f32::to_bits)));
        let sheet = *known.entry(shape.collect()).or_insert_with(|| {
            sheets.push(Sheet::keep(&parts).or_else(|| match parts[..] {
                [(mesh, scale)] => Some(Sheet::Unwrapped {
                    mesh,
                    charts: charts::cut(mesh, scale, monitor),
                }),
                _ => None,
            })?);
            Some(sheets.len() - 1)
        });
        match sheet {
            Some(sheet) => groups.push(Group { members, sheet }),
            // The parts overlap each other, so each needs a place of its own.
            None => objects.extend(members.into_iter().rev().map(|member| vec![member])),
        }
    }
    (groups, sheets)
}

fn check_sizes(groups: &[Group], sizes: &[UVec2]) -> Result<(), BakeError> {
    if let Some((group, size)) = groups
        .iter()
        .zip(sizes)
        .find(|(_, size)| size.max_element() > limits::PAGE_SIZE)
    {
        let name = group.members[0].name.clone();
        return Err(BakeError::MeshTooLarge {
            name,
            width: size.x.into(),
            height: size.y.into(),
        });
    }
    let texels = sizes
        .iter()
        .map(|size| u64::from(size.element_product()))
        .sum();
    at_most(
        "lightmap texels",
        texels,
        limits::TEXELS,
        "Lower the texel density.",
    )
}

/// Finds the largest zoom at which everything fits on one page.
fn fit(
    arrange: impl Fn(f32) -> (Vec<Spread>, Vec<UVec2>),
    page: UVec2,
    monitor: &Monitor,
) -> Result<(Vec<Spread>, Packed), BakeError> {
    let (mut best, mut low, mut high) = (None, 0.0, 1.3);
    for _ in 0..8 {
        monitor.check()?;
        let zoom = (low + high) / 2.0;
        let (spreads, sizes) = arrange(zoom);
        let packed = pack::into_bins(&sizes, page);
        if packed.bins.len() <= 1 && packed.bins.iter().all(|used| used.cmple(page).all()) {
            (best, low) = (Some((spreads, packed)), zoom);
        } else {
            high = zoom;
        }
    }
    best.ok_or_else(|| {
        BakeError::Settings(format!(
            "The scene has too many separate pieces for a {0}x{0} lightmap. Use a larger size.",
            page.x
        ))
    })
}
