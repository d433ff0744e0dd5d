//! The real binary.

mod archives;
mod bundle;
mod cases;
#[cfg(unix)]
mod changing;
mod checkmate;
mod columns;
#[cfg(unix)]
mod docs;
mod games;
mod generate;
mod layouts;
mod output;
mod scan;
mod selecting;
mod show;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(unix)]
mod verify;
mod written;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The emulator that Cargo runs these tests under, if any.
fn emulator() -> Option<String> {
    std::env::var(format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_RUNNER", std::env::consts::ARCH.to_uppercase()))
        .ok()
}

/// The words that start the binary.
fn launcher() -> Vec<String> {
    let runner = emulator().unwrap_or_default();
    runner.split_whitespace().chain([env!("CARGO_BIN_EXE_matelane")]).map(str::to_owned).collect()
}

/// The binary with some `arguments`, which are split at spaces.
fn matelane(arguments: &str) -> Command {
    let words = launcher();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).args(arguments.split_whitespace()).env_remove("MATELANE_BACKEND");
    command
}

#[derive(Debug, PartialEq)]
struct Ran {
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Ran {
    fn of(output: std::process::Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Stdout, of a run with this status.
    #[track_caller]
    fn text(&self, status: i32) -> &str {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        str::from_utf8(&self.stdout).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(message),
            "{:?}: {}",
            self.status,
            self.stderr
        );
    }
}

fn from_pipe(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input).is_ok());
        Ran::of(child.wait_with_output().unwrap())
    })
}

fn file_with(contents: impl AsRef<[u8]>) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(contents.as_ref()).unwrap();
    file.rewind().unwrap();
    file
}

fn from_file(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(command.stdin(file_with(input)).output().unwrap())
}

/// Runs the binary on `input` from a file and from a pipe, which must make no difference.
#[track_caller]
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let (mapped, piped) =
        (from_file(&mut matelane(arguments), &input), from_pipe(&mut matelane(arguments), &input));
    assert!(mapped == piped, "a file and a pipe differ: {} {}", mapped.stderr, piped.stderr);
    mapped
}

/// Compiles one file, which must give no warning.
fn compile(source: &Path, edition: &str, folder: &Path) -> PathBuf {
    let program = folder.join(format!("program-{edition}"));
    let rustc = std::env::var("RUSTC").unwrap_or("rustc".to_owned());
    let ran = Ran::of(
        Command::new(rustc)
            .args(["-O", "--edition", edition, "-o"])
            .args([&program, source])
            .output()
            .unwrap(),
    );
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
    program
}

#[test]
fn every_help_has_an_example() {
    let help = run("--help", "");
    let listed =
        help.text(0).split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert_eq!(names.len(), matelane::problems::ALL.len() + 7);
    for name in names.into_iter().chain([""]) {
        let help = run(&format!("{name} --help"), "");
        assert!(
            help.text(0).split_once("\nExample").unwrap().1.contains(&format!("matelane {name}")),
            "{name}"
        );
    }
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}"), "").text(0).contains("queen-knight"));
    }
}

#[test]
fn backends_are_listed_best_first() {
    let listed = run("backends", "");
    let names = listed.text(0).lines().map(|line| line.split(' ').next().unwrap());
    assert!(names.eq(matelane::Backend::available().map(matelane::Backend::name)));
}

#[test]
fn a_wrong_command_line_is_status_2() {
    run("checkmate --backend mmx", "").fails(2, "there is no backend");
    run("checkmate --threads 0", "").fails(2, "--threads");
    run("checkmate no-such-file", "").fails(2, "cannot read no-such-file");
    run("scan .", "").fails(2, "cannot read");
    run("bundle rook", "").fails(2, "queen-knight");
    from_pipe(matelane("").env("MATELANE_BACKEND", "mmx"), "0").fails(2, "MATELANE_BACKEND");
    assert_eq!(from_pipe(matelane("--backend scalar").env("MATELANE_BACKEND", "mmx"), "0").text(0), "");
}

const WRITERS: [(&str, &str); 5] = [
    ("checkmate", "1 1 1 8 2 7 3"),
    ("queen", "5 1 4"),
    ("scan", "k7/8/8/8/8/8/8/K7 w"),
    ("gen checkmate", ""),
    ("bundle queen", ""),
];

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_status_2() {
    for (arguments, input) in WRITERS {
        let full = std::fs::File::create("/dev/full").unwrap();
        from_file(matelane(arguments).stdout(full), input).fails(2, "cannot write the output");
    }
}

#[test]
fn a_closed_output_pipe_ends_the_program_quietly() {
    for (arguments, input) in WRITERS {
        let ran = from_file(matelane(arguments).stdout(std::io::pipe().unwrap().1), input);
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
    }
}
