//! Several workers, under a real mpirun.

use super::*;
use crate::support::answer;

/// As `support::mpirun`, without its pauses after a worker's failing status.
fn mpirun(workers: usize, line: &str) -> Command {
    let mut command = crate::support::mpirun(workers, line);
    command.env("OMPI_MCA_odls_base_sigkill_timeout", "0");
    command
}

/// Starts workers that leave their process ids in `pid.0`, `pid.1`, ….
fn start_workers(desk: &Desk, workers: usize, line: &str) -> Background {
    let mut command = mpirun(workers, line);
    // Killed workers leave their shared memory behind.
    command.env("OMPI_MCA_btl_vader_backing_directory", desk.0.path());
    desk.start_working(after_shell("echo $$ > pid.$OMPI_COMM_WORLD_RANK", &command))
}

fn signal_worker(desk: &Desk, worker: usize, signal: Signal) {
    let pid = fs::read_to_string(desk.path(&format!("pid.{worker}"))).unwrap();
    kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), signal).unwrap();
}

#[test]
fn every_grouping_of_up_to_five_workers_agrees() {
    let job = "count 8x8 --table --format csv --method layered";
    let right = answer(job);
    for workers in 1..=5 {
        for groups in (1..=workers).map(|groups| groups.to_string()).chain(["auto".into()]) {
            let run = run_with(mpirun(workers, &format!("{job} --groups {groups}")), "");
            if workers > 1 && groups != "auto" {
                assert_says(&run.stderr, &format!("{workers} workers in {groups} group"));
                let shares = groups != workers.to_string();
                assert_eq!(run.stderr.contains("exchanged 0 B"), !shares, "{run:?}");
            }
            assert_eq!(run.answer(), right, "{workers} workers in {groups} groups");
        }
    }
}

#[test]
fn tiny_shapes_have_more_workers_than_rows() {
    let mut shapes = String::new();
    for a in 0..=4 {
        for (b, c) in (0..=a).flat_map(|b| (0..=b).map(move |c| (b, c))) {
            shapes += &format!("({a},{b},{c})\n");
        }
    }
    let right = run_with(chomp("count --from - --method plain"), shapes.clone()).answer();
    assert_eq!(
        run_with(mpirun(5, "count --from - --method layered --groups 1"), shapes).answer(),
        right
    );
}

#[test]
fn a_tiny_bound_on_rounds_changes_nothing() {
    for job in ["count 10x10 --mod 32749", "count 7x11 --mod 32749", "grundy 8x8"] {
        let mut command = mpirun(3, &format!("{job} --cut 0 --groups 1"));
        command.env("CHOMP_ROUND_BYTES", "200");
        assert_eq!(run_with(command, "").answer(), answer(job), "{job}");
    }
}

#[test]
fn a_save_of_three_workers_resumes_on_one_two_or_five_and_any_kernel() {
    let kernels = chomp_engine::Kernel::available();
    let mut kernels = kernels.iter().rev().map(|kernel| kernel.name()).cycle();
    for (job, done) in [
        ("count 10x10 --mod 32749", 0.4),
        ("count 11,11,10,9,9,7,7,4 --mod 1000003", 0.4),
        ("count 6x6", 0.16),
        ("count 5x5 --by-bites", 0.0),
        ("solve 9x9 --table", 0.4),
        ("grundy 7x7 --table", 0.6),
    ] {
        let (saved, right) = (Desk::with(&format!("{job} --cut 0"), done), answer(job));
        // The first run deals the rows out, and the second saves what the others sent it.
        for _ in 0..2 {
            saved.execute(mpirun(3, &format!("resume run --groups 1 {ONE_LAYER}"))).failure(75);
        }
        assert_eq!(saved.files("shard").len(), 2 * 3, "{job}");
        for workers in [1, 2, 5] {
            let line = format!("resume run --groups 1 --kernel {}", kernels.next().unwrap());
            let resumed = saved.copy().execute(mpirun(workers, &line));
            assert_says(&resumed.stderr, "resuming pass");
            assert!(!resumed.stderr.contains("warning"), "{resumed:?}");
            assert_eq!(resumed.answer(), right, "{job} on {workers}");
        }
    }
}

#[test]
fn damage_that_one_worker_finds_sends_all_back_to_the_save_before() {
    let desk = Desk::with("count 8x8 --mod 32749 --cut 0", 0.4);
    let newest = desk.files("shard").pop().unwrap();
    let mut bytes = fs::read(&newest).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(newest, bytes).unwrap();
    let resumed = desk.execute(mpirun(3, "resume run --groups 1"));
    assert_eq!(resumed.stderr.matches("goes on from the save before").count(), 1, "{resumed:?}");
    assert_eq!(resumed.answer(), answer("count 8x8 --mod 32749"));
}

#[test]
fn a_signal_to_any_one_worker_stops_them_all() {
    let (desk, mut done) = (Desk::new(), 0.0);
    for (groups, worker, signal) in
        [(1, 2, Signal::USR1), (2, 1, Signal::TERM), (3, 2, Signal::INT)]
    {
        let running = start_workers(&desk, 3, &format!("{ENDLESS} --groups {groups}"));
        signal_worker(&desk, worker, signal);
        assert_eq!(running.end().failure(75).matches("stopped by a signal").count(), 1);
        assert!(desk.done() > done);
        done = desk.done();
    }
}

#[test]
fn a_bare_mpirun_says_which_signal_keeps_the_work() {
    let desk = Desk::new();
    let running = start_workers(&desk, 2, ENDLESS);
    eventually("the advice", || running.log().contains("before they can save"));
    let log = running.log();
    let pid = log.split_once("`kill -USR1 ").unwrap().1.split_once('`').unwrap().0;
    kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap(), Signal::USR1).unwrap();
    assert_says(&running.end().failure(75), "the work is saved");
    assert!(desk.done() > 0.0);
}

#[test]
fn the_time_limit_needs_no_signal_and_every_group_saves() {
    let desk = Desk::new();
    let line = format!("count 9x9 --method layered --checkpoint run --groups 2 {ONE_LAYER}");
    assert_eq!(desk.execute(mpirun(3, &line)).failure(75).matches("saved pass").count(), 2);
    assert_eq!(desk.execute(mpirun(2, "resume run")).answer(), answer("count 9x9"));
}

#[test]
fn a_killed_worker_ends_them_all_and_leaves_no_claim_in_force() {
    let desk = Desk::new();
    let running = start_workers(&desk, 3, &format!("{ENDLESS} --groups 1"));
    signal_worker(&desk, 1, Signal::KILL);
    assert_says(&running.end().failure(137), "signal 9");
    assert_says(&desk.run(&format!("resume run {ONE_LAYER}")).failure(75), "saved pass");
}

#[test]
fn a_worker_that_fails_ends_them_all_with_its_cause_printed_once() {
    for groups in [1, 3] {
        let line = format!("{ENDLESS} --groups {groups} --checkpoint-every 0.01s");
        let mut command = mpirun(3, &line);
        // The limit would stop shared memory from being set up, so these workers use TCP.
        command.env("OMPI_MCA_btl", "self,tcp");
        let limited = after_shell("[ $OMPI_COMM_WORLD_RANK != 2 ] || ulimit -f 64", &command);
        let log = Desk::new().execute(limited).failure(1);
        assert_eq!(log.matches("The disk is full").count(), 1, "{log}");
    }
}

#[test]
fn workers_that_do_not_share_the_directory_are_told_so() {
    let command = mpirun(2, "count 9x9 --method layered --checkpoint run");
    let apart = after_shell("mkdir $OMPI_COMM_WORLD_RANK && cd $OMPI_COMM_WORLD_RANK", &command);
    assert_says(&Desk::new().execute(apart).failure(1), "that all the workers share");
}

#[test]
fn a_refusal_is_printed_once() {
    let log = run_with(mpirun(3, "count 19x19 --memory 100M"), "").failure(2);
    assert_eq!(log.matches("on each worker").count(), 1, "{log}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_workers_of_a_node_share_what_the_scheduler_leaves() {
    let mut scheduled = mpirun(3, "count 19x19");
    scheduled.env("SLURM_MEM_PER_NODE", "600");
    limits::assert_less_is_allowed(&run_with(scheduled, "").failure(2), 200.0);
}

#[test]
fn threads_bound_to_one_core_are_warned_of_with_the_flag() {
    let free = mpirun(1, "count 6x6 --threads 2");
    let mut bound = Command::new(free.get_program());
    let words = free.get_args().map(|word| if word == "none" { "hwthread".as_ref() } else { word });
    bound.args(words).envs(free.get_envs().filter_map(|(name, value)| Some((name, value?))));
    // On one core there is nothing to unbind.
    let has_more_cores = std::thread::available_parallelism().unwrap().get() > 1;
    assert_eq!(run_with(bound, "").stderr.contains("`--bind-to none`"), has_more_cores);
    assert_eq!(run_with(free, "").stderr, "");
}
