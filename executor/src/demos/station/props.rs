//! The station's furniture, as prefabs. Each stands on its origin and faces +Z.

use crate::{
    Result,
    art::{
        palette::{Textures, glowing, paint, patterned},
        solids::Solids,
    },
    assets::Assets,
};
use duskline::layers::{LayerId, set_layer};
use fyrox::{
    resource::model::ModelResource,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use glam::vec3;

const DARK: u32 = 0x39_4258;
const STEEL: u32 = 0x8C_99B0;
const WHITE: u32 = 0xE6_EAF0;

/// What a prop takes up. Whatever is above eye height blocks sight.
enum Bulk {
    Box([f32; 3]),
    Round {
        radius: f32,
        height: f32,
    },
    /// A low foot and a tall stem. What lies inside a wall is never lit, so the stem stays within
    /// the mesh.
    Column {
        foot: f32,
        stem: f32,
        height: f32,
    },
}

impl Bulk {
    /// Each collider with its height.
    fn shapes(&self) -> Vec<(ColliderShape, f32)> {
        let round = |radius, height: f32| (ColliderShape::cylinder(height / 2.0, radius), height);
        match *self {
            Self::Box([x, y, z]) => vec![(ColliderShape::cuboid(x / 2.0, y / 2.0, z / 2.0), y)],
            Self::Round { radius, height } => vec![round(radius, height)],
            Self::Column { foot, stem, height } => vec![round(foot, 0.6), round(stem, height)],
        }
    }
}

type Design = fn(&mut Solids, &Textures) -> Bulk;

pub struct Props {
    pub barrel: ModelResource,
    pub bed: ModelResource,
    pub chart_table: ModelResource,
    pub console: ModelResource,
    pub container: ModelResource,
    pub small_crate: ModelResource,
    pub pillar: ModelResource,
    pub planter: ModelResource,
    pub rack: ModelResource,
    pub reactor: ModelResource,
    pub table: ModelResource,
    pub tank: ModelResource,
    pub tree: ModelResource,
}

impl Props {
    pub fn write(assets: &Assets, textures: &Textures) -> Result<Self> {
        let prop = |name, design| write(assets, textures, name, design);
        Ok(Self {
            barrel: prop("Barrel", barrel)?,
            bed: prop("Bed", bed)?,
            chart_table: prop("Chart table", chart_table)?,
            console: prop("Console", console)?,
            container: prop("Container", container)?,
            small_crate: prop("Crate", small_crate)?,
            pillar: prop("Pillar", pillar)?,
            planter: prop("Planter", planter)?,
            rack: prop("Rack", rack)?,
            reactor: prop("Reactor", reactor)?,
            table: prop("Table", table)?,
            tank: prop("Tank", tank)?,
            tree: prop("Tree", tree)?,
        })
    }
}

fn write(
    assets: &Assets,
    textures: &Textures,
    name: &str,
    design: Design,
) -> Result<ModelResource> {
    let mut solids = Solids::default();
    let bulk = design(&mut solids, textures);
    let file = format!("station/{}", name.to_lowercase().replace(' ', "_"));
    assets.prefab(&file, |graph| {
        let named = |name: &str| BaseBuilder::new().with_name(name);
        let mut base = named(name).with_child(solids.build(graph, named("Mesh")));
        for (shape, height) in bulk.shapes() {
            let collider = ColliderBuilder::new(named("Collider"))
                .with_shape(shape)
                .build(graph);
            graph[collider].set_position_xyz(0.0, height / 2.0, 0.0);
            base = base.with_child(collider);
        }
        let body = RigidBodyBuilder::new(base);
        let body = body.with_body_type(RigidBodyType::Static).build(graph);
        set_layer(graph, body, LayerId::WALLS);
        body.to_base()
    })
}

fn barrel(solids: &mut Solids, _: &Textures) -> Bulk {
    let profile = [(0.34, 0.0), (0.34, 0.78), (0.27, 0.82)];
    solids.turned(&paint(0x3E_A5C4), [0.0; 3], 10, &profile);
    solids.turned(
        &paint(WHITE),
        [0.0, 0.36, 0.0],
        10,
        &[(0.355, 0.0), (0.355, 0.16)],
    );
    solids.turned(
        &paint(DARK),
        [0.1, 0.82, 0.0],
        6,
        &[(0.08, 0.0), (0.08, 0.04)],
    );
    Bulk::Round {
        radius: 0.35,
        height: 0.82,
    }
}

fn bed(solids: &mut Solids, textures: &Textures) -> Bulk {
    let white = paint(WHITE);
    solids.block(&white, [0.0; 3], [1.05, 0.48, 2.1]);
    solids.block(&paint(0x2F_B8A8), [0.0, 0.2, 0.3], [1.1, 0.38, 1.35]);
    solids.block(&white, [0.0, 0.48, -0.7], [0.66, 0.13, 0.4]);
    solids.block(&paint(DARK), [0.0, 0.0, -1.1], [1.05, 0.95, 0.12]);
    let pulse = glowing(patterned(0x70_FFD8, &textures.display, 1.0), 2.0);
    solids.picture(&pulse, [0.0, 0.62, -1.03], [0.8, 0.28], 0.0);
    Bulk::Box([1.1, 0.6, 2.3])
}

fn chart_table(solids: &mut Solids, _: &Textures) -> Bulk {
    let (dark, light) = (paint(DARK), glowing(paint(0x58_C8FF), 3.0));
    solids.turned(
        &paint(STEEL),
        [0.0; 3],
        16,
        &[(1.0, 0.0), (1.25, 0.5), (1.25, 0.65), (1.15, 0.7)],
    );
    for (level, (radius, material)) in
        (0u8..).zip([(1.08, &light), (1.0, &dark), (0.66, &light), (0.62, &dark)])
    {
        solids.turned(
            material,
            [0.0, 0.71 + 0.01 * f32::from(level), 0.0],
            24,
            &[(radius, 0.0)],
        );
    }
    solids.ball(&glowing(paint(0xFF_C060), 4.0), [0.0, 1.05, 0.0], 0.3);
    solids.ball(&light, [0.5, 0.9, -0.4], 0.13);
    solids.ball(&glowing(paint(0xFF_78B0), 3.0), [-0.85, 0.9, 0.55], 0.16);
    Bulk::Round {
        radius: 1.25,
        height: 0.7,
    }
}

fn console(solids: &mut Solids, textures: &Textures) -> Bulk {
    let ring = |front: f32, back: f32| {
        vec![
            vec3(-0.8, back, -0.35),
            vec3(0.8, back, -0.35),
            vec3(0.8, front, 0.35),
            vec3(-0.8, front, 0.35),
        ]
    };
    solids.loft(&paint(DARK), &[ring(0.0, 0.0), ring(0.6, 0.95)]);
    let display = glowing(patterned(0x68_D8FF, &textures.display, 1.0), 3.0);
    for x in [-0.38, 0.38] {
        solids.picture(&display, [x, 0.645, 0.28], [0.68, 0.28], 0.56);
    }
    Bulk::Box([1.6, 0.9, 0.7])
}

fn container(solids: &mut Solids, textures: &Textures) -> Bulk {
    let dark = paint(DARK);
    solids.block(
        &patterned(0xE8_8438, &textures.panels, 5.0),
        [0.0; 3],
        [2.3, 1.4, 1.3],
    );
    for x in [-0.8, 0.8] {
        solids.block(&dark, [x, 0.0, 0.0], [0.18, 1.44, 1.36]);
    }
    let label = [[-0.4, -0.25], [0.4, -0.25], [0.4, 0.25], [-0.4, 0.25]];
    solids.sheet(&patterned(0xFF_FFFF, &textures.hazard, 2.0), &label, 1.41);
    Bulk::Box([2.3, 1.4, 1.3])
}

fn small_crate(solids: &mut Solids, _: &Textures) -> Bulk {
    let straps = paint(DARK);
    solids.block(&paint(0xD8_B868), [0.0; 3], [0.9, 0.72, 0.9]);
    for x in [-0.24, 0.24] {
        solids.block(&straps, [x, 0.0, 0.0], [0.1, 0.74, 0.94]);
    }
    Bulk::Box([0.9, 0.72, 0.9])
}

fn pillar(solids: &mut Solids, _: &Textures) -> Bulk {
    let profile = [
        (0.56, 0.0),
        (0.56, 0.2),
        (0.44, 0.32),
        (0.44, 1.8),
        (0.34, 1.9),
    ];
    solids.turned(&paint(WHITE), [0.0; 3], 8, &profile);
    solids.turned(
        &glowing(paint(0xFF_C078), 6.0),
        [0.0, 1.3, 0.0],
        8,
        &[(0.47, 0.0), (0.47, 0.2)],
    );
    Bulk::Column {
        foot: 0.56,
        stem: 0.36,
        height: 1.9,
    }
}

fn planter(solids: &mut Solids, textures: &Textures) -> Bulk {
    let (leaves, fruit) = (
        patterned(0xFF_FFFF, &textures.leaves, 2.0),
        glowing(paint(0xFF_6890), 2.0),
    );
    solids.block(&paint(WHITE), [0.0; 3], [2.6, 0.4, 1.0]);
    solids.sheet(
        &paint(0x4A_3428),
        &[[-1.18, -0.38], [1.18, -0.38], [1.18, 0.38], [-1.18, 0.38]],
        0.41,
    );
    for (x, z, radius) in [
        (-0.85, 0.04, 0.33),
        (-0.28, -0.06, 0.27),
        (0.3, 0.05, 0.36),
        (0.88, -0.03, 0.28),
    ] {
        solids.ball(&leaves, [x, 0.58, z], radius);
        solids.block(
            &fruit,
            [x + z * 2.0, 0.54 + radius * 0.8, -z * 3.0],
            [0.1; 3],
        );
    }
    Bulk::Box([2.6, 0.5, 1.0])
}

fn rack(solids: &mut Solids, textures: &Textures) -> Bulk {
    solids.block(&paint(0x44_4468), [0.0; 3], [2.0, 1.55, 0.8]);
    let lights = glowing(patterned(0xFF_FFFF, &textures.indicators, 1.0), 5.0);
    for x in [-0.46, 0.46] {
        solids.picture(&lights, [x, 0.2, 0.41], [0.8, 1.15], 0.0);
    }
    solids.block(
        &glowing(paint(0xB0_70FF), 4.0),
        [0.0, 1.55, 0.0],
        [1.5, 0.02, 0.1],
    );
    Bulk::Box([2.0, 1.55, 0.8])
}

fn reactor(solids: &mut Solids, textures: &Textures) -> Bulk {
    let (steel, core) = (paint(STEEL), glowing(paint(0x50_F0FF), 9.0));
    solids.turned(
        &patterned(0xFF_FFFF, &textures.hazard, 1.0),
        [0.0, 0.015, 0.0],
        16,
        &[(1.6, 0.0)],
    );
    solids.turned(
        &paint(DARK),
        [0.0; 3],
        16,
        &[(1.25, 0.0), (1.2, 0.3), (0.8, 0.45)],
    );
    solids.turned(
        &core,
        [0.0, 0.45, 0.0],
        12,
        &[(0.5, 0.0), (0.62, 0.6), (0.5, 1.2)],
    );
    solids.turned(
        &steel,
        [0.0, 1.65, 0.0],
        12,
        &[(0.66, 0.0), (0.66, 0.12), (0.4, 0.25)],
    );
    solids.turned(&core, [0.0, 1.91, 0.0], 12, &[(0.28, 0.0)]);
    for (x, z) in [(-0.62, -0.62), (0.62, -0.62), (0.62, 0.62), (-0.62, 0.62)] {
        solids.turned(&steel, [x, 0.3, z], 6, &[(0.15, 0.0), (0.1, 1.3)]);
    }
    Bulk::Column {
        foot: 1.2,
        stem: 0.42,
        height: 1.9,
    }
}

fn table(solids: &mut Solids, _: &Textures) -> Bulk {
    let (white, seat) = (paint(WHITE), paint(0xE8_6850));
    solids.turned(
        &white,
        [0.0; 3],
        12,
        &[(0.2, 0.0), (0.2, 0.55), (0.62, 0.6), (0.62, 0.68)],
    );
    solids.turned(
        &paint(0x3E_A5C4),
        [0.2, 0.68, 0.1],
        6,
        &[(0.07, 0.0), (0.08, 0.14)],
    );
    for (x, z) in [(0.0, 0.9), (-0.78, -0.45), (0.78, -0.45)] {
        solids.turned(
            &seat,
            [x, 0.0, z],
            8,
            &[(0.16, 0.0), (0.25, 0.32), (0.21, 0.4)],
        );
    }
    Bulk::Round {
        radius: 0.95,
        height: 0.68,
    }
}

fn tank(solids: &mut Solids, _: &Textures) -> Bulk {
    let white = paint(WHITE);
    solids.turned(&white, [0.0; 3], 10, &[(0.56, 0.0), (0.52, 0.35)]);
    solids.turned(
        &glowing(paint(0x58_FFC0), 4.0),
        [0.0, 0.35, 0.0],
        10,
        &[(0.44, 0.0), (0.44, 0.95)],
    );
    solids.turned(
        &white,
        [0.0, 1.3, 0.0],
        10,
        &[(0.52, 0.0), (0.52, 0.15), (0.25, 0.32)],
    );
    Bulk::Column {
        foot: 0.56,
        stem: 0.36,
        height: 1.6,
    }
}

fn tree(solids: &mut Solids, textures: &Textures) -> Bulk {
    let leaves = patterned(0xFF_FFFF, &textures.leaves, 2.0);
    solids.turned(&paint(0xD0_7850), [0.0; 3], 8, &[(0.34, 0.0), (0.46, 0.45)]);
    solids.turned(
        &paint(0x4A_3428),
        [0.0, 0.46, 0.0],
        8,
        &[(0.38, 0.0), (0.08, 0.03), (0.06, 0.5)],
    );
    for (centre, radius) in [
        ([0.0, 1.35, 0.0], 0.52),
        ([0.36, 1.08, 0.14], 0.34),
        ([-0.28, 1.12, -0.26], 0.36),
    ] {
        solids.ball(&leaves, centre, radius);
    }
    Bulk::Round {
        radius: 0.46,
        height: 0.9,
    }
}
