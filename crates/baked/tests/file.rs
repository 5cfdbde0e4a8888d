//! Bake files: saved ones keep opening, and broken ones say so.

use std::{fs, sync::Arc};

use duskline_baked::{Baked, Problem};
use glam::{Vec2, Vec3};

/// Written by `duskline-bake`'s `room` example at format version 1. Never write it again.
const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/v1/room.bake");

fn problem(bytes: &[u8]) -> Problem {
    let error = Baked::from_bytes(bytes, "data/my level.bake").unwrap_err();
    assert!(error.to_string().contains("\"data/my level.bake\""));
    error.problem
}

#[test]
fn a_version_1_file_opens_whole() {
    let baked = Baked::load(VERSION_1).unwrap();
    let (placement, unwrap) = baked.layout.find(2).unwrap();
    let summary = format!(
        "{:x} {:?} {} {} {} {} {:.3} {:.3}",
        baked.fingerprint,
        baked.pages,
        unwrap.triangles.len(),
        unwrap.source_hash,
        baked.probes.positions.len(),
        baked.probes.blockers.len(),
        baked.pages[0].sample(placement.page_uv(Vec2::splat(0.5))),
        baked
            .probes
            .sample(Vec3::Y)
            .unwrap()
            .irradiance(Vec3::NEG_X),
    );
    assert_eq!(
        summary,
        "9d7e82c56ead7b75 [Page(128x64)] 12 11798148226131409770 103 36 [0.264, 0.186, 0.185] [1.231, 0.994, 0.994]"
    );
}

#[test]
fn saving_and_loading_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Étage 1.bake");
    for baked in [Baked::load(VERSION_1).unwrap(), Baked::default()] {
        baked.save(&path).unwrap();
        assert_eq!(Baked::load(&path).unwrap(), baked);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_missing_file_or_folder_is_named() {
    assert!(
        Baked::load("nowhere/a.bake")
            .unwrap_err()
            .to_string()
            .contains("nowhere/a.bake")
    );
    assert!(
        Baked::default()
            .save("nowhere/a.bake")
            .unwrap_err()
            .to_string()
            .contains("nowhere/a.bake")
    );
}

#[test]
fn truncated_damaged_newer_and_foreign_files_are_told_apart() {
    let bytes = fs::read(VERSION_1).unwrap();
    for length in (0..40)
        .chain((40..bytes.len()).step_by(997))
        .chain([bytes.len() - 1])
    {
        assert!(
            matches!(problem(&bytes[..length]), Problem::Damaged),
            "{length}"
        );
    }
    let changed =
        |at: usize, byte: u8| problem(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    assert!(matches!(changed(500, !bytes[500]), Problem::Damaged));
    assert!(matches!(changed(15, 0xff), Problem::Damaged));
    assert!(matches!(changed(8, 2), Problem::Newer(2)));
    assert!(matches!(changed(0, b'{'), Problem::NotABake));
}

#[test]
fn a_count_past_the_end_allocates_nothing() {
    // A fingerprint, one page, its size, and its count of texels.
    let body = [0, 0, 1, 60_000, 60_000, 3_600_000_000u32]
        .map(u32::to_le_bytes)
        .concat();
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&body, 1);
    let bytes = [&b"DUSKBAKE"[..], &[1, 0, 0, 0], &[24, 0, 0, 0], &packed].concat();
    assert!(matches!(problem(&bytes), Problem::Damaged));
}

#[test]
fn an_index_out_of_range_is_damage() {
    let breaks: [fn(&mut Baked); 4] = [
        |b| b.pages.clear(),
        |b| Arc::make_mut(&mut b.layout).unwraps[0].triangles[0][0] = 999,
        |b| b.probes.blockers.clear(),
        |b| b.probes.grid.size.x += 1,
    ];
    for spoil in breaks {
        let mut baked = Baked::load(VERSION_1).unwrap();
        spoil(&mut baked);
        assert!(matches!(problem(&baked.to_bytes()), Problem::Damaged));
    }
}
