//! `mark`, on what a class hands in.

use std::collections::HashMap;
use std::io::Cursor;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// Few cases, so that marking is quick.
const EXERCISE: &str = r#"
title = "Open ground"
task = "Guess well."
answer = "formula"
tiers = [45, 28, 20]
points = [6, 8, 10]
rules.admissible = true
[[map]]
rows = """
S...........
............
............
............
............
...........G
"""
"#;
const GOLD: &str = "max(dx, dy) + (sqrt(2) - 1) * min(dx, dy)";
const WRONG: &str = "dx + dy";
const RTF: &str = r"{\rtf1\ansi dx + dy}";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn with_an_exercise() -> Shell {
    let shell = shell();
    shell.write("mine.toml", EXERCISE);
    shell
}

pub fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    reader.deserialize::<HashMap<String, String>>().map(|row| row.unwrap().remove(name).unwrap()).collect()
}

/// Each student and their tier.
fn marks(table: &str) -> Vec<String> {
    let pairs = column(table, "student").into_iter().zip(column(table, "tier"));
    pairs.map(|(student, tier)| format!("{student}: {tier}")).collect()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_folder_of_answers_is_marked_against_a_teachers_file() {
    let shell = shell();
    shell
        .write("class/mine.toml", EXERCISE)
        .write("class/ada.txt", format!("\u{feff}h = {GOLD}\r\n"))
        .write("class/bo/answer.toml", "formula = 'max(dx, dy)'")
        .write("class/bo/screen.png", PNG)
        .write("class/cy.txt", WRONG)
        .write("class/di.rtf", RTF)
        .write("class/ed.txt", "dx + dz")
        .write("class/flo.txt", "\n")
        .write("class/signed.toml", format!("name = \"=Gil\"  # me\nformula = \"{GOLD}\""))
        .write("class/Thumbs.db", PNG)
        .write("class/.DS_Store", "");
    let Finished { out, err, .. } = shell.ok("mark class/mine.toml class");
    assert!(out.starts_with("file,tier,score,remark,answer,student,points\n"));
    let expected = [
        "ada: gold",
        "bo: bronze",
        "cy: none",
        "di: unreadable",
        "ed: unreadable",
        "flo: none",
        "'=Gil: gold",
    ];
    assert_eq!(marks(&out), expected, "{out}");
    assert_eq!(column(&out, "points"), ["10", "6", "0", "0", "0", "0", "10"]);
    let remarks = column(&out, "remark");
    assert_eq!(
        remarks[1],
        "silver needs at most 28 nodes; the best of 2 handed in, of which 1 cannot be read"
    );
    assert!(remarks[2].starts_with("not admissible: "));
    assert_eq!(remarks[3], "it cannot be read: it is a formatted document (RTF), not plain text");
    assert!(remarks[4].contains("`dz` is unknown"));
    assert_eq!(err, "2 gold, 0 silver, 1 bronze, 2 none, 2 unreadable\n");

    shell.write("class/marks.csv", &out);
    assert_eq!(shell.ok("mark class/mine.toml class").out, out);
    shell.refuses("mark beter-guess class", "did you mean `better-guess`?");
    shell.refuses("mark 1 nowhere", "no file or folder called nowhere");
}

#[test]
fn moodles_export_gives_a_row_a_student_zipped_or_not() {
    let page = "<!DOCTYPE html><html><body><p>def h(dx, dy):</p><p>&nbsp; if dx &lt; dy:<br>&nbsp; &nbsp; dx, dy = dy, dx</p>\
                <p>&nbsp; return dx + (2<sup>0.5</sup> - 1) * <b>dy</b></p></body></html>";
    let word_file = zipped(&[("word/document.xml", b"<w/>")]);
    let files: [(&str, &[u8]); 6] = [
        ("Ada Lee_7_assignsubmission_file_/notes.pdf", b"%PDF-1.7\n"),
        ("Ada Lee_7_assignsubmission_onlinetext_/onlinetext.html", page.as_bytes()),
        ("Bo Ng_8_assignsubmission_file_answer.txt", WRONG.as_bytes()),
        ("Bo Ng_9_assignsubmission_file/work.zip", &zipped(&[("h.py", GOLD.as_bytes())])),
        ("Cy Oh_10_assignsubmission_file/answer.docx", &word_file),
        ("__MACOSX/._answer.txt", b"\0"),
    ];
    let shell = with_an_exercise();
    shell.write("class.zip", zipped(&files));
    for (name, contents) in files {
        shell.write(&format!("class/{name}"), contents);
    }
    for export in ["class", "class.zip"] {
        let out = shell.ok(&format!("mark mine.toml {export}")).out;
        assert_eq!(
            marks(&out),
            ["Ada Lee: gold", "Bo Ng (8): none", "Bo Ng (9): gold", "Cy Oh: unreadable"],
            "{out}"
        );
        assert!(column(&out, "remark")[3].contains("a Word document (DOCX)"), "{out}");
    }
}

#[test]
fn canvass_export_gives_a_row_a_student() {
    let page = format!(
        "<html><head><title>A*: Bo Ng</title></head><body><h1>A*: Bo Ng</h1><div><p>{GOLD}</p></div></body></html>"
    );
    let files: [(&str, &[u8]); 4] = [
        ("leeada_41_9001_answer-1.txt", GOLD.as_bytes()),
        ("leeada_41_9002_screen.png", PNG),
        ("ngbo_LATE_42_text.html", page.as_bytes()),
        ("ohcy_43_9003_photo.png", PNG),
    ];
    let out = with_an_exercise()
        .write("ai_101_2026_spring.zip", zipped(&files))
        .ok("mark mine.toml ai_101_2026_spring.zip")
        .out;
    assert_eq!(marks(&out), ["leeada: gold", "ngbo: gold", "ohcy: unreadable"], "{out}");
}

#[test]
fn a_table_of_responses_gives_a_row_a_student_however_it_was_saved() {
    let shell = with_an_exercise();
    for table in [
        format!(
            "\"Timestamp\",\"Email\",\"Formula\"\n\"1/5\",\"a@x.org\",\"{GOLD}\"\n\"1/5\",\"b@x.org\",\"{WRONG}\"\n2 responses\n"
        ),
        format!(
            "\u{feff}sep=;\r\nClass;4B\r\n;;\r\nE-mail address;Your guess?;Why?\r\na@x.org;{GOLD};It is exact\r\n\r\nb@x.org;{WRONG};\r\n"
        ),
        format!(
            "Username\tGrade/10.00\tResponse 1\na@x.org\t0\t{WRONG}\nb@x.org\t0\t'=dx+dy\nA@x.org\t0\t\"def h(dx, dy):\n  return {GOLD}\"\n"
        ),
        format!("student,answer\na@x.org,{GOLD}\nb@x.org,{WRONG}"),
        format!("```csv\nstudent,answer\na@x.org,{GOLD}\nb@x.org,{WRONG}\nTotal,\n```\n"),
    ] {
        let out = shell.write("responses.csv", &table).ok("mark mine.toml responses.csv").out;
        assert_eq!(marks(&out), ["a@x.org: gold", "b@x.org: none"], "{table}\n{out}");
    }
}

#[test]
fn a_table_with_two_columns_of_formulas_asks_which_is_meant() {
    let shell = with_an_exercise();
    shell.write("quiz.csv", format!("Surname,First name,Response 1,Response 2\nLee,Ada,{WRONG},octile\n"));
    shell.refuses(
        "mark mine.toml quiz.csv",
        "could be under `Response 1` and `Response 2`; say which with --column",
    );
    shell.refuses("mark mine.toml quiz.csv --column 3", "no column is called `3`");
    let out = shell.ok("mark mine.toml quiz.csv --column 2").out;
    assert_eq!(marks(&out), ["Ada Lee: gold"]);
    assert_eq!(column(&out, "file"), ["quiz.csv:2"]);

    shell.write("class/ada.txt", GOLD).write("class/roll.csv", "Name,Group\nAda,1\n");
    assert_eq!(marks(&shell.ok("mark mine.toml class").out), ["ada: gold", "roll: unreadable"]);
}

#[test]
fn a_table_can_have_a_column_for_each_part_and_a_grid_is_no_table() {
    let shell = shell();
    shell.write("two.toml", EXERCISE.replace("\"formula\"", "['formula', 'weight']"));
    shell.write("both.csv", "Name,Formula,Weight\nAda,octile / 2,2\nBo,octile,\n");
    assert_eq!(marks(&shell.ok("mark two.toml both.csv").out), ["Ada: gold", "Bo: gold"]);

    let grid = format!("{}\n", ["."; 20].join(",")).repeat(13);
    assert_eq!(column(&shell.write("cy.csv", grid).ok("mark fool-greedy cy.csv").out, "score"), ["1"]);
}

#[test]
fn a_zip_file_that_is_damaged_or_too_large_is_named_and_stops_only_its_own_student() {
    let shell = with_an_exercise();
    shell.write("cut.zip", b"PK\x03\x04").refuses("mark mine.toml cut.zip", "it is no whole zip file");

    let names: Vec<String> = (0..101).map(|number| format!("{number}.txt")).collect();
    let crowded = zipped(&names.iter().map(|name| (&**name, &b"dx"[..])).collect::<Vec<_>>());
    let long = vec![b' '; 9 << 20];
    shell
        .write("class.zip", zipped(&[("ada.txt", GOLD.as_bytes()), ("bo.zip", &crowded), ("cy.txt", &long)]));
    let out = shell.ok("mark mine.toml class.zip").out;
    assert_eq!(marks(&out), ["ada: gold", "bo: unreadable", "cy: unreadable"]);
    assert!(out.contains("more than the limit of 100 files"), "{out}");
    assert!(out.contains("larger than the limit of 8 MiB"), "{out}");
}

/// Marks a zip file of the class. A file is right if its path has `ada` in it.
fn marks_of_files(names: &[&str]) -> Vec<String> {
    let contents = |name: &str| match name {
        _ if name.contains("notes") => "It was fun.",
        _ if name.contains("ada") => GOLD,
        _ => WRONG,
    };
    let files: Vec<(&str, &[u8])> = names.iter().map(|&name| (name, contents(name).as_bytes())).collect();
    marks(&with_an_exercise().write("class.zip", zipped(&files)).ok("mark mine.toml class.zip").out)
}

#[test]
fn files_of_different_students_are_never_joined() {
    for [ada, bo] in [["lab_2_2026_ada", "lab_2_2026_bo"], ["hw_3_1001_ada", "hw_3_1002_bo"]] {
        let marks = marks_of_files(&[&format!("{ada}.txt"), &format!("{bo}.txt")]);
        assert_eq!(marks, [format!("{ada}: gold"), format!("{bo}: none")]);
    }
    assert_eq!(marks_of_files(&["hw_3_101_a.txt", "hw_3_102_b.txt", "lab_3_103_c.txt"]).len(), 3);
    assert_eq!(marks_of_files(&["all/ada.txt", "all/answer.py"]), ["ada: gold", "answer: none"]);
    assert_eq!(
        marks_of_files(&["a/bo.txt", "a/cy.txt", "b/ada.txt", "b/bo.txt"]),
        ["a/bo: none", "cy: none", "ada: gold", "b/bo: none"]
    );
}

#[test]
fn a_student_is_named_by_the_part_of_the_path_that_is_their_own() {
    for names in [
        &["ada/h.py", "ada/notes.txt", "bo/h.py", "bo/notes.txt"][..],
        &["all/ada/hw3/answer.txt", "all/bo/hw3/answer.txt"],
        &["all/ada.txt", "all/bo/answer.txt"],
        &[
            "HW3_ada_attempt_2026-01-05-10-00-00.txt",
            "HW3_ada_attempt_2026-01-05-10-00-00_answer.txt",
            "HW3_bo_attempt_2026-01-05-10-00-00_answer.txt",
        ],
    ] {
        assert_eq!(marks_of_files(names), ["ada: gold", "bo: none"]);
    }
}

#[test]
fn rows_of_different_students_are_never_joined() {
    let shell = with_an_exercise();
    for (headings, cell) in [
        ("Name,Email,Formula", "anonymous"),
        ("Name,Number,Formula", "n/a"),
        ("Name,Email,Formula", "family@x.org"),
        ("Name (first and last),Teacher email,Formula", "t@x.org"),
        ("Q1,Q2,Q3\nYour name,Date,Your formula\n\"{\"\"ImportId\"\":1}\",b,c", "2026"),
    ] {
        shell.write("all.csv", format!("{headings}\nAda,{cell},octile\nBo,{cell},{WRONG}\nCy,{cell},-\n"));
        let out = shell.ok("mark mine.toml all.csv").out;
        assert_eq!(marks(&out), ["Ada: gold", "Bo: none", "Cy: none"], "{out}");
        assert_eq!(column(&out, "remark")[2], "it is empty");
    }
    shell.write("all.csv", format!("Email,Formula\nanonymous,octile\nanonymous,{WRONG}\n"));
    assert_eq!(column(&shell.ok("mark mine.toml all.csv").out, "tier"), ["gold", "none"]);
}

#[test]
fn a_remark_quotes_what_was_passed_over() {
    let out =
        with_an_exercise().write("ada.txt", format!("{GOLD}\nit is exact")).ok("mark mine.toml ada.txt").out;
    assert_eq!(column(&out, "remark"), ["passed over: `it is exact`"]);
}
