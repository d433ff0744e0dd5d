//! Calls in an interpreter that stays up, so that they can take turns with the other runners.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Runner;
use crate::workshop::in_project;

/// An interpreter that serves `calls.py`.
pub struct Python(RefCell<(Child, BufReader<ChildStdout>)>);

impl Python {
    pub fn start(program: &Path) -> Self {
        let folders = std::env::join_paths(["benches/figures/runners", "benches/peer"].map(in_project));
        let mut command = Command::new(program);
        command.args(["-B", "-c", "import calls; calls.serve()"]).env("PYTHONPATH", folders.unwrap());
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("{program:?}: {error}"));
        let replies = BufReader::new(child.stdout.take().unwrap());
        Self(RefCell::new((child, replies)))
    }

    /// The call that a `function`, such as `calls.analyse`, makes for an input and options of `scan`.
    pub fn call<'a>(&'a self, function: &str, options: &str, input: &Path) -> impl Runner + use<'a> {
        Remote { python: self, request: format!("{function}\t{}\t{options}", input.display()) }
    }

    fn ask(&self, verb: &str, request: &str) -> Vec<u8> {
        let (child, replies) = &mut *self.0.borrow_mut();
        writeln!(child.stdin.as_ref().unwrap(), "{verb}\t{request}").unwrap();
        let length = replies.lines().next().unwrap_or_else(|| panic!("Python failed at {request}"));
        let mut reply = vec![0; length.unwrap().parse().unwrap()];
        replies.read_exact(&mut reply).unwrap();
        reply
    }
}

struct Remote<'a> {
    python: &'a Python,
    request: String,
}

impl Runner for Remote<'_> {
    fn seconds(&mut self) -> f64 {
        String::from_utf8(self.python.ask("time", &self.request)).unwrap().parse().unwrap()
    }

    fn printed(&mut self) -> Vec<u8> {
        self.python.ask("print", &self.request)
    }
}
