//! What an imported node remembers of its file, in its custom properties.
//!
//! It keeps a hash of each thing that the file said last time. Importing again changes only what
//! the file now says differently, so whatever the designer did to the rest survives.

use fyrox::scene::{
    base::{Property, PropertyValue},
    node::Node,
};

/// On the level's own node, the file's path.
pub(super) const FILE: &str = "Blender file";
/// On the nodes under it, the object in the file.
pub(super) const OBJECT: &str = "Blender object";
const HASHES: &str = "Blender hashes";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stamp {
    /// [`FILE`] or [`OBJECT`].
    pub kind: &'static str,
    pub name: String,
    pub hashes: Vec<u64>,
}

impl Stamp {
    pub fn read(node: &Node, kind: &'static str) -> Option<Self> {
        let text = |name| match &node.find_first_property_ref(name)?.value {
            PropertyValue::String(text) => Some(text),
            _ => None,
        };
        let name = text(kind)?.clone();
        let words = text(HASHES)?.split_whitespace();
        let hashes = words
            .map(|word| u64::from_str_radix(word, 16).unwrap_or(0))
            .collect();
        Some(Self { kind, name, hashes })
    }

    /// The node's properties, with this stamp in place of any other.
    pub fn among_properties_of(&self, node: &Node) -> Vec<Property> {
        let hashes: Vec<_> = self.hashes.iter().map(|hash| format!("{hash:x}")).collect();
        let own = [(self.kind, self.name.clone()), (HASHES, hashes.join(" "))];
        let own = own.map(|(name, text)| Property {
            name: name.into(),
            value: PropertyValue::String(text),
        });
        let others = node
            .properties
            .iter()
            .filter(|it| ![self.kind, HASHES].contains(&&*it.name));
        others.cloned().chain(own).collect()
    }

    pub fn put_on(&self, node: &mut Node) {
        let properties = self.among_properties_of(node);
        node.set_properties(properties);
    }
}
