//! The `matelane` command.
//!
//! At judge size, starting the process takes longer than solving. So with glibc the entry point is
//! C's, which skips the Rust runtime's reading of `/proc/self/maps`, and the unwinder is linked in
//! rather than loaded.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod cli;

#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
mod glibc {
    #[link(name = "gcc_eh", kind = "static")]
    unsafe extern "C" {}

    // SAFETY: under `no_main` nothing else has this name.
    #[unsafe(no_mangle)]
    extern "C" fn main() -> std::ffi::c_int {
        // SAFETY: no handler is installed. As under the runtime, a closed pipe is a failed write.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
        // SAFETY: no other thread runs yet. Each block of a scan frees its columns and the next asks
        // for as much again, so the memory is kept rather than handed back and faulted in anew.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
        }
        crate::cli::run(std::env::args_os()).into()
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
