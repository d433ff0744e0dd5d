//! Each `console` block of the README and the manual is run, and must print what it shows.
//! A command that fails is shown with its status, as `[status 1]`.
//!
//! Parts of the manual are generated. `MATELANE_REWRITE=1 cargo test --test suite docs` rewrites them.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use matelane::fields::{Field, Kind, Setting, Type};

use super::{from_pipe, launcher, run};

/// A run's time is the one thing that may differ.
fn timeless(text: &str) -> Vec<&str> {
    text.lines().map(|line| line.split("slowest run").next().unwrap().trim_end()).collect()
}

#[test]
fn the_examples_print_what_they_show() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    for name in ["data", "examples", "tests"] {
        symlink(root.join(name), folder.path().join(name)).unwrap();
    }
    let wrapper = folder.path().join("matelane");
    let words: Vec<_> = launcher().iter().map(|word| format!("'{}'", word.replace('\'', "'\\''"))).collect();
    fs::write(&wrapper, format!("#!/bin/sh\nexec {} \"$@\"\n", words.join(" "))).unwrap();
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());

    let manual = fs::read_dir(root.join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = manual
        .chain([root.join("README.md")])
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    let mut examples = 0;
    for page in pages.map(|page| fs::read_to_string(page).unwrap()) {
        let blocks = page.split("```console").skip(1).map(|block| block.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            // The binary under test stands in for building another.
            let script = format!("exec 2>&1; {}", command.replace("cargo run -q --release", "matelane"));
            let ran = from_pipe(
                Command::new("sh").args(["-c", &script]).env("PATH", &path).current_dir(&folder),
                "",
            );
            let mut printed = String::from_utf8(ran.stdout).unwrap();
            printed.extend((ran.status != Some(0)).then(|| format!("[status {}]", ran.status.unwrap())));
            assert_eq!(timeless(&printed), timeless(shown), "{command}");
            examples += 1;
        }
    }
    assert!(examples > 15);
}

/// A `file` of the manual must be what `update` makes of it.
fn assert_current(file: &str, update: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(file);
    let old = fs::read_to_string(&path).unwrap();
    let new = update(&old);
    if std::env::var_os("MATELANE_REWRITE").is_some() {
        fs::write(path, new).unwrap();
    } else {
        assert!(old == new, "docs/{file} is stale; run MATELANE_REWRITE=1 cargo test --test suite docs");
    }
}

/// A `page` with new `rows` in the table under this `header`.
fn with_rows(page: &str, header: &str, rows: impl Iterator<Item = String>) -> String {
    let (before, table) = page.split_once(header).unwrap();
    format!("{before}{header}{}{}", String::from_iter(rows), &table[table.find("\n\n").unwrap() + 1..])
}

fn described(field: &Field) -> String {
    let needs = field.setting().map_or("", |setting| match setting {
        Setting::Mate => " Needs `--mate N`.",
        Setting::Perft => " Needs `--perft N`.",
        Setting::Move => " Needs `--move COLUMN` or `--each-ply`.",
        Setting::Encoding => " Only in Python.",
    });
    field.about().to_owned() + needs
}

#[test]
fn the_tables_of_fields_and_kinds_are_the_catalogue() {
    let fields = Field::all()
        .filter(|field| field.kind().is_none() && field.setting() != Some(Setting::Encoding))
        .map(|field| {
            let value_type = match field.value_type() {
                Type::Flag => "flag",
                Type::Integer => "integer",
                Type::Decimal => "number",
                Type::Name(_) | Type::Text => "text",
                Type::List => "list",
                Type::Tensor => "tensor",
            };
            format!("| `{}` | {value_type} | {} |\n", field.name(), described(field))
        });
    let kinds = Kind::all().map(|kind| format!("| `{kind}` | {} |\n", described(kind.field())));
    assert_current("fields.md", |page| {
        let page = with_rows(page, "| Field | Type | Value |\n|---|---|---|\n", fields);
        with_rows(&page, "| Kind | Meaning |\n|---|---|\n", kinds)
    });
}

#[test]
fn the_picture_is_what_its_command_prints() {
    let command = include_str!("../../../docs/scan.md").lines().find(|line| line.ends_with("> mate.svg"));
    let arguments = command.unwrap().trim_start_matches("$ matelane").trim_end_matches("> mate.svg");
    assert_current("mate.svg", |_| run(&arguments.replace('\'', ""), "").text(0).to_owned());
}
