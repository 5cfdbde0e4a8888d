//! A tracked plane's outline, as triangles.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::TriangleDefinition,
    },
    scene::mesh::{surface::SurfaceData, vertex::StaticVertex},
};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::models::geometry;

/// The most corners that an outline may have. Trackers give some dozens.
const MAX_CORNERS: usize = 4096;
/// Outlines of less than a square centimetre are noise.
const MIN_AREA: f32 = 1e-4;

/// Why an outline encloses no surface.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Degenerate {
    #[error("its boundary has {0} corners, and the limit is {MAX_CORNERS}")]
    TooManyCorners(usize),
    #[error("it holds a number that is not finite, or a rotation of all zeros")]
    NotFinite,
    #[error("its boundary crosses itself")]
    CrossesItself,
    #[error("its boundary encloses no area")]
    NoArea,
}

/// A simple polygon in a plane's own X and Z.
#[derive(Debug)]
pub(super) struct Boundary {
    corners: Vec<[f32; 2]>,
    triangles: Vec<[Vector2<f32>; 3]>,
}

impl Boundary {
    pub fn new(corners: &[[f32; 2]]) -> Result<Self, Degenerate> {
        if corners.len() > MAX_CORNERS {
            return Err(Degenerate::TooManyCorners(corners.len()));
        }
        let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f32>>::new();
        let vertices = corners
            .iter()
            .map(|&[x, z]| mesh.insert(Point2::new(x, z)))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| Degenerate::NotFinite)?;
        if mesh.all_vertices_on_line() {
            return Err(Degenerate::NoArea);
        }
        for (from, to) in edges(&vertices).filter(|(from, to)| from != to) {
            if mesh.try_add_constraint(from, to).is_empty() {
                return Err(Degenerate::CrossesItself);
            }
        }

        let mut boundary = Self {
            corners: corners.to_vec(),
            triangles: Vec::new(),
        };
        boundary.triangles = mesh
            .inner_faces()
            .map(|face| face.positions().map(|p| Vector2::new(p.x, p.y)))
            .filter(|[a, b, c]| boundary.contains((a + b + c) / 3.0))
            .collect();
        if boundary.area() < MIN_AREA {
            return Err(Degenerate::NoArea);
        }
        Ok(boundary)
    }

    /// Whether a point is inside, by the even-odd rule, which ignores the winding.
    pub fn contains(&self, point: Vector2<f32>) -> bool {
        let crossings = edges(&self.corners).filter(|&([ax, az], [bx, bz])| {
            (az > point.y) != (bz > point.y)
                && point.x < ax + (point.y - az) / (bz - az) * (bx - ax)
        });
        crossings.count() % 2 == 1
    }

    fn area(&self) -> f32 {
        let doubled = self
            .triangles
            .iter()
            .map(|[a, b, c]| (b - a).perp(&(c - a)));
        doubled.sum::<f32>() / 2.0
    }

    /// The polygon as a mesh that faces +Y.
    pub fn surface(&self) -> SurfaceData {
        let vertices: Vec<_> = self
            .triangles
            .iter()
            // Anticlockwise in X and Z is clockwise seen from above.
            .flat_map(|&[a, b, c]| [a, c, b])
            .map(|at| StaticVertex::from_pos_uv_normal([at.x, 0.0, at.y].into(), at, Vector3::y()))
            .collect();
        let triangles = (0..self.triangles.len() as u32)
            .map(|index| TriangleDefinition([3 * index, 3 * index + 1, 3 * index + 2]));
        geometry(vertices, triangles.collect())
    }
}

fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    let next = ring.iter().cycle().skip(1);
    ring.iter().copied().zip(next.copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    const ELL: [[f32; 2]; 6] = [[0., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]];

    #[test]
    fn a_concave_outline_keeps_its_notch_in_either_winding() {
        let mut corners = ELL;
        for _ in 0..2 {
            let boundary = Boundary::new(&corners).unwrap();
            assert_eq!(boundary.area(), 3.0);
            assert!(boundary.contains(Vector2::new(0.5, 1.5)));
            assert!(!boundary.contains(Vector2::new(1.4, 1.4)));
            corners.reverse();
        }
    }

    #[test]
    fn repeated_and_collinear_corners_are_harmless() {
        let corners = [[0., 0.], [1., 0.], [1., 0.], [2., 0.], [2., 2.], [0., 0.]];
        assert_eq!(Boundary::new(&corners).unwrap().area(), 2.0);
    }

    #[test]
    fn degenerate_outlines_are_refused_with_the_reason() {
        let refusal = |corners: &[[f32; 2]]| Boundary::new(corners).unwrap_err();
        assert_eq!(refusal(&[]), Degenerate::NoArea);
        assert_eq!(refusal(&[[0., 0.], [1., 1.], [2., 2.]]), Degenerate::NoArea);
        assert_eq!(
            refusal(&[[0., 0.], [1., 0.], [0., 1e-6]]),
            Degenerate::NoArea
        );
        assert_eq!(
            refusal(&[[0., 0.], [1., 0.], [0., f32::NAN]]),
            Degenerate::NotFinite
        );
        let bow_tie = [[0., 0.], [1., 1.], [1., 0.], [0., 1.]];
        assert_eq!(refusal(&bow_tie), Degenerate::CrossesItself);
        assert_eq!(refusal(&[[0., 0.]; 5000]), Degenerate::TooManyCorners(5000));
    }
}
