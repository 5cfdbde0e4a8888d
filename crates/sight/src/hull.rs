//! Convex hulls.

use glam::Vec2;

/// Replaces `points` with their convex hull, counter-clockwise (Andrew's monotone chain).
pub fn convex_hull(points: &mut Vec<Vec2>) {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    let count = points.len();
    if count < 3 {
        return;
    }
    // The hull grows behind the sorted points, so that no second buffer is needed.
    for is_upper in [false, true] {
        let chain = points.len();
        for step in 0..count {
            let next = points[if is_upper { count - 1 - step } else { step }];
            while let [.., a, b] = points[chain..]
                && (b - a).perp_dot(next - a) <= 0.0
            {
                points.pop();
            }
            points.push(next);
        }
        // The other chain starts with this one's last point.
        points.pop();
    }
    points.drain(..count);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_doubled_and_collinear_points_go() {
        let mut points = [[1, 1], [0, 0], [2, 2], [2, 0], [1, 0], [0, 2], [2, 2]]
            .map(|[x, y]| Vec2::new(x as f32, y as f32))
            .to_vec();
        convex_hull(&mut points);
        assert_eq!(
            points,
            [Vec2::ZERO, Vec2::X * 2.0, Vec2::splat(2.0), Vec2::Y * 2.0]
        );
    }
}
