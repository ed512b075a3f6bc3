//! Ends the program when its client is gone.
//!
//! The end of input does not show that, since a script closes the input and then waits for the
//! answers. A closed output does, but a search may write nothing for hours. So a thread waits for
//! the system to report it.

/// From now on the program ends as soon as nobody is left to read its standard output.
#[cfg(unix)]
pub(super) fn exit_when_output_closes() -> std::io::Result<()> {
    std::thread::Builder::new().spawn(|| {
        if wait_for_closed_output() {
            super::signals::exit(|| tracing::info!("The client has closed the output"));
        }
    })?;
    Ok(())
}

/// Elsewhere a closed output shows only at the next write.
#[cfg(not(unix))]
pub(super) fn exit_when_output_closes() -> std::io::Result<()> {
    Ok(())
}

/// False if the output is of a kind that cannot be watched.
#[cfg(unix)]
fn wait_for_closed_output() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::{Errno, retry_on_intr};

    let stdout = std::io::stdout();
    // A hang-up is reported unasked, but some systems watch a descriptor only if something is asked
    // for. Priority data never comes.
    let mut watched = [PollFd::new(&stdout, PollFlags::RDBAND)];
    let outcome: Result<usize, Errno> = retry_on_intr(|| poll(&mut watched, None));
    let closed = PollFlags::ERR | PollFlags::HUP;
    outcome.is_ok() && watched[0].revents().intersects(closed)
}
