use chomp_engine::rules as by_the_rules;

use super::*;
use crate::chocolate::{Bar, Height};
use crate::{Bite, Poset};

/// Tries every line of play for the side to move. Returns how many games it lost, having checked
/// that it won none.
fn lose_every_game(play: &mut Play, bites: &[Move], runner: &Runner) -> usize {
    let mut games = 0;
    for bite in bites {
        if play.bite(bite.clone()).is_err() {
            continue;
        }
        assert!(!play.only_poison_is_left(), "perfect play lost after {:?}", play.bites());
        if play.is_over() {
            games += 1;
        } else {
            play.bite(play.best_bite(runner).unwrap()).unwrap();
            let has_won = play.only_poison_is_left();
            assert!(has_won || !play.is_over(), "perfect play lost after {:?}", play.bites());
            games += usize::from(has_won) + lose_every_game(play, bites, runner);
            play.undo();
        }
        play.undo();
    }
    games
}

#[test]
fn moving_first_it_wins_every_game() {
    let (bar, runner) = (Shape::bar(4, 3), Runner::new().threads(1));
    let in_depth = |z| bar.bites().map(move |at| Move::Cell(vec![at.row, at.col, z]));
    let zigzag = ["ab", "cb", "cd", "ed", "ef", "gf", "bh", "dh", "fh"];
    let labels = ('a'..='h').map(|label| Move::Element(label.into())).collect();
    for (board, bites) in [
        (Board::Diagram(bar.clone()), bar.bites().map(Move::Square).collect::<Vec<_>>()),
        (Board::Box(vec![2, 3, 2]), (1..=2).flat_map(in_depth).collect()),
        (Board::Divisors(60), (0..=60).map(Move::Divisor).collect()),
        ("3,3,3,2/2,1".parse().unwrap(), bar.bites().map(Move::Square).collect()),
        ("heights 2,2,2;2,2,2;2,1".parse().unwrap(), (1..=2).flat_map(in_depth).collect()),
        (Poset::new(zigzag.map(|pair| pair.split_at(1))).unwrap().into(), labels),
    ] {
        let mut play = Play::new(board, &runner).unwrap();
        play.bite(play.best_bite(&runner).unwrap()).unwrap();
        let games = lose_every_game(&mut play, &bites, &runner);
        assert!(games >= 10, "only {games} games after {:?}", play.bites());
    }
}

#[test]
fn moving_first_it_wins_every_game_on_a_chocolate_bar() {
    let runner = Runner::new();
    let bar = Bar::new(&Height::expression("(x+z)/2").unwrap(), &[3, 3, 5]).unwrap();
    let cuts: Vec<Move> = (0..216).map(|n| Move::Cut(vec![n / 36, n / 6 % 6, n % 6])).collect();
    let mut play = bar.play(&runner).unwrap();
    play.bite(play.best_bite(&runner).unwrap()).unwrap();
    assert!(lose_every_game(&mut play, &cuts, &runner) > 20);
}

#[test]
fn hints_are_those_of_the_rules_and_a_lost_game_is_drawn_out() {
    let (bar, runner) = (Shape::bar(5, 4), Runner::new().threads(1));
    let left = |play: &Play| play.draw(&[]).matches(['P', '#']).count() as u64;
    let mut play = Play::new(bar.clone(), &runner).unwrap();
    for shape in bar.inside().skip(1) {
        while play.undo().is_some() {}
        for row in (1..=5).filter(|&row| shape.row(row - 1) < 4).rev() {
            play.bite(Bite { row: row as u32, col: shape.row(row - 1) + 1 }).unwrap();
        }
        assert_eq!(left(&play), shape.area());
        let winning: Vec<_> =
            by_the_rules::winning_bites(&shape).into_iter().map(Move::from).collect();
        assert_eq!(play.winning_bites(&runner).unwrap(), winning);
        if winning.is_empty() {
            play.bite(play.best_bite(&runner).unwrap()).unwrap();
            assert_eq!(left(&play), shape.area() - 1);
        }
    }
}

#[test]
fn illegal_bites_change_nothing() {
    let runner = Runner::new();
    let mut play = Play::new(Shape::new([3, 2]), &runner).unwrap();
    play.bite(Bite { row: 1, col: 2 }).unwrap();
    assert!(play.bite(Bite { row: 2, col: 2 }).unwrap_err().to_string().contains("by bite 1"));
    for cell in [vec![2, 3], vec![0, 1], vec![1, 0], vec![3, 1], vec![1], vec![1, 1, 1]] {
        assert!(play.bite(Move::Cell(cell)).unwrap_err().to_string().contains("no such square"));
    }
    assert!(play.bite(Move::Divisor(1)).is_err());
    assert_eq!(play.bites(), [Move::Square(Bite { row: 1, col: 2 })]);
    for board in [Shape::default().into(), Shape::bar(30, 30).into(), Board::Box(vec![2, 0, 2])] {
        assert!(Play::new(board, &runner).is_err());
    }
}
