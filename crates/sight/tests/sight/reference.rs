//! Areas that CGAL computed exactly, for the levels in `tests/levels`.

use crate::{both_kinds, look};
use duskline_sight::{Level, Viewer};
use serde_json::Value;

fn read(name: &str) -> Value {
    serde_json::from_slice(
        &std::fs::read(format!(
            "{}/tests/levels/{name}.json",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap(),
    )
    .unwrap()
}

fn check(json: &Value, radius: f32) {
    let level = Level::from_json(json.to_string().as_bytes()).unwrap();
    let segments: Vec<Vec<_>> = level
        .walls
        .iter()
        .map(|wall| wall.windows(2).map(|pair| [pair[0], pair[1]]).collect())
        .collect();
    let kinds = both_kinds(&segments);
    assert_eq!(kinds[0].loose_segments(), 0);
    for (key, radius) in [
        ("areas".into(), f32::INFINITY),
        (format!("areas_within_{radius}"), radius),
    ] {
        assert_eq!(json[&key].as_array().unwrap().len(), level.viewers.len());
        for (index, &viewer) in level.viewers.iter().enumerate() {
            for walls in &kinds {
                let (found, exact) = (
                    look(walls, Viewer::at(viewer).with_radius(radius)).area(),
                    json[&key][index].as_f64().unwrap(),
                );
                assert!(
                    (found / exact - 1.0).abs() < 1e-6,
                    "{}: {key}[{index}] is {exact}, not {found}",
                    json["name"]
                );
            }
        }
    }
}

#[test]
fn awkward_levels() {
    read("awkward")
        .as_array()
        .unwrap()
        .iter()
        .for_each(|level| check(level, 6.0));
}

#[test]
fn rooms_of_overlapping_boxes() {
    check(&read("station"), 15.0);
}

#[test]
fn abutting_tiles() {
    check(&read("tiles"), 15.0);
}

#[test]
fn walls_that_cross() {
    check(&read("scribble"), 15.0);
}
