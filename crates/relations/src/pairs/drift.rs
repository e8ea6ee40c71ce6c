//! What time alone does to columns. Two series that only drift together correlate, but their changes do not.

use super::moments::cosine;
use crate::variable::{Ranked, Variable, rank_all};

/// Far under one rank, and far over the rounding of one.
const ROUNDING: f64 = 1e-12;

pub struct DriftRequest {
    pub time: Variable,
    pub variables: Vec<Variable>,
    /// Positions in `variables`, two for each pair.
    pub pairs: Vec<u32>,
    /// How many rows apart changes are taken.
    pub spans: Vec<u32>,
}

pub struct Drift {
    /// For each variable, how much a row resembles the one before it in time: 0 by chance, and at most 1.
    pub persistence: Vec<f64>,
    /// For each pair and then each span, the correlation of their changes in rank.
    pub changes: Vec<f64>,
}

pub fn follow_time(DriftRequest { time, variables, pairs, spans }: DriftRequest) -> Drift {
    let (time, ranked) = (rank_all(vec![time]), rank_all(variables));
    let in_time = |a: &Ranked, b: &Ranked| a.present_among(&b.present_among(&time[0].order));
    let quantiles: Vec<Vec<f64>> = ranked.iter().map(Ranked::quantiles).collect();
    let mut changes = Vec::new();
    for pair in pairs.chunks_exact(2) {
        let (a, b) = (pair[0] as usize, pair[1] as usize);
        let rows = in_time(&ranked[a], &ranked[b]);
        let (a, b) = (taken(&quantiles[a], &rows), taken(&quantiles[b], &rows));
        changes.extend(spans.iter().map(|&span| cosine(&centred_changes(&a, span), &centred_changes(&b, span))));
    }
    let persistence = ranked.iter().zip(&quantiles).map(|(own, ranks)| persistence(own, ranks, &in_time(own, own)));
    Drift { persistence: persistence.collect(), changes }
}

#[inline(never)]
fn taken(ranks: &[f64], rows: &[u16]) -> Vec<f64> {
    rows.iter().map(|&row| ranks[usize::from(row)]).collect()
}

/// Less their mean, which is the drift. Ranks that only ever rise leave exactly nothing.
#[inline(never)]
fn centred_changes(ranks: &[f64], span: u32) -> Vec<f64> {
    let later = ranks.get(span as usize..).unwrap_or_default();
    let mut changes: Vec<f64> = ranks.iter().zip(later).map(|(before, after)| after - before).collect();
    let mean = changes.iter().sum::<f64>() / changes.len() as f64;
    changes
        .iter_mut()
        .for_each(|change| *change = if (*change - mean).abs() < ROUNDING { 0.0 } else { *change - mean });
    changes
}

/// One less the distance between neighbours over that between any two rows.
fn persistence(variable: &Ranked, ranks: &[f64], rows: &[u16]) -> f64 {
    let shares = variable.groups().map(|rows| rows.len() as f64 / variable.order.len() as f64);
    let (distance, by_chance) = if variable.grouped {
        let switches = rows.windows(2).filter(|step| variable.code(step[0]) != variable.code(step[1])).count();
        (switches as f64, 1.0 - shares.map(|share| share * share).sum::<f64>())
    } else {
        let squares = taken(ranks, rows).windows(2).map(|step| (step[1] - step[0]) * (step[1] - step[0])).sum();
        (squares, (1.0 - shares.map(|share| share * share * share).sum::<f64>()) / 6.0)
    };
    let by_chance = by_chance * (rows.len() as f64 - 1.0);
    if by_chance > 0.0 { 1.0 - distance / by_chance } else { 0.0 }
}
