//! Scores every pair in a block of columns, and keeps each column's strongest partners.
//!
//! Pairs of numbers go through SIMD, and agree with the exact scores to about three decimals. Where a side has missing
//! rows the ranks are not taken afresh, so Spearman and xi are estimates there.

use super::lanes::{Packed, Presence, rank_jumps};
use super::score::{Measure, score, strongest};
use crate::variable::{Ranked, Variable, rank_all};

pub struct ScreenRequest {
    pub variables: Vec<Variable>,
    /// Pairs each variable before this position with each from it on. At 0 it pairs them all.
    pub split: usize,
    /// How many partners to keep.
    pub keep: usize,
    /// A pair that shares fewer rows is not scored.
    pub fewest_rows: usize,
}

/// `keep` places for each variable, strongest first. The earlier variable wins a tie.
pub struct Partners {
    /// -1 in an empty place.
    pub partners: Vec<i32>,
    /// Each is a `Measure`.
    pub measures: Vec<u8>,
    pub values: Vec<f32>,
}

struct Shortlists {
    keep: usize,
    /// What it takes to enter each variable's list: its last place's key.
    floors: Vec<u64>,
    /// A key orders by strength, then by the earlier partner.
    places: Vec<(u64, u8, f32)>,
}

impl Shortlists {
    /// A pair that is weaker than this enters neither list.
    #[inline]
    fn floor_of(&self, a: usize, b: usize) -> f64 {
        let bits = (self.floors[a].min(self.floors[b]) >> 32) as u32;
        f32::from_bits(bits.saturating_sub(1)).into()
    }

    #[inline(never)]
    fn offer(&mut self, a: usize, b: usize, (measure, value): (Measure, f64)) {
        for (own, partner) in [(a, b), (b, a)] {
            let key = u64::from((value as f32).abs().to_bits()) << 32 | u64::from(!(partner as u32));
            if key > self.floors[own] {
                self.insert(own, (key, measure as u8, value as f32));
            }
        }
    }

    fn insert(&mut self, own: usize, mut entry: (u64, u8, f32)) {
        let places = &mut self.places[own * self.keep..][..self.keep];
        for place in places.iter_mut() {
            if entry.0 > place.0 {
                std::mem::swap(place, &mut entry);
            }
        }
        self.floors[own] = places[self.keep - 1].0;
    }
}

/// A column of numbers, ready for SIMD.
struct Lanes {
    position: usize,
    is_complete: bool,
    presence: Presence,
    values: Packed,
    ranks: Packed,
    /// One over the rank jump that chance gives between two neighbours.
    per_jump: f64,
}

/// With two levels, eta and Cramér's V are the size of Pearson's r, so a flag counts as numbers.
fn is_numbers(variable: &Ranked) -> bool {
    variable.ordered && (!variable.grouped || variable.spread.levels <= 2)
}

impl Lanes {
    fn new(position: usize, variable: &Ranked) -> Self {
        let (presence, centred) = (Presence::of(variable), variable.centre());
        Self {
            position,
            is_complete: variable.is_complete(),
            values: Packed::new(&centred.values, &presence),
            ranks: Packed::new(&centred.ranks, &presence),
            presence,
            per_jump: (variable.order.len() as f64 - 1.0) / variable.spread.jumps_by_chance,
        }
    }
}

pub fn screen_pairs(ScreenRequest { variables, split, keep, fewest_rows }: ScreenRequest) -> Partners {
    let ranked = rank_all(variables);
    let count = ranked.len();
    let mut lists = Shortlists { keep, floors: vec![0; count], places: vec![(0, 0, 0.0); count * keep] };
    screen_numbers(&ranked, split, fewest_rows, &mut lists);
    for grouped in (0..count).filter(|&position| !is_numbers(&ranked[position])) {
        for other in 0..count {
            let is_in_block = split == 0 || (grouped < split) != (other < split);
            if is_in_block && (other > grouped || is_numbers(&ranked[other])) {
                let score = score(&ranked[grouped.min(other)], &ranked[grouped.max(other)], false);
                if score.rows >= fewest_rows && score.levels_a > 1 && score.levels_b > 1 {
                    lists.offer(grouped, other, (score.measure, score.value));
                }
            }
        }
    }
    Partners {
        partners: lists.places.iter().map(|place| !place.0 as i32).collect(),
        measures: lists.places.iter().map(|place| place.1).collect(),
        values: lists.places.iter().map(|place| place.2).collect(),
    }
}

/// So many columns stay in the cache while the others pass by.
const CACHED_COLUMNS: usize = 16;

fn screen_numbers(ranked: &[Ranked], split: usize, fewest_rows: usize, lists: &mut Shortlists) {
    let positions = (0..ranked.len()).filter(|&position| is_numbers(&ranked[position]));
    let lanes: Vec<Lanes> = positions.map(|position| Lanes::new(position, &ranked[position])).collect();
    let columns: Vec<&Ranked> = lanes.iter().map(|lanes| &ranked[lanes.position]).collect();
    let cut = lanes.iter().filter(|lanes| lanes.position < split).count();
    let (left, right) = (..if split == 0 { lanes.len() } else { cut }, cut..);
    let to_right = rank_jumps(&columns[left], &columns[right.clone()]);
    let to_left = (split > 0).then(|| rank_jumps(&columns[right.clone()], &columns[left]));
    let to_left = to_left.as_ref().unwrap_or(&to_right);
    let (left, right) = (&lanes[left], &lanes[right]);
    let all_rows = ranked.first().map_or(0, |variable| variable.codes.len()) as f64;
    for start in (0..left.len()).step_by(CACHED_COLUMNS) {
        for (j, b) in right.iter().enumerate() {
            for (i, a) in left.iter().enumerate().skip(start).take(CACHED_COLUMNS) {
                if a.position >= b.position {
                    break;
                }
                let (rows, pearson, spearman) = if a.is_complete && b.is_complete {
                    (all_rows, a.values.correlation(&b.values), a.ranks.correlation(&b.ranks))
                } else {
                    let (rows, sides) = (a.presence.rows_shared_with(&b.presence), [&a.presence, &b.presence]);
                    (
                        rows,
                        a.values.correlation_where(&b.values, sides, rows),
                        a.ranks.correlation_where(&b.ranks, sides, rows),
                    )
                };
                let jumps_in_b = f64::from(to_right[i * right.len() + j]) * b.per_jump;
                let jumps_in_a = f64::from(to_left[j * left.len() + i]) * a.per_jump;
                let fewest_jumps = if jumps_in_a < jumps_in_b { jumps_in_a } else { jumps_in_b };
                let xi = 1.0 - fewest_jumps / (rows - 1.0);
                let floor = lists.floor_of(a.position, b.position);
                if rows >= fewest_rows as f64 && (pearson.abs() >= floor || spearman.abs() >= floor || xi >= floor) {
                    let measures = [(Measure::Pearson, pearson), (Measure::Spearman, spearman), (Measure::Xi, xi)];
                    lists.offer(a.position, b.position, strongest(&measures));
                }
            }
        }
    }
}
