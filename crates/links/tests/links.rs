use std::collections::HashSet;

use tabsight_column::{Domain, NumberChunk, NumberColumn, TextBuilder, TextColumn, Values};
use tabsight_links::{Link, LinkRequest, Part, count_links};

/// A number and a word. 0 stands for missing.
type Row = (u8, u8);

fn floats(values: impl Iterator<Item = u8>) -> Part {
    let floats = values.map(|value| if value == 0 { f64::NAN } else { f64::from(value) }).collect();
    Part { numbers: Some(NumberColumn::from_floats(floats)), text: None }
}

fn parts(rows: &[Row]) -> Vec<Part> {
    let mut words = TextBuilder::default();
    rows.iter().for_each(|&(_, word)| words.push((word != 0).then_some(&[word][..])));
    let text = Some(TextColumn { chunks: vec![words.finish()], masked: Vec::new() });
    vec![floats(rows.iter().map(|row| row.0)), Part { numbers: None, text }]
}

fn link(parent: Vec<Part>, child: Vec<Part>, same_table: bool) -> Link {
    count_links(LinkRequest { parent, children: vec![child], same_table, limit: usize::MAX }).remove(0)
}

#[test]
fn orphans_of_a_composite_key_match_a_naive_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let [parent, child] =
            [(); 2].map(|_| (0..random.usize(..60)).map(|_| (random.u8(..8), random.u8(..8))).collect::<Vec<Row>>());
        let complete = || (0..).zip(&child).filter(|(_, row)| row.0 != 0 && row.1 != 0);
        let orphan_rows: Vec<u32> = complete().filter(|(_, row)| !parent.contains(row)).map(|(at, _)| at).collect();
        let used: HashSet<&Row> = complete().map(|(_, row)| row).filter(|row| parent.contains(row)).collect();
        let (rows, orphans) = (complete().count(), orphan_rows.len());
        let expected = Link { rows, orphans, orphan_rows, used_parents: used.len(), looping_rows: 0 };
        assert_eq!(link(parts(&parent), parts(&child), false), expected);
    }
}

#[test]
fn whole_numbers_match_across_types_to_their_last_digit() {
    let column = |values, domain| {
        let numbers =
            NumberColumn { chunks: vec![NumberChunk { values, validity: None }], domain, scale: 0, masked: Vec::new() };
        vec![Part { numbers: Some(numbers), text: None }]
    };
    let parent = || column(Values::U64(vec![7, (1 << 60) + 1, u64::MAX]), Domain::Unsigned);
    let signed = column(Values::I64(vec![(1 << 60) + 1, 1 << 60, -1, 7]), Domain::Signed);
    assert_eq!(link(parent(), signed, false).orphan_rows, [1, 2]);
    assert_eq!(link(parent(), column(Values::F64(vec![7.0, 7.5]), Domain::Float), false).orphan_rows, [1]);
}

#[test]
fn rows_in_or_above_a_cycle_are_looping() {
    let (ids, bosses) = (floats(1..=7), floats([0, 1, 2, 5, 4, 4, 99].into_iter()));
    assert_eq!(link(vec![ids], vec![bosses], true).looping_rows, 3);
}
