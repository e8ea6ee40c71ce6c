//! Each screen on seeded tables with planted structure, and with none.

use std::collections::HashSet;

use tabsight_structure::*;

fn codes(random: &mut fastrand::Rng, rows: usize, levels: u16) -> Vec<u16> {
    (0..rows).map(|_| random.u16(1..=levels)).collect()
}

fn noise(random: &mut fastrand::Rng, columns: usize, rows: usize) -> Vec<Vec<f64>> {
    (0..columns).map(|_| (0..rows).map(|_| random.f64() * 100.0).collect()).collect()
}

#[test]
fn a_key_trial_counts_repeats_up_to_one_past_its_allowance() {
    let mut random = fastrand::Rng::with_seed(1);
    for allowed in 0..60 {
        let columns = vec![codes(&mut random, 200, 30), codes(&mut random, 200, 20)];
        let repeats = 200 - columns[0].iter().zip(&columns[1]).collect::<HashSet<_>>().len() as u32;
        let trials = vec![KeyTrial { columns: vec![0, 1], allowed }];
        assert_eq!(screen_keys(KeyScreen { columns, trials }), [repeats.min(allowed + 1)]);
    }
}

#[test]
fn only_a_fixed_column_survives_the_dependency_screen_and_an_idle_determinant_shows_in_the_baseline() {
    let mut random = fastrand::Rng::with_seed(2);
    let [a, b, unrelated] = [40, 6, 3].map(|levels| codes(&mut random, 2000, levels));
    let of_a = a.iter().map(|a| a % 4 + 1).collect();
    let of_both = a.iter().zip(&b).map(|(a, b)| (a + b) % 5 + 1).collect();
    let trials = [vec![0], vec![0, 1]].map(|determinants| DependencyTrial { determinants, dependents: vec![2, 3, 4] });
    let columns = vec![a, b, unrelated, of_a, of_both];
    let leads = screen_dependencies(DependencyScreen { columns, trials: trials.into(), allowed_share: 0.03 });
    let seen: Vec<_> = leads.iter().map(|lead| (lead.trial, lead.dependent, lead.baseline > 0.5)).collect();
    assert_eq!(seen, [(0, 3, true), (1, 3, false), (1, 4, true)]);
    assert_eq!((leads[0].groups, leads[0].pairs, leads[0].disagreements), (40, 1960, 0));
}

#[test]
fn the_missing_screen_finds_a_set_of_levels_and_a_threshold() {
    let mut random = fastrand::Rng::with_seed(3);
    let [group, rank] = [9, 900].map(|levels| codes(&mut random, 3000, levels));
    let by_group = group.iter().map(|&group| u16::from(group != 3 && group != 7)).collect();
    let by_rank = rank.iter().map(|&rank| u16::from(rank > 200)).collect();
    let predictors = [group, rank, by_group, by_rank].map(|codes| Predictor { codes, ordered: true }).into();
    let mut splits = screen_missing(MissingScreen { predictors, targets: vec![2, 3], families: vec![0, 1, 2, 3] });
    splits[0].codes.sort();
    let seen: Vec<_> = splits.iter().map(|s| (s.predictor, &s.codes[..], s.is_range, s.inside, s.outside)).collect();
    assert_eq!(seen, [(0, &[3, 7][..], false, 1.0, 0.0), (1, &[1, 200][..], true, 1.0, 0.0)]);
}

#[test]
fn three_sum_finds_each_signed_sum_and_nothing_else() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut projections = noise(&mut random, 2, 1500);
    for values in &mut projections {
        values[7] = values[100] - values[900];
        values[8] = -values[3] - values[1400];
        values[9] = f64::NAN;
    }
    let found = find_sums(SumRequest { first: projections.remove(0), second: projections.remove(0), limit: 9 });
    let mut triples: Vec<Vec<u16>> = found.chunks(3).map(<[u16]>::to_vec).collect();
    triples.iter_mut().for_each(|triple| triple.sort());
    triples.sort();
    assert_eq!(triples, [[3, 8, 1400], [7, 100, 900]]);
}

fn fits(columns: &[Vec<f64>], targets: Vec<u16>) -> Vec<SparseFit> {
    let inputs: Vec<u16> = (0..columns.len() as u16).collect();
    let sources = inputs.iter().flat_map(|&input| [input, input]).collect();
    sparse_fits(FitRequest {
        values: columns.concat(),
        rows: columns[0].len(),
        targets,
        inputs,
        sources,
        most_terms: 24,
    })
}

#[test]
fn a_planted_sum_is_recovered_through_bad_rows() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..64 {
        let mut columns = noise(&mut random, 40, 120);
        let weights: Vec<f64> = (0..=case % 8).map(|_| [-1.0, 1.0, 2.0][random.usize(..3)]).collect();
        let sum =
            |row: usize| 7.0 + weights.iter().zip(&columns[1..]).map(|(weight, of)| weight * of[row]).sum::<f64>();
        columns[0] = (0..120).map(sum).collect();
        (0..case % 3).for_each(|bad| columns[bad][random.usize(..120)] *= [1.5, 1e6][random.usize(..2)]);
        let found = fits(&columns, vec![0]);
        let [fit] = &found[..] else { panic!("case {case} has no fit") };
        assert!(
            fit.is_exact && fit.inputs.len() == weights.len() && (fit.constant - 7.0).abs() < 1e-6,
            "{case}: {fit:?}"
        );
        fit.inputs
            .iter()
            .zip(&fit.weights)
            .for_each(|(&input, weight)| assert!((weight - weights[input - 1]).abs() < 1e-9));
    }
}

#[test]
fn noise_and_constants_give_no_fit() {
    let mut columns = noise(&mut fastrand::Rng::with_seed(6), 60, 100);
    columns.extend([vec![3.0; 100], vec![0.0; 100]]);
    assert!(fits(&columns, (0..62).collect()).is_empty());
}
