//! Small random levels, as dirty as can be: on grids, a few ulps off them, with viewers on walls.

use crate::{
    oracle::{Oracle, View},
    ring,
};
use duskline_sight::{
    Fan, Segment, Viewer, WallId, Walls,
    glam::{Vec2, vec2},
};
use fastrand::Rng;

pub struct Grid {
    pub rng: Rng,
    cells: i32,
    pitch: f32,
    corner: Vec2,
    pub ulps: i32,
}

impl Grid {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let cells = rng.choice([3, 4, 8, 8, 16, 1000]).unwrap();
        let pitch = rng.choice([1.0, 1.0, 1.0, 0.1, 37.3]).unwrap();
        let corner = rng
            .choice([
                Vec2::ZERO,
                vec2(-2.0, -2.0),
                vec2(5.0, -90.0),
                vec2(2000.0, -3000.0),
            ])
            .unwrap()
            * pitch;
        let ulps = rng.choice([0, 0, 1, 3]).unwrap();
        Self {
            rng,
            cells,
            pitch,
            corner,
            ulps,
        }
    }

    pub fn size(&self) -> f32 {
        self.cells as f32 * self.pitch
    }

    fn jitter(&mut self, point: Vec2) -> Vec2 {
        Vec2::from(point.to_array().map(|value| {
            let steps = self.rng.i32(-self.ulps..=self.ulps);
            (0..steps.abs()).fold(value, |value, _| {
                if steps > 0 {
                    value.next_up()
                } else {
                    value.next_down()
                }
            })
        }))
    }

    pub fn node(&mut self) -> Vec2 {
        let cell = vec2(
            self.rng.i32(0..=self.cells) as f32,
            self.rng.i32(0..=self.cells) as f32,
        );
        self.jitter(self.corner + cell * self.pitch)
    }

    pub fn anywhere(&mut self) -> Vec2 {
        self.corner + (vec2(self.rng.f32(), self.rng.f32()) * 1.4 - 0.2) * self.size()
    }

    fn wall(&mut self) -> Vec<Segment> {
        let (a, b) = (self.node(), self.node());
        match self.rng.u8(0..8) {
            0 | 1 => ring(&[a, a.with_x(b.x), b, b.with_x(a.x)].map(|corner| self.jitter(corner))),
            2 => ring(
                &(0..self.rng.u8(3..6))
                    .map(|_| self.node())
                    .collect::<Vec<_>>(),
            ),
            3 if self.rng.u8(0..8) == 0 => (0..11).map(|_| [self.node(), self.node()]).collect(),
            _ => vec![[a, b]],
        }
    }

    fn view(&mut self, segments: &[Segment], is_enclosed: bool) -> View {
        let [a, b] = self
            .rng
            .choice(segments)
            .copied()
            .unwrap_or([self.corner; 2]);
        let position = match self.rng.u8(0..7) {
            0 => a,
            1 => a.lerp(b, self.rng.choice([0.5, 0.25, 1.0 / 3.0, 2.0]).unwrap()),
            2 => self.node(),
            3 => self.node().midpoint(self.node()),
            4 => self.node() + (self.node() - a) * 1.5,
            _ => self.anywhere(),
        };
        let reach = self.rng.choice([0.25, 0.5, 1.0, 6.0]).unwrap() * self.size();
        let axis = Some(self.node() - position)
            .filter(|axis| axis.length() > 1e-3)
            .unwrap_or(Vec2::Y);
        let width = self
            .rng
            .choice([0.01, 1.0, 90.0, 180.0, 300.0, 359.9])
            .unwrap()
            * 1f32.to_radians();
        let near = self.rng.choice([0.0, 0.25, 2.0]).unwrap() * self.size();
        View {
            position: self.jitter(position),
            radius: if is_enclosed && self.rng.bool() {
                f32::INFINITY
            } else {
                reach
            },
            cone: (self.rng.u8(0..3) == 0).then_some((axis, width, near)),
        }
    }
}

/// A level after a random history of changes, one view of it, and the oracle's answer.
pub struct Case {
    pub grid: Grid,
    pub walls: Walls,
    pub view: View,
    pub ignored: Vec<WallId>,
    /// All that should block the view.
    pub segments: Vec<Segment>,
    pub fan: Fan,
    pub oracle: Oracle,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let mut grid = Grid::new(seed);
        let mut shapes: Vec<_> = (0..grid.rng.u8(0..10)).map(|_| grid.wall()).collect();
        if let Some(double) = grid.rng.choice(&shapes).filter(|_| grid.rng.bool()) {
            shapes.push(double.clone());
        }
        let mut list: Vec<_> = (0..).map(WallId::from_index).zip(shapes.clone()).collect();
        let is_enclosed = grid.rng.bool();
        let yard = if is_enclosed {
            crate::square(grid.corner, 4.0 * grid.size())
        } else {
            Vec::new()
        };
        let mut walls = Walls::from_segments(shapes.iter().chain([&yard])).unwrap();

        for _ in 0..grid.rng.choice([0, 0, 2, 8]).unwrap() {
            let (at, shape) = (grid.rng.usize(0..=list.len()), grid.wall());
            match grid.rng.u8(0..4) {
                0 if at < list.len() => walls.remove(list.swap_remove(at).0),
                1 if at < list.len() => {
                    walls.set(list[at].0, &shape).unwrap();
                    list[at].1 = shape;
                }
                _ => list.push((walls.add(&shape).unwrap(), shape)),
            }
        }
        let ignored: Vec<_> = (0..grid.rng.choice([0, 0, 1, 3]).unwrap())
            .filter_map(|_| Some(grid.rng.choice(&list)?.0))
            .collect();
        let mut segments: Vec<_> = list
            .into_iter()
            .filter(|(id, _)| !ignored.contains(id))
            .flat_map(|(_, shape)| shape)
            .collect();
        let view = grid.view(&segments, is_enclosed);
        segments.extend(yard);

        let mut viewer = Viewer::at(view.position)
            .with_radius(view.radius)
            .ignoring(&ignored);
        if let Some((axis, width, near)) = view.cone {
            viewer = viewer.with_cone(axis, width).with_near_radius(near);
        }
        // `is_clear` takes no viewer, so it is checked only where no wall is ignored.
        let extra = if ignored.is_empty() {
            Vec::new()
        } else {
            Grid {
                rng: grid.rng.clone(),
                ..grid
            }
            .wall()
        };
        segments.extend(&extra);
        let viewer = viewer.with_extra_walls(&extra);
        let (fan, oracle) = (crate::look(&walls, viewer), Oracle::new(&segments, view));
        Self {
            grid,
            walls,
            view,
            ignored,
            segments,
            fan,
            oracle,
        }
    }
}
