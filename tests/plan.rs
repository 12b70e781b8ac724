//! `chomp plan`.

use crate::support::*;

#[test]
fn it_sizes_a_job_and_finds_the_fewest_workers() {
    let plan = |workers: u64| {
        json(&format!(
            "plan count 18x18 --route whole --threads 1 --memory 600M --workers {workers}"
        ))
    };
    let alone = plan(1);
    assert_eq!(alone["positions"], "9075135300");
    assert_eq!(alone["fits"], false);
    assert!(alone["memory_bytes"].as_u64().unwrap() > 600 << 20);
    let fewest = alone["fewest_workers"].as_u64().unwrap();
    assert_eq!(plan(fewest - 1)["fits"], false);
    let shared = plan(fewest);
    assert_eq!(shared["fits"], true);
    assert!(shared["exchanged_bytes"].as_f64().unwrap() > 0.0);
    assert!((0.0..=1.0).contains(&shared["balance"].as_f64().unwrap()));
}

#[test]
fn it_counts_the_network_between_nodes() {
    let job = "plan count 13x13 --threads 1 --workers 4";
    let plan = |options| json(&format!("{job} --groups 1 {options}"));
    let seconds = |options, key: &str| plan(options)[key].as_f64().unwrap();
    let slow = plan("--network 1M");
    let (network, bytes) =
        (slow["network_seconds"].as_f64().unwrap(), slow["exchanged_bytes"].as_f64().unwrap());
    // The busiest of four links carries at least a quarter of the bytes, and at most all.
    assert!((bytes / 4.0..=bytes).contains(&(network * 1024.0 * 1024.0)));
    assert_eq!(slow["seconds"], slow["network_seconds"]);
    assert!(slow["warnings"].to_string().contains("the network sets the time"));
    assert_eq!(seconds("--network 2M", "network_seconds"), network / 2.0);
    assert_eq!(seconds("--network 1M --workers-per-node 4", "network_seconds"), 0.0);
    assert_eq!(json(&format!("{job} --network 1M"))["network_seconds"], 0.0);
    assert_refused("plan count 13x13 --network 0", "above zero");
}

#[test]
fn it_says_what_is_left_of_a_job_by_the_sweep_that_began_it() {
    let dir = tempfile::tempdir().unwrap();
    let run = dir.path().display();
    let job = "count 9x9 --method layered --route whole";
    let whole = json(&format!("plan {job} --threads 1"));
    let left = || json(&format!("plan resume {run}/run --threads 1"));
    answer(&format!("{job} --checkpoint {run}/run --part 1/2"));
    let (passes, half) = (whole["passes"].as_u64().unwrap(), left());
    assert_eq!((&half["job"], &half["route"]), (&whole["job"], &whole["route"]));
    assert_eq!(half["passes"], passes / 2);
    assert!(half["seconds"].as_f64() < whole["seconds"].as_f64());
    answer(&format!("resume {run}/run"));
    assert_eq!((left()["passes"].as_u64(), left()["seconds"].as_f64()), (Some(0), Some(0.0)));
    assert_refused(&format!("plan resume {run}"), "checkpoint");
}

#[test]
fn for_nodes_it_ends_with_the_command_to_submit() {
    let nodes = "--nodes 8 --threads 64 --memory=240G";
    let plan = json(&format!("plan -o - count 22x22 {nodes} -o 'my file' --network 1G"));
    assert_eq!((&plan["groups"], &plan["route"]), (&plan["workers"], &"whole".into()));
    let (slurm, job) = plan["command"].as_str().unwrap().split_once(" -- ").unwrap();
    let start = "jobs/slurm-requeue --nodes=8 --ntasks-per-node=1 --cpus-per-task=64 --mem=";
    let mebibytes = slurm.strip_prefix(start).unwrap().split_once('M').unwrap().0;
    let asked = mebibytes.parse::<u64>().unwrap() << 20;
    assert!((plan["memory_bytes"].as_u64().unwrap()..=240 << 30).contains(&asked), "{slurm}");
    let words = "count 22x22 -o 'my file' --format json --network 1073741824 --checkpoint run";
    assert_eq!(job, words);

    let text = answer("plan --nodes 2 count 9x9 --checkpoint here");
    assert!(text.ends_with(" -- count 9x9 --checkpoint here\n"), "{text}");
    for job in ["count 25x25", "solve 9x9"] {
        assert!(json(&format!("plan {job} {nodes}"))["command"].is_null(), "{job}");
    }
    assert_refused("plan count 9x9 --nodes 2 --workers 4", "--nodes, which chooses the workers");
}

#[test]
fn it_warns_of_narrow_layers() {
    assert!(answer("plan count 10x10 --groups 1 --workers 64").contains("too narrow"));
}

#[test]
fn it_answers_for_every_job() {
    for job in [
        "count 6x6 --by-bites",
        "solve 6x6 --table",
        "grundy 3x3x3",
        "positions 4x9",
        "positions 4x9 --count",
        "census 10",
        "periods --below 2",
        "grundy-periods --below 2",
        "polynomial 4",
    ] {
        assert_eq!(json(&format!("plan {job}"))["fits"], true, "{job}");
    }
    assert_refused("plan count 7", "ambiguous");
}

#[test]
fn it_answers_for_absurd_sizes() {
    for position in ["40x40", "1000x1000", "99999999999999999999x2", "5^9999999999", "9x9x9"] {
        assert_eq!(json(&format!("plan count {position}"))["fits"], false, "{position}");
    }
    for job in ["census 100000", "polynomial 1000", "solve --divisors 18446744073709551615"] {
        assert_eq!(json(&format!("plan {job}"))["fits"], false, "{job}");
    }
    assert_refused("plan count 3x3 --method sieve", "sieve");
}

#[test]
fn it_names_the_limit_that_a_job_is_past() {
    for (job, limit) in
        [("count 3x190000", "2^50"), ("positions 30x30", "at most"), ("count 6x6x6", "limit")]
    {
        let plan = json(&format!("plan {job}"));
        assert_eq!(plan["fits"], false, "{job}");
        assert!(plan["warnings"][0].as_str().unwrap().contains(limit), "{plan}");
    }
}

#[test]
fn it_gives_the_least_memory_and_the_threads_that_would_run() {
    let plan = |memory| json(&format!("plan solve 10x42 --table --threads 32 --memory {memory}"));
    let needed = plan("500M")["memory_bytes"].as_u64().unwrap();
    assert!(needed < 600 << 20, "{needed}");
    assert_eq!(json("plan solve 3x9 --method plain --threads 32")["threads"], 1);
    let too_large = json("plan count 22x22 --memory 200G --threads 64");
    assert_eq!((&too_large["fits"], &too_large["threads"]), (&false.into(), &64.into()));
}

#[test]
fn it_names_the_options_of_a_list_and_fears_for_no_long_pass() {
    assert_eq!(json("plan positions 3x3 --values")["job"], "positions 3x3 --values");
    assert!(!answer("plan census 110 --threads 1").contains("only finished passes"));
    assert!(!answer("plan census 10").contains("warning"));
}
