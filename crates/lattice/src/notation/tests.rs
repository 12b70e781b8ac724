use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::de::value::{Error, StrDeserializer};

use super::*;

fn message(text: &str) -> String {
    text.parse::<Position>().expect_err(text).to_string()
}

#[test]
fn every_spelling_reads() {
    let spellings: [(&[&str], Shape); 8] = [
        (&["1,3,0", "0,1,3,0,0", "[3, 1]~", "[np.int64(3), np.int64(1)]"], Shape::new([3, 1])),
        (
            &["Vecsmall([1, 3])", "Partition([3,1])", "array([3, 1])", "c(3, 1)", "Vec([1,3])"],
            Shape::new([3, 1]),
        ),
        (&["7x9", "7X9", "7×9", " 7 x 9 ", "7*9", "9^7", "(7x9)"], Shape::bar(7, 9)),
        (
            &["5,2,2,1", "(5, 2, 2, 1)", "[5,2,2,1]", "{5,2,2,1}", "5+2+2+1", "[5 2 2 1]"],
            Shape::new([5, 2, 2, 1]),
        ),
        (&["1,2,2,5", "0,1,2^2,5", "5,2 ^ 2,1,0", "5,9^0,2,2,1"], Shape::new([5, 2, 2, 1])),
        (&["(7)", "(7,)", "1x7", "7^1", "7,0"], Shape::new([7])),
        (
            &["0x5", "5x0", "(0)", "()", "0,0", "2x0x2", "0^9999999999", "Vecsmall([])"],
            Shape::default(),
        ),
        (&["1000000x1", "1^1000000"], Shape::bar(LONGEST_SIDE, 1)),
    ];
    for (texts, shape) in spellings {
        for text in texts {
            assert_eq!(text.parse().as_ref(), Ok(&shape), "{text}");
        }
    }
    assert_eq!("2x1x3x2".parse(), Ok(Position::Box(vec![2, 1, 3, 2])));
}

#[test]
fn mistakes_are_named_with_likely_spellings() {
    for (text, wanted) in [
        ("7", "7x7"),
        ("7", "(7)"),
        ("7 9", "7x9"),
        ("7 9", "7,9"),
        ("2,5,1", "5,2,1"),
        ("3,0,1", "no diagram"),
        ("0,3,1", "no diagram"),
        ("1,000", "1000"),
        ("{4, 6}", "inside a poset"),
        ("[[3,1],[2,2]]", "multiplicities, a plane partition"),
        ("Partition([(3, 1), (2, 2)])", "multiplicities"),
        ("Box(2,3)", "whole number"),
        ("", "empty"),
        ("7x", "missing"),
        ("5,,2", "missing"),
        ("-3x4", "negative"),
        ("2.5x4", "whole number"),
        ("1e3x4", "whole number"),
        ("(5,2]", "whole number"),
    ] {
        assert!(message(text).contains(wanted), "{}", message(text));
    }
    assert!("2x2x2".parse::<Shape>().unwrap_err().to_string().contains("is a box"));
}

#[test]
fn the_limit_is_checked_before_allocating() {
    let endless = "9".repeat(400) + "x2";
    for text in ["99999999999999999999x2", "5^9999999999", "(1000001)", "2,1^1000000", &endless] {
        assert!(message(text).contains("1,000,000"), "{text}");
    }
    assert!(message("2x2x4294967297").contains("too large"));
    assert!(message("99999999999999999999x2").contains("10^39 positions"));
}

#[test]
fn files_are_validated() {
    let read = |text| Shape::deserialize(StrDeserializer::<Error>::new(text));
    assert_eq!(read("42^4,35^6").unwrap().compact(), "42^4,35^6");
    assert!(read("2,5,1").is_err() && read("5^9999999999").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_printed_reads_back(rows in prop::collection::vec(0..5u32, 0..14), scale in 1..300u32) {
        let shape = Shape::new(rows.into_iter().map(|length| length * scale));
        prop_assert_eq!(shape.to_string().parse(), Ok(shape.clone()));
        prop_assert_eq!(shape.compact().parse(), Ok(shape));
    }

    #[test]
    fn any_text_is_read_or_quoted(codes in prop::collection::vec(0..14usize, 0..7)) {
        let alphabet: Vec<char> = "019x×,+^()[ -é".chars().collect();
        let text: String = codes.into_iter().map(|code| alphabet[code]).collect();
        match text.parse::<Position>() {
            Ok(position) => prop_assert_eq!(position.to_string().parse(), Ok(position)),
            Err(error) => prop_assert!(error.to_string().contains(text.trim())),
        }
    }
}
