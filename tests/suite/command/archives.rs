//! Archives, and files that are refused.

use std::io::Write;

use super::layouts::filled;
use super::{from_file, matelane, run};

fn zstd(text: &[u8]) -> Vec<u8> {
    zstd::encode_all(text, 1).unwrap()
}

pub fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

/// The members are stored as they are, each with its size after it.
fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in members {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(contents).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn archives_are_unpacked_frame_after_frame_and_must_be_whole() {
    let text = filled(&(0..20_000).map(|id| format!("{id},<M>\n")).collect::<String>()).into_bytes();
    let expected = run("scan", &text);
    for pack in [zstd, gzip] {
        let archive = [pack(&text[..100_001]), pack(&text[100_001..])].concat();
        assert!(run("scan", &archive) == expected);
        run("scan --summary", &archive[..archive.len() - 2]).text(1);
        from_file(&mut matelane("scan"), &archive[..archive.len() / 2]).fails(1, "the archive is truncated");
    }
    assert!(run("scan", [&b"\x50\x2a\x4d\x18\x01\0\0\0x"[..], &zstd(&text)].concat()) == expected);
    let padded = [gzip(&text[..99]), vec![0; 70_000], gzip(&text[99..]), vec![0; 9]].concat();
    assert!(run("scan", &padded) == expected);
    run("scan --summary", [&padded[..], b"junk that is no gzip header"].concat()).fails(1, "cannot unpack");
}

#[test]
fn frames_that_other_threads_unpack_come_in_order_and_must_be_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row =
        |id| filled(&format!("{id},<Q>,{}\n", String::from_iter((0..500).map(|_| random.alphanumeric()))));
    let text = String::from_iter((0..6000).map(&mut row)).into_bytes();
    for frame in [3000, 400_000] {
        let mut archive = Vec::from_iter(
            text.chunks(frame).flat_map(|part| [&b"\x50\x2a\x4d\x18\x01\0\0\0x"[..], &zstd(part)].concat()),
        );
        let scan =
            |threads, archive: &[u8]| run(&format!("scan --drop invalid --threads {threads}"), archive);
        assert!(scan(3, &archive).text(0).as_bytes() == text);
        archive.pop();
        let cut = scan(3, &archive);
        cut.fails(1, "the archive is truncated");
        assert!(cut == scan(1, &archive) && cut.stdout.len() + frame + 1000 > text.len());
        let frames = archive.windows(4).enumerate().filter(|(_, bytes)| bytes == b"\x28\xb5\x2f\xfd");
        let late = frames.map(|(at, _)| at).find(|&at| at > 1_000_000).unwrap();
        archive[late + 10..late + 90].fill(0xff);
        scan(3, &archive).fails(1, "cannot unpack the archive");
    }
}

#[test]
fn each_member_of_a_zip_is_a_file_of_its_own() {
    let (table, lines) = (filled("id,fen\n1,<Q>"), filled("\n<M>\n"));
    let (table, packed) = (table.as_bytes(), gzip(lines.as_bytes()));
    let mixed =
        zip(&[("a.csv", table), ("__MACOSX/._a.csv", b"\0\x05"), ("in/b\x1b.gz", &packed), ("empty", b"")]);
    let rows = "file,line,legal_moves\nstdin:a.csv,2,3\nstdin:in/b\\u{1b}.gz,2,20\n";
    assert_eq!(run("scan --fields file,line,legal_moves", &mixed).text(0), rows);
    run("scan", &mixed).fails(2, "differs from that of stdin:a.csv");
    assert_eq!(run("scan", &mixed).text(2), "");
    let twice = zip(&[("a", table), ("b", table)]);
    assert_eq!(run("scan --only normal", &twice).text(0), filled("id,fen\n1,<Q>\n1,<Q>"));
    assert_eq!(run("scan --fields line", zip(&[])).text(0), "line\n");
}

#[test]
fn a_zip_must_be_whole() {
    let mut archive = zip(&[("a", filled("<Q>\n").as_bytes())]);
    run("scan", &archive[..archive.len() - 30]).fails(1, "stdin: the archive is truncated");
    let king = archive.windows(3).position(|bytes| bytes == b"K7 ").unwrap();
    archive[king..king + 2].copy_from_slice(b"7K");
    run("scan", &archive).fails(1, "cannot unpack the archive");
}

#[test]
fn a_refusal_says_what_to_do() {
    let text = |text| filled(text).into_bytes();
    for (input, cause, advice) in [
        (text("PAR1\x15\x04<Q>"), "this is Parquet", "matelane.analyse("),
        (text("BZh91AY&SY"), "bzip2", "bzip2 -dc FILE | matelane scan"),
        (b"\xfd7zXZ\0\0".to_vec(), "xz", "xz -dc FILE | matelane scan"),
        (b"\x28\xb5\x2f\xfd\0\xa8\x01\0\0".to_vec(), "window", "zstd -dc --long=31"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1".to_vec(), "spreadsheet", "save it as CSV"),
        (zip(&[("[Content_Types].xml", b"x"), ("xl/workbook.xml", b"x")]), "spreadsheet", "save it as CSV"),
        (zip(&[("inner.zip", &zip(&[("a", b"x")]))]), "stdin:inner.zip: this is a zip", "unpack"),
        (text("{\n  \"fen\": \"<Q>\"\n}\n"), "a JSON document", "jq"),
        (text("{\"fens\":[\"<Q>\",\"<M>\"]}\n"), "a JSON document", "jq"),
        (text("[\"<Q>\"]\n"), "a JSON document", "jq"),
        (text("{\"fens\":[\"<Q>\"]}\n{\"fens\":[\"<Q>\"]}\n"), "no key holds a position", "--column"),
        (text("id,name\n"), "it holds no positions", "scan reads"),
    ] {
        let ran = run("scan", input);
        ran.fails(1, cause);
        ran.fails(1, advice);
        assert_eq!((ran.text(1), ran.stderr.lines().count()), ("", 2));
    }
}
