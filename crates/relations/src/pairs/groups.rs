//! Scores where a side is grouped. Both sides must be present in the same rows.

use super::moments::dot;
use crate::rows::sum_of;
use crate::variable::Ranked;

/// The share of the variance of centred numbers that lies between the groups: eta squared.
#[inline(never)]
pub(super) fn between_share(groups: &Ranked, centred: &[f64]) -> f64 {
    let squared_sum = |rows: &[u16]| {
        let sum = sum_of(centred, rows);
        sum * sum / rows.len() as f64
    };
    let total = dot(centred, centred);
    if total > 0.0 { (groups.groups().map(squared_sum).sum::<f64>() / total).min(1.0) } else { 0.0 }
}

/// Chi squared over the rows, and the G statistic where it is wanted. Time and memory follow the rows, not the cells.
pub(super) fn contingency(a: &Ranked, b: &Ranked, wants_likelihood: bool) -> (f64, f64) {
    let mut counts = vec![0u32; b.ends.len()];
    let mut met = Vec::new();
    let (mut shares, mut likelihood) = (0.0, 0.0);
    for rows in a.groups() {
        for &row in rows {
            let count = &mut counts[usize::from(b.code(row))];
            *count += 1;
            if *count == 1 {
                met.push(b.code(row));
            }
        }
        for code in met.drain(..) {
            let count = f64::from(std::mem::take(&mut counts[usize::from(code)]));
            let share = count / (rows.len() as f64 * b.count(code) as f64);
            shares += count * share;
            if wants_likelihood {
                likelihood += 2.0 * count * libm::log(share * a.order.len() as f64);
            }
        }
    }
    ((shares - 1.0).max(0.0), likelihood.max(0.0))
}
