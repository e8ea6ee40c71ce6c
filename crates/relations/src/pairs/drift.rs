//! What time alone does to columns. Two series that only drift together correlate, but their changes do not.

use super::moments::cosine;
use crate::variable::{Ranked, Variable, rank_all};

pub struct DriftRequest {
    /// The time axis first.
    pub variables: Vec<Variable>,
    /// Positions in `variables`, two for each pair.
    pub pairs: Vec<u32>,
}

pub struct Drift {
    /// For each variable, how much a row resembles the one before it in time: 0 by chance, and at most 1.
    pub persistence: Vec<f64>,
    /// For each pair, the correlation of their changes in rank from one row to the next.
    pub changes: Vec<f64>,
}

pub fn follow_time(DriftRequest { variables, pairs }: DriftRequest) -> Drift {
    let ranked = rank_all(variables);
    let in_time = |a: &Ranked, b: &Ranked| -> Vec<u16> {
        ranked[0].order.iter().copied().filter(|&row| a.code(row) != 0 && b.code(row) != 0).collect()
    };
    let changes = pairs.chunks_exact(2).map(|pair| {
        let (a, b) = (&ranked[pair[0] as usize], &ranked[pair[1] as usize]);
        let rows = in_time(a, b);
        cosine(&rank_changes(a, &rows), &rank_changes(b, &rows))
    });
    let persistence = ranked.iter().map(|variable| persistence(variable, &in_time(variable, variable)));
    Drift { persistence: persistence.collect(), changes: changes.collect() }
}

fn rank_changes(variable: &Ranked, rows: &[u16]) -> Vec<f64> {
    let ranks = variable.quantiles();
    rows.windows(2).map(|step| ranks[usize::from(step[1])] - ranks[usize::from(step[0])]).collect()
}

/// One less the distance between neighbours over that between any two rows.
fn persistence(variable: &Ranked, rows: &[u16]) -> f64 {
    let shares = variable.groups().map(|rows| rows.len() as f64 / variable.order.len() as f64);
    let (distance, by_chance) = if variable.grouped {
        let switches = rows.windows(2).filter(|step| variable.code(step[0]) != variable.code(step[1])).count();
        (switches as f64, 1.0 - shares.map(|share| share * share).sum::<f64>())
    } else {
        let squares = rank_changes(variable, rows).iter().map(|change| change * change).sum();
        (squares, (1.0 - shares.map(|share| share * share * share).sum::<f64>()) / 6.0)
    };
    let by_chance = by_chance * (rows.len() as f64 - 1.0);
    if by_chance > 0.0 { 1.0 - distance / by_chance } else { 0.0 }
}
