//! Whether one scene file is there, whole, and of a version that this release reads.

use super::{FORMAT_VERSION, stamp};
use fyrox::{
    asset::io::ResourceIo,
    core::{
        io::FileError,
        visitor::{Visitor, error::VisitError},
    },
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Why a scene or prefab does not load whole. It names the file.
#[derive(Debug, thiserror::Error)]
#[error("Scene \"{}\" {problem}", path.display())]
pub struct SceneError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot be read ({0}). Check the path, or restore the file.")]
    Unreadable(#[from] FileError),
    #[error("is truncated or damaged ({0}). Restore the file.")]
    Damaged(#[from] VisitError),
    #[error(
        "has Duskline format version {0}, and this release reads up to {FORMAT_VERSION}. \
         Update Duskline: saving it with this release would lose whatever is new in it."
    )]
    Newer(u32),
}

/// Reads a scene or prefab from among `files`, and tells if it is missing, cut short or saved by a
/// newer Duskline. A good file is not parsed, so this takes little longer than reading it.
pub async fn check_scene(path: &Path, files: &dyn ResourceIo) -> Result<(), SceneError> {
    let file = files.load_file(path).await.map_err(Problem::from);
    file.and_then(|file| check(&file))
        .map_err(|problem| SceneError {
            path: path.to_owned(),
            problem,
        })
}

fn check(file: &[u8]) -> Result<(), Problem> {
    let newer: BTreeSet<_> = stamp::mentioned_in(file)
        .filter(|&version| version > FORMAT_VERSION)
        .collect();
    if newer.is_empty() && Visitor::is_supported(&mut &*file) && ends_as_a_scene_does(file) {
        return Ok(());
    }
    let visitor = Visitor::load_from_memory(file)?;
    let is_stamp = |version: &u32| visitor.find_node(&stamp::region(*version)).is_some();
    let newest = newer.into_iter().rfind(is_stamp);
    newest.map_or(Ok(()), |version| Err(Problem::Newer(version)))
}

/// Text ends in its only brace that is not indented. The binary form, which the exporter writes,
/// runs backwards and so ends in the handle of the graph's root.
fn ends_as_a_scene_does(file: &[u8]) -> bool {
    const ROOT_HANDLE_SIZE: usize = 49;
    let handle = file.last_chunk::<ROOT_HANDLE_SIZE>();
    file.trim_ascii_end().ends_with(b"\n}")
        || handle.is_some_and(|handle| handle.starts_with(b"\x04\0\0\0Root"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layers::OnLayer;
    use fyrox::scene::{Scene, base::BaseBuilder, pivot::PivotBuilder};

    /// A scene with one node, as text and in binary.
    fn saved(name: &str) -> [Vec<u8>; 2] {
        let (mut scene, mut visitor) = (Scene::new(), Visitor::new());
        let base = BaseBuilder::new().with_name(name);
        PivotBuilder::new(base.with_script(OnLayer::default())).build(&mut scene.graph);
        scene.save("Scene", &mut visitor).unwrap();
        let text = visitor.save_ascii_to_string().into_bytes();
        [text, visitor.save_binary_to_vec().unwrap()]
    }

    #[test]
    fn a_whole_file_needs_no_parsing_and_a_cut_one_is_damaged() {
        for file in saved("Crate") {
            assert!(ends_as_a_scene_does(&file));
            for length in (0..file.len() - 1).step_by(97).chain([file.len() - 2]) {
                let outcome = check(&file[..length]);
                assert!(matches!(outcome, Err(Problem::Damaged(_))), "{length}");
            }
        }
    }

    #[test]
    fn other_line_ends_pass_and_a_byte_order_mark_fails_as_it_does_in_the_engine() {
        let text = String::from_utf8(saved("Crate")[0].clone()).unwrap();
        for (file, loads) in [
            (text.replace('\n', "\r\n"), true),
            (format!("\u{feff}{text}"), false),
        ] {
            assert_eq!(Visitor::load_from_memory(file.as_bytes()).is_ok(), loads);
            assert_eq!(check(file.as_bytes()).is_ok(), loads);
        }
    }

    #[test]
    fn a_newer_stamp_is_found_in_both_forms() {
        let ours = stamp::region(FORMAT_VERSION);
        for mut file in saved("Crate") {
            let end = memchr::memmem::find(&file, ours.as_bytes()).unwrap() + ours.len();
            file[end - 1] = b'9';
            assert!(matches!(check(&file), Err(Problem::Newer(9))));
        }
    }

    #[test]
    fn a_node_named_like_a_stamp_is_no_stamp() {
        for file in saved(&stamp::region(9)) {
            assert!(check(&file).is_ok());
        }
    }
}
