//! No method, cut, kernel, thread count or grouping changes an answer.

use chomp_engine::Kernel;

use crate::support::*;

/// Each job, and whether the sieve can run it.
const JOBS: [(&str, bool); 10] = [
    ("count 6x7 --table", false),
    ("count 7,7,5,2,2,1", false),
    ("count 7x5 --mod 32749", false),
    ("count 5,5,4,1 --by-bites", false),
    ("solve 9x8 --table", true),
    ("solve 8,8,6,3,3", true),
    ("grundy 7x6 --table", false),
    ("grundy 9,4,4,1", false),
    ("count 6,5,3,2,1 --eaten", false),
    ("grundy 7,7,4,2 --every-bite", false),
];

#[test]
fn every_method_cut_kernel_and_thread_count() {
    for (job, sieves) in JOBS {
        let methods = ["plain", "layered", "sieve"].into_iter().take(2 + usize::from(sieves));
        let mut tunings: Vec<String> = (-2..=2).map(|cut| format!("--cut {cut}")).collect();
        for method in methods {
            let kernels = Kernel::available().into_iter().map(Kernel::name);
            tunings.extend(kernels.map(|kernel| format!("--method {method} --kernel {kernel}")));
            tunings.extend([1, 3].map(|threads| format!("--method {method} --threads {threads}")));
        }
        let expected = answer(job);
        for tuning in tunings {
            assert_eq!(answer(&format!("{job} {tuning}")), expected, "{job} {tuning}");
        }
    }
}

#[test]
fn a_count_that_skips_primes_shares_none_with_one_that_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("count.json");
    let run = |options: &str| {
        let games = answer(&format!("count 8x9 --record {} {options}", file.display()));
        let record: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        (games, record["recipe"]["moduli"].as_array().unwrap().clone())
    };
    for method in ["plain", "layered"] {
        let (games, primes) = run(&format!("--method {method}"));
        let other = run(&format!("--method {method} --skip-primes {}", primes.len()));
        assert_eq!(other.0, games);
        assert!(other.1.iter().all(|prime| !primes.contains(prime)));
    }
    run_in(&folder, "count 8x9 --checkpoint run --skip-primes 9").answer();
    run_in(&folder, "count 8x9 --checkpoint run --skip-primes 9").answer();
    let refusal = run_in(&folder, "count 8x9 --checkpoint run --skip-primes 10").failure(2);
    assert!(refusal.contains("to be skipped"), "{refusal}");
    for job in ["solve 3x4", "solve 4x4", "positions 3x4"] {
        assert_refused(&format!("{job} --skip-primes 2"), "takes no primes");
    }
}

#[cfg(feature = "mpi")]
mod workers {
    use super::*;

    #[test]
    fn an_answer_is_printed_once() {
        for job in
            [JOBS[0].0, JOBS[4].0, "positions 3x5", "games 2x2", "count 2,1 --eaten", "--version"]
        {
            assert_eq!(run_with(mpirun(3, job), "").answer(), answer(job), "{job}");
        }
    }

    #[test]
    fn workers_that_share_a_lattice_gather_its_readings() {
        for job in ["count 8,7,5,4,2,1 --eaten", "count 7x8 --every-bite"] {
            let shared = mpirun(2, &format!("{job} --method layered --groups 1"));
            assert_eq!(run_with(shared, "").answer(), answer(job), "{job}");
        }
        let file: String = (1..=12).map(|last| format!("12^11,{last}\n")).collect();
        let (line, file) = ("grundy --from - --threads 1", file.as_str());
        assert_eq!(run_with(mpirun(2, line), file).answer(), run_with(chomp(line), file).answer());
    }

    #[test]
    fn the_first_worker_reads_standard_input_for_all() {
        let (line, file) = ("count --from - --mod 32749", "3x3\n13x13\n2,1\n");
        assert_eq!(run_with(mpirun(2, line), file).answer(), run_with(chomp(line), file).answer());
    }

    #[test]
    fn a_refusal_is_printed_once() {
        let message = run_with(mpirun(3, "count 2,5,1"), "").failure(2);
        assert_eq!(message.matches("no diagram").count(), 1, "{message}");
    }
}
