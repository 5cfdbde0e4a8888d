//! What goes wrong on a game's thread, kept for the test's own thread to report.

use std::{
    any::Any,
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind},
};

// A game has its thread to itself.
thread_local! {
    static FAILURE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Keeps the first failure of a frame, since the later ones tend to follow from it.
pub(super) fn fail(failure: String) {
    FAILURE.with_borrow_mut(|first| _ = first.get_or_insert(failure));
}

pub(super) fn take_failure() -> Option<String> {
    FAILURE.take()
}

/// Turns a panic into a failure.
pub(super) fn caught<R>(work: impl FnOnce() -> Result<R, String>) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(panic_message(&*panic)))
}

fn panic_message(panic: &dyn Any) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
    text.unwrap_or("a panic without a message").into()
}
