//! The line that a wall follows, and what each stretch of it is.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use glam::Vec2;
use strum_macros::AsRefStr;

/// Points closer than this count as one.
pub(super) const SAME_POINT: f32 = 1e-4;

/// Stretches that turn by less than this, in radians, are one straight side.
const STRAIGHT: f32 = 1e-3;

/// What stands between two neighbouring points of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, AsRefStr)]
pub enum Stretch {
    /// Blocks walking and sight.
    #[default]
    Solid,
    /// Blocks both until it is opened.
    Door,
    /// Blocks walking but not sight.
    Window,
    /// Blocks sight but not walking.
    Curtain,
    /// An empty doorway, which blocks nothing.
    Opening,
}

impl Stretch {
    /// Whether it hides what is behind it. A door counts as shut.
    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Solid | Self::Door | Self::Curtain)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub position: Vec2,
    /// The stretch from this point to the next.
    pub stretch: Stretch,
    /// The number in the tag of that stretch's door, window or curtain; 0 until it is built.
    pub fitting: u32,
}

impl Visit for Point {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        self.position.x.visit("X", &mut region)?;
        self.position.y.visit("Y", &mut region)?;
        self.stretch.visit("Stretch", &mut region)?;
        self.fitting.visit("Fitting", &mut region)
    }
}

impl Point {
    fn solid(position: Vec2) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }
}

/// One stretch of an [`Outline`], with its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The stretch's number, which is also that of the point where it starts.
    pub index: usize,
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// What it is.
    pub stretch: Stretch,
}

impl Segment {
    /// The distance between its ends.
    pub fn length(&self) -> f32 {
        (self.to - self.from).length()
    }

    /// The unit vector from start to end, or zero if it has no length.
    pub fn direction(&self) -> Vec2 {
        (self.to - self.from).normalize_or_zero()
    }

    /// The point on it that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let direction = self.direction();
        self.from
            + direction
                * (point - self.from)
                    .dot(direction)
                    .min(self.length())
                    .max(0.0)
    }
}

/// The centre line of a wall, in its node's own space. Edit it with the wall tool.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
pub struct Outline {
    // The Inspector would build some forty widgets for each point, on every selection.
    #[reflect(hidden)]
    pub(super) points: Vec<Point>,
    /// Whether the last point joins the first.
    pub closed: bool,
}

impl Outline {
    /// A solid line through `points`. It is closed if the last point repeats the first.
    pub fn through(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut points: Vec<_> = points.into_iter().map(|p| Point::solid(p.into())).collect();
        points.dedup();
        let closed = points.len() > 3 && points.first() == points.last();
        if closed {
            points.pop();
        }
        Self { points, closed }
    }

    /// Its points, in order.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + '_ {
        self.points.iter().map(|point| point.position)
    }

    /// Its stretches, in order.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment> + '_ {
        let count = self.points.len();
        let stretches = if self.is_loop() {
            count
        } else {
            count.saturating_sub(1)
        };
        (0..stretches).map(move |index| Segment {
            index,
            from: self.points[index].position,
            to: self.points[(index + 1) % count].position,
            stretch: self.points[index].stretch,
        })
    }

    /// Whether it is closed and has enough points to enclose anything.
    pub fn is_loop(&self) -> bool {
        self.closed && self.points.len() > 2
    }

    /// The lowest and the highest corner of the rectangle that holds its points.
    pub fn bounds(&self) -> Option<[Vec2; 2]> {
        self.points()
            .map(|point| [point; 2])
            .reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
    }

    /// The points of the whole straight side that a stretch belongs to, with any doors in it.
    pub fn side(&self, index: usize) -> Vec<usize> {
        let count = self.points.len();
        let mut side = self.straight_on((index + 1) % count.max(1), false);
        side.reverse();
        side.extend(self.straight_on(index, true));
        side
    }

    /// Moves some points. A door or window in a side that swings round stays in line and
    /// keeps its width. An index past the end does nothing, here and in the other edits.
    pub fn shift(&mut self, points: &[usize], offset: Vec2) {
        let before = self.clone();
        let position = |index: usize| before.points[index].position;
        for &index in points.iter().filter(|&&index| index < before.points.len()) {
            let moved = position(index) + offset;
            self.points[index].position = moved;
            let sides = [false, true].map(|forwards| before.straight_on(index, forwards));
            // The end of a door is not a corner, and moves alone.
            if before.is_mid_side(index) {
                continue;
            }
            for side in sides {
                let Some((&far, between)) = side.split_last() else {
                    continue;
                };
                let has_fitting = between
                    .iter()
                    .any(|&i| before.points[i].stretch != Stretch::Solid);
                let reach = moved - position(far);
                if !has_fitting || points.contains(&far) || reach.length() < SAME_POINT {
                    continue;
                }
                // Distances are kept from the far corner, and squeezed only if they no longer fit.
                let distance = |i: usize| (position(i) - position(far)).length();
                let squeeze = if distance(between[0]) < reach.length() {
                    1.0
                } else {
                    reach.length() / distance(index)
                };
                for &i in between {
                    self.points[i].position =
                        position(far) + reach.normalize() * distance(i) * squeeze;
                }
            }
        }
    }

    /// The points after or before `start`, as far as the line runs straight.
    fn straight_on(&self, start: usize, forwards: bool) -> Vec<usize> {
        let count = self.points.len();
        let step = |index: usize| match (forwards, self.is_loop()) {
            _ if index >= count => None,
            (true, true) => Some((index + 1) % count),
            (false, true) => Some((index + count - 1) % count),
            (true, false) => Some(index + 1).filter(|&next| next < count),
            (false, false) => index.checked_sub(1),
        };
        let heading = |from: usize, to: usize| {
            (self.points[to].position - self.points[from].position).normalize()
        };
        let mut run: Vec<_> = step(start).into_iter().collect();
        while let Some((&last, next)) = run.last().and_then(|last| Some((last, step(*last)?)))
            && next != start
            && (heading(start, last) - heading(last, next)).length() < STRAIGHT
        {
            run.push(next);
        }
        run
    }

    /// Whether the line runs straight through a point.
    fn is_mid_side(&self, index: usize) -> bool {
        let before = self.straight_on(index, false).first().copied();
        before.is_some_and(|before| self.straight_on(before, true).len() > 1)
    }

    /// Splits a stretch at `position`, which becomes point `index + 1`. The second half is solid.
    pub fn insert_point(&mut self, index: usize, position: Vec2) {
        if index < self.points.len() {
            self.points.insert(index + 1, Point::solid(position));
        }
    }

    /// Removes a point. The two stretches that met there become one solid stretch.
    pub fn remove_point(&mut self, index: usize) {
        let count = self.points.len();
        if index < count {
            if index > 0 || self.is_loop() {
                self.set_stretch((index + count - 1) % count, Stretch::Solid);
            }
            self.points.remove(index);
        }
    }

    /// Changes what a whole stretch is.
    pub fn set_stretch(&mut self, index: usize, stretch: Stretch) {
        if let Some(point) = self.points.get_mut(index) {
            point.stretch = stretch;
            point.fitting = 0;
        }
    }

    /// The part of a stretch that [`cut`](Self::cut) would change: `width` long and as nearly
    /// centred on `centre` as fits. A stretch that is not solid is changed whole.
    pub fn part(&self, index: usize, centre: Vec2, width: f32) -> Option<Segment> {
        let whole = self.segments().nth(index)?;
        let (length, direction) = (whole.length(), whole.direction());
        if whole.stretch != Stretch::Solid || !(SAME_POINT..length).contains(&width) {
            return Some(whole);
        }
        let start = ((centre - whole.from).dot(direction) - width / 2.0).clamp(0.0, length - width);
        Some(Segment {
            from: whole.from + direction * start,
            to: whole.from + direction * (start + width),
            ..whole
        })
    }

    /// Turns a [`part`](Self::part) of a stretch into something else, adding points as needed.
    pub fn cut(&mut self, index: usize, centre: Vec2, width: f32, stretch: Stretch) {
        let (Some(whole), Some(part)) =
            (self.segments().nth(index), self.part(index, centre, width))
        else {
            return;
        };
        if (whole.to - part.to).length() > SAME_POINT {
            self.insert_point(index, part.to);
        }
        if (whole.from - part.from).length() > SAME_POINT {
            self.insert_point(index, part.from);
            self.set_stretch(index + 1, stretch);
        } else {
            self.set_stretch(index, stretch);
        }
    }

    /// Makes a stretch solid, and removes its ends where they only split a straight solid line.
    pub fn fill(&mut self, index: usize) {
        self.set_stretch(index, Stretch::Solid);
        let next = (index + 1) % self.points.len().max(1);
        for point in [index.max(next), index.min(next)] {
            let count = self.points.len();
            let is_solid = |index: usize| self.points[index % count].stretch == Stretch::Solid;
            if self.is_mid_side(point) && is_solid(point + count - 1) && is_solid(point) {
                self.remove_point(point);
            }
        }
    }
}
