//! Times runners against each other, interleaved, and makes a table of the medians.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const LEAST_ROUNDS: usize = 5;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// Each runner's label and median time in seconds.
type Medians = Vec<(String, f64)>;

pub enum Runner<'a> {
    Process(Process),
    Call(Box<dyn FnMut() + 'a>),
}

/// Programs joined by pipes, with a file on the first one's stdin.
#[derive(Clone)]
pub struct Process {
    pipeline: Vec<Vec<String>>,
    input: String,
    output: PathBuf,
    status: i32,
    /// Whether it must print what the race's other such processes print.
    compared: bool,
}

impl Process {
    /// The `arguments` are split at spaces.
    pub fn new(program: &str, arguments: &str, input: &str) -> Self {
        // Given a bare name, the standard library would fork this whole process to look for it.
        let folders = std::env::var_os("PATH").unwrap();
        let on_path = std::env::split_paths(&folders).map(|folder| folder.join(program));
        let program =
            on_path.into_iter().find(|path| path.is_file()).unwrap_or_else(|| panic!("no {program}"));
        let words = [program.to_str().unwrap()]
            .into_iter()
            .chain(arguments.split_whitespace())
            .map(str::to_owned)
            .collect();
        Self {
            pipeline: vec![words],
            input: input.to_owned(),
            output: "/dev/null".into(),
            status: 0,
            compared: false,
        }
    }

    pub fn argument(mut self, word: &str) -> Self {
        self.pipeline[0].push(word.to_owned());
        self
    }

    pub fn piped_in(mut self) -> Self {
        self.pipeline.insert(0, vec!["/bin/cat".to_owned()]);
        self
    }

    pub fn piped_out(mut self) -> Self {
        self.pipeline.push(vec!["/bin/cat".to_owned()]);
        self
    }

    pub fn saved_to(self, output: PathBuf) -> Self {
        Self { output, ..self }
    }

    pub fn failing(self) -> Self {
        Self { status: 1, ..self }
    }

    pub fn compared(self) -> Self {
        Self { compared: true, ..self }
    }

    fn run(&self, output: File) {
        let (mut stdin, mut children) = (Stdio::from(File::open(&self.input).unwrap()), Vec::new());
        for (index, words) in self.pipeline.iter().enumerate() {
            let stdout = if index + 1 < self.pipeline.len() {
                Stdio::piped()
            } else {
                output.try_clone().unwrap().into()
            };
            // Cargo's library path would slow every start.
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).env_clear().stdin(stdin).stdout(stdout).stderr(Stdio::null());
            let mut child = command.spawn().unwrap();
            stdin = child.stdout.take().map_or_else(Stdio::null, Stdio::from);
            children.push(child);
        }
        for mut child in children {
            assert_eq!(child.wait().unwrap().code(), Some(self.status), "{:?}", self.pipeline);
        }
    }
}

impl From<Process> for Runner<'_> {
    fn from(process: Process) -> Self {
        Self::Process(process)
    }
}

impl Runner<'_> {
    fn seconds(&mut self) -> f64 {
        // Emptying the last round's file is not part of this one.
        let output =
            if let Self::Process(process) = self { File::create(&process.output).ok() } else { None };
        let start = Instant::now();
        match self {
            Self::Process(process) => process.run(output.unwrap()),
            Self::Call(call) => call(),
        }
        start.elapsed().as_secs_f64()
    }
}

/// The runners of one race, by label. The first is the baseline.
#[derive(Default)]
pub struct Field<'a>(Vec<(String, Runner<'a>)>);

impl<'a> Field<'a> {
    pub fn add(&mut self, label: &str, runner: impl Into<Runner<'a>>) {
        self.0.push((label.to_owned(), runner.into()));
    }

    fn medians(mut self) -> Medians {
        let mut printed = self.0.iter().filter_map(|(label, runner)| {
            let Runner::Process(process @ Process { compared: true, .. }) = runner else { return None };
            let file = tempfile::NamedTempFile::new().unwrap();
            process.run(file.reopen().unwrap());
            Some((label, std::fs::read(file.path()).unwrap()))
        });
        if let Some((first, expected)) = printed.next() {
            printed.for_each(|(label, output)| assert!(output == expected, "{label} and {first} differ"));
        }

        let (start, mut times) = (Instant::now(), vec![Vec::new(); self.0.len()]);
        let mut order: Vec<_> = (0..self.0.len()).collect();
        while times[0].len() < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
            fastrand::shuffle(&mut order);
            order.iter().for_each(|&index| times[index].push(self.0[index].1.seconds()));
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        self.0.into_iter().zip(times).map(|((label, _), times)| (label, times[times.len() / 2])).collect()
    }
}

/// How a time is set beside the baseline's.
#[derive(Clone, Copy)]
pub enum Ratio {
    Time,
    Speed,
}

pub struct Races {
    filter: String,
    pub markdown: String,
    /// The title, size and medians of each race.
    pub results: Vec<(String, usize, Medians)>,
}

impl Races {
    pub fn new(filter: String) -> Self {
        Self { filter, markdown: String::new(), results: Vec::new() }
    }

    /// Runs a race for each of the `sizes`, which count `unit`s and become the table's columns.
    pub fn table<'a>(
        &mut self,
        title: &str,
        ratio: Ratio,
        sizes: &[usize],
        unit: &str,
        enter: impl Fn(usize, &mut Field<'a>),
    ) {
        if !title.contains(&self.filter) {
            return;
        }
        let race = |&size: &usize| {
            let mut field = Field::default();
            enter(size, &mut field);
            field.medians()
        };
        let columns: Vec<_> = sizes.iter().map(race).collect();
        let meaning = match ratio {
            Ratio::Time => "time as a multiple of the first row's",
            Ratio::Speed => "speed as a multiple of the first row's",
        };
        let heads: String = sizes
            .iter()
            .map(|&size| format!(" {} {unit}{} |", grouped(size), if size == 1 { "" } else { "s" }))
            .collect();
        let mut table =
            format!("\n### {title}\n\n| ms ({meaning}) |{heads}\n|---|{}\n", "--:|".repeat(sizes.len()));
        for (label, _) in &columns[0] {
            let cell = |column: &Medians| {
                let Some((_, time)) = column.iter().find(|entry| entry.0 == *label) else {
                    return " |".to_owned();
                };
                let times =
                    if matches!(ratio, Ratio::Time) { time / column[0].1 } else { column[0].1 / time };
                format!(" {} ({}) |", rounded(time * 1e3), rounded(times))
            };
            table += &format!("| {label} |{}\n", columns.iter().map(cell).collect::<String>());
        }
        print!("{table}");
        self.markdown += &table;
        self.results
            .extend(sizes.iter().zip(columns).map(|(&size, column)| (title.to_owned(), size, column)));
    }
}

/// To about three digits.
pub fn rounded(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1, 0.01].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}

pub fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
