//! Level and fog files.

use crate::fog::two_rooms;
use duskline_sight::{
    Fog, Level,
    glam::{Vec2, vec2},
    limits::MAX_LEVEL_BYTES,
};
use std::fs;

const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/v1");

fn level() -> Level {
    Level {
        walls: vec![vec![vec2(0.1, -2.0), vec2(3e-7, 20000.25)], vec![]],
        viewers: vec![vec2(1.0, 1.0 / 3.0)],
    }
}

#[test]
fn version_1_files_load_whole() {
    assert_eq!(
        Fog::load(format!("{SAVED}/explored.fog")).unwrap(),
        two_rooms()
    );
    assert_eq!(Level::load(format!("{SAVED}/level.json")).unwrap(), level());
}

#[test]
fn saved_files_load_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("étage deux.JSON");
    level().save(&path).unwrap();
    assert_eq!(Level::load(&path).unwrap(), level());
    two_rooms().save(&path).unwrap();
    let fog = Fog::load(&path).unwrap();
    assert_eq!((&fog, fog.bounds()), (&two_rooms(), two_rooms().bounds()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_bom_crlf_and_other_keys_change_nothing() {
    let text = "\u{feff}{\r\n\t\"name\": \"café\", \"version\": \"draft\",\r\n\t\"walls\": [[[0, 0], [1.0, 2e0]]]\r\n}\r\n";
    assert_eq!(
        Level::from_json(text.as_bytes()).unwrap(),
        Level {
            walls: vec![vec![Vec2::ZERO, vec2(1.0, 2.0)]],
            viewers: vec![]
        }
    );
}

#[test]
fn a_bad_level_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.json");
    let message = || Level::load(&path).unwrap_err().to_string();
    assert!(message().contains("deck.json"));
    for (text, cause) in [
        (r#"{"walls": [[[0, 0], [1"#, "line 1 column 22"),
        (r#"{"viewers": []}"#, "missing field `walls`"),
        (r#"{"walls": [[], [[0, 1e39]]]}"#, "wall 1 has a point"),
        (r#"{"walls": [[], [[0, 1e999]]]}"#, "wall 1"),
        (r#"{"walls": [[], [], [[NaN, 1]]]}"#, "wall 2"),
        (r#"{"walls": [[[0, 0], [0, -Infinity]]]}"#, "wall 0"),
        (r#"{"walls": [[], [[0, null]]]}"#, "wall 1"),
        (r#"{"walls": [], "viewers": [[1e39, 0]]}"#, "viewer 0"),
        (r#"{"version": 2, "walls": {}}"#, "newer"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(
            message().contains("deck.json") && message().contains(cause),
            "{}",
            message()
        );
    }
    fs::File::create(&path)
        .unwrap()
        .set_len(MAX_LEVEL_BYTES + 1)
        .unwrap();
    assert!(message().contains("limit of 128 MiB"));
}

#[test]
fn a_level_that_could_not_load_again_is_not_saved() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    level().save(&file).unwrap();
    assert!(
        Level {
            walls: vec![vec![Vec2::NAN]],
            viewers: vec![]
        }
        .save(&file)
        .is_err()
    );
    assert_eq!(Level::load(&file).unwrap(), level());
}

#[test]
fn truncated_newer_and_foreign_fog_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("slot.fog"), two_rooms().to_bytes());
    assert!((0..bytes.len()).all(|len| {
        Fog::from_bytes(&bytes[..len])
            .unwrap_err()
            .to_string()
            .contains("truncated")
    }));
    let newer = [&bytes[..8], &[2], &bytes[9..]].concat();
    let longer = [&bytes[..], &[0]].concat();
    for (bytes, cause) in [
        (&bytes[..40], "truncated"),
        (&newer, "version 2"),
        (&longer, "damaged"),
        (b"{\"walls\": []}", "other kind"),
    ] {
        fs::write(&path, bytes).unwrap();
        let message = Fog::load(&path).unwrap_err().to_string();
        assert!(
            message.contains("slot.fog") && message.contains(cause),
            "{message}"
        );
    }
}
