//! Files and pipes that others use too.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::process::Stdio;

use super::scan::QUIET;
use super::{Ran, file_with, matelane};

const READERS: [(&str, &str); 3] = [("checkmate", "1 1 1 8 2 7 3"), ("queen", "5 1 4"), ("scan", QUIET)];

#[test]
fn an_input_that_is_also_the_output_is_refused() {
    for (command, input) in READERS {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        let end = || File::options().append(true).open(&file).unwrap();
        let named = matelane(command).arg(file.path()).stdout(end()).output();
        let redirected = matelane(command).stdin(file.reopen().unwrap()).stdout(end()).output();
        for ran in [named, redirected] {
            Ran::of(ran.unwrap()).fails(2, "the input is also the output");
        }
        assert_eq!(fs::read_to_string(&file).unwrap(), input);
    }
}

#[test]
fn standard_input_is_left_at_its_end() {
    for (command, input) in READERS {
        let mut file = file_with(input);
        Ran::of(matelane(command).stdin(file.try_clone().unwrap()).output().unwrap()).text(0);
        assert_eq!(file.stream_position().unwrap(), input.len() as u64);
    }
}

#[test]
fn a_file_that_shrinks_gets_a_message() {
    let rows = format!("{QUIET}\n").repeat(400_000);
    for size in [0, rows.len() as u64 - 3] {
        let (file, mut command) = (file_with(&rows), matelane("scan --threads 2"));
        command.stdin(file.try_clone().unwrap()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // The scan has begun, and the full pipe keeps it far from its end.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        file.set_len(size).unwrap();
        Ran::of(child.wait_with_output().unwrap()).fails(2, "stdin: the file shrank");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_long_stream_gets_a_wide_pipe() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    for (rows, widened) in [(10, false), (100_000, true)] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        // SAFETY: the descriptor is open, and the command takes no argument.
        let size = || unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_GETPIPE_SZ) };
        let before = size();
        let mut child =
            matelane("scan").stdin(reader.try_clone().unwrap()).stdout(Stdio::null()).spawn().unwrap();
        writer.write_all(format!("{QUIET}\n").repeat(rows).as_bytes()).unwrap();
        drop(writer);
        assert!(child.wait().unwrap().success());
        assert_eq!(size() > before, widened);
    }
}
