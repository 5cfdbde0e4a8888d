//! The living room that the recording shows. It is in no level: only its pictures are.

use crate::{
    art::{
        paintings::{squares, sunset},
        palette::{color, glowing, paint, patterned},
        solids::Solids,
        textures::{Formula, chance, draw, noise},
    },
    demos::staging::{camera, indoors, lamp, named, sun},
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::Uuid,
    material::MaterialResource,
    resource::texture::{
        TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
        TextureResourceExtension,
    },
    scene::Scene,
};
use glam::{Vec2, Vec3, vec2, vec3};

pub const FOV: f32 = 42.0;
pub const HALF_WIDTH: f32 = 2.7;
/// The Z of the far wall.
pub const BACK: f32 = 2.2;
pub const LIGHT_FROM: [f32; 3] = [-0.22, 1.0, -0.18];
pub const TABLE: Top = Top {
    min: [-1.35, 0.0],
    max: [-0.25, 0.75],
    height: 0.48,
};
pub const SOFA: Top = Top {
    min: [0.15, 1.3],
    max: [2.05, 1.95],
    height: 0.44,
};

/// A level surface, from corner to corner in X and Z.
pub struct Top {
    pub min: [f32; 2],
    pub max: [f32; 2],
    pub height: f32,
}

impl Top {
    /// The middle and the size.
    fn extent(&self) -> (Vec2, Vec2) {
        let (min, max) = (Vec2::from(self.min), Vec2::from(self.max));
        ((min + max) / 2.0, max - min)
    }
}

pub fn build() -> Scene {
    let mut scene = indoors(0);
    let mut solids = Solids::default();
    shell(&mut solids);
    furniture(&mut solids);
    let graph = &mut scene.graph;
    solids.build(graph, named("Room", [0.0; 3]));

    let mut window = Solids::default();
    window.block(
        &glowing(paint(0x30_4C90), 0.7),
        [-1.3, 0.95, BACK],
        [1.3, 1.2, 0.04],
    );
    window.build(graph, named("Window", [0.0; 3]));
    sun(graph, LIGHT_FROM, 0xFF_F4E4, 0.75);
    lamp(graph, [-0.3, 2.3, -0.3], 0xFF_ECD0, 0.6, 4.6);
    let moon = lamp(graph, [-1.3, 1.5, 1.7], 0x70_98FF, 0.35, 3.6);
    graph[moon].set_name("Moonlight");
    camera(graph, [0.0; 3], [0.0, 0.0, 1.0], FOV);
    scene
}

pub fn switch_light(scene: &mut Scene, is_on: bool) {
    scene.rendering_options.ambient_lighting_color =
        color(if is_on { 0x80_7C78 } else { 0x34_3C58 });
    for (_, node) in scene.graph.pair_iter_mut() {
        if node.is_directional_light() || node.name() == "Lamp" {
            node.set_visibility(is_on);
        }
    }
}

fn textured(size: u32, formula: Formula) -> MaterialResource {
    let kind = TextureKind::Rectangle {
        width: size,
        height: size,
    };
    let pixels = draw(size, formula).into_raw();
    let texture = TextureResource::from_bytes(
        Uuid::new_v4(),
        kind,
        TexturePixelKind::RGBA8,
        pixels,
        ResourceKind::Embedded,
    );
    let texture = texture.expect("the pixels fill the square");
    texture
        .data_ref()
        .set_minification_filter(TextureMinificationFilter::Linear);
    patterned(0xFF_FFFF, &texture, 1.0)
}

fn boards(point: Vec2) -> Vec3 {
    let row = point.x * 20.0;
    let board = vec2(row, point.y * 3.0 + chance(vec2(row, 0.0), 1));
    let is_joint = board.x.fract() < 0.03 || board.y.fract() < 0.005;
    let shade = if is_joint {
        0.72
    } else {
        0.88 + 0.14 * chance(board, 2) + 0.06 * noise(point, 48.0)
    };
    vec3(0.74, 0.58, 0.42) * shade
}

fn shell(solids: &mut Solids) {
    let (plaster, white) = (paint(0xD8_D4C8), paint(0xF4_F2EC));
    let floor = [[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0]];
    solids.sheet(&textured(1024, boards), &floor, 0.0);
    solids.block(&plaster, [0.0, 0.0, BACK + 0.1], [6.0, 2.6, 0.2]);
    solids.block(&white, [0.0, 0.0, BACK], [6.0, 0.1, 0.04]);
    for side in [-1.0, 1.0] {
        solids.block(
            &plaster,
            [side * (HALF_WIDTH + 0.1), 0.0, 0.0],
            [0.2, 2.6, 6.0],
        );
        solids.block(&white, [side * HALF_WIDTH, 0.0, 0.0], [0.04, 0.1, 6.0]);
    }
    for x in [-1.95, -1.3, -0.65] {
        solids.block(&white, [x, 0.95, BACK], [0.06, 1.2, 0.08]);
    }
    solids.block(&white, [-1.3, 0.9, BACK], [1.5, 0.05, 0.2]);
    let art: [(f32, Formula); 2] = [(0.7, sunset), (1.5, squares)];
    for (x, formula) in art {
        solids.block(&paint(0x38_3028), [x, 1.02, BACK], [0.66, 0.5, 0.05]);
        // A picture looks along +Z, so a negative width turns it to the room.
        solids.picture(
            &textured(128, formula),
            [x, 1.05, BACK - 0.03],
            [-0.6, 0.44],
            0.0,
        );
    }
    solids.turned(
        &paint(0xB4_B0A4),
        [-0.1, 0.0, 0.1],
        48,
        &[(1.3, 0.0), (1.3, 0.002)],
    );
    solids.turned(
        &paint(0xDC_D6C8),
        [-0.1, 0.0, 0.1],
        48,
        &[(1.18, 0.0), (1.18, 0.004)],
    );
}

fn furniture(solids: &mut Solids) {
    let (wood, cloth) = (paint(0x9C_7048), paint(0x4C_7C84));
    let (middle, size) = TABLE.extent();
    solids.block(
        &wood,
        [middle.x, TABLE.height - 0.04, middle.y],
        [size.x, 0.04, size.y],
    );
    for corner in [
        vec2(-1.0, -1.0),
        vec2(1.0, -1.0),
        vec2(1.0, 1.0),
        vec2(-1.0, 1.0),
    ] {
        let foot = middle + corner * (size / 2.0 - 0.08);
        solids.turned(
            &wood,
            [foot.x, 0.0, foot.y],
            10,
            &[(0.016, 0.0), (0.028, TABLE.height - 0.04)],
        );
    }

    let (middle, size) = SOFA.extent();
    solids.block(
        &paint(0x3C_646C),
        [middle.x, 0.0, middle.y + 0.02],
        [size.x, 0.1, size.y],
    );
    for side in [-1.0, 1.0] {
        let half = middle.x + side * size.x / 4.0;
        solids.block(
            &cloth,
            [half, 0.1, middle.y],
            [size.x / 2.0 - 0.01, SOFA.height - 0.1, size.y],
        );
        solids.block(
            &cloth,
            [half, 0.1, BACK - 0.18],
            [size.x / 2.0 - 0.01, 0.76, 0.34],
        );
        solids.block(
            &cloth,
            [middle.x + side * (size.x / 2.0 + 0.1), 0.0, middle.y + 0.1],
            [0.2, 0.62, size.y + 0.2],
        );
    }
    solids.block(
        &paint(0xE0_A840),
        [1.75, SOFA.height, 1.8],
        [0.38, 0.34, 0.12],
    );

    let pot = [-2.15, 0.0, 1.6];
    solids.turned(
        &paint(0xB8_6848),
        pot,
        16,
        &[(0.15, 0.0), (0.22, 0.38), (0.19, 0.38)],
    );
    let greens = [paint(0x48_8040), paint(0x64_9C4C)];
    for leaf in 0..26 {
        let (angle, rise) = (leaf as f32 * 2.4, leaf as f32 / 26.0);
        let out = Vec2::from_angle(angle) * 0.26 * (1.0 - rise * rise).sqrt();
        solids.ball(
            &greens[leaf % 2],
            [pot[0] + out.x, 0.48 + 0.7 * rise, pot[2] + out.y],
            0.12,
        );
    }
}
