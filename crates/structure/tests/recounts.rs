//! Each recount against a naive reference, on seeded random tables.

use std::collections::HashMap;

use tabsight_column::{Bitmap, Codes, Domain, NumberChunk, NumberColumn, TextBuilder, TextColumn, Values};
use tabsight_structure::*;

/// 0 stands for missing.
fn random_columns(random: &mut fastrand::Rng, rows: usize) -> Vec<Vec<u32>> {
    let column = |_| {
        let levels = [2, 5, 300, 100_000][random.usize(..4)];
        (0..rows).map(|_| random.u32(..levels)).collect()
    };
    (0..4).map(column).collect()
}

fn floats(column: &[u32]) -> Vec<f64> {
    column.iter().map(|&code| if code == 0 { f64::NAN } else { f64::from(code) }).collect()
}

fn cells(random: &mut fastrand::Rng, columns: &[Vec<u32>]) -> Vec<Cells> {
    let either = |column: &Vec<u32>| match random.u8(..3) {
        0 => Cells {
            codes: Some(Codes::narrow(column.clone(), *column.iter().max().unwrap_or(&0) as usize)),
            numbers: None,
        },
        1 => Cells { codes: None, numbers: Some(NumberColumn::from_floats(floats(column))) },
        _ => {
            let chunks = vec![NumberChunk { values: Values::U32(column.clone()), validity: None }];
            Cells {
                codes: None,
                numbers: Some(NumberColumn { chunks, domain: Domain::Signed, scale: 0, masked: vec![0.0] }),
            }
        }
    };
    columns.iter().map(either).collect()
}

fn operand(values: Vec<f64>) -> Operand {
    Operand { numbers: NumberColumn::from_floats(values), divisor: 1.0, whole: false }
}

fn row_of(columns: &[Vec<u32>], row: usize) -> Vec<u32> {
    columns.iter().map(|column| column[row]).collect()
}

fn naive_ties(columns: &[Vec<u32>], complete: bool) -> Ties {
    let mut groups = HashMap::<Vec<u32>, Vec<u32>>::new();
    (0..columns[0].len()).for_each(|row| groups.entry(row_of(columns, row)).or_default().push(row as u32));
    let mut ties = Ties::default();
    for row in 0..columns[0].len() {
        let cells = row_of(columns, row);
        let group = &groups[&cells];
        if group.len() > 1 && !(complete && cells.contains(&0)) {
            ties.rows.push(row as u32);
            ties.firsts.push(group[0]);
            ties.repeats += usize::from(group[0] != row as u32);
        }
    }
    ties
}

#[test]
fn ties_match_a_naive_grouping_in_one_call_or_two() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..200 {
        let rows = [0, 1, 9, 200, 2500][case % 5];
        let columns = random_columns(&mut random, rows);
        let (cut, complete) = (random.usize(1..4), random.bool());
        let first = tie_rows(TieRequest { columns: cells(&mut random, &columns[..cut]), within: None, complete });
        assert_eq!(first, naive_ties(&columns[..cut], complete));
        let all = tie_rows(TieRequest { columns: cells(&mut random, &columns[cut..]), within: Some(first), complete });
        assert_eq!(all, naive_ties(&columns, complete));
    }
}

#[test]
fn rows_whose_hashes_collide_are_not_tied() {
    // Among 400,000 hashes of 32 bits, some 18 pairs are equal.
    let mut random = fastrand::Rng::with_seed(2);
    let numbers = NumberColumn::from_floats((0..400_000).map(|row| f64::from(row) + random.f64() / 2.0).collect());
    let columns = vec![Cells { codes: None, numbers: Some(numbers) }];
    assert_eq!(tie_rows(TieRequest { columns, within: None, complete: false }), Ties::default());
}

#[test]
fn the_largest_integer_is_not_tied_with_a_missing_row() {
    let validity = Some(Bitmap { bytes: vec![0b001], offset: 0 });
    let chunks = vec![NumberChunk { values: Values::I64(vec![i64::MAX, 0, 7]), validity }];
    let numbers = Some(NumberColumn { chunks, domain: Domain::Signed, scale: 0, masked: Vec::new() });
    let ties = tie_rows(TieRequest { columns: vec![Cells { codes: None, numbers }], within: None, complete: false });
    assert_eq!(ties.rows, [1, 2]);
}

fn naive_dependency(determinants: &[Vec<u32>], dependent: &[u32]) -> DependencyCount {
    let tested: Vec<usize> =
        (0..dependent.len()).filter(|&row| dependent[row] != 0 && !row_of(determinants, row).contains(&0)).collect();
    let mut groups = HashMap::<Vec<u32>, Vec<u32>>::new();
    tested.iter().for_each(|&row| groups.entry(row_of(determinants, row)).or_default().push(dependent[row]));
    let commonest = |values: &Vec<u32>| {
        *values.iter().rev().max_by_key(|&value| values.iter().filter(|&other| other == value).count()).unwrap()
    };
    let usual: HashMap<_, _> = groups.iter().map(|(key, values)| (key, commonest(values))).collect();
    let broken = tested.iter().filter(|&&row| dependent[row] != usual[&row_of(determinants, row)]);
    let exception_rows: Vec<u32> = broken.map(|&row| row as u32).collect();
    let tally = Tally { rows: tested.len(), exceptions: exception_rows.len(), exception_rows };
    DependencyCount { tally, groups: groups.len() }
}

#[test]
fn dependencies_match_a_naive_count() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..300 {
        let columns = random_columns(&mut random, [0, 1, 30, 400][case % 4]);
        let (determinants, dependents) = columns.split_at(random.usize(1..4));
        let counts = count_dependencies(DependencyRequest {
            determinants: cells(&mut random, determinants),
            dependents: cells(&mut random, dependents),
            limit: usize::MAX,
        });
        let expected: Vec<_> = dependents.iter().map(|dependent| naive_dependency(determinants, dependent)).collect();
        assert_eq!(counts, expected);
    }
}

#[test]
fn orderings_match_a_naive_count_and_give_up_past_the_allowance() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..100 {
        let columns = random_columns(&mut random, 60);
        let (low, high) = (&columns[0], &columns[1]);
        let tested = || (0..60).filter(|&row| low[row] != 0 && high[row] != 0);
        let broken: Vec<u32> = tested().filter(|&row| low[row] > high[row]).map(|row| row as u32).collect();
        let columns = vec![operand(floats(low)), operand(floats(high))];
        let counts = count_orderings(OrderingRequest { columns, pairs: vec![0, 1], allowed: 30, limit: 99 });
        let equal = tested().filter(|&row| low[row] == high[row]).count();
        let tally = Tally { rows: tested().count(), exceptions: broken.len(), exception_rows: broken };
        let expected = (tally.exceptions <= 30).then_some(OrderingCount { pair: 0, tally, equal, zeros: 0 });
        assert_eq!(counts.first(), expected.as_ref());
    }
}

#[test]
fn identities_match_a_naive_evaluation() {
    let mut random = fastrand::Rng::with_seed(5);
    let term = |weight, factors: &[usize], previous| Term { weight, factors: factors.to_vec(), previous };
    for rows in [0, 1, 2, 256, 257, 900] {
        let mut column = || floats(&(0..rows).map(|_| random.u32(..6)).collect::<Vec<_>>());
        let (a, b, target) = (column(), column(), column());
        let error = |row: usize| (target[row] - (2.0 * a[row] * b[row] - a[row - 1]) / (b[row] - 1.0)).abs();
        let tested: Vec<usize> = (1..rows).filter(|&row| error(row).is_finite()).collect();
        let broken: Vec<u32> = tested.iter().filter(|&&row| error(row) > 2.0).map(|&row| row as u32).collect();
        let identity = Identity {
            target: 2,
            terms: vec![term(2.0, &[0, 1], false), term(-1.0, &[0], true)],
            divisor: vec![term(1.0, &[1], false), term(-1.0, &[], false)],
            tolerance: 2.0,
            relative_tolerance: 0.0,
        };
        let columns = [&a, &b, &target].map(|values| operand(values.clone())).into();
        let request = IdentityRequest { columns, identities: vec![identity], allowed: rows, limit: rows };
        let expected = Tally { rows: tested.len(), exceptions: broken.len(), exception_rows: broken };
        assert_eq!(count_identities(request), [expected]);
    }
}

#[test]
fn missing_text_equals_nothing() {
    let text = |cells: [Option<&str>; 3]| {
        let mut builder = TextBuilder::default();
        cells.iter().for_each(|cell| builder.push(cell.map(str::as_bytes)));
        TextColumn { chunks: vec![builder.finish()], masked: Vec::new() }
    };
    let (first, second) = (text([Some("a"), None, Some("b")]), text([Some("a"), None, Some("B")]));
    assert_eq!(count_equal_text(TextPair { first, second }), 1);
}

#[test]
fn integers_are_compared_to_their_last_digit() {
    let column = |values: Vec<i64>| {
        let validity = Some(Bitmap { bytes: vec![0b0111], offset: 0 });
        let chunks = vec![NumberChunk { values: Values::I64(values), validity }];
        NumberColumn { chunks, domain: Domain::Signed, scale: 0, masked: Vec::new() }
    };
    let lows = column(vec![(1 << 53) + 1, 1 << 61, 1 << 62, 5]);
    let highs = column(vec![1 << 53, (1 << 61) + 1, 1 << 62, 5]);
    let columns = [lows, highs].map(|numbers| Operand { numbers, divisor: 1.0, whole: false }).into();
    let counts = count_orderings(OrderingRequest { columns, pairs: vec![0, 1], allowed: 9, limit: 9 });
    let tally = Tally { rows: 3, exceptions: 1, exception_rows: vec![0] };
    assert_eq!(counts, [OrderingCount { pair: 0, tally, equal: 1, zeros: 0 }]);
}

#[test]
fn a_slice_holds_every_row_of_its_values() {
    let mut random = fastrand::Rng::with_seed(6);
    let column: Vec<u32> = (0..20_000).map(|_| random.u32(..5000)).collect();
    let cells = cells(&mut random, std::slice::from_ref(&column)).remove(0);
    let rows = slice_by_value(SliceRequest { column: cells, share: 0.05, like: vec![7, 19_999], limit: usize::MAX });
    let values: Vec<u32> = rows.iter().map(|&row| column[row as usize]).collect();
    assert!(rows.contains(&7) && rows.contains(&19_999));
    assert!((800..1200).contains(&rows.len()));
    assert_eq!(rows.len(), column.iter().filter(|value| values.contains(value)).count());
}
