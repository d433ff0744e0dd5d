//! Each `console` block of the README and the manual is run, and must print what it shows.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use super::{from_pipe, launcher};

/// A run's time is the one thing that may differ.
fn timeless(text: &str) -> Vec<&str> {
    text.lines().map(|line| line.split("slowest run").next().unwrap().trim_end()).collect()
}

#[test]
fn the_examples_print_what_they_show() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    for name in ["data", "tests"] {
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
            assert_eq!(timeless(str::from_utf8(&ran.stdout).unwrap()), timeless(shown), "{command}");
            examples += 1;
        }
    }
    assert!(examples > 15);
}
