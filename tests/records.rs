//! `--record`, `verify` and `show`.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

pub fn record(job: &str) -> String {
    let dir = tempfile::tempdir().unwrap();
    assert_eq!(run_in(&dir, &format!("{job} --record result.json")).answer(), answer(job));
    fs::read_to_string(dir.path().join("result.json")).unwrap()
}

pub fn verify(file: impl Into<Vec<u8>>) -> Run {
    run_with(chomp("verify -"), file)
}

/// The file after an edit, with a checksum to match.
pub fn edited(file: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut file: Value = serde_json::from_str(file).unwrap();
    edit(&mut file);
    file.as_object_mut().unwrap().remove("checksum");
    let mut sorted = file.clone();
    sorted.sort_all_objects();
    sorted["seconds"] = file["seconds"].as_f64().unwrap().to_string().into();
    file["checksum"] =
        format!("crc32:{:08x}", crc32fast::hash(sorted.to_string().as_bytes())).into();
    file.to_string()
}

#[test]
fn every_kind_of_job_is_recorded_and_recomputed() {
    for job in [
        "count 6x7 --table",
        "count 5x5 --mod 4611686018427387904",
        "count 4,4,2 --by-bites",
        "count 0x0",
        "count 2x2x3",
        "solve 6x13",
        "solve 2,1",
        "solve 5x4 --table",
        "solve --divisors 360",
        "grundy 5x6 --table",
        "positions 3x9 --count --grundy 2",
        "census 8",
        "census 6 --by-grundy",
        "periods --third-row-up-to 5",
        "grundy-periods --below 2,1",
        "polynomial 4",
    ] {
        let file = record(job);
        assert_eq!(verify(file.clone()).answer(), "consistent\n", "{job}");
        assert_eq!(run_with(chomp("verify - --recompute"), file).answer(), "recomputed\n", "{job}");
    }
}

#[test]
fn a_second_run_takes_other_moduli_and_another_cut() {
    let dir = tempfile::tempdir().unwrap();
    run_in(&dir, "count 8x8 --method layered --record first.json").answer();
    run_in(&dir, "verify first.json --recompute --record second.json").answer();
    let [first, second] = ["first.json", "second.json"].map(|name| {
        let text = fs::read_to_string(dir.path().join(name)).unwrap();
        serde_json::from_str::<Value>(&text).unwrap()["recipe"].take()
    });
    assert!(["method", "cut", "transposed"].iter().any(|key| first[key] != second[key]));
    let moduli = |recipe: &Value| recipe["moduli"].as_array().unwrap().clone();
    assert!(moduli(&first).iter().all(|modulus| !moduli(&second).contains(modulus)));
}

#[test]
fn a_second_run_resumes_but_never_from_the_first() {
    let dir = tempfile::tempdir().unwrap();
    run_in(&dir, "count 8x8 --checkpoint first --record result.json").answer();
    run_in(&dir, "verify result.json --recompute --checkpoint first").failure(2);
    run_in(&dir, "verify result.json --recompute --checkpoint second --part 1/2").answer();
    assert_eq!(run_in(&dir, "resume second").answer(), "recomputed\n");
}

#[test]
fn a_count_is_tested_by_fresh_primes_at_a_pass_each() {
    for job in ["count 9x9 --method layered", "count 5x6 --table", "count 2x3x3", "count 4x4/1"] {
        let file = record(job);
        let verdict = run_with(chomp("verify - --primes 3 --format json"), file.clone()).answer();
        let verdict: Value = serde_json::from_str(&verdict).unwrap();
        assert_eq!(verdict["verdict"], "recomputed", "{job}");
        let used = serde_json::from_str::<Value>(&file).unwrap()["recipe"]["moduli"].take();
        assert!(used[0].is_string(), "{used}");
        let primes = verdict["primes"].as_array().unwrap().iter();
        let fresh = primes.filter(|prime| !used.as_array().unwrap().contains(prime));
        let digits = fresh.map(|prime| prime.as_str().unwrap().parse::<f64>().unwrap().log10());
        let digits = Vec::from_iter(digits);
        assert_eq!(digits.len(), 3, "{job}");
        let chance = verdict["log10_chance"].as_f64().unwrap();
        assert!((chance + digits.iter().sum::<f64>()).abs() < 1e-9, "{job}");
    }
    let dir = tempfile::tempdir().unwrap();
    run_in(&dir, "count 10x10 --route join --record f.json").answer();
    let plan = run_in(&dir, "plan verify f.json --primes 2 --format json").answer();
    let plan: Value = serde_json::from_str(&plan).unwrap();
    assert_eq!((&plan["passes"], &plan["route"]), (&json!(2), &json!("whole")));
    run_in(&dir, "verify f.json --primes 2 --checkpoint run --part 1/2").answer();
    let resumed = run_in(&dir, "resume run").answer();
    assert!(resumed.starts_with("recomputed\n") && resumed.contains("chance"), "{resumed}");
    for (line, cause) in [
        ("verify f.json --primes 0", "1 to 100 primes"),
        ("verify f.json --primes 1 --record g.json", "--record"),
        ("verify f.json --recompute --checkpoint run", "holds the checkpoint of"),
        ("plan verify f.json", "runs no job"),
    ] {
        assert!(run_in(&dir, line).failure(2).contains(cause), "{line}");
    }
    for job in ["solve 4x5", "count 4x5 --mod 7"] {
        assert!(run_with(chomp("verify - --primes 1"), record(job)).failure(2).contains("exact"));
    }
}

#[test]
fn a_wrong_count_that_agrees_with_its_own_residues_fails_a_test_by_primes() {
    // The residues of a neighbouring number, which lies between the same bounds.
    let file = edited(&record("count 4x4 --method layered"), |file| {
        file["answers"][0][1] = json!("4418362");
        let moduli = file["recipe"]["moduli"].clone();
        for (pass, residue) in file["residues"].as_object_mut().unwrap() {
            let modulus = moduli[pass.parse::<usize>().unwrap()].as_str().unwrap();
            *residue = (4418362 % modulus.parse::<u64>().unwrap()).to_string().into();
        }
    });
    assert_eq!(verify(file.clone()).answer(), "consistent\n");
    assert!(run_with(chomp("verify - --primes 1"), file).failure(1).contains("modulo"));
}

#[test]
fn any_altered_digit_is_caught() {
    let file = record("solve 3x4 --table").into_bytes();
    for at in (0..file.len()).filter(|&at| file[at].is_ascii_digit()) {
        let mut altered = file.clone();
        altered[at] = b'0' + (file[at] - b'0' + 1) % 10;
        let run = verify(altered);
        assert!(matches!(run.status, Some(1 | 2)) && run.stdout.is_empty(), "byte {at}: {run:?}");
    }
    assert!(verify(&file[..file.len() / 2]).failure(1).contains("damaged"));
}

#[test]
fn answers_and_residues_must_agree_whatever_the_checksum() {
    let file = record("count 7x7");
    let spaced = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&file).unwrap());
    assert_eq!(verify(spaced.unwrap().replace('\n', "\r\n")).answer(), "consistent\n");
    assert_eq!(verify(edited(&file, |_| ())).answer(), "consistent\n");
    let caught = |edit: fn(&mut Value), cause: &str| {
        let message = verify(edited(&file, edit)).failure(1);
        assert!(message.contains(cause), "{message}");
    };
    caught(|file| file["answers"][0][1] = json!("25758199311854010060824602769"), "answer 1");
    caught(|file| file["answers"] = json!([]), "nothing");
    caught(|file| file["residues"] = json!({}), "residues");
    caught(|file| file["residues"]["0"] = json!("1 2 3"), "residues");
    caught(|file| file["description"] = json!("count 8x8"), "description");
}

#[test]
fn only_a_second_run_catches_a_wrong_reading() {
    let file = edited(&record("count 3x3 --mod 1000"), |file| {
        file["answers"][0][1] = json!("233");
        file["residues"]["0"] = json!("233");
    });
    assert_eq!(verify(file.clone()).answer(), "consistent\n");
    assert!(run_with(chomp("verify - --recompute"), file).failure(1).contains("3x3,232"));
}

#[test]
fn format_version_1_stays_readable_and_a_newer_one_is_refused() {
    let file = fs::read_to_string(repository("tests/data/result-version-1.json")).unwrap();
    assert_eq!(verify(file.clone()).answer(), "consistent\n");
    let newer = file.replace("\"format_version\": 1", "\"format_version\": 2");
    assert!(verify(newer).failure(2).contains("version 2"));
    assert!(verify(answer("count 2x2 --format json")).failure(2).contains("not a result file"));
}

#[test]
fn a_second_run_is_no_check_of_its_own_file() {
    for (job, repeated) in [("count 4x4", false), ("periods --below 2", true)] {
        let dir = tempfile::tempdir().unwrap();
        run_in(&dir, &format!("{job} --record f.json")).answer();
        let again = "verify f.json --recompute --checkpoint again --record g.json --format json";
        for _ in 0..2 {
            let verdict: Value = serde_json::from_str(&run_in(&dir, again).answer()).unwrap();
            assert_eq!(verdict["repeated"], repeated, "{job}");
        }
        let own = run_in(&dir, "verify g.json --recompute --checkpoint again");
        assert!(own.failure(2).contains("made this file"));
    }
}

#[test]
fn a_table_is_recomputed_within_a_smaller_bar() {
    let within = |file: &str, bar: &str| {
        run_with(chomp(&format!("verify - --recompute --within {bar} --format json")), file)
    };
    for job in ["count 5x6", "solve 5x6", "grundy 5x6", "positions 5x6 --count"] {
        let verdict = within(&record(&format!("{job} --table")), "4x3").answer();
        assert!(verdict.contains(" 4x3 ") && verdict.contains("recomputed"), "{verdict}");
    }
    let wrong = edited(&record("count 3x3 --table --mod 10000"), |file| {
        file["answers"][8][2] = json!("1233");
        file["residues"]["0"] =
            file["residues"]["0"].as_str().unwrap().replace("1232", "1233").into();
    });
    within(&wrong, "3x2").answer();
    assert!(within(&wrong, "3x3").failure(1).contains("3,3,1232"));
    for bar in ["4x3", "3,2", "0x0", "2x2x2"] {
        assert!(within(&wrong, bar).failure(2).contains("--within needs a bar"), "{bar}");
    }
    assert!(within(&record("count 3x3"), "2x2").failure(2).contains("needs a table"));

    let dir = tempfile::tempdir().unwrap();
    run_in(&dir, "count 9x9 --table --record table.json").answer();
    run_in(&dir, "verify table.json --recompute --within 8x8 --checkpoint run --part 1/2").answer();
    assert_eq!(run_in(&dir, "resume run").answer(), "recomputed\n");
}

#[test]
fn a_file_is_shown_as_its_command_would_print_it() {
    for (job, options) in [
        ("count 4x5 --table", "--sequence diagonal --offset 0 --format bfile"),
        ("solve 4x7 --table", "--format svg"),
        ("census 6", "--column games --format csv"),
        ("periods --third-row-up-to 3", ""),
        ("polynomial 3", "--format latex"),
    ] {
        let shown = run_with(chomp(&format!("show - {options}")), record(job)).answer();
        assert_eq!(shown, answer(&format!("{job} {options}")));
    }
    let file = record("count 3x3");
    run_with(chomp("show - --format svg"), file.clone()).failure(2);
    let altered = run_with(chomp("show -"), file.replace("1232", "1233"));
    assert!(altered.failure(1).contains("altered"));
}
