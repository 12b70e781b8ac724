//! Tables, sheets and pictures.

use chomp::*;
use chomp_engine::rules;

#[test]
fn a_table_answers_as_the_rules_do_for_every_position_inside() {
    for bound in [Shape::new([5, 4, 4, 1]), Shape::bar(6, 2)] {
        let games = Count::new(bound.clone()).every_position().answer().unwrap();
        let residues = Count::new(bound.clone()).modulo(97).every_position().answer().unwrap();
        let values = Grundy::new(bound.clone()).every_position().answer().unwrap();
        let solutions = Solve::new(bound.clone()).every_position().answer().unwrap();
        assert!(games.iter().eq(rules::games(&bound).into_iter().skip(1)));
        assert!(residues.iter().eq(games.iter().map(|(shape, games)| (shape, games % 97u32))));
        assert!(values.iter().eq(rules::grundy(&bound)));
        for shape in bound.inside().skip(1) {
            let winning: Vec<_> =
                rules::winning_bites(&shape).into_iter().map(Move::from).collect();
            assert_eq!(solutions.get(&shape).unwrap().winning_bites(), winning);
        }
        assert_eq!(games.get(&Shape::default()), Some(1u32.into()));
        assert_eq!((values.get(&Shape::default()), values.get(&Shape::bar(5, 5))), (None, None));
    }
    let nothing = Grundy::new(Shape::default()).every_position().answer().unwrap();
    assert_eq!(nothing.get(&Shape::bar(1, 1)), None);
}

#[test]
fn a_sheet_writes_every_format_that_it_names_and_no_other() {
    let bar = || Shape::bar(3, 4);
    let cubes =
        chocolate::Bar::new(&chocolate::Height::expression("z/2").unwrap(), &[2, 5]).unwrap();
    for question in [
        AnyQuestion::new(Count::new(bar())),
        AnyQuestion::new(Count::new(bar()).every_bar()),
        AnyQuestion::new(Count::new(bar()).modulo(5).every_position()),
        AnyQuestion::new(CountByBites::new(bar())),
        AnyQuestion::new(Solve::new(bar())),
        AnyQuestion::new(Solve::new(Board::Box(vec![2, 2, 2]))),
        AnyQuestion::new(Solve::new(bar()).every_bar()),
        AnyQuestion::new(Solve::new(bar()).every_position()),
        AnyQuestion::new(Grundy::new(bar())),
        AnyQuestion::new(Grundy::new(bar()).every_bar()),
        AnyQuestion::new(Census::new(4).by_grundy()),
        AnyQuestion::new(ListGames::new(bar()).limit(3)),
        AnyQuestion::new(List::new([Solve::new(bar())])),
        AnyQuestion::new(chocolate::Grundy::new(cubes)),
    ] {
        let answered = Runner::new().threads(1).run(&question).unwrap();
        let (sheet, name) = (answered.sheet(), question.describe());
        assert!(sheet.rows().unwrap().iter().all(|row| row.len() == sheet.columns().len()));
        for &format in Format::ALL {
            let (text, is_named) = (sheet.render(format), sheet.formats().contains(&format));
            assert_eq!(text.is_ok_and(|text| text.ends_with('\n')), is_named, "{name} as {format}");
            assert_eq!(question.check(format, &Selection::new()).is_ok(), is_named);
        }
        let json: serde_json::Value =
            serde_json::from_str(&sheet.render(Format::Json).unwrap()).unwrap();
        assert_eq!(json["format_version"], 1, "{name}");
    }
}

#[test]
fn typed_text_stays_text_in_a_picture() {
    let height = chocolate::Height::expression("if(z<3,\t0,1)").unwrap();
    let bar = chocolate::Bar::new(&height, &[1, 4]).unwrap();
    let picture = bar.drawing().unwrap().picture().unwrap();
    assert!(picture.svg().contains("if(z&lt;3, 0,1)</title>"), "{}", picture.svg());
}
