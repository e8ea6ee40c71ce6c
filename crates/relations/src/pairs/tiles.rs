//! Screens the pairs of numbers, a strip of columns against another at a time, which keeps both in the cache.

use wide::{f32x4, i32x4};

use super::lanes::Lanes;
use super::score::{Measure, strongest};
use super::shortlists::Shortlists;
use super::strips::{NumberStrip, RankStrip, STRIP};
use crate::variable::Ranked;

/// With two levels, eta and Cramér's V are the size of Pearson's r, so a flag counts as numbers.
pub(super) fn is_numbers(variable: &Ranked) -> bool {
    variable.ordered && (!variable.grouped || variable.spread.levels <= 2)
}

#[inline(never)]
pub(super) fn screen_numbers(ranked: &[Ranked], split: usize, fewest_rows: usize, lists: &mut Shortlists) {
    let positions = (0..ranked.len()).filter(|&position| is_numbers(&ranked[position]));
    let lanes: Vec<Lanes> = positions.map(|position| Lanes::new(position, &ranked[position])).collect();
    let cut = lanes.iter().filter(|lanes| lanes.position < split).count();
    let (left, right) = (if split == 0 { &lanes[..] } else { &lanes[..cut] }, &lanes[cut..]);
    let left_strips: Vec<RankStrip> = left.chunks(STRIP).map(RankStrip::new).collect();
    let mut tile = Box::<Tile>::default();
    for rights in right.chunks(STRIP) {
        let values = NumberStrip::new(rights, |b| &b.values);
        let ranks = NumberStrip::new(rights, |b| &b.ranks);
        let right_strip = RankStrip::new(rights);
        for (lefts, left_strip) in left.chunks(STRIP).zip(&left_strips) {
            tile.values.iter_mut().zip(lefts).for_each(|(sums, a)| *sums = values.products(&a.values));
            tile.ranks.iter_mut().zip(lefts).for_each(|(sums, a)| *sums = ranks.products(&a.ranks));
            tile.jumps_in_b.iter_mut().zip(lefts).for_each(|(sums, a)| *sums = right_strip.jumps(a.variable));
            let is_diagonal = lefts[0].position == rights[0].position;
            for (j, b) in (0..STRIP).zip(rights) {
                let jumps = if is_diagonal { tile.jumps_in_b[j] } else { left_strip.jumps(b.variable) };
                tile.jumps_in_a.iter_mut().zip(jumps).for_each(|(sums, jumps)| sums[j] = jumps);
            }
            tile.offer(lefts, rights, fewest_rows as f64, lists);
            if is_diagonal {
                break;
            }
        }
    }
}

/// The sums for each pair of a column `a` of one strip and `b` of another.
#[derive(Default)]
struct Tile {
    values: [[i32; STRIP]; STRIP],
    ranks: [[i32; STRIP]; STRIP],
    jumps_in_b: [[i32; STRIP]; STRIP],
    jumps_in_a: [[i32; STRIP]; STRIP],
}

/// What turns a column's sums into rough scores, and what those must reach.
#[derive(Clone, Copy, Default)]
struct Gauge<T> {
    per_value: T,
    per_rank: T,
    per_jump: T,
    floor: T,
}

/// A rough score is nearer than this to the true one.
const ROUGHNESS: f32 = 1e-3;

impl Gauge<f32> {
    fn of(lanes: &Lanes, lists: &Shortlists) -> Self {
        Self {
            per_value: lanes.values.per_length as f32,
            per_rank: lanes.ranks.per_length as f32,
            per_jump: (lanes.per_jump / (lanes.variable.order.len() as f64 - 1.0)) as f32,
            // With missing rows there is no rough score, so every pair must pass.
            floor: if lanes.is_complete { lists.floor_of(lanes.position) - ROUGHNESS } else { -1.0 },
        }
    }
}

impl Tile {
    #[inline(never)]
    fn offer(&self, lefts: &[Lanes], rights: &[Lanes], fewest_rows: f64, lists: &mut Shortlists) {
        let mut gauges = Gauge::<[f32; STRIP]>::default();
        for (j, b) in (0..STRIP).zip(rights) {
            let Gauge { per_value, per_rank, per_jump, floor } = Gauge::of(b, lists);
            (gauges.per_value[j], gauges.per_rank[j]) = (per_value, per_rank);
            (gauges.per_jump[j], gauges.floor[j]) = (per_jump, floor);
        }
        for (i, a) in lefts.iter().enumerate() {
            let mut promising = self.promising(i, Gauge::of(a, lists), &gauges);
            while let Some(b) = rights.get(promising.trailing_zeros() as usize) {
                let j = promising.trailing_zeros() as usize;
                promising &= promising - 1;
                if a.position < b.position {
                    let (rows, best) = self.score(i, a, j, b);
                    if rows >= fewest_rows {
                        lists.offer(a.position, b.position, best);
                    }
                }
            }
        }
    }

    /// A bit for each `b` whose pair with `a` may enter a list. Few do, and SIMD rules out the rest.
    #[inline(never)]
    fn promising(&self, i: usize, a: Gauge<f32>, b: &Gauge<[f32; STRIP]>) -> u32 {
        let mut bits = 0;
        for four in 0..STRIP / 4 {
            let sums = |sums: &[i32; STRIP]| i32x4::from(sums.as_chunks::<4>().0[four]).round_float();
            let gauge = |gauge: &[f32; STRIP]| f32x4::from(gauge.as_chunks::<4>().0[four]);
            let floor = gauge(&b.floor).fast_min(f32x4::splat(a.floor));
            let pearson = sums(&self.values[i]) * gauge(&b.per_value) * a.per_value;
            let spearman = sums(&self.ranks[i]) * gauge(&b.per_rank) * a.per_rank;
            let xi_to_a = 1.0 - sums(&self.jumps_in_a[i]) * a.per_jump;
            let xi_to_b = 1.0 - sums(&self.jumps_in_b[i]) * gauge(&b.per_jump);
            let passes = pearson.abs().simd_ge(floor)
                | spearman.abs().simd_ge(floor)
                | xi_to_a.simd_ge(floor)
                | xi_to_b.simd_ge(floor);
            bits |= passes.to_bitmask() << (4 * four);
        }
        bits
    }

    /// The rows that a pair shares, and its strongest measure.
    fn score(&self, i: usize, a: &Lanes, j: usize, b: &Lanes) -> (f64, (Measure, f64)) {
        let (values, ranks) = (self.values[i][j], self.ranks[i][j]);
        let (rows, pearson, spearman) = if a.is_complete && b.is_complete {
            let rows = a.variable.order.len() as f64;
            (rows, a.values.correlation(&b.values, values), a.ranks.correlation(&b.ranks, ranks))
        } else {
            let (rows, sides) = (a.presence.rows_shared_with(&b.presence), [&a.presence, &b.presence]);
            (
                rows,
                a.values.correlation_where(&b.values, values, sides, rows),
                a.ranks.correlation_where(&b.ranks, ranks, sides, rows),
            )
        };
        let jumps_in_b = f64::from(self.jumps_in_b[i][j]) * b.per_jump;
        let jumps_in_a = f64::from(self.jumps_in_a[i][j]) * a.per_jump;
        let fewest_jumps = if jumps_in_a < jumps_in_b { jumps_in_a } else { jumps_in_b };
        let xi = 1.0 - fewest_jumps / (rows - 1.0);
        (rows, strongest(&[(Measure::Pearson, pearson), (Measure::Spearman, spearman), (Measure::Xi, xi)]))
    }
}
