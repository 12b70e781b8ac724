//! Progress, cancelling and checkpoints.

use std::ops::ControlFlow;

use chomp::*;

fn bar(rows: u32, cols: u32) -> Shape {
    Shape::bar(rows, cols)
}

/// How a run ends that is cancelled as soon as it reports.
fn cancelled(runner: Runner<'_>, question: &impl Question) -> ErrorKind {
    let cancel = Cancel::new();
    let raiser = cancel.clone();
    let runner = runner.cancelled_by(&cancel).on_event(move |event| {
        if let Event::Progress(_) = event {
            raiser.raise();
        }
    });
    runner.run(question).map(drop).expect_err("it was cancelled").kind()
}

const CANCELLED: ErrorKind = ErrorKind::Stopped(Stop::Cancelled);

#[test]
fn every_kind_of_long_work_is_cancelled() {
    for question in [
        AnyQuestion::new(Count::new(bar(16, 16))),
        AnyQuestion::new(Count::new(bar(3, 1500))),
        AnyQuestion::new(Count::new(Board::Box(vec![4, 4, 5]))),
        AnyQuestion::new(Solve::new(bar(18, 19))),
        AnyQuestion::new(Grundy::new(bar(16, 17)).every_bar()),
        AnyQuestion::new(Grundy::new(bar(13, 13)).every_position()),
        AnyQuestion::new(Census::new(65)),
        AnyQuestion::new(Polynomial::new(13)),
        AnyQuestion::new(Periods::third_row_up_to(20_000)),
        AnyQuestion::new(WaysToEat::new(bar(12, 12)).every_staircase()),
        AnyQuestion::new(RandomGames::new(bar(13, 13), 1, 1)),
        AnyQuestion::new(List::new([bar(3, 3), bar(16, 16)].map(Count::new))),
    ] {
        assert_eq!(cancelled(Runner::new(), &question), CANCELLED, "{}", question.describe());
    }
}

#[test]
fn a_list_of_positions_is_cancelled_while_it_is_read() {
    let cancel = Cancel::new();
    let listed = Runner::new().cancelled_by(&cancel).run(&ListPositions::new(bar(4, 500))).unwrap();
    let mut seen = 0;
    let ended = listed.answer().each(|_, _| {
        seen += 1;
        cancel.raise();
        ControlFlow::Continue(())
    });
    assert_eq!((ended.unwrap_err().kind(), seen), (CANCELLED, 1));
}

#[test]
fn a_cancelled_count_resumes_to_the_same_answer_and_keeps_its_notes() {
    let dir = tempfile::tempdir().unwrap();
    let (question, checkpoint) = (Count::new(bar(12, 12)), Checkpoint::new(dir.path()));
    let notes = std::collections::BTreeMap::from([("for", "the paper")]);
    let first = Runner::new().threads(1).checkpoint(checkpoint.clone().notes(&notes).unwrap());
    assert_eq!(cancelled(first, &question), CANCELLED);

    let saved = Saved::open(dir.path()).unwrap();
    let status = saved.status().unwrap();
    assert!(!status.complete && status.warnings.is_empty() && status.running.is_empty());
    assert!(status.last_save.is_some());
    assert_eq!(saved.question().unwrap().downcast::<Count>(), Some(&question));

    let resumed = Runner::new().checkpoint(checkpoint).run(&question).unwrap();
    assert_eq!(*resumed.answer(), question.answer().unwrap());
    assert!(resumed.record().unwrap().contains("\"runs\": 2"));
    let kept: serde_json::Value = Saved::open(dir.path()).unwrap().notes().unwrap();
    assert_eq!(kept["for"], "the paper");
}

#[test]
fn progress_stays_within_its_range_and_ends_at_the_whole() {
    for question in [
        AnyQuestion::new(Count::new(bar(10, 10))),
        AnyQuestion::new(WaysToEat::new(bar(7, 7)).every_staircase()),
        AnyQuestion::new(List::new([bar(2, 2), bar(12, 12), bar(3, 3)].map(Count::new))),
    ] {
        let mut shares = Vec::new();
        let note = |event: &Event| {
            shares.extend(if let Event::Progress(it) = event { Some(it.done) } else { None });
        };
        Runner::new().on_event(note).run(&question).unwrap();
        assert!(shares.iter().all(|done| (0.0..=1.0).contains(done)), "{shares:?}");
        assert!(shares[0] < 1.0 && shares.last() == Some(&1.0), "{shares:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_with_a_checkpoint_catches_no_signal() {
    let caught = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        // The signals above these are the C library's own.
        u64::from_str_radix(mask.trim(), 16).unwrap() & 0x7fff_ffff
    };
    let (before, dir) = (caught(), tempfile::tempdir().unwrap());
    Runner::new().checkpoint(Checkpoint::new(dir.path())).run(&Count::new(bar(5, 5))).unwrap();
    assert_eq!(caught(), before);
    let interrupt = 1 << (2 - 1);
    assert_eq!(before & interrupt, 0);
}
