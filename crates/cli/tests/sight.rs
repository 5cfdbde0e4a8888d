//! `duskline sight`, run as a user runs it.

use serde_json::Value;
use std::{fs, process::Command};
use tempfile::TempDir;

const ROOM: &str = r#"{"walls": [[[0, 0], [8, 0], [8, 6], [0, 6], [0, 0]], [[4, 0], [4, 6]]], "viewers": [[2, 3], [4, 3]]}"#;
const OPEN: &str = r#"{"walls": [[[1, -1], [1, 1]]], "viewers": [[0, 0]]}"#;
const NAME: &str = "pont supérieur.json";

/// Runs the command in a folder of its own. Gives its output, or its error message.
fn sight(level: &str, options: &[&str]) -> (Result<String, String>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(NAME), level).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_duskline"))
        .current_dir(&folder)
        .args(["sight", NAME])
        .args(options)
        .output()
        .unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (
        if output.status.success() {
            Ok(out)
        } else {
            Err(error)
        },
        folder,
    )
}

fn json(level: &str, options: &[&str]) -> Value {
    serde_json::from_str(&sight(level, &[options, &["--json"]].concat()).0.unwrap()).unwrap()
}

#[test]
fn json_has_times_and_areas() {
    let report = json(ROOM, &[]);
    assert_eq!(report.as_object().unwrap().len(), 3);
    assert!(
        report["build_ms"].as_f64().unwrap() > 0.0 && report["query_us"].as_f64().unwrap() > 0.0
    );
    assert!((0..2).all(|viewer| (report["areas"][viewer].as_f64().unwrap() - 24.0).abs() < 1e-9));
}

#[test]
fn the_table_has_a_line_for_each_viewer() {
    assert_eq!(sight(ROOM, &[]).0.unwrap().matches("24.0000").count(), 2);
    assert!(
        sight(r#"{"walls": []}"#, &[])
            .0
            .unwrap()
            .contains("no \"viewers\"")
    );
}

#[test]
fn an_open_viewer_needs_a_radius() {
    let message = sight(OPEN, &[]).0.unwrap_err();
    assert!(message.contains("viewer 0") && message.contains("--radius") && message.contains(NAME));
    let area = json(OPEN, &["--radius", "2"])["areas"][0].as_f64().unwrap();
    assert!((area - (3.0 * std::f64::consts::PI + 1.0)).abs() < 1e-6);
}

#[test]
fn a_bad_radius_is_refused() {
    for radius in ["0", "-1", "NaN", "inf", "7,5"] {
        assert!(
            sight(ROOM, &["--radius", radius])
                .0
                .unwrap_err()
                .contains("above 0")
        );
    }
}

#[test]
fn a_bad_wall_is_named() {
    let message = sight(r#"{"walls": [[], [[0, NaN]]]}"#, &[]).0.unwrap_err();
    assert!(
        message.contains(NAME) && message.contains("wall 1"),
        "{message}"
    );
}

#[test]
fn the_picture_has_every_wall_and_fan() {
    let (outcome, folder) = sight(ROOM, &["--svg", "out.svg"]);
    outcome.unwrap();
    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert_eq!(
        ["<polyline", "<polygon", "<circle", "</svg>"].map(|tag| svg.matches(tag).count()),
        [2, 2, 2, 1]
    );
}

#[test]
fn the_picture_never_replaces_the_level() {
    let (outcome, folder) = sight(ROOM, &["--svg", &format!("./{NAME}")]);
    assert!(outcome.unwrap_err().contains("overwrite"));
    assert_eq!(fs::read_to_string(folder.path().join(NAME)).unwrap(), ROOM);
    assert!(
        sight(ROOM, &["--svg", "absent/out.svg"])
            .0
            .unwrap_err()
            .contains("absent/out.svg")
    );
}
