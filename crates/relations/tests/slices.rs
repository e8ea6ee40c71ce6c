mod support;

use fastrand::Rng;
use support::*;
use tabsight_relations::slices::*;
use tabsight_relations::{Variable, is_held_out};

/// The target is the last variable.
fn search(variables: &[Variable], question: Question, most_conditions: usize, holds_out: bool) -> Vec<Slice> {
    let target = variables.len() - 1;
    let tasks = vec![SliceTask { target, features: (0..target as u32).collect(), questions: vec![question] }];
    find_slices(SliceRequest { variables: variables.to_vec(), tasks, most_conditions, fewest_rows: 5, holds_out })
        .remove(0)
}

fn meets(variables: &[Variable], Condition { feature, relation, code }: Condition, row: usize) -> bool {
    let own = variables[feature].codes[row];
    own != 0
        && match relation {
            Relation::Is => own == code,
            Relation::AtMost => own <= code,
            Relation::AtLeast => own >= code,
        }
}

/// Level 2 of the target is certain where the label is 1 and the number is high, and has a chance of 30% elsewhere.
fn planted(seed: u64, rows: usize) -> Vec<Variable> {
    let rng = &mut Rng::with_seed(seed);
    let (label, number, base) = (levels(rng, rows, 4), uniform(rng, rows), uniform(rng, rows));
    let other = follower(rng, &base, Some(9.0), 0.2);
    let target: Vec<f64> =
        (0..rows).map(|row| f64::from(label[row] == 1.0 && number[row] > 0.6 || rng.f64() < 0.3)).collect();
    vec![labels(&label), numbers(&number), numbers(&other), labels(&target)]
}

const RULE: Question = Question { level: 2, sign: 1.0, bar: Some(0.9) };

#[test]
fn every_slice_is_counted_as_a_plain_loop_counts_the_held_out_rows() {
    for seed in 0..10 {
        let variables = planted(seed, 3000);
        let part = |test: &dyn Fn(usize) -> bool| {
            let rows: Vec<usize> = (0..3000).filter(|&row| is_held_out(row, 1, 2) && test(row)).collect();
            Part {
                rows: rows.len() as f64,
                sum: rows.iter().filter(|&&row| variables[3].codes[row] == 2).count() as f64,
            }
        };
        let slices = search(&variables, Question { bar: None, ..RULE }, 3, true);
        assert!(slices.len() > 2);
        for slice in slices {
            let misses = |row: usize| slice.tests.iter().filter(|test| !meets(&variables, test.condition, row)).count();
            assert_eq!(slice.inside, part(&|row| misses(row) == 0));
            for &Tested { condition, rest, .. } in &slice.tests {
                let fails =
                    |row: usize| variables[condition.feature].codes[row] != 0 && !meets(&variables, condition, row);
                assert_eq!(rest, part(&|row| misses(row) == 1 && fails(row)));
            }
        }
    }
}

#[test]
fn a_single_threshold_is_the_best_of_all_thresholds() {
    for seed in 0..10 {
        let rng = &mut Rng::with_seed(seed);
        let x = uniform(rng, 400);
        let y: Vec<f64> = x.iter().map(|x| f64::from(x + rng.f64() * 0.3 > 0.7)).collect();
        let surplus = |from: f64| (0..400).filter(|&row| x[row] >= from).map(|row| y[row] - 0.9).sum::<f64>();
        let found = &search(&[numbers(&x), labels(&y)], RULE, 1, false)[0].inside;
        assert_near(found.sum - 0.9 * found.rows, x.iter().map(|&from| surplus(from)).fold(0.0, f64::max), 1e-9);
    }
}

#[test]
fn it_finds_a_planted_rule_and_the_cliff_at_its_threshold() {
    for seed in 0..10 {
        let variables = planted(seed, 4000);
        let slices = search(&variables, RULE, 2, true);
        let [label, number] = &slices[0].tests[..] else { panic!("expected two conditions") };
        assert_eq!(label.condition, Condition { feature: 0, relation: Relation::Is, code: 2 });
        let row = variables[1].codes.iter().position(|&code| code == number.condition.code).unwrap();
        assert_near(variables[1].values[row], 0.6, 0.02);
        assert!(number.fringe.sum < 0.7 * number.fringe.rows);
    }
}

#[test]
fn it_finds_a_group_whose_ranks_are_low() {
    let rng = &mut Rng::with_seed(1);
    let label = levels(rng, 1000, 6);
    let measure: Vec<f64> = label.iter().map(|&label| rng.f64() - f64::from(label == 3.0)).collect();
    let slices = search(&[labels(&label), numbers(&measure)], Question { level: 0, sign: -1.0, bar: None }, 2, false);
    let [Slice { inside, tests, .. }] = &slices[..] else { panic!("expected one slice") };
    assert_eq!(tests[0].condition.code, 4);
    assert_near(inside.sum / inside.rows, inside.rows / 2000.0, 1e-4);
}

#[test]
fn it_finds_nothing_in_an_empty_or_constant_table() {
    for rows in [0, 1, 50] {
        assert!(
            search(&[numbers(&vec![1.0; rows]), labels(&vec![1.0; rows])], Question { level: 1, ..RULE }, 3, true)
                .is_empty()
        );
    }
}
