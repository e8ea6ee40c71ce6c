mod support;

use fastrand::Rng;
use support::*;
use tabsight_relations::Variable;
use tabsight_relations::pairs::*;

/// The textbook formulas, written for clarity.
mod naive {
    pub fn complete(a: &[f64], b: &[f64]) -> (Vec<f64>, Vec<f64>) {
        a.iter().zip(b).filter(|(a, b)| a.is_finite() && b.is_finite()).unzip()
    }

    pub fn mean(values: &[f64]) -> f64 {
        values.iter().sum::<f64>() / values.len() as f64
    }

    fn count(values: &[f64], test: impl Fn(f64) -> bool) -> f64 {
        values.iter().filter(|&&value| test(value)).count() as f64
    }

    pub fn pearson(a: &[f64], b: &[f64]) -> f64 {
        let covariance =
            |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| (x - mean(a)) * (y - mean(b))).sum::<f64>();
        covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
    }

    pub fn ranks(values: &[f64]) -> Vec<f64> {
        values
            .iter()
            .map(|&own| count(values, |other| other < own) + count(values, |other| other == own) / 2.0)
            .collect()
    }

    /// `x` must have no ties.
    pub fn xi(x: &[f64], y: &[f64]) -> f64 {
        let mut rows: Vec<usize> = (0..x.len()).collect();
        rows.sort_by(|&a, &b| x[a].total_cmp(&x[b]));
        let (n, at_most) = (x.len() as f64, |row: usize| count(y, |other| other <= y[row]));
        let jumps: f64 = rows.windows(2).map(|step| (at_most(step[1]) - at_most(step[0])).abs()).sum();
        let spread: f64 = y.iter().map(|&own| count(y, |other| other >= own)).map(|l| l * (n - l)).sum();
        1.0 - n * jumps / (2.0 * spread)
    }

    pub fn of_group(groups: &[f64], values: &[f64], group: f64) -> Vec<f64> {
        groups.iter().zip(values).filter(|(own, _)| **own == group).map(|(_, value)| *value).collect()
    }

    pub fn group_means(groups: &[f64], values: &[f64]) -> Vec<f64> {
        groups.iter().map(|&group| mean(&of_group(groups, values, group))).collect()
    }

    fn distinct(values: &[f64]) -> Vec<f64> {
        let mut distinct = values.to_vec();
        distinct.sort_by(f64::total_cmp);
        distinct.dedup();
        distinct
    }

    /// Cramér's V and the G statistic.
    pub fn contingency(a: &[f64], b: &[f64]) -> (f64, f64) {
        let (n, mut chi_squared, mut likelihood) = (a.len() as f64, 0.0, 0.0);
        for first in distinct(a) {
            for second in distinct(b) {
                let observed = count(&of_group(a, b, first), |other| other == second);
                let expected = count(a, |other| other == first) * count(b, |other| other == second) / n;
                chi_squared += (observed - expected).powi(2) / expected;
                likelihood += if observed > 0.0 { 2.0 * observed * (observed / expected).ln() } else { 0.0 };
            }
        }
        ((chi_squared / n / (distinct(a).len().min(distinct(b).len()) - 1) as f64).sqrt(), likelihood)
    }
}

fn score(a: Variable, b: Variable) -> PairScore {
    score_pairs(ScoreRequest { variables: vec![a, b], pairs: vec![0, 1] }).remove(0)
}

fn for_random_pairs(grains: [Option<f64>; 2], check: impl Fn(&[f64], &[f64])) {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let rows = rng.usize(30..150);
        let base = uniform(rng, rows);
        let missing = [0.0, 0.2][seed as usize % 2];
        check(&follower(rng, &base, grains[0], missing), &follower(rng, &base, grains[1], missing));
    }
}

#[test]
fn correlations_and_xi_match_the_textbook_with_ties_and_missing_rows() {
    for_random_pairs([None, Some(5.0)], |a, b| {
        let (found, (x, y)) = (score(numbers(a), numbers(b)), naive::complete(a, b));
        assert_eq!(found.rows, x.len());
        assert_near(found.pearson, naive::pearson(&x, &y), 1e-12);
        assert_near(found.spearman, naive::pearson(&naive::ranks(&x), &naive::ranks(&y)), 1e-12);
        assert_near(found.xi_to_b, naive::xi(&x, &y), 1e-12);
        assert_near(score(numbers(b), numbers(a)).xi_to_a, found.xi_to_b, 0.0);
    });
}

#[test]
fn eta_matches_the_textbook() {
    for_random_pairs([Some(4.0), None], |a, b| {
        let (found, (groups, y)) = (score(labels(a), numbers(b)), naive::complete(a, b));
        let eta = |y: &[f64]| naive::pearson(&naive::group_means(&groups, y), y);
        assert_near(found.by_group, eta(&y), 1e-12);
        assert_near(found.rank_share.sqrt(), eta(&naive::ranks(&y)), 1e-12);
    });
}

#[test]
fn cramers_v_and_the_g_statistic_match_the_textbook() {
    for_random_pairs([Some(4.0), Some(9.0)], |a, b| {
        let (found, (x, y)) = (score(labels(a), labels(b)), naive::complete(a, b));
        let (v, likelihood) = naive::contingency(&x, &y);
        assert_near(found.by_group, v, 1e-10);
        assert_near(found.likelihood, likelihood, 1e-9);
    });
}

#[test]
fn many_unrelated_levels_score_near_zero_once_corrected() {
    let rng = &mut Rng::with_seed(1);
    let found = score(labels(&levels(rng, 4000, 1000)), numbers(&uniform(rng, 4000)));
    assert!(found.by_group > 0.45 && found.by_group_corrected < 0.15);
}

#[test]
fn ties_in_a_sorted_table_are_no_dependence() {
    let y: Vec<f64> = (0..2000).map(f64::from).collect();
    let x: Vec<f64> = y.iter().map(|row| row % 2.0).collect();
    assert!(score(numbers(&x), numbers(&y)).xi_to_b.abs() < 0.06);
}

#[test]
fn a_curve_keeps_its_xi_over_a_stride_and_a_look_up_table_does_not() {
    let rng = &mut Rng::with_seed(1);
    let (x, table) = (levels(rng, 4000, 500), uniform(rng, 500));
    let smooth_xi = |y: &dyn Fn(f64) -> f64| {
        let found = score(numbers(&x), numbers(&x.iter().map(|&x| y(x) + x * 1e-9).collect::<Vec<_>>()));
        assert!(found.xi_to_b.max(found.xi_to_a) > 0.8);
        found.smooth_xi
    };
    assert!(smooth_xi(&|x| (x / 40.0).sin()) > 0.5 && smooth_xi(&|x| table[x as usize]) < 0.15);
}

#[test]
fn infinities_are_left_out_and_huge_values_do_not_overflow() {
    let found = score(numbers(&[1e300, 2e300, 3e300, f64::INFINITY]), numbers(&[3.0, 2.0, 1.0, 9.0]));
    assert_eq!(found.rows, 3);
    assert_near(found.pearson, -1.0, 1e-12);
}

fn mixed_table(rng: &mut Rng, rows: usize, columns: usize, missing: f64) -> Vec<Variable> {
    let base = uniform(rng, rows);
    let curved: Vec<f64> = base.iter().map(|value| (value * 12.0).sin()).collect();
    let column = |position: usize| match position % 5 {
        0 => labels(&follower(rng, &base, Some(3.0), missing)),
        1 => numbers(&follower(rng, &curved, None, missing)),
        2 => numbers(&follower(rng, &base, Some(6.0), 0.0)),
        _ => numbers(&follower(rng, &base, None, missing)),
    };
    (0..columns).map(column).collect()
}

#[test]
fn the_screen_agrees_with_the_exact_scores() {
    for (seed, rows, missing, tolerance) in [(1, 37, 0.0, 1e-3), (2, 2003, 0.0, 1e-3), (3, 2003, 0.1, 0.02)] {
        let variables = mixed_table(&mut Rng::with_seed(seed), rows, 45, missing);
        let found = screen_pairs(ScreenRequest { variables: variables.clone(), split: 0, keep: 44, fewest_rows: 3 });
        let pairs = found.partners.iter().enumerate().flat_map(|(place, &partner)| [place as u32 / 44, partner as u32]);
        let exact = score_pairs(ScoreRequest { variables, pairs: pairs.collect() });
        for (place, exact) in exact.iter().enumerate() {
            let by_measure =
                [exact.pearson, exact.spearman, exact.xi_to_a.max(exact.xi_to_b), exact.value, exact.value];
            assert_near(found.values[place].into(), by_measure[usize::from(found.measures[place])], tolerance);
            assert_near(found.values[place].abs().into(), exact.value.abs(), tolerance + 0.02);
        }
        assert!(found.measures.contains(&(Measure::Xi as u8)));
    }
}

#[test]
fn a_block_keeps_the_strongest_partners_across_its_split() {
    for (columns, missing) in [(50, 0.05), (130, 0.0)] {
        let variables = mixed_table(&mut Rng::with_seed(4), 300, columns, missing);
        let screen =
            |split, keep| screen_pairs(ScreenRequest { variables: variables.clone(), split, keep, fewest_rows: 3 });
        let (others, split) = (columns - 1, columns / 3);
        let (whole, block) = (screen(0, others), screen(split, 5));
        for own in 0..columns {
            assert!(whole.values[own * others..][..others].is_sorted_by(|a, b| a.abs() >= b.abs()));
            let partners = whole.partners[own * others..][..others].iter().copied();
            let across = partners.filter(|&partner| (partner < split as i32) != (own < split));
            assert_eq!(across.take(5).collect::<Vec<_>>(), block.partners[own * 5..][..5]);
        }
    }
}

#[test]
fn the_largest_sample_overflows_nothing() {
    let x: Vec<f64> = (0..32_768).map(f64::from).collect();
    let zigzag: Vec<f64> = x.iter().map(|&row| if row % 2.0 == 0.0 { row } else { -row }).collect();
    let variables = vec![numbers(&x), numbers(&zigzag)];
    let found = screen_pairs(ScreenRequest { variables, split: 0, keep: 1, fewest_rows: 3 });
    assert_near(found.values[0].into(), score(numbers(&x), numbers(&zigzag)).xi_to_a, 1e-6);
}

#[test]
fn correlations_within_groups_match_the_textbook() {
    for_random_pairs([None, None], |a, b| {
        let (x, y) = naive::complete(a, b);
        let groups: Vec<f64> = (0..x.len()).map(|row| (row % 3) as f64).collect();
        let variables = vec![numbers(&x), numbers(&y), labels(&groups)];
        let found = correlate_within(WithinRequest { variables, triples: vec![0, 1, 2], by_rank: false }).remove(0);
        let residuals = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(naive::group_means(&groups, values)).map(|(value, mean)| value - mean).collect()
        };
        assert_near(found.overall, naive::pearson(&x, &y), 1e-10);
        assert_near(found.pooled, naive::pearson(&residuals(&x), &residuals(&y)), 1e-10);
        let last = naive::pearson(&naive::of_group(&groups, &x, 2.0), &naive::of_group(&groups, &y, 2.0));
        assert_near(found.correlations[2], last, 1e-10);
    });
}

#[test]
fn series_that_only_drift_together_persist_and_their_changes_are_unrelated() {
    let rng = &mut Rng::with_seed(5);
    let (time, noise) = (uniform(rng, 3000), uniform(rng, 3000));
    let drifting = |noise: &[f64]| numbers(&time.iter().zip(noise).map(|(t, e)| t * 5.0 + e).collect::<Vec<_>>());
    let variables = vec![numbers(&time), drifting(&noise), drifting(&uniform(rng, 3000)), numbers(&noise)];
    let found = follow_time(DriftRequest {
        time: numbers(&time),
        variables,
        pairs: vec![1, 2, 1, 3, 0, 0],
        spans: vec![1, 20],
    });
    assert!(found.persistence[1] > 0.9 && found.persistence[3].abs() < 0.06);
    assert!(found.changes[..2].iter().all(|changes| changes.abs() < 0.06));
    assert!(found.changes[2..4].iter().all(|&changes| changes > 0.9));
    assert_eq!(found.changes[4..], [0.0, 0.0]);
}

#[test]
fn a_recount_agrees_with_the_exact_scores() {
    use tabsight_column::{Codes, NumberColumn};
    let mut rng = Rng::with_seed(9);
    let first: Vec<u16> = (0..500).map(|_| rng.u16(0..5)).collect();
    let second: Vec<u16> = first.iter().map(|&code| if rng.bool() { code.min(3) } else { rng.u16(0..4) }).collect();
    let mut near = |codes: &[u16]| -> Vec<f64> {
        codes.iter().map(|&code| if rng.u8(..10) == 0 { f64::NAN } else { 1e6 + f64::from(code) + rng.f64() }).collect()
    };
    let (xs, ys) = (near(&first), near(&second));
    let coded = |codes: &[u16], levels| Side { numbers: None, codes: Some(Codes::U16(codes.to_vec())), levels };
    let measured =
        |values: &[f64]| Side { numbers: Some(NumberColumn::from_floats(values.to_vec())), codes: None, levels: 0 };
    let sides = vec![coded(&first, 4), coded(&second, 3), measured(&xs), measured(&ys)];
    let pairs = vec![0, 1, 0, 3, 2, 3];
    let recounts = recount_pairs(RecountRequest { sides, pairs: pairs.clone() });

    let labels = |codes: Vec<u16>| Variable { codes, values: Vec::new(), ordered: false, grouped: true };
    let numbers = |values: Vec<f64>| Variable { codes: (1..=500).collect(), values, ordered: true, grouped: false };
    let scores =
        score_pairs(ScoreRequest { variables: vec![labels(first), labels(second), numbers(xs), numbers(ys)], pairs });
    for ((recount, score), expected) in
        recounts.iter().zip(&scores).zip([scores[0].by_group, scores[1].by_group, scores[2].pearson])
    {
        assert_eq!(recount.rows, score.rows);
        assert!((recount.value - expected).abs() < 1e-8, "{} against {expected}", recount.value);
    }
}
