//! Whole processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::Runner;

/// Programs joined by pipes, with a file on the first one's stdin.
#[derive(Clone)]
pub struct Process {
    pipeline: Vec<(PathBuf, Vec<String>)>,
    input: PathBuf,
    output: PathBuf,
    status: i32,
}

/// Given a bare name, the standard library would fork this whole process to look for it.
fn located(program: &Path) -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap();
    let on_path = std::env::split_paths(&folders).map(|folder| folder.join(program));
    on_path.chain([program.into()]).find(|path| path.is_file()).unwrap_or_else(|| panic!("no {program:?}"))
}

impl Process {
    /// The `arguments` are split as a shell would.
    pub fn new(program: impl AsRef<Path>, arguments: &str, input: &Path) -> Self {
        let pipeline = vec![(located(program.as_ref()), shlex::split(arguments).unwrap())];
        Self { pipeline, input: input.into(), output: "/dev/null".into(), status: 0 }
    }

    /// With `cat` on either side.
    pub fn between_pipes(mut self) -> Self {
        let cat = (located(Path::new("cat")), Vec::new());
        self.pipeline = [vec![cat.clone()], self.pipeline, vec![cat]].concat();
        self
    }

    pub fn saved_to(self, output: PathBuf) -> Self {
        Self { output, ..self }
    }

    /// For input with invalid rows.
    pub fn failing(self) -> Self {
        Self { status: 1, ..self }
    }

    fn run(&self, output: File) {
        let (mut stdin, mut children) = (Stdio::from(File::open(&self.input).unwrap()), Vec::new());
        for (index, (program, arguments)) in self.pipeline.iter().enumerate() {
            let is_last = index + 1 == self.pipeline.len();
            let stdout = if is_last { output.try_clone().unwrap().into() } else { Stdio::piped() };
            // Cargo's library path would slow every start.
            let mut command = Command::new(program);
            command.args(arguments).env_clear().stdin(stdin).stdout(stdout).stderr(Stdio::null());
            let mut child = command.spawn().unwrap();
            stdin = child.stdout.take().map_or_else(Stdio::null, Stdio::from);
            children.push(child);
        }
        for mut child in children {
            let status = child.wait().unwrap().code();
            assert_eq!(status, Some(self.status), "{:?} < {:?}", self.pipeline, self.input);
        }
    }
}

impl Runner for Process {
    fn seconds(&mut self) -> f64 {
        // Emptying the last round's file is not part of this one.
        let output = File::create(&self.output).unwrap();
        let start = Instant::now();
        self.run(output);
        start.elapsed().as_secs_f64()
    }

    fn printed(&mut self) -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        self.run(file.reopen().unwrap());
        std::fs::read(file).unwrap()
    }
}
