//! `matelane verify`

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use matelane::io::{Stdout, printable};
use matelane::judge::{Supervisor, Verdict, Verifier, VerifyError};
use matelane::problems::Problem;

use super::engine::Engine;
use super::error::{CommandError, Outcome};
use super::output::print;
use super::problem::problem_name;
use super::progress::Progress;
use super::terminal;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  matelane verify checkmate -- ./a.out\n  matelane verify queen -- python3 queen.py"
)]
pub struct Arguments {
    /// The problem that the program solves
    #[arg(value_parser = problem_name())]
    problem: &'static Problem,
    /// End a run, with all its child processes, after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn run(self, engine: &Engine, output: &mut Stdout) -> Outcome {
        let _supervisor = Supervisor::install().map_err(|cause| with_help(VerifyError::Watch(cause)))?;
        let verifier = Verifier::new(&self.command[0])
            .arguments(&self.command[1..])
            .time_limit(self.time_limit)
            .threads(engine.threads);
        let progress = Progress::on_terminal("runs");
        let show = |done, all| progress.show(done as u64, || Some(done as f64 / all as f64));
        let report = verifier.verify_with_progress(self.problem, show);
        progress.clear();
        let report = report.map_err(with_help)?;
        let accepted = report.verdict() == Verdict::Accepted;
        match print(output, report.describe(terminal::diagram_style())) {
            // A reader that has gone does not turn a error into success.
            Err(error) if accepted || !error.is_success() => Err(error),
            _ if accepted => Ok(()),
            _ => Err(CommandError::silent(1)),
        }
    }
}

fn with_help(error: VerifyError) -> CommandError {
    let help = match &error {
        VerifyError::Start { program, cause } => how_to_start(Path::new(program), cause),
        VerifyError::TemporaryFile { .. } => {
            format!("set {} to a folder that you can write to", if cfg!(windows) { "TMP" } else { "TMPDIR" })
        }
        _ => return CommandError::usage(error.to_string()),
    };
    CommandError::usage(format!("{error}\n  help: {help}"))
}

fn how_to_start(program: &Path, cause: &io::Error) -> String {
    if !program.is_file() {
        return "after --, give a program's path or a name in PATH, and then each argument as its own word"
            .to_owned();
    }
    let is_bare = program.components().count() == 1;
    let path = if is_bare { Path::new(".").join(program) } else { program.to_owned() };
    let path = shlex::bytes::try_quote(path.as_os_str().as_encoded_bytes()).map(|word| printable(&word));
    let path = path.expect("a file's name holds no NUL");
    let compile = |compiler| {
        format!("compile it first, with {compiler} -o solution {path}, and end with -- ./solution")
    };
    match program.extension().and_then(|extension| extension.to_str()) {
        Some("cpp" | "cc" | "cxx") => compile("c++ -O2"),
        Some("c") => compile("cc -O2"),
        Some("rs") => compile("rustc -O"),
        Some("py") => format!("name its interpreter: -- python3 {path}"),
        Some("java") => format!("name its interpreter: -- java {path}"),
        _ if is_bare => {
            format!("a bare name is looked up in PATH; for the file in this folder, write -- {path}")
        }
        _ if cause.kind() == ErrorKind::PermissionDenied => {
            format!("compile it or name its interpreter; if it is a program already, run chmod +x {path}")
        }
        _ => "compile it, name its interpreter before it, or check its #! line".to_owned(),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number of seconds above 0")
}
