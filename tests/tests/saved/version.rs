//! What lets this release's successors be told from it.

use duskline::saved::FORMAT_VERSION;
use duskline_tests::{every_script, script_values};
use fyrox::core::visitor::Visitor;
use std::{collections::BTreeSet, fs};

#[test]
fn every_script_saves_the_format_version() {
    let (mut scene, mut visitor) = (every_script(), Visitor::new());
    scene.save("Scene", &mut visitor).unwrap();
    let text = visitor.save_ascii_to_string();
    let count = |words: &str| text.matches(words).count();
    assert!(count("ScriptData[") > 20);
    assert_eq!(
        count(&format!("DusklineFormat{FORMAT_VERSION}[")),
        count("ScriptData[")
    );
}

#[test]
fn a_new_script_or_value_comes_with_a_new_format_version() {
    // A line is a script, or one of its values, which may lie in a list or an enum's variant.
    let field = |line: &str| {
        let name = line.split([':', '=', '[']).next().unwrap();
        let parts: Vec<_> = name.split('.').take(2).collect();
        parts.join(".").trim().to_owned()
    };
    let sample = crate::saved(FORMAT_VERSION).join("scripts.txt");
    let sample = fs::read_to_string(sample).unwrap();
    let known: BTreeSet<_> = sample.lines().map(field).collect();
    let values = script_values(&every_script());
    let fields = values.iter().map(|line| field(line));
    let new: Vec<_> = fields.filter(|field| !known.contains(field)).collect();
    assert!(
        new.is_empty(),
        "Earlier releases would drop {new:#?} without a word. Raise FORMAT_VERSION, and save \
         its samples with tests/examples/save_work.rs."
    );
}
