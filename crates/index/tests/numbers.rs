//! The number index against a naive count, over every counting strategy.

use std::collections::BTreeMap;

use fastrand::Rng;
use tabsight_column::{BitmapBuilder, Domain, NumberChunk, NumberColumn, Values, float_key};
use tabsight_index::*;

type Cells = Vec<Option<f64>>;

fn random_cells(rng: &mut Rng) -> Cells {
    let length = *rng.choice(&[0, 1, 2, 7, 300, 5000, 40_000]).unwrap();
    let (style, missing) = (rng.usize(0..7), *rng.choice(&[0.0, 0.0, 0.1, 1.0]).unwrap());
    let mut cells: Cells = (0..length)
        .map(|_| match style {
            0 => f64::from(rng.i32(-3..9)),
            1 => f64::from(rng.i32(0..30_000)),
            2 => f64::from(rng.i32(0..40)) * 1e9,
            3 => rng.f64() - 0.5,
            4 => (1.0 + f64::from(rng.u32(..60_000)) * f64::EPSILON) * if rng.u8(..) == 0 { -1e30 } else { 1.0 },
            5 => *rng.choice(&[0.0, -0.0, 1.5, f64::NAN, f64::INFINITY, f64::NEG_INFINITY]).unwrap(),
            _ => (1.0 / rng.f64()).floor(),
        })
        .map(Some)
        .collect();
    match rng.usize(0..4) {
        0 => cells.sort_by(|a, b| a.unwrap().total_cmp(&b.unwrap())),
        1 => cells.sort_by(|a, b| b.unwrap().total_cmp(&a.unwrap())),
        _ => {}
    }
    cells.iter().map(|&cell| cell.filter(|_| rng.f64() >= missing)).collect()
}

fn column_of(cells: &Cells, rng: &mut Rng) -> NumberColumn {
    let is_whole = cells.iter().flatten().all(|value| value.fract() == 0.0 && value.abs() < 1e15);
    let chunk = |cells: &[Option<f64>]| {
        let mut validity = BitmapBuilder::default();
        cells.iter().enumerate().filter(|(_, cell)| cell.is_none()).for_each(|(row, _)| validity.set_missing(row));
        let floats: Vec<f64> = cells.iter().map(|cell| cell.unwrap_or(77.0)).collect();
        let integers: Vec<i64> = floats.iter().map(|&value| value as i64).collect();
        let values = if is_whole { Values::narrow(&integers) } else { Values::F64(floats) };
        NumberChunk { values, validity: validity.finish(cells.len()) }
    };
    let chunks = cells.chunks(rng.usize(1..=cells.len() + 1)).map(chunk).collect();
    NumberColumn { chunks, domain: if is_whole { Domain::Signed } else { Domain::Float }, scale: 0, masked: vec![] }
}

fn for_random_columns(check: impl Fn(&Cells, NumberColumn)) {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let cells = random_cells(rng);
        let canonical = cells.iter().map(|cell| cell.filter(|value| !value.is_nan()).map(|value| value + 0.0));
        check(&canonical.collect(), column_of(&cells, rng));
    }
}

fn index_of(column: NumberColumn) -> Index {
    let sample_rows = (0..column.len() as u32).step_by(11).collect();
    index_numbers(NumberRequest { column, sample_rows })
}

/// Each distinct value's rows, in ascending order of value.
fn naive_levels(cells: &Cells) -> Vec<(f64, Vec<u32>)> {
    let mut levels = BTreeMap::new();
    for (value, row) in cells.iter().zip(0..).filter_map(|(cell, row)| Some(((*cell)?, row))) {
        levels.entry(float_key(value)).or_insert((value, vec![])).1.push(row);
    }
    levels.into_values().collect()
}

fn as_levels<'a>(levels: impl Iterator<Item = &'a (f64, Vec<u32>)> + Clone) -> Levels {
    Levels {
        values: levels.clone().map(|level| level.0).collect(),
        counts: levels.clone().map(|level| level.1.len() as u32).collect(),
        first_rows: levels.map(|level| level.1[0]).collect(),
    }
}

fn assert_close(actual: f64, expected: f64, scale: f64) {
    assert!((actual - expected).abs() <= 1e-9 * scale.abs(), "{actual} is not {expected}");
}

#[test]
fn counts_and_codes_equal_a_naive_count() {
    for_random_columns(|cells, column| {
        let mut expected = naive_levels(cells);
        let coded = rank_numbers(&column);
        assert_eq!(coded.levels, as_levels(expected.iter()));
        for (row, cell) in cells.iter().enumerate() {
            assert_eq!(coded.codes.get(row).checked_sub(1).map(|level| expected[level as usize].0), *cell);
        }
        let index = index_of(column);
        assert_eq!((index.distinct, index.present), (expected.len(), cells.iter().flatten().count()));
        assert_eq!(index.missing_bands.iter().sum::<u32>() as usize, index.missing);
        assert_eq!(
            index.levels.zip(index.codes),
            (expected.len() <= MOST_KEPT_LEVELS).then_some((coded.levels, coded.codes))
        );
        expected.sort_by_key(|level| std::cmp::Reverse(level.1.len()));
        assert_eq!(index.top, as_levels(expected.iter().take(32)));
        let shares = expected.iter().map(|level| level.1.len() as f64 / index.present as f64);
        assert_close(index.concentration.hhi, shares.clone().map(|share| share * share).sum(), 1.0);
        assert_close(index.concentration.entropy, shares.map(|share| -share * share.log2()).sum(), 1.0);
    });
}

#[test]
fn statistics_equal_those_of_the_sorted_finite_values() {
    for_random_columns(|cells, column| {
        let mut finite: Vec<f64> = cells.iter().flatten().copied().filter(|value| value.is_finite()).collect();
        finite.sort_by(f64::total_cmp);
        let Some(summary) = index_of(column).numbers else { return assert!(finite.is_empty()) };
        let (count, scale) = (finite.len() as f64, summary.min.abs().max(summary.max.abs()));
        let mean = finite.iter().sum::<f64>() / count;
        assert_close(summary.mean, mean, scale);
        if count > 1.0 {
            assert_close(
                summary.sd,
                (finite.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt(),
                scale,
            );
        }
        for (percent, &actual) in summary.percentiles.iter().enumerate() {
            let place = (count - 1.0) * percent as f64 / 100.0;
            let (low, high) = (finite[place.floor() as usize], finite[place.ceil() as usize]);
            assert_close(actual, low + (high - low) * place.fract(), scale);
        }
        let count_of = |test: &dyn Fn(f64) -> bool| finite.iter().filter(|&&value| test(value)).count();
        assert_eq!((summary.zeros, summary.negatives), (count_of(&|x| x == 0.0), count_of(&|x| x < 0.0)));
        let levels: Vec<_> = naive_levels(cells).into_iter().filter(|level| level.0.is_finite()).collect();
        assert_eq!(summary.lowest, as_levels(levels.iter().take(64)));
        assert_eq!(summary.highest, as_levels(levels.iter().skip(levels.len().saturating_sub(64))));

        let Histogram { edges, counts, below, above } = summary.histogram;
        assert!(counts.len() <= 26 && edges.len() == counts.len() + 1);
        assert_eq!(below, count_of(&|x| x < edges[0]));
        assert_eq!(below + counts.iter().sum::<f64>() as usize + above, finite.len());
        for (bin, &count) in counts.iter().enumerate().take(counts.len() - 1) {
            assert_eq!(count as usize, count_of(&|x| edges[bin] <= x && x < edges[bin + 1]));
        }
    });
}

#[test]
fn the_sample_orders_as_its_values_do() {
    for_random_columns(|cells, column| {
        let sample = index_of(column).sample;
        let values: Cells = sample.values.iter().map(|&value| Some(value).filter(|value| !value.is_nan())).collect();
        assert_eq!(values, cells.iter().step_by(11).copied().collect::<Cells>());
        for (codes, values) in sample.codes.windows(2).zip(values.windows(2)) {
            assert_eq!(codes[0].partial_cmp(&codes[1]), values[0].partial_cmp(&values[1]));
        }
    });
}

#[test]
fn order_is_found_and_made_as_a_stable_sort_would() {
    for_random_columns(|cells, column| {
        let any = || AnyColumn { numbers: Some(column.clone()), text: None };
        let present: Vec<(usize, f64)> =
            cells.iter().enumerate().filter_map(|(row, cell)| Some((row, (*cell)?))).collect();
        let check = check_order(any());
        assert_eq!(check.first_fall, present.windows(2).find(|pair| pair[1].1 < pair[0].1).map(|pair| pair[1].0));
        assert_eq!(check.first_rise, present.windows(2).find(|pair| pair[1].1 > pair[0].1).map(|pair| pair[1].0));

        let missing = cells.iter().zip(0..).filter(|(cell, _)| cell.is_none()).map(|(_, row)| row);
        let descending: Vec<u32> =
            naive_levels(cells).into_iter().rev().flat_map(|level| level.1).chain(missing).collect();
        assert_eq!(order_rows(any(), true).rows, descending);

        let taken = NumberColumn { chunks: vec![take_numbers(&column, &descending)], ..column.clone() }.floats();
        let taken: Cells = taken.iter().map(|&value| Some(value).filter(|value| !value.is_nan())).collect();
        assert_eq!(taken, descending.iter().map(|&row| cells[row as usize]).collect::<Cells>());
    });
}

#[test]
fn selected_rows_meet_every_condition() {
    for_random_columns(|cells, column| {
        let Coded { codes, levels } = rank_numbers(&column);
        let in_range =
            RowCondition { codes: None, accepted: vec![], numbers: Some(column), min: -2.0, max: 5.0, not: false };
        let not_lowest =
            RowCondition { codes: Some(codes), accepted: vec![1], numbers: None, min: 0.0, max: 0.0, not: true };
        let matches =
            |row: &u32| cells[*row as usize].is_some_and(|x| (-2.0..=5.0).contains(&x) && x != levels.values[0]);
        let expected: Vec<u32> = (0..cells.len() as u32).filter(matches).collect();
        let selection = select_rows(&[in_range, not_lowest], 9);
        assert_eq!((selection.count, &selection.rows[..]), (expected.len(), &expected[..expected.len().min(9)]));
    });
}

#[test]
fn moments_survive_the_ends_of_the_float_range() {
    for unit in [1e-300, 1.0, 5e307] {
        let summary = index_of(NumberColumn::from_floats(vec![unit, 2.0 * unit, 3.0 * unit])).numbers.unwrap();
        assert_close(summary.mean, 2.0 * unit, unit);
        assert_close(summary.sd, unit, unit);
    }
    assert_close(index_of(NumberColumn::from_floats(vec![1e16, 1.0, -1e16])).numbers.unwrap().mean, 1.0 / 3.0, 1.0);
}

#[test]
fn the_distribution_sort_equals_a_comparison_sort_however_keys_crowd() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut key = |_| match seed % 6 {
            0 => rng.u64(..),
            1 => rng.u64(..) >> rng.u32(..64),
            2 => rng.u64(..3) << 62 | rng.u64(..5000),
            3 => float_key(rng.f64() - 0.5),
            4 => {
                if rng.u16(..) == 0 {
                    u64::MAX
                } else {
                    7
                }
            }
            _ => rng.u64(..100_000),
        };
        let mut keys: Vec<u64> = (0..33_000 + 9000 * seed).map(&mut key).collect();
        let sorted = sorted_keys(&keys);
        keys.sort();
        assert_eq!(sorted, keys);
    }
}
