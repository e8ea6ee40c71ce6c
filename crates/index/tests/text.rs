//! The text index against a naive count, over plain and dictionary chunks.

use std::collections::BTreeMap;

use fastrand::Rng;
use tabsight_column::{Codes, TextBuilder, TextChunk, TextColumn};
use tabsight_index::*;

type Cells = Vec<Option<String>>;

fn plain_chunk(cells: &[Option<String>]) -> TextChunk {
    let mut builder = TextBuilder::default();
    cells.iter().for_each(|cell| builder.push(cell.as_ref().map(String::as_bytes)));
    builder.finish()
}

/// A dictionary that holds the rows backwards, so it has repeats and an order of its own.
fn dictionary_chunk(cells: &[Option<String>]) -> TextChunk {
    let backwards: Cells = cells.iter().rev().cloned().collect();
    let indices = Some(Codes::narrow((0..cells.len() as u32).rev().collect(), cells.len()));
    TextChunk { indices, validity: plain_chunk(cells).validity, ..plain_chunk(&backwards) }
}

fn for_random_columns(check: impl Fn(&Cells, TextColumn)) {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (length, range) =
            (*rng.choice(&[0, 1, 50, 2000, 30_000]).unwrap(), *rng.choice(&[2, 90, 1 << 20]).unwrap());
        let mut cell = |_| match (rng.usize(0..range), rng.usize(0..12)) {
            (_, 0) => None,
            (_, 1) => Some(String::new()),
            (_, 2) => Some("?".to_string()),
            (number, 3) => Some(format!("Größe {number}")),
            (number, _) => Some(format!("ORDER-REF-{number}")),
        };
        let cells: Cells = (0..length).map(&mut cell).collect();
        let parts = cells.chunks(rng.usize(1..=length + 1));
        let chunks = parts.map(|part| if rng.bool() { plain_chunk(part) } else { dictionary_chunk(part) }).collect();
        let unmasked = cells.iter().map(|cell| cell.clone().filter(|text| text != "?")).collect();
        check(&unmasked, TextColumn { chunks, masked: vec!["?".to_string()] });
    }
}

fn index_of(column: TextColumn) -> Index {
    let sample_rows = (0..column.len() as u32).step_by(7).collect();
    index_text(TextRequest { column, sample_rows, describe: true, ordered: false })
}

#[test]
fn counts_and_codes_equal_a_naive_count() {
    for_random_columns(|cells, column| {
        let mut expected: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for (cell, row) in cells.iter().zip(0..) {
            cell.iter().for_each(|text| expected.entry(text).or_default().push(row));
        }
        let mut expected: Vec<Vec<u32>> = expected.into_values().collect();
        let index = index_of(column);
        if let Some(text) = &index.text {
            assert_eq!((text.min_row, text.max_row), (expected[0][0], expected[expected.len() - 1][0]));
        }
        if expected.len() > MOST_KEPT_LEVELS {
            expected.sort();
        }
        let mut codes = vec![0; cells.len()];
        for (rows, code) in expected.iter().zip(1..) {
            rows.iter().for_each(|&row| codes[row as usize] = code);
        }
        assert_eq!((index.distinct, index.codes.unwrap().to_u32()), (expected.len(), codes));
        assert_eq!(index.missing, cells.iter().filter(|cell| cell.is_none()).count());
    });
}

#[test]
fn lengths_are_in_letters_and_shapes_are_counted_on_every_row() {
    for_random_columns(|cells, column| {
        let lengths: Vec<usize> = cells.iter().flatten().map(|text| text.chars().count()).collect();
        let Some(text) = index_of(column).text else { return assert!(lengths.is_empty()) };
        assert_eq!((Some(&text.min_length), Some(&text.max_length)), (lengths.iter().min(), lengths.iter().max()));
        assert_eq!(text.mean_length, lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
        for (pattern, start) in [("A-A-9", 'O'), ("Aa 9", 'G')] {
            let counted = text.patterns.iter().find(|found| found.pattern == pattern).map_or(0, |found| found.count);
            assert_eq!(counted, cells.iter().flatten().filter(|text| text.starts_with(start)).count());
        }
        assert!(text.patterns.is_sorted_by(|a, b| a.count >= b.count));
    });
}

#[test]
fn ordering_and_taking_rows_sorts_the_cells() {
    for_random_columns(|cells, column| {
        let order = order_rows(AnyColumn { numbers: None, text: Some(column.clone()) }, false);
        let sorted = TextColumn { chunks: take_text(&column, &order.rows), masked: vec![] };
        let mut expected: Vec<Option<&[u8]>> = cells.iter().map(|cell| cell.as_ref().map(String::as_bytes)).collect();
        expected.sort_by_key(|cell| (cell.is_none(), *cell));
        assert_eq!(sorted.cells().collect::<Vec<_>>(), expected);
        assert_eq!(check_order(AnyColumn { numbers: None, text: Some(sorted) }).first_fall, None);
    });
}

#[test]
fn a_shape_equals_a_naive_walk_at_every_length() {
    let rng = &mut Rng::with_seed(5);
    for runs in (0..12).cycle().take(2000) {
        let run =
            |_| rng.choice(["A", "Z", "a", "z", "é", "0", "9", "-", "@", "[", "/"]).unwrap().repeat(rng.usize(1..7));
        let value: String = (0..runs).map(run).collect();
        let symbol = |letter: char| match letter {
            'A'..='Z' => 'A',
            '0'..='9' => '9',
            _ if letter.is_alphabetic() => 'a',
            _ => letter,
        };
        let mut expected: Vec<char> = value.chars().map(symbol).collect();
        expected.dedup_by(|a, b| a == b && a.is_alphanumeric());
        let text = index_of(TextColumn { chunks: vec![plain_chunk(&[Some(value)])], masked: vec![] }).text.unwrap();
        let shape = text.patterns.first().map(|found| found.pattern.chars().collect());
        assert_eq!(shape, Some(expected).filter(|symbols| symbols.len() <= 15));
    }
}
