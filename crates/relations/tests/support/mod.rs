#![allow(dead_code)]

use fastrand::Rng;
use tabsight_relations::Variable;

/// Codes numbers as the index does. NaN is missing.
pub fn numbers(values: &[f64]) -> Variable {
    let mut distinct: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let code =
        |value: &f64| if value.is_nan() { 0 } else { distinct.partition_point(|other| other < value) as u16 + 1 };
    Variable { codes: values.iter().map(code).collect(), values: values.to_vec(), ordered: true, grouped: false }
}

pub fn labels(values: &[f64]) -> Variable {
    Variable { values: Vec::new(), ordered: false, grouped: true, ..numbers(values) }
}

pub fn uniform(rng: &mut Rng, rows: usize) -> Vec<f64> {
    (0..rows).map(|_| rng.f64()).collect()
}

pub fn levels(rng: &mut Rng, rows: usize, count: u32) -> Vec<f64> {
    (0..rows).map(|_| rng.u32(..count).into()).collect()
}

/// Follows `base` to a random degree, in a random direction, with or without ties and missing rows.
pub fn follower(rng: &mut Rng, base: &[f64], grain: Option<f64>, missing: f64) -> Vec<f64> {
    let weight = rng.f64() * 4.0 - 2.0;
    let cell = |base: &f64| {
        let value = base * weight + rng.f64();
        if rng.f64() < missing { f64::NAN } else { grain.map_or(value, |grain| (value * grain).floor()) }
    };
    base.iter().map(cell).collect()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}
