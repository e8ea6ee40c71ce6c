//! Exact scores of a pair, on the rows where both sides are present.

use super::groups::{between_share, contingency};
use super::moments::cosine;
use crate::variable::{Ranked, Variable, rank_all};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Measure {
    #[default]
    Pearson,
    Spearman,
    Xi,
    CramersV,
    Eta,
}

/// A score that does not apply to the pair is 0.
#[derive(Clone, Debug, Default)]
pub struct PairScore {
    pub rows: usize,
    /// How many distinct values each side has in those rows.
    pub levels_a: usize,
    pub levels_b: usize,
    /// The rows that lack each side's commonest value.
    pub varied_a: usize,
    pub varied_b: usize,
    pub pearson: f64,
    pub spearman: f64,
    /// How far `b` is a function of `a`, and the reverse, where neither is grouped.
    pub xi_to_b: f64,
    pub xi_to_a: f64,
    /// The larger xi again, between rows that are near in its input but not neighbours. A curve keeps most of it.
    /// Values that only repeat together, as when one column is worked out from rounded others, do not.
    pub smooth_xi: f64,
    /// Cramér's V where both sides are grouped, and eta where one is.
    pub by_group: f64,
    /// The same, less what chance gives so many groups: Bergsma's V, or the root of the adjusted eta squared.
    pub by_group_corrected: f64,
    /// Eta squared of the ranks, which no outlier can move.
    pub rank_share: f64,
    /// The G statistic, where both sides are grouped.
    pub likelihood: f64,
    /// The strongest of them, corrected where it is by group, and its value.
    pub measure: Measure,
    pub value: f64,
}

pub struct ScoreRequest {
    pub variables: Vec<Variable>,
    /// Positions in `variables`, two for each pair.
    pub pairs: Vec<u32>,
}

pub fn score_pairs(ScoreRequest { variables, pairs }: ScoreRequest) -> Vec<PairScore> {
    let ranked = rank_all(variables);
    pairs.chunks_exact(2).map(|pair| score(&ranked[pair[0] as usize], &ranked[pair[1] as usize], true)).collect()
}

/// `smooth_xi` strides over about two values of its input, within these shares of the rows.
const FEWEST_STRIDES: usize = 20;
const MOST_STRIDES: usize = 250;

/// A plainer measure gives way only to one that is this much stronger.
const PLAINER_MARGIN: f64 = 0.02;

/// The first of the measures, unless a later one is clearly stronger.
#[inline]
pub(super) fn strongest(measures: &[(Measure, f64)]) -> (Measure, f64) {
    // Only a correlation's sign means anything: a negative xi is chance.
    let size = |(measure, value): (Measure, f64)| if measure == Measure::Xi { value } else { value.abs() };
    let stronger = |best, &next| if size(next) > size(best) + PLAINER_MARGIN { next } else { best };
    measures[1..].iter().fold(measures[0], stronger)
}

/// Without `for_tests` it leaves out what only a test of significance needs.
#[inline(never)]
pub(super) fn score(a: &Ranked, b: &Ranked, for_tests: bool) -> PairScore {
    let (a, b) = (&*a.beside(b), &*b.beside(a));
    let rows = a.order.len();
    let (levels_a, levels_b) = (a.spread.levels, b.spread.levels);
    let (varied_a, varied_b) = (rows - a.spread.commonest, rows - b.spread.commonest);
    let mut score = PairScore { rows, levels_a, levels_b, varied_a, varied_b, ..PairScore::default() };
    if levels_a < 2 || levels_b < 2 {
        return score;
    }
    let mut measures = Vec::new();
    if a.ordered && b.ordered {
        score.pearson = cosine(&a.centred().values, &b.centred().values);
        score.spearman = cosine(&a.centred().ranks, &b.centred().ranks);
        measures.extend([(Measure::Pearson, score.pearson), (Measure::Spearman, score.spearman)]);
    }
    if a.grouped && b.grouped {
        let (phi_squared, likelihood) = contingency(a, b, for_tests);
        let (fewest, degrees) = ((levels_a.min(levels_b) - 1) as f64, ((levels_a - 1) * (levels_b - 1)) as f64);
        let per_row = 1.0 / (rows - 1) as f64;
        score.likelihood = likelihood;
        score.by_group = root_of_share(phi_squared, fewest);
        score.by_group_corrected = root_of_share(phi_squared - degrees * per_row, fewest * (1.0 - fewest * per_row));
        measures.push((Measure::CramersV, score.by_group_corrected));
    } else if a.grouped || b.grouped {
        let (groups, levels, numbers) = if a.grouped { (a, levels_a, b) } else { (b, levels_b, a) };
        let share = between_share(groups, &numbers.centred().values);
        let by_chance = (levels - 1) as f64 / (rows - 1) as f64;
        score.by_group = share.sqrt();
        score.by_group_corrected = root_of_share(share - by_chance, 1.0 - by_chance);
        if for_tests {
            score.rank_share = between_share(groups, &numbers.centred().ranks);
        }
        measures.push((Measure::Eta, score.by_group_corrected));
    } else {
        let (to_b, to_a) = (ranks_along(a, b), ranks_along(b, a));
        (score.xi_to_b, score.xi_to_a) = (xi(&to_b, b, 1), xi(&to_a, a, 1));
        let (x, y, ranks) = if score.xi_to_b >= score.xi_to_a { (a, b, to_b) } else { (b, a, to_a) };
        let ties = x.spread.ties;
        score.smooth_xi = xi(&ranks, y, (2 * ties - 1).min(rows / FEWEST_STRIDES).max(rows / MOST_STRIDES).max(1));
        measures.push((Measure::Xi, score.xi_to_b.max(score.xi_to_a)));
    }
    let (measure, value) = strongest(&measures);
    PairScore { measure, value, ..score }
}

fn root_of_share(part: f64, whole: f64) -> f64 {
    if part > 0.0 && whole > 1e-9 { (part / whole).min(1.0).sqrt() } else { 0.0 }
}

#[inline(never)]
fn ranks_along(x: &Ranked, y: &Ranked) -> Vec<u16> {
    x.order.iter().map(|&row| y.ranks[usize::from(row)]).collect()
}

/// With a stride of 1, Chatterjee's xi by his formula for ties: how little the ranks of `y` jump between neighbours.
#[inline(never)]
fn xi(ranks: &[u16], y: &Ranked, stride: usize) -> f64 {
    let jumps: u32 =
        ranks.iter().zip(&ranks[stride..]).map(|(&before, &after)| u32::from(before.abs_diff(after))).sum();
    1.0 - f64::from(jumps) / y.spread.jumps_by_chance * ((ranks.len() - 1) as f64 / (ranks.len() - stride) as f64)
}
