//! Ways in which other programs' batch jobs have failed. Those that need workers are in `parallel`.

use super::limits::assert_less_is_allowed;
use super::*;
use crate::support::{answer, assert_refused, repository};

/// `count 8x8` with a pass finished, and two saves inside the next.
fn stopped() -> Desk {
    Desk::copy_of(&repository("tests/batch/format-1/count"))
}

#[test]
fn a_power_cut_that_empties_the_newest_save_costs_only_that_save() {
    let desk = stopped();
    fs::write(desk.files("save").last().unwrap(), "").unwrap();
    let resumed = desk.run("resume run");
    assert_says(&resumed.stderr, "it is empty; it is set aside");
    assert_says(&resumed.stderr, "resuming pass");
    assert_eq!(resumed.answer(), answer("count 8x8"));
    assert_eq!(desk.files("save")[0].extension().unwrap(), "damaged");
}

/// The runner's own tests cut a save off at each of its changes to the disk.
#[test]
fn a_kill_during_saves_loses_none_that_was_committed() {
    let desk = Desk::new();
    let job = "count 11x11 --method layered";
    desk.run(&format!("{job} --checkpoint run {ONE_LAYER}")).failure(75);
    for _ in 0..10 {
        let before = desk.done();
        let running = desk.start(chomp("resume run --threads 1 --checkpoint-every 0.000001s"));
        let mut committed = before;
        eventually("a new save", || {
            committed = desk.done();
            committed > before
        });
        running.signal(Signal::KILL);
        assert!(!running.end().stderr.contains("warning"));
        assert!(desk.done() >= committed);
    }
    assert_eq!(desk.run("resume run").answer(), answer(job));
}

#[test]
fn a_full_disk_fails_loudly_and_leaves_the_older_save_whole() {
    let (desk, job) = (Desk::new(), "count 11x11 --mod 32749 --method layered");
    let line = format!("{job} --checkpoint run --checkpoint-every 0.000001s");
    assert_says(
        &desk.execute(after_shell("ulimit -f 64", &chomp(&line))).failure(1),
        "The disk is full",
    );
    assert_eq!((desk.files("save").len(), desk.files("shard").len()), (1, 1));
    let resumed = desk.run("resume run");
    assert_says(&resumed.stderr, "resuming pass 0");
    assert_eq!(resumed.answer(), answer(job));
}

/// The runner's own tests try every byte.
#[test]
fn a_changed_byte_is_noticed_in_any_file_and_in_its_header() {
    let (original, right) = (stopped(), answer("count 8x8"));
    let older_shard = original.files("shard").remove(0);
    for (path, bytes) in original.snapshot().into_iter().filter(|(path, _)| *path != older_shard) {
        let name = path.file_name().unwrap().to_str().unwrap();
        for at in [3, bytes.len() / 2, bytes.len() - 1] {
            let (desk, mut bytes) = (original.copy(), bytes.clone());
            bytes[at] ^= 4;
            fs::write(desk.path("run").join(name), bytes).unwrap();
            let resumed = desk.run("resume run");
            assert_says(&resumed.stderr, &format!("{name} is damaged"));
            assert_eq!(resumed.answer(), right);
        }
    }
}

#[test]
fn a_result_that_was_lost_is_printed_again_with_no_work() {
    let desk = stopped();
    let right = desk.run("resume run").answer();
    let before = desk.snapshot();
    for line in ["resume run --join-only", "count 8x8 --checkpoint run --memory 1K"] {
        assert_eq!(desk.run(line).answer(), right);
    }
    assert_eq!(desk.snapshot(), before);
}

#[test]
fn copies_from_a_wrong_launcher_are_refused() {
    let hydra = [("PMI_RANK", "0"), ("PMI_SIZE", "2")];
    let bare_srun = [("SLURM_PROCID", "0"), ("SLURM_STEP_NUM_TASKS", "2")];
    let hydra_by_port = [("PMI_ID", "0"), ("MPI_LOCALNRANKS", "2")];
    let pals = [("PALS_RANKID", "0"), ("PALS_LOCAL_SIZE", "2")];
    for variables in [hydra, hydra_by_port, pals, bare_srun] {
        let (desk, mut command) = (Desk::new(), chomp("count 5x5 --checkpoint run"));
        command.envs(variables).env("OMPI_MCA_ess_singleton_isolated", "1");
        command.env("OMPI_MCA_pml", "ob1").env("OMPI_MCA_btl", "self");
        assert_says(&desk.execute(command).failure(2), "launcher started");
        assert!(!desk.path("run").exists());
    }
    let mut batch_script = chomp("count 2x2");
    batch_script.envs([("SLURM_PROCID", "0"), ("SLURM_NTASKS", "4")]);
    assert_eq!(run_with(batch_script, "").answer(), "10\n");
}

#[test]
fn a_second_job_is_refused_until_the_first_is_dead() {
    let desk = Desk::new();
    let first = desk.start_working(chomp(ENDLESS));
    let refusal = desk.run(&format!("{ENDLESS} --part 2/3")).failure(2);
    assert_says(&refusal, &format!("is in use: process {}", first.child.id()));
    first.signal(Signal::KILL);
    first.end();
    assert_says(&desk.run(&format!("resume run {ONE_LAYER}")).failure(75), "saved pass");
}

#[test]
fn logs_hold_whole_plain_lines_and_are_not_silent() {
    let desk = Desk::new();
    let running = desk.start(chomp(ENDLESS));
    eventually("a line of progress", || running.log().contains("ETA"));
    running.signal(Signal::USR1);
    let log = running.end().failure(75);
    assert!(log.ends_with('\n') && !log.contains(['\r', '\x1b']), "{log:?}");
}

#[test]
fn the_time_covers_all_restarts() {
    let desk = stopped();
    forge(&desk.files("run")[0], |run| run["seconds"] = 5000.into());
    desk.run(&format!("resume run {ONE_LAYER}")).failure(75);
    desk.run("resume run --record result.json").answer();
    let seconds = desk.status()["seconds_used"].as_f64().unwrap();
    assert!(seconds > 5000.0);
    let record: Value =
        serde_json::from_slice(&fs::read(desk.path("result.json")).unwrap()).unwrap();
    assert!(record["seconds"].as_f64().unwrap() > 5000.0, "{record}");
}

#[test]
fn the_save_of_another_question_is_refused_and_left_alone() {
    let desk = stopped();
    let before = desk.snapshot();
    for other in ["count 8x9", "count 8x8 --table", "grundy 8x8"] {
        let refusal = desk.run(&format!("{other} --checkpoint run")).failure(2);
        assert_says(&refusal, &format!("`count 8x8`, not of `{other}`"));
    }
    assert_eq!(desk.snapshot(), before);
}

#[test]
fn sizes_that_overflow_or_do_not_fit_are_refused_before_any_work() {
    let desk = Desk::new();
    assert_says(&desk.run("count 1000x1000 --checkpoint run").failure(2), "memory");
    assert_says(
        &desk.run("count 18x18 --memory 800M --checkpoint run").failure(2),
        "workers with that much",
    );
    assert!(!desk.path("run").exists());
    let mut scheduled = chomp("count 18x18");
    scheduled.env("SLURM_MEM_PER_NODE", "100");
    assert_less_is_allowed(&run_with(scheduled, "").failure(2), 100.0);
    assert_refused("count 9x9 --groups 2", "needs a worker for each group");
}

#[test]
fn a_resumed_tall_bar_answers_in_the_orientation_typed() {
    // The only winning bite of two columns takes the far corner.
    let desk = Desk::with("solve 9x2 --method layered --format csv", 0.0);
    assert_eq!(desk.run("resume run").answer(), "row,col\n9,2\n");
}
