//! Saves inside the passes of boxes, censuses and polynomials.

use chomp_engine::{Alone, Crew, Job, Piece, Sweep, UNREAD, run_pass};

use super::*;
use crate::polynomial::ClosedForm;

type Saved = Vec<([u64; 4], Vec<u8>)>;

/// Each with a number, by which a failure names it.
fn jobs() -> impl Iterator<Item = (usize, Solver<()>)> {
    let boxes = [&[3, 3, 3][..], &[2, 3, 2, 3], &[2, 18, 2], &[4, 3, 4]].map(of_box);
    let bitten = vec![vec![4, 1, 2], vec![2, 3, 3]];
    let bitten = BoxQuestion::winning_bites(Board::Sides(vec![4, 4, 4])).after(bitten);
    let questions = [ClosedForm { bites: 7 }.map(drop), bitten.map(drop)].into_iter();
    let questions = questions.chain(boxes.into_iter().flatten());
    questions.chain(censuses(9)).chain(censuses(22)).map(|it| solver(&*it)).enumerate()
}

pub fn save(sweep: &dyn Sweep) -> Saved {
    let mut saved = Saved::new();
    let mut sink = |piece: chomp_engine::Piece<'_>| {
        saved.push((piece.key, piece.bytes.to_vec()));
        Ok(())
    };
    sweep.save(&mut sink).unwrap();
    saved
}

pub fn restore(sweep: &mut dyn Sweep, pass: usize, cursor: &[u64], saved: &Saved) {
    sweep.resume(pass, cursor).unwrap();
    saved.iter().rev().for_each(|(key, bytes)| sweep.load(Piece { key: *key, bytes }).unwrap());
}

pub fn finish(sweep: &mut dyn Sweep) -> Vec<u64> {
    while !sweep.step(&mut Alone) {}
    sweep.readings(&mut Alone)
}

/// Moves the last planned pass to another sweep after every so many steps, and returns the saves'
/// sizes. The two sweeps take turns, so each is full of stale values.
pub fn resume_again_and_again(question: usize, job: &dyn Job, steps: usize) -> Vec<usize> {
    let chomp_engine::Review::Run(planned) = job.review(&Default::default()) else { panic!() };
    let most = job.needs(Crew::lone(1)).state.unwrap();
    let (mut sweep, mut other, mut sizes) = (job.sweep(1), job.sweep(2), Vec::new());
    for pass in std::collections::BTreeSet::from([0, planned[planned.len() - 1]]) {
        let expected = run_pass(&mut *other, pass);
        sweep.begin(pass);
        while !(0..steps).any(|_| sweep.step(&mut Alone)) {
            let saved = save(&*sweep);
            restore(&mut *other, pass, &sweep.cursor(), &saved);
            assert_eq!(other.done(), sweep.done(), "job {question}");
            sizes.push(saved.iter().map(|(_, bytes)| bytes.len()).sum());
            std::mem::swap(&mut sweep, &mut other);
        }
        assert_eq!(sweep.readings(&mut Alone), expected, "job {question}");
    }
    assert!(sizes.iter().all(|&bytes| bytes as f64 <= most), "job {question}: {sizes:?} > {most}");
    sizes
}

#[test]
fn a_pass_resumes_after_any_step() {
    for (question, job) in jobs() {
        assert!(resume_again_and_again(question, &*job, 1).len() > 3, "job {question}");
        resume_again_and_again(question, &*job, 3);
    }
}

#[test]
fn the_sums_of_a_box_run_on_from_piece_to_piece() {
    let sizes = resume_again_and_again(0, &*solver(&*of_box(&[4, 4, 5])[2]), 13);
    assert!(sizes.into_iter().max() > Some(3 * Piece::MOST_BYTES));
}

#[test]
fn a_pass_that_lacks_a_step_or_a_piece_reads_nothing() {
    for (question, job) in jobs() {
        let mut sweep = job.sweep(1);
        sweep.begin(0);
        while sweep.done() < 0.3 {
            sweep.step(&mut Alone);
        }
        let (cursor, saved) = (sweep.cursor(), save(&*sweep));
        let mut unread = vec![sweep.readings(&mut Alone)];
        for lost in 0..saved.len() {
            restore(&mut *sweep, 0, &cursor, &[&saved[..lost], &saved[lost + 1..]].concat());
            unread.push(finish(&mut *sweep));
        }
        for readings in unread {
            assert!(
                !readings.is_empty() && readings.iter().all(|&r| r == UNREAD),
                "job {question}"
            );
        }
    }
}

#[test]
fn foreign_state_is_a_misfit() {
    for (question, job) in jobs() {
        let mut sweep = job.sweep(1);
        sweep.begin(0);
        (0..3).for_each(|_| assert!(!sweep.step(&mut Alone)));
        let (cursor, saved) = (sweep.cursor(), save(&*sweep));
        assert!(sweep.resume(1000, &cursor).is_err());
        for place in 0..cursor.len() {
            let mut wrong = cursor.clone();
            wrong[place] = u64::MAX;
            assert!(sweep.resume(0, &wrong).is_err(), "job {question}");
        }
        sweep.resume(0, &cursor).unwrap();
        for (key, bytes) in &saved {
            let too_long = [&bytes[..], &vec![0; Piece::MOST_BYTES * 8]].concat();
            assert!(sweep.load(Piece { key: *key, bytes: &too_long }).is_err(), "job {question}");
            for key in [[99, 0, 0, 0], [key[0], u64::MAX, key[2], key[3]]] {
                assert!(sweep.load(Piece { key, bytes }).is_err(), "job {question}");
            }
        }
    }
}
