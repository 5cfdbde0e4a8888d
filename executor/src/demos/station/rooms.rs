//! The floor plan. Points are (x, z); on the screen +Z is up and +X is to the left.
//!
//! ```text
//!   Reactor   Bridge   Escape pod
//!   Garden    Atrium   Servers
//!   Cargo     Dock     Sick bay
//! ```

use super::props::Props;
use crate::art::palette::Textures;
use duskline::walls::Stretch::{self, Curtain, Door, Opening, Window};
use fyrox::resource::{model::ModelResource, texture::TextureResource};

pub type Point = [f32; 2];

pub struct Room<'a> {
    pub name: &'static str,
    /// Convex, and anticlockwise in (x, z).
    pub outline: &'static [Point],
    /// The middle, width and kind of each gap in its wall. A neighbour's wall gives way to them.
    pub gaps: &'static [(Point, f32, Stretch)],
    pub floor: (u32, &'a TextureResource),
    /// The colour of the lamps, and of the strips on the walls.
    pub light: (u32, u32),
    pub lamps: &'static [Point],
    /// Each with its place and its turn in degrees.
    pub props: Vec<(&'a ModelResource, Point, f32)>,
}

#[rustfmt::skip]
pub fn rooms<'a>(textures: &'a Textures, props: &'a Props) -> [Room<'a>; 9] {
    let Props { barrel, bed, chart_table, console, container, small_crate, pillar, planter, rack, reactor, table, tank, tree } = props;
    [
        Room {
            name: "Dock",
            outline: &[[-6.0, 1.0], [-3.5, -1.5], [3.5, -1.5], [6.0, 1.0], [6.0, 7.0], [-6.0, 7.0]],
            gaps: &[([0.0, 7.0], 2.0, Door), ([6.0, 4.0], 2.0, Door), ([-6.0, 4.0], 2.0, Door), ([0.0, -1.5], 4.0, Window)],
            floor: (0x93_A6C4, &textures.plates),
            light: (0xD0_E0FF, 0x70_B8FF),
            lamps: &[[-2.5, 3.0], [2.5, 3.0]],
            props: vec![
                (console, [3.0, 6.45], 180.0), (small_crate, [-4.9, 6.2], 5.0), (small_crate, [-3.8, 6.25], -8.0),
                (barrel, [4.9, 1.3], 0.0), (barrel, [4.2, 0.7], 80.0), (container, [-3.9, 1.0], 45.0),
            ],
        },
        Room {
            name: "Cargo",
            outline: &[[6.0, 1.0], [7.0, 0.0], [12.5, 0.0], [15.0, 2.5], [15.0, 7.0], [6.0, 7.0]],
            gaps: &[([13.0, 7.0], 2.0, Curtain)],
            floor: (0xB0_9C84, &textures.tread),
            light: (0xFF_C078, 0xFF_9830),
            lamps: &[[10.5, 3.6]],
            props: vec![
                (container, [8.2, 6.1], 0.0), (container, [10.2, 1.1], 4.0), (small_crate, [10.2, 6.25], 12.0),
                (small_crate, [7.6, 1.2], 30.0), (barrel, [14.2, 3.2], 0.0), (barrel, [13.7, 2.5], 200.0),
                (small_crate, [12.5, 1.5], 45.0),
            ],
        },
        Room {
            name: "Sick bay",
            outline: &[[-15.0, 2.5], [-12.5, 0.0], [-7.0, 0.0], [-6.0, 1.0], [-6.0, 7.0], [-15.0, 7.0]],
            gaps: &[([-13.0, 7.0], 2.0, Door), ([-9.8, 0.0], 3.0, Window)],
            floor: (0xB8_DCD8, &textures.tiles),
            light: (0xC8_FFF0, 0x40_F0C8),
            lamps: &[[-10.5, 3.2]],
            props: vec![
                (bed, [-7.4, 5.6], 180.0), (bed, [-9.0, 5.6], 180.0), (bed, [-10.6, 5.6], 180.0),
                (tank, [-14.1, 3.2], 0.0), (tank, [-13.1, 2.0], 0.0), (tree, [-7.1, 1.3], 0.0),
            ],
        },
        Room {
            name: "Garden",
            outline: &[[6.0, 7.0], [15.0, 7.0], [16.5, 9.0], [16.5, 15.0], [15.0, 17.0], [6.0, 17.0]],
            gaps: &[([13.0, 17.0], 2.0, Door), ([16.5, 12.0], 4.0, Window)],
            floor: (0x8C_B090, &textures.tiles),
            light: (0xE0_FFB0, 0x90_FF58),
            lamps: &[[10.5, 9.8], [10.5, 14.2]],
            props: vec![
                (planter, [9.0, 16.2], 0.0), (planter, [9.0, 14.0], 180.0), (planter, [9.0, 9.6], 0.0),
                (planter, [15.6, 12.0], 90.0), (tree, [15.3, 15.2], 40.0), (tree, [15.3, 9.0], 160.0),
                (tree, [11.3, 16.1], 260.0), (barrel, [6.9, 7.9], 0.0),
            ],
        },
        Room {
            name: "Atrium",
            outline: &[[-6.0, 7.0], [6.0, 7.0], [6.0, 17.0], [-6.0, 17.0]],
            gaps: &[([6.0, 12.0], 3.0, Opening), ([-6.0, 12.0], 3.0, Opening), ([0.0, 17.0], 2.6, Opening)],
            floor: (0xA8_A4B4, &textures.tiles),
            light: (0xFF_E8C8, 0xFF_C078),
            lamps: &[[-3.2, 12.0], [3.2, 12.0]],
            props: vec![
                (chart_table, [0.0, 12.0], 0.0), (pillar, [-3.6, 9.6], 0.0), (pillar, [3.6, 9.6], 0.0),
                (pillar, [-3.6, 14.4], 0.0), (pillar, [3.6, 14.4], 0.0), (tree, [5.1, 16.1], 0.0),
                (tree, [-5.1, 7.9], 90.0), (tree, [5.1, 7.9], 200.0), (console, [-3.4, 16.45], 180.0),
            ],
        },
        Room {
            name: "Servers",
            outline: &[[-16.5, 9.0], [-15.0, 7.0], [-6.0, 7.0], [-6.0, 17.0], [-15.0, 17.0], [-16.5, 15.0]],
            gaps: &[([-12.5, 17.0], 3.0, Window)],
            floor: (0x84_80B0, &textures.plates),
            light: (0xB8_90FF, 0xD0_60FF),
            lamps: &[[-11.5, 12.0]],
            props: vec![
                (rack, [-7.4, 16.5], 180.0), (rack, [-9.6, 16.5], 180.0), (rack, [-9.0, 13.9], 180.0),
                (rack, [-9.0, 10.1], 180.0), (rack, [-15.8, 13.1], 90.0), (rack, [-15.8, 10.9], 90.0),
            ],
        },
        Room {
            name: "Reactor",
            outline: &[[6.0, 17.0], [15.0, 17.0], [15.0, 22.5], [12.5, 25.0], [7.0, 25.0], [6.0, 24.0]],
            gaps: &[([6.0, 19.0], 2.0, Door)],
            floor: (0x80_94A8, &textures.tread),
            light: (0x78_C8FF, 0x50_F0FF),
            lamps: &[[10.5, 19.0]],
            props: vec![
                (reactor, [10.0, 21.8], 0.0), (barrel, [6.9, 23.6], 0.0), (barrel, [7.5, 24.2], 100.0),
                (console, [13.3, 23.4], 225.0),
            ],
        },
        Room {
            name: "Bridge",
            outline: &[[-6.0, 17.0], [6.0, 17.0], [6.0, 24.0], [3.5, 26.5], [-3.5, 26.5], [-6.0, 24.0]],
            gaps: &[([0.0, 26.5], 5.6, Window)],
            floor: (0x78_90C8, &textures.plates),
            light: (0xA8_C4FF, 0x50_88FF),
            lamps: &[[-2.5, 21.5], [2.5, 21.5]],
            props: vec![
                (console, [-1.0, 25.6], 180.0), (console, [1.0, 25.6], 180.0), (console, [4.2, 24.8], 225.0),
                (console, [-4.2, 24.8], 135.0), (table, [0.0, 23.2], 60.0), (tank, [-3.0, 20.8], 0.0),
                (tank, [3.0, 20.8], 0.0),
            ],
        },
        Room {
            name: "Escape pod",
            outline: &[[-15.0, 17.0], [-6.0, 17.0], [-6.0, 24.0], [-7.0, 25.0], [-12.5, 25.0], [-15.0, 22.5]],
            gaps: &[([-6.0, 19.0], 2.0, Door), ([-9.8, 25.0], 3.5, Window)],
            floor: (0x90_B0A4, &textures.tread),
            light: (0xC0_FFD8, 0x46_FF96),
            lamps: &[[-10.5, 20.5]],
            props: vec![
                (console, [-13.3, 23.4], 135.0), (small_crate, [-7.0, 23.4], 20.0), (barrel, [-14.2, 18.0], 0.0),
            ],
        },
    ]
}
