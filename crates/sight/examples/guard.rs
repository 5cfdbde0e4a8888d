//! A guard looks through a doorway as its door slides open: `cargo run -p duskline-sight --example guard`.

use duskline_sight::{
    Fan, Fog, SightError, Viewer, Walls,
    glam::{Vec2, vec2},
};

fn main() -> Result<(), SightError> {
    let mut walls = Walls::from_polylines([
        vec![
            vec2(0.0, 0.0),
            vec2(30.0, 0.0),
            vec2(30.0, 12.0),
            vec2(0.0, 12.0),
            vec2(0.0, 0.0),
        ],
        vec![vec2(12.0, 0.0), vec2(12.0, 4.0)],
        vec![vec2(12.0, 8.0), vec2(12.0, 12.0)],
    ])?;
    let door = walls.add(&[])?;
    let guard = Viewer::at(vec2(4.25, 6.5))
        .with_radius(24.0)
        .with_cone(Vec2::X, 70f32.to_radians())
        .with_near_radius(2.0);
    let thief = vec2(20.25, 8.5);
    let (mut fan, mut fog) = (Fan::default(), Fog::new(0.25)?);

    for opening in [0.0, 2.0, 4.0] {
        walls.set(
            door,
            &[[vec2(12.0, 4.0 + opening), vec2(12.0, 8.0 + opening)]],
        )?;
        walls.look(guard, &mut fan);
        fog.reveal(&fan);
        let verdict = if fan.touches_circle(thief, 0.4) {
            "seen"
        } else {
            "hidden"
        };
        println!(
            "\nDoor open {opening} m: the guard sees {:.1} m², and the thief is {verdict}.",
            fan.area()
        );
        for row in (0..12).rev() {
            let symbol = |column| match vec2(column as f32 * 0.5 + 0.25, row as f32 + 0.5) {
                point if point == fan.origin() => 'G',
                point if point == thief => 'T',
                point if fan.contains(point) => '#',
                point if fog.is_explored(point) => '+',
                _ => '.',
            };
            println!("{}", (0..60).map(symbol).collect::<String>());
        }
    }
    Ok(())
}
