//! A scratch folder, with the programs and inputs that the races need.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const MATELANE: &str = env!("CARGO_BIN_EXE_matelane");

/// Each file is made when it is first asked for.
pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, contents: impl FnOnce() -> Vec<u8>) -> String {
        if !self.path(name).exists() {
            std::fs::write(self.path(name), contents()).unwrap();
        }
        self.path(name).to_str().unwrap().to_owned()
    }

    /// Frees the room of the files so far.
    pub fn sweep(&self) {
        std::fs::read_dir(self.0.path())
            .unwrap()
            .for_each(|file| std::fs::remove_file(file.unwrap().path()).unwrap());
    }

    /// One of the C++ programs in `benches/baselines`.
    pub fn baseline(&self, name: &str) -> String {
        let flags =
            "-O2 -march=native -std=c++20 -w -fconstexpr-ops-limit=1000000000 -fconstexpr-loop-limit=1000000";
        self.compiled(
            name,
            Command::new("g++").args(flags.split(' ')).arg(benches().join(format!("baselines/{name}.cpp"))),
        )
    }

    pub fn bundle(&self, problem: &str) -> String {
        let source =
            self.file(&format!("{problem}.rs"), || output(Command::new(MATELANE).args(["bundle", problem])));
        self.compiled(problem, Command::new("rustc").args(["-O", "--edition", "2021", &source]))
    }

    fn compiled(&self, name: &str, compiler: &mut Command) -> String {
        if !self.path(name).exists() {
            output(compiler.arg("-o").arg(self.path(name)));
        }
        self.path(name).to_str().unwrap().to_owned()
    }
}

/// `scan` on cozy-chess, compiled for this processor.
pub fn peer() -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peer");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--features", "pext", "--target-dir"]).arg(&target);
    output(cargo.current_dir(benches().join("peer")).env("RUSTFLAGS", "-C target-cpu=native"));
    target.join("release/peer").to_str().unwrap().to_owned()
}

fn benches() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches")
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// `text` as PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
