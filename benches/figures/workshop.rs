//! The options, and a scratch folder with the programs and inputs that the races need.

use std::cell::{LazyCell, OnceCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::Options;
use crate::runners::{Process, Python};

/// Each thing is made when it is first asked for.
pub struct Workshop {
    pub options: Options,
    folder: TempDir,
    peer: LazyCell<PathBuf>,
    python: OnceCell<Python>,
}

impl Workshop {
    pub fn new(options: Options) -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        Self { options, folder, peer: LazyCell::new(build_peer), python: OnceCell::new() }
    }

    /// As much of a `usual` amount as the options ask for.
    pub fn scaled(&self, usual: usize) -> usize {
        if self.options.tiny { usual.div_ceil(100) } else { usual }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file<B: AsRef<[u8]>>(&self, name: &str, contents: impl FnOnce() -> B) -> PathBuf {
        let path = self.path(name);
        if !path.exists() {
            fs::write(&path, contents()).unwrap();
            // Else the kernel writes it out during the race.
            fs::File::open(&path).unwrap().sync_data().unwrap();
        }
        path
    }

    /// Frees the room of the files so far.
    pub fn sweep(&self) {
        fs::read_dir(&self.folder).unwrap().for_each(|file| fs::remove_file(file.unwrap().path()).unwrap());
    }

    pub fn matelane(&self, arguments: &str, input: &Path) -> Process {
        Process::new(&self.options.binary, arguments, input)
    }

    /// The program in `benches/peer`.
    pub fn peer(&self, arguments: &str, input: &Path) -> Process {
        Process::new(&*self.peer, arguments, input)
    }

    pub fn python(&self) -> Option<&Python> {
        let program = self.options.python.as_ref()?;
        Some(self.python.get_or_init(|| Python::start(program)))
    }

    /// One of the C++ programs in `benches/baselines`.
    pub fn baseline(&self, name: &str) -> PathBuf {
        let flags =
            "-O2 -march=native -std=c++20 -w -fconstexpr-ops-limit=1000000000 -fconstexpr-loop-limit=1000000";
        let source = in_project(&format!("benches/baselines/{name}.cpp"));
        self.compiled(name, Command::new("g++").args(flags.split(' ')).arg(source))
    }

    /// The one-file submission for CHECKMATE, compiled as a judge would.
    pub fn bundle(&self) -> PathBuf {
        let source = self
            .file("bundle.rs", || output(Command::new(&self.options.binary).args(["bundle", "checkmate"])));
        self.compiled("bundle", Command::new("rustc").args(["-O", "--edition", "2021"]).arg(source))
    }

    fn compiled(&self, name: &str, compiler: &mut Command) -> PathBuf {
        if !self.path(name).exists() {
            output(compiler.arg("-o").arg(self.path(name)));
        }
        self.path(name)
    }
}

/// For this processor.
fn build_peer() -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peer");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir"]).arg(&target);
    #[cfg(target_arch = "x86_64")]
    cargo.args(is_x86_feature_detected!("bmi2").then_some("--features=pext"));
    output(cargo.current_dir(in_project("benches/peer")).env("RUSTFLAGS", "-C target-cpu=native"));
    target.join("release/peer")
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
