//! The format version that each of Duskline's scripts leaves in a file.
//!
//! It is the name of an empty region, so that it reads the same in text and in binary files, and
//! can be found without parsing them, even in a script that this release does not know.

use fyrox::{core::visitor::Visitor, script::ScriptTrait};

/// The version of the scripts that this release saves. It reads every version up to this one.
/// A file that gives none has version 1.
pub const FORMAT_VERSION: u32 = 1;

const PREFIX: &str = "DusklineFormat";

/// Each script names this in `#[visit(post_visit_method = "stamp")]`.
pub(crate) trait Stamp {
    fn stamp(&self, visitor: &mut Visitor) {
        if !visitor.is_reading() {
            // This fails only where a user's struct holds two scripts, and one stamp is enough.
            _ = visitor.enter_region(&region(FORMAT_VERSION));
        }
    }
}

impl<T: ScriptTrait> Stamp for T {}

pub(super) fn region(version: u32) -> String {
    format!("{PREFIX}{version}")
}

/// Every version that `file` mentions. A user's own text may mention one too.
pub(super) fn mentioned_in(file: &[u8]) -> impl Iterator<Item = u32> {
    memchr::memmem::find_iter(file, PREFIX).filter_map(|at| {
        let rest = &file[at + PREFIX.len()..];
        let digits = rest.split(|byte| !byte.is_ascii_digit()).next()?;
        str::from_utf8(digits).ok()?.parse().ok()
    })
}
