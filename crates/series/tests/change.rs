use fastrand::Rng;
use tabsight_column::{Codes, NumberColumn};
use tabsight_series::{Aspect, ChangeRequest, Changes, CycleLayout, Source, find_changes};

const RISK: f64 = 1e-3;
const SEEDS: u64 = 100;

fn normal(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0
}

/// Noise in which each value keeps `memory` of the one before.
fn noise(seed: u64, length: usize, memory: f64) -> Vec<f64> {
    let (mut rng, mut value) = (Rng::with_seed(seed), 0.0);
    let next = |_| {
        value = memory * value + normal(&mut rng);
        value
    };
    (0..length).map(next).collect()
}

fn plus(values: Vec<f64>, shape: impl Fn(usize) -> f64) -> Vec<f64> {
    values.into_iter().enumerate().map(|(time, value)| value + shape(time)).collect()
}

/// Analyses `rows` rows in each period, with a weekly cycle as a candidate.
fn request(values: Vec<f64>, rows: usize) -> ChangeRequest {
    let each: Vec<u32> = (0..=(values.len() / rows) as u32).collect();
    ChangeRequest {
        periods: Codes::U32((0..values.len()).map(|row| (row / rows) as u32 + 1).collect()),
        cycles: vec![CycleLayout { cells: each.clone(), length: 7, first_phase: 0, smooth: false }],
        coarse: each,
        entity: Vec::new(),
        sources: vec![Source { numbers: Some(NumberColumn::from_floats(values)), codes: None, labels: Vec::new() }],
        risk: RISK,
    }
}

fn changes(values: Vec<f64>) -> Changes {
    find_changes(request(values, 1)).pop().unwrap_or_default()
}

fn count(found: &Changes) -> usize {
    found.cycles.len() + found.shifts.len() + found.spikes.len() + usize::from(found.trend.is_some())
}

/// Plants a shape in noise, for many seeds, and expects nearly all results to pass.
fn expect_mostly(memory: f64, shape: impl Fn(usize) -> f64, passes: impl Fn(&Changes) -> bool) {
    let passed = (0..SEEDS).filter(|&seed| passes(&changes(plus(noise(seed, 300, memory), &shape)))).count();
    assert!(passed >= 95, "{passed} of {SEEDS} passed");
}

fn is_only_shift(found: &Changes, aspect: Aspect, at: usize, slack: usize) -> bool {
    count(found) == 1 && found.shifts.iter().any(|shift| shift.aspect == aspect && shift.at.abs_diff(at) <= slack)
}

#[test]
fn noise_seldom_changes_however_much_it_remembers() {
    let independent = [8, 12, 30, 120, 700].map(|length| (0.0, length, 2));
    let wandering = [0.5, 0.9, 0.98, 1.0].into_iter().flat_map(|memory| [(memory, 120, 8), (memory, 700, 8)]);
    for (memory, length, most) in wandering.chain(independent) {
        let changed = (0..2 * SEEDS).filter(|&seed| count(&changes(noise(seed, length, memory))) > 0).count();
        assert!(changed <= most, "{changed} series of {length} with memory {memory}");
    }
}

#[test]
fn a_heavy_tail_within_periods_is_no_change() {
    let skewed = |seed| noise(seed, 2000, 0.0).into_iter().map(|value| (2.0 * value).exp()).collect();
    assert_eq!((0..SEEDS).filter(|&seed| !find_changes(request(skewed(seed), 10)).is_empty()).count(), 0);
}

#[test]
fn flat_and_extreme_values_give_nothing() {
    for value in [0.0, 0.1, 1e15 + 0.5, f64::MAX, f64::INFINITY, f64::NAN] {
        assert_eq!(count(&changes(vec![value; 100])), 0, "{value}");
    }
    assert_eq!(count(&changes(noise(1, 100, 0.0).into_iter().map(|value| value * 1e307).collect())), 0);
}

#[test]
fn a_line_is_a_trend_and_nothing_else() {
    let is_trend = |found: &Changes| count(found) == 1 && found.trend.as_ref().is_some_and(|trend| trend.slope > 0.0);
    expect_mostly(0.3, |time| time as f64 * 0.02, is_trend);
    expect_mostly(1.0, |time| time as f64, is_trend);
    assert!(is_trend(&changes((0..100).map(|time| f64::from(time) * 0.1).collect())));
}

#[test]
fn a_step_is_a_shift_at_its_period_and_no_trend() {
    let step = |size: f64| move |time| if time < 180 { 0.0 } else { size };
    expect_mostly(0.0, step(1.5), |found| is_only_shift(found, Aspect::Level, 180, 8));
    expect_mostly(0.8, step(15.0), |found| is_only_shift(found, Aspect::Level, 180, 1));
    assert!(is_only_shift(&changes((0..300).map(step(0.1)).collect()), Aspect::Level, 180, 0));
}

#[test]
fn two_steps_are_both_found() {
    let is_both =
        |found: &Changes| found.shifts.iter().map(|shift| (shift.at + 5) / 10).eq([10, 20]) && count(found) == 2;
    expect_mostly(0.0, |time| (time / 100) as f64 * 5.0, is_both);
    expect_mostly(0.0, |time| (time / 100 % 2) as f64 * 5.0, is_both);
}

#[test]
fn a_step_on_a_slope_is_both() {
    let shape = |time| time as f64 * 0.05 - if time < 150 { 0.0 } else { 6.0 };
    expect_mostly(0.0, shape, |found| found.trend.is_some() && found.shifts.iter().map(|shift| shift.at).eq([150]));
}

#[test]
fn a_bend_and_a_wider_spread_are_shifts() {
    expect_mostly(
        0.0,
        |time| time.saturating_sub(150) as f64 * 0.1,
        |found| is_only_shift(found, Aspect::Slope, 150, 15),
    );
    let widened =
        |seed| noise(seed, 300, 0.0).iter().enumerate().map(|(at, value)| value * (1 + at / 150 * 3) as f64).collect();
    let found = (0..SEEDS).filter(|&seed| is_only_shift(&changes(widened(seed)), Aspect::Spread, 150, 15)).count();
    assert!(found >= 90, "{found}");
}

#[test]
fn a_brief_departure_is_a_spike_of_its_length() {
    for last in [90, 92, 101] {
        let is_spike =
            |found: &Changes| count(found) == 1 && found.spikes.iter().any(|run| (run.first, run.last) == (90, last));
        expect_mostly(0.0, |time| if (90..=last).contains(&time) { 10.0 } else { 0.0 }, is_spike);
    }
}

#[test]
fn a_cycle_is_found_on_the_calendar_or_off_it() {
    let has = |length: usize| {
        move |found: &Changes| count(found) == 1 && found.cycles.iter().any(|cycle| cycle.profile.len() == length)
    };
    expect_mostly(0.5, |time| if time % 7 < 5 { 0.0 } else { 1.5 }, has(7));
    expect_mostly(0.0, |time| 3.0 * (time as f64 * std::f64::consts::TAU / 11.0).sin(), has(11));
}

#[test]
fn an_entity_that_enters_a_panel_is_no_shift() {
    let late_and_large = |row: usize| match (row % 2, row < 200) {
        (0, _) => 0.0,
        (_, true) => f64::NAN,
        _ => 100.0,
    };
    let mixed = || request(plus(noise(3, 400, 0.0), late_and_large), 2);
    assert_eq!(find_changes(mixed()).len(), 1);
    let entity = vec![Codes::U8((0..400).map(|row| (row % 2) as u8 + 1).collect())];
    assert!(find_changes(ChangeRequest { entity, ..mixed() }).is_empty());
}

#[test]
fn counts_and_sums_are_those_of_the_rows() {
    let values = plus(noise(5, 300, 0.0), |row| if row % 11 == 0 { f64::NAN } else { row as f64 });
    let found = find_changes(request(values.clone(), 3)).pop().unwrap();
    for (period, rows) in values.chunks(3).enumerate() {
        let present: Vec<f64> = rows.iter().copied().filter(|value| !value.is_nan()).collect();
        assert_eq!(found.counts[period], present.len() as f64);
        assert!((found.sums[period] - present.iter().sum::<f64>()).abs() < 1e-9);
    }
}

#[test]
fn a_short_random_walk_seldom_changes() {
    for length in [12, 20, 30, 50] {
        let changed = (0..5 * SEEDS).filter(|&seed| count(&changes(noise(seed, length, 1.0))) > 0).count();
        assert!(changed <= 35, "{changed} walks of {length}");
    }
}

#[test]
fn a_clear_line_or_step_in_a_short_series_is_found() {
    let found = |shape: fn(usize) -> f64| {
        (0..SEEDS).filter(|&seed| count(&changes(plus(noise(seed, 24, 0.0), shape))) == 1).count()
    };
    let (lines, steps) = (found(|time| time as f64 * 0.5), found(|time| (time / 12) as f64 * 6.0));
    assert!(lines >= 90 && steps >= 85, "{lines} lines and {steps} steps");
}

#[test]
fn a_steep_stretch_of_a_wandering_series_is_a_ramp() {
    let fall = |time: usize| time as f64 * 0.3 - (time.clamp(100, 150) - 100) as f64 * 3.0;
    expect_mostly(1.0, fall, |found| is_only_shift(found, Aspect::Ramp, 100, 10) && found.shifts[0].after < 0.0);
}

#[test]
fn one_entity_that_steps_alone_is_named_and_all_that_step_are_not() {
    let panel = |steps: fn(usize) -> bool| {
        let values =
            plus(noise(7, 1000, 0.0), |row| (row % 10 * 20) as f64 + f64::from(row >= 600 && steps(row % 10)) * 6.0);
        let entity = vec![Codes::U8((0..1000).map(|row| (row % 10) as u8 + 1).collect())];
        let found = find_changes(ChangeRequest { entity, ..request(values, 10) });
        found.iter().map(|changes| (changes.entity_row, changes.shifts[0].at)).collect::<Vec<_>>()
    };
    assert_eq!(panel(|entity| entity == 3), [(Some(3), 60)]);
    assert_eq!(panel(|_| true), [(None, 60)]);
}

#[test]
fn each_label_of_a_column_is_a_signal_of_its_own() {
    let mut rng = Rng::with_seed(9);
    let codes = (0..4000).map(|row| if rng.bool() { 1 } else { 2 + u8::from(row >= 2000) }).collect();
    let mut request = request(noise(9, 4000, 0.0), 20);
    request.sources.push(Source { numbers: None, codes: Some(Codes::U8(codes)), labels: vec![3, 1, 2] });
    let rises = |changes: &Changes| changes.shifts[0].after > changes.shifts[0].before;
    let found: Vec<_> = find_changes(request).iter().map(|changes| (changes.signal, rises(changes))).collect();
    assert_eq!(found, [(1, true), (3, false)]);
}
