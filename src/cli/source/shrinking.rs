//! A message and status 2 for a mapped file that shrinks, in place of death by SIGBUS.

#[cfg(unix)]
pub use unix::{report, watch};

/// Windows does not let a mapped file shrink.
#[cfg(not(unix))]
pub fn watch(_name: &str) {}

#[cfg(not(unix))]
pub fn report() {}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the system boundary")]
mod unix {
    use std::ffi::{CString, c_char, c_int};
    use std::sync::atomic::Ordering::{AcqRel, Acquire};
    use std::sync::atomic::{AtomicBool, AtomicPtr};

    /// Made beforehand, since a signal handler may not allocate.
    static MESSAGE: AtomicPtr<c_char> = AtomicPtr::new(std::ptr::null_mut());
    static REPORTED: AtomicBool = AtomicBool::new(false);

    /// Names the one file that is mapped from now on.
    pub fn watch(name: &str) {
        let message = format!("error: {name}: the file shrank while it was read; the output is incomplete\n");
        let last = MESSAGE.swap(CString::new(message).unwrap_or_default().into_raw(), AcqRel);
        // SAFETY: the handler is safe in a signal. The last message came from `into_raw`, and its
        // file is no longer mapped, so no handler reads it.
        unsafe {
            if last.is_null() {
                libc::signal(libc::SIGBUS, on_signal as *const () as libc::sighandler_t);
            } else {
                drop(CString::from_raw(last));
            }
        }
    }

    extern "C" fn on_signal(_signal: c_int) {
        report();
    }

    /// Ends the process.
    pub fn report() {
        let message = MESSAGE.load(Acquire);
        // SAFETY: `watch` has stored a C string, and all these calls are safe in a signal.
        unsafe {
            // Several threads may fault at once, and one of them speaks.
            while REPORTED.swap(true, AcqRel) {
                libc::pause();
            }
            libc::write(libc::STDERR_FILENO, message.cast(), libc::strlen(message));
            libc::_exit(2);
        }
    }
}
