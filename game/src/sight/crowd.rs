//! Shares casters out among the cores.

use std::sync::Mutex;

use super::sighting::Sighting;

const CASTERS_PER_TASK: usize = 16;

/// Fewer casters than this are done sooner than a thread can be woken for them.
const CASTERS_PER_THREAD: usize = 32;

/// Runs `work` on every sighting: on all cores, if it has something to do for `busy` many of them.
pub(super) fn for_each(
    sightings: &mut [Box<Sighting>],
    busy: usize,
    work: impl Fn(&mut Sighting) + Sync,
) {
    let tasks = Mutex::new(sightings.chunks_mut(CASTERS_PER_TASK));
    // This thread keeps to the front, so that its casters stay in its cache from round to round.
    let share = |is_pooled: bool| {
        let next = || {
            let mut tasks = tasks.lock().ok()?;
            if is_pooled {
                tasks.next_back()
            } else {
                tasks.next()
            }
        };
        std::iter::from_fn(next).flatten().for_each(|it| work(it));
    };
    match busy / CASTERS_PER_THREAD {
        0 | 1 => share(false),
        // This thread works too. A parallel iterator would put it to sleep until the others woke.
        threads => rayon::in_place_scope(|scope| {
            // One more than there are other cores, since the system may queue one behind this thread.
            for _ in 0..threads.min(rayon::current_num_threads()) {
                scope.spawn(|_| share(true));
            }
            share(false);
        }),
    }
}
