//! Errors are typed, and speak no front end's language.

use chomp::*;

fn bar(rows: u32, cols: u32) -> Shape {
    Shape::bar(rows, cols)
}

fn error(runner: Runner<'_>, question: impl Question) -> Error {
    plain(runner.run(&question).map(drop).expect_err("it is refused"))
}

#[track_caller]
fn plain(error: Error) -> Error {
    let message = error.to_string();
    assert!(!message.contains("--") && !message.contains("`chomp"), "{message}");
    error
}

#[test]
fn what_makes_no_sense_is_invalid() {
    let dir = tempfile::tempdir().unwrap();
    let (new, count) = (Runner::new, || Count::new(bar(3, 3)));
    let saving = || Checkpoint::new(dir.path().join("unmade"));
    let in_parts = saving().part("1/2".parse::<Part>().unwrap());
    for (error, setting) in [
        (error(new(), count().modulo(1)), Some(Setting::Modulus)),
        (error(new(), Count::new(Shape::new([3, 2])).every_bar()), Some(Setting::EveryBar)),
        (error(new(), Solve::new(bar(0, 0))), None),
        (error(new(), Count::new(Board::Divisors(0))), None),
        (error(new(), Solve::new(Board::Box(vec![2, 0, 2]))), None),
        (error(new(), List::new([count(), count().modulo(7)])), None),
        (error(new(), List::new([Census::new(3)])), None),
        (error(new().cut(9), count()), None),
        (error(new().cut(1).method(Method::Plain), count()), None),
        (error(new().cut(1), Census::new(3)), None),
        (error(new().groups(Groups::Fixed(2)), count()), None),
        (error(new().kernel("abacus"), count()), Some(Setting::Kernel)),
        (error(new().checkpoint(saving().disk(1)), count()), None),
        (
            error(new().checkpoint(saving()), WaysToEat::new(bar(2, 2)).every_staircase()),
            Some(Setting::Checkpoint),
        ),
        (error(new().checkpoint(in_parts), Solve::new(bar(3, 4))), Some(Setting::Part)),
    ] {
        assert_eq!((error.kind(), error.setting()), (ErrorKind::Invalid, setting), "{error}");
    }
    assert!(!dir.path().join("unmade").exists());
}

#[test]
fn what_cannot_fit_says_what_it_needs() {
    let small = || Runner::new().memory(1 << 20);
    for error in [
        error(small(), Count::new(bar(18, 18))),
        error(small(), Count::new(bar(2, 1_000_000)).every_bar()),
        error(small(), Grundy::new(bar(14, 14)).every_position()),
        error(small(), ListPositions::new(bar(20, 20)).every_value()),
        error(small(), RandomGames::new(bar(14, 14), 1, 1)),
    ] {
        let ErrorKind::Memory { needed, allowed, .. } = error.kind() else { panic!("{error:?}") };
        assert!(needed > allowed && allowed <= f64::from(1 << 20), "{error:?}");
    }
    let listed = error(small(), List::new([bar(2, 2), bar(18, 18)].map(Count::new)));
    assert_eq!(listed.item(), Some(1));
}

#[test]
fn what_no_cluster_holds_is_too_large() {
    for error in [
        error(Runner::new(), Count::new(bar(40, 40))),
        error(Runner::new(), Census::new(100_000)),
        plain("2000000x3".parse::<Board>().unwrap_err()),
    ] {
        assert!(matches!(error.kind(), ErrorKind::TooLarge { .. }), "{error:?}");
    }
}

#[test]
fn a_format_or_a_part_that_an_answer_lacks_is_refused_before_and_after_the_work() {
    let (question, whole) = (Count::new(bar(3, 3)), Selection::new());
    let answered = Runner::new().run(&question).unwrap();
    for format in [Format::Svg, Format::Bfile] {
        let refusal = plain(question.check(format, &whole).unwrap_err());
        assert_eq!(answered.sheet().render(format), Err(refusal));
    }
    for part in [whole.clone().sequence(Sequence::Diagonal), whole.clone().column(Column::Games)] {
        let refusal = plain(question.check(Format::Text, &part).unwrap_err());
        assert_eq!(answered.select(&part).unwrap_err(), refusal);
    }
    let table = Runner::new().run(&question.every_bar()).unwrap();
    for part in [whole.clone().sequence(Sequence::Row(0)), whole.offset(u32::MAX)] {
        assert_eq!(plain(table.select(&part).unwrap_err()).kind(), ErrorKind::Invalid);
    }
}

#[test]
fn no_result_file_is_written_that_could_not_be_read() {
    let long = Runner::new().run(&Count::new(bar(1, 1_000_001)).modulo(7)).unwrap();
    assert!(plain(long.record().unwrap_err()).to_string().contains("no result file can hold"));
    assert!(
        Runner::new().run(&WaysToEat::new(bar(2, 2)).every_staircase()).unwrap().record().is_err()
    );
}
