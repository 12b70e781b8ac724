use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn poset(relations: &[(&str, &str)]) -> Result<Poset, PosetError> {
    Poset::new(relations.iter().copied())
}

fn grid(rows: u32, cols: u32) -> Order {
    let across = (0..rows * cols).filter(|x| x % cols > 0).map(|x| [x - 1, x]);
    let relations: Vec<_> = across.chain((cols..rows * cols).map(|x| [x - cols, x])).collect();
    Order::generated((rows * cols) as usize, &relations).unwrap()
}

fn orders() -> impl Strategy<Value = Order> {
    (1u32..13).prop_flat_map(|size| {
        prop::collection::vec((0..size, 0..size), 0..30).prop_map(move |pairs| {
            let rising = pairs.iter().filter(|(a, b)| a != b).map(|&(a, b)| [a.max(b), a.min(b)]);
            Order::generated(size as usize, &rising.collect::<Vec<_>>()).unwrap()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Each slot holds the positions that were added into it, in place of their values.
    #[test]
    fn a_walk_meets_every_down_set_in_order_and_reads_exactly_its_bites(order in orders()) {
        for numbering in [Numbering::Given, Numbering::Lean, Numbering::Contrary] {
            let layout = Layout::new(&order, numbering).unwrap();
            let (order, size) = (layout.order(), order.len());
            let subset = |bits: u32| order.elements().filter(|x| bits >> (size as u32 - 1 - x) & 1 == 1).collect::<Vec<_>>();
            let is_closed = |set: &Vec<u32>| set.iter().flat_map(|&x| order.lower(x)).all(|x| set.contains(x));
            let down_sets: Vec<_> = (0..1 << size).map(subset).filter(is_closed).collect();
            prop_assert_eq!(layout.positions(), down_sets.len() as u64);
            prop_assert!(layout.slots() <= down_sets.len());

            let eaten: Vec<_> = order.elements().map(|bite| order.eaten_by(&[bite])).collect();
            let (mut walk, mut slots) = (Walk::new(&layout), vec![Vec::new(); layout.slots()]);
            for set in &down_sets {
                prop_assert_eq!(walk.position(), set);
                let after = |bite: &u32| set.iter().copied().filter(|&x| eaten[*bite as usize][x as usize].is_none()).collect();
                let mut expected: Vec<Vec<u32>> = set.iter().map(after).collect();
                let mut read: Vec<Vec<u32>> = walk.reads().iter().flat_map(|&slot| slots[slot as usize].clone()).collect();
                expected.sort();
                read.sort();
                prop_assert_eq!(read, expected);
                for (from, to) in walk.writes() {
                    slots[to as usize] = [&slots[from as usize][..], std::slice::from_ref(set)].concat();
                }
                walk = Walk::restored(&layout, &walk.state()).unwrap();
                prop_assert_eq!(walk.advance(), set.len() < size);
            }
        }
    }
}

#[test]
fn tall_posets_need_few_slots_either_way_round() {
    for (rows, cols, positions) in
        [(3, 400, 10_827_401), (400, 3, 10_827_401), (50_000, 2, 1_250_075_001)]
    {
        let layout = Layout::new(&grid(rows, cols), Numbering::Lean).unwrap();
        assert_eq!(layout.positions(), positions);
        assert!(layout.slots() < 400_000, "{rows}x{cols} takes {} slots", layout.slots());
    }
}

#[test]
fn a_tall_poset_with_no_long_rows_needs_few_slots() {
    let relations: Vec<_> = (0..3000).flat_map(|x| (6..12).map(move |far| [x, x + far])).collect();
    let layout =
        Layout::new(&Order::generated(3011, &relations).unwrap(), Numbering::Lean).unwrap();
    assert!(layout.positions() > 90_000 && layout.slots() < 5000, "{} slots", layout.slots());
}

#[test]
fn too_many_positions_are_refused_with_a_true_lower_bound() {
    assert_eq!(Layout::new(&grid(17, 17), Numbering::Lean).unwrap().positions(), 2_333_606_220);
    let oversize =
        |order: &Order| Layout::new(order, Numbering::Lean).err().unwrap().log2_positions;
    assert!((MOST_POSITIONS..=9_075_135_301.0).contains(&oversize(&grid(18, 18)).exp2()));
    assert_eq!(oversize(&Order::generated(5000, &[]).unwrap()), 5000.0);
}

#[test]
fn a_cycle_is_shown_without_what_leads_to_it() {
    let cyclic = poset(&[("0", "c"), ("c", "d"), ("d", "b 1"), ("b 1", "c"), ("d", "a")]);
    assert_eq!(
        cyclic.unwrap_err().to_string(),
        r#"the relations have a cycle: "b 1" < c < d < "b 1""#
    );
    assert_eq!(poset(&[("a", "a")]), Err(PosetError::Cycle(vec!["a".into()])));
}

#[test]
fn a_poset_is_the_same_however_it_was_listed_and_is_checked_when_read() {
    let first = poset(&[("x10", "x9"), ("2", "x10"), ("10", "x9")]).unwrap();
    assert_eq!(first.labels(), ["2", "10", "x9", "x10"]);
    assert_eq!(poset(&[("10", "x9"), ("2", "x10"), ("x10", "x9"), ("2", "x10")]).unwrap(), first);
    let read = |elements: &[String], relations: &[[u32; 2]]| {
        let (elements, relations) = (elements.to_vec(), relations.to_vec());
        Poset::try_from(Listed { elements, relations, keeps_poison: false }).ok()
    };
    assert_eq!(read(first.labels(), first.relations()).as_ref(), Some(&first));
    assert_eq!(read(first.labels(), &[[0, 4]]), None);
    assert_eq!(read(first.labels(), &[[0, 1], [1, 0]]), None);
}

#[test]
fn skew_shapes_and_heights_read_back() {
    for (typed, printed) in
        [("[5, 4, 3] / [2, 1]", "5,4,3/2,1"), ("3x3/1", "3x3/1"), ("5/2", "5/2")]
    {
        assert_eq!(typed.parse::<Skew>().unwrap().to_string(), printed);
        assert_eq!(printed.parse::<Skew>(), typed.parse());
    }
    for typed in ["3,2;2,1", "3 2 0; 2 1 0;", "[[3, 2], [2, 1]]", "3,2\r\n2,1\n0,0"] {
        assert_eq!(typed.parse::<Heights>().unwrap().to_string(), "3,2;2,1", "{typed}");
    }
    for typed in ["2,1/3", "3/", "3/2/1", "2x2x2/1"] {
        assert!(typed.parse::<Skew>().is_err(), "{typed}");
    }
    for typed in ["2,3", "2;1,1", "2,0,1", "2,,1", "0", "", "2,-1", "a"] {
        assert!(typed.parse::<Heights>().is_err(), "{typed}");
    }
}
