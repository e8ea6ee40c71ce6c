use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tabsight_column::{Codes, NumberColumn};
use tabsight_series::*;

const STAMPS: usize = 40;

/// Each row's stamp and two entity columns, any of them missing now and then.
fn random_panel(rng: &mut Rng) -> [Vec<u32>; 3] {
    let rows = rng.usize(0..300);
    [STAMPS as u32, 3, 2].map(|largest| (0..rows).map(|_| rng.u32(0..=largest)).collect())
}

fn stamps_by_entity([times, first, second]: &[Vec<u32>; 3]) -> BTreeMap<(u32, u32), BTreeSet<u32>> {
    let mut stamps = BTreeMap::<_, BTreeSet<u32>>::new();
    for row in (0..times.len()).filter(|&row| times[row] * first[row] * second[row] > 0) {
        stamps.entry((first[row], second[row])).or_default().insert(times[row]);
    }
    stamps
}

#[test]
fn gaps_equal_a_walk_over_every_period() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let panel = random_panel(&mut rng);
        let open: Vec<u8> = if rng.bool() { (0..7).map(|_| rng.u8(0..2)).collect() } else { Vec::new() };
        let day_of = |code: u32| i64::from(code) - 20;
        let is_open = |&code: &u32| open.is_empty() || open[(day_of(code) - 4).rem_euclid(7) as usize] == 1;
        let lacking = |seen: &BTreeSet<u32>| {
            (*seen.first().unwrap()..*seen.last().unwrap()).filter(is_open).filter(|code| !seen.contains(code)).count()
                as f64
        };
        let mut expected: Vec<f64> =
            stamps_by_entity(&panel).values().map(lacking).filter(|&absent| absent > 0.0).collect();
        expected.sort_by(|a, b| b.total_cmp(a));
        let [times, first, second] = panel.map(Codes::U32);
        let gaps = count_gaps(GapRequest {
            stamps: (1..=STAMPS as u32).map(|code| day_of(code) as f64).collect(),
            stamp_rows: Vec::new(),
            from: f64::NEG_INFINITY,
            to: f64::INFINITY,
            grid: Grid { width: 1.0, open: open.clone(), origin: 4.0 },
            times: Some(times),
            entity: vec![first, second],
        });
        assert_eq!(gaps.absent, expected.iter().sum::<f64>());
        assert_eq!(gaps.worst_absent, expected);
        let longest = gaps.longest.first().map(|&gap| gaps.lengths[gap as usize]);
        assert_eq!(longest, gaps.lengths.iter().copied().reduce(f64::max));
    }
}

#[test]
fn a_panel_survey_equals_sets_of_stamps() {
    for seed in 0..300 {
        let panel = random_panel(&mut Rng::with_seed(seed));
        let expected = stamps_by_entity(&panel);
        let entities = |test: &dyn Fn(&BTreeSet<u32>) -> bool| expected.values().filter(|seen| test(seen)).count();
        let [times, first, second] = panel.map(Codes::U32);
        let survey = survey_panel(PanelRequest { times, stamps: STAMPS, entity: vec![first, second] });
        assert_eq!(survey.entities, expected.len());
        assert_eq!(survey.rows - survey.repeats.len(), expected.values().map(BTreeSet::len).sum::<usize>());
        assert_eq!(survey.entries.len(), entities(&|seen| !seen.contains(&1)));
        assert_eq!(survey.exits.len(), entities(&|seen| !seen.contains(&(STAMPS as u32))));
        let continued = expected.values().flat_map(|seen| seen.iter().filter(|&time| seen.contains(&(time - 1))));
        assert_eq!(survey.continued, continued.count());
    }
}

#[test]
fn entities_are_the_same_whether_their_codes_are_small_or_large() {
    let [times, first, second] = random_panel(&mut Rng::with_seed(4));
    let survey = |factor: u32| {
        let entity = [&first, &second].map(|codes| Codes::U32(codes.iter().map(|code| code * factor).collect()));
        survey_panel(PanelRequest { times: Codes::U32(times.clone()), stamps: STAMPS, entity: entity.into() })
    };
    assert!(survey(1).entities > 1);
    assert_eq!(survey(1), survey(50_000));
}

#[test]
fn a_screen_passes_the_entities_that_do_not_repeat_and_carry_on() {
    let column = |code: fn(u32) -> u32| Codes::U32((0..60).map(|row| code(row) + 1).collect());
    let (shop, item, receipt) = (column(|row| row % 2), column(|row| row % 3), column(|row| row));
    let passed = screen_panels(PanelScreenRequest {
        times: column(|row| row / 6),
        stamps: 10,
        candidates: vec![vec![shop.clone()], vec![receipt], vec![shop, item]],
        most_repeated: 0.0,
        least_continued: 0.5,
    });
    assert_eq!(passed, [2]);
}

#[test]
fn each_row_falls_between_the_edges_of_its_period() {
    let mut rng = Rng::with_seed(1);
    let edges: Vec<f64> = (0..30).map(|period| f64::from(period * 30 + rng.i32(0..20))).collect();
    let times: Vec<f64> =
        (0..2000).map(|row| if row % 50 == 0 { f64::NAN } else { rng.i32(-50..1000).into() }).collect();
    let binned = bin_periods(BinRequest { times: NumberColumn::from_floats(times.clone()), edges: edges.clone() });
    for (row, time) in times.iter().enumerate() {
        let period = edges.windows(2).position(|pair| (pair[0]..pair[1]).contains(time));
        assert_eq!(binned.periods.get(row) as usize, period.map_or(0, |period| period + 1));
    }
}

#[test]
fn a_day_that_its_month_lacks_is_missing() {
    let part = |codes, months: [f64; 3], days: [f64; 3]| Part {
        codes: Codes::U8(codes),
        months: months.to_vec(),
        days: days.to_vec(),
        seconds: vec![0.0; 3],
    };
    let month = part(vec![1, 2, 2, 0], [f64::NAN, 0.0, 1.0], [0.0; 3]);
    let day = part(vec![2, 1, 2, 1], [f64::NAN, 0.0, 0.0], [0.0, 0.0, 29.0]);
    let chunk =
        assemble_time(AssembleRequest { parts: vec![month, day], month_starts: vec![0.0, 31.0, 59.0], unit: 86_400.0 });
    let days = NumberColumn { chunks: vec![chunk], ..NumberColumn::from_floats(Vec::new()) }.floats();
    assert_eq!(
        days.iter().map(|day| day.is_finite().then_some(*day)).collect::<Vec<_>>(),
        [Some(29.0), Some(31.0), None, None]
    );
}

#[test]
fn a_new_step_is_a_change_and_scattered_gaps_are_not() {
    let daily_then_weekly = (0..100).chain((100..400).step_by(7)).map(f64::from).collect();
    assert_eq!(step_changes(StepsRequest { stamps: daily_then_weekly }), [100]);
    let mut rng = Rng::with_seed(2);
    let patchy = (0..5000).filter(|_| rng.f64() > 0.1).map(f64::from).collect();
    assert_eq!(step_changes(StepsRequest { stamps: patchy }), []);
}
