use chomp_engine::rules;

use super::*;

/// Tries every line of play for the side to move. Returns how many games it lost, having checked
/// that it won none.
fn lose_every_game(play: &mut Play, cells: &[Cell]) -> usize {
    let mut games = 0;
    for cell in cells {
        if play.bite(cell.clone()).is_err() {
            continue;
        }
        if play.is_over() {
            games += 1;
        } else {
            play.bite(play.best_bite().unwrap()).unwrap();
            assert!(!play.is_over(), "perfect play lost after {:?}", play.bites());
            games += lose_every_game(play, cells);
            play.undo();
        }
        play.undo();
    }
    games
}

#[test]
fn moving_first_it_wins_every_game() {
    let bar = Shape::bar(4, 3);
    let squares: Vec<Cell> = bar.bites().map(|bite| vec![bite.row, bite.col]).collect();
    let in_depth = |z| squares.iter().map(move |square| vec![square[0], square[1], z]);
    let cubes: Vec<Cell> = (1..=2).flat_map(in_depth).collect();
    for (play, cells) in [
        (Play::on_diagram(bar, Tuning::default()), &squares),
        (Play::on_box(vec![2, 3, 2], 1), &cubes),
    ] {
        let mut play = play.unwrap();
        play.bite(play.best_bite().unwrap()).unwrap();
        assert!(lose_every_game(&mut play, cells) > 20);
    }
}

#[test]
fn hints_are_those_of_the_rules_and_a_lost_game_is_drawn_out() {
    let bar = Shape::bar(5, 4);
    let diagram = Play::on_diagram(bar.clone(), Tuning::default());
    for mut play in [diagram.unwrap(), Play::on_box(vec![5, 4], 1).unwrap()] {
        for shape in bar.inside().skip(1) {
            while play.undo().is_some() {}
            for row in (1..=5).filter(|&row| shape.row(row - 1) < 4).rev() {
                play.bite(vec![row as u32, shape.row(row - 1) + 1]).unwrap();
            }
            assert_eq!(play.left_of(&bar, &[]), shape);
            let winning = rules::winning_bites(&shape);
            let winning: Vec<Cell> = winning.iter().map(|bite| vec![bite.row, bite.col]).collect();
            assert_eq!(play.winning_bites().unwrap(), winning);
            if winning.is_empty() {
                play.bite(play.best_bite().unwrap()).unwrap();
                assert_eq!(play.left_of(&bar, &[]).area(), shape.area() - 1);
            }
        }
    }
}

#[test]
fn illegal_bites_change_nothing() {
    let mut play = Play::on_diagram(Shape::new([3, 2]), Tuning::default()).unwrap();
    play.bite(vec![1, 2]).unwrap();
    assert_eq!(play.bite(vec![2, 2]), Err(Illegal::Eaten(1)));
    for cell in [vec![2, 3], vec![0, 1], vec![1, 0], vec![3, 1], vec![1], vec![1, 1, 1]] {
        assert_eq!(play.bite(cell), Err(Illegal::Outside));
    }
    assert_eq!(play.bites(), [[1, 2]]);
    assert!(Play::on_diagram(Shape::default(), Tuning::default()).is_err());
    assert!(Play::on_diagram(Shape::bar(30, 30), Tuning::default()).is_err());
}
