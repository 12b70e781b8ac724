//! Any string can be a label, and stays text in every format.

use chomp::{Count, Format, Grundy, ListPositions, Poset, Question, Record, Runner, Solve};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// What no output may hold, besides the characters that Unicode calls controls.
const FORBIDDEN: [char; 6] =
    ['\u{202e}', '\u{2066}', '\u{200f}', '\u{2028}', '\u{fffe}', '\u{ffff}'];

fn labels() -> impl Strategy<Value = String> {
    let signs: Vec<char> =
        "\0\u{7}\t\n\r\u{1b}\u{7f}\u{9b} ,;'\"\\<>&=+-@%$#(){}[]a1".chars().collect();
    let letter = prop_oneof![
        any::<char>(),
        proptest::sample::select(signs),
        proptest::sample::select(FORBIDDEN.to_vec())
    ];
    proptest::collection::vec(letter, 0..16).prop_map(String::from_iter)
}

/// The answer in each of its formats.
fn written(question: &impl Question) -> Vec<(Format, String)> {
    let answered = Runner::new().run(question).unwrap();
    let sheet = answered.sheet();
    sheet.formats().iter().map(|&format| (format, sheet.render(format).unwrap())).collect()
}

fn cells(csv: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(delimiter).flexible(true).from_reader(csv.as_bytes());
    let rows = reader.into_records().map(Result::unwrap);
    rows.flat_map(|row| row.iter().map(String::from).collect::<Vec<_>>()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_label_stays_text_in_every_format(label in labels()) {
        // The label is the only winning bite.
        let poset = Poset::new([("the poison", label.as_str())]).unwrap();
        let solve = Solve::new(poset.clone());
        let record = Runner::new().compute(true).run(&solve).unwrap().record().unwrap();
        Record::parse(&record).unwrap();
        let all = [
            written(&solve),
            written(&Grundy::new(poset.clone()).every_bite()),
            written(&Count::new(poset.clone()).every_bite()),
            written(&ListPositions::new(poset).grundy(1)),
            vec![(Format::Text, record)],
        ];
        prop_assert!(all[..3].iter().all(|formats| formats.iter().any(|it| it.0 == Format::Svg)));
        for (format, text) in all.concat() {
            let is_raw = |c: char| (c.is_control() && c != '\n') || FORBIDDEN.contains(&c);
            prop_assert!(!text.contains(is_raw), "{format}: {text:?}");
            match format {
                Format::Svg => {
                    let svg = roxmltree::Document::parse(&text).unwrap();
                    let mut bites = svg.descendants().filter_map(|it| it.attribute("data-bite"));
                    let unquoted = |bite| serde_json::from_str::<String>(bite).ok();
                    prop_assert!(bites.any(|it| it == label || unquoted(it) == Some(label.clone())));
                }
                Format::Csv => {
                    for cell in [b',', b';', b'\t'].iter().flat_map(|&mark| cells(&text, mark)) {
                        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
                        let first = cell.split(',').next().unwrap();
                        prop_assert!(!is_formula || first.parse::<f64>().is_ok(), "{text:?}");
                    }
                }
                Format::Json => {
                    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
                    if let Some(bites) = json.get("winning_bites") {
                        prop_assert_eq!(&bites[0]["element"], &label);
                    }
                }
                _ => {}
            }
        }
    }
}
