//! Each variable's strongest partners so far.

use super::score::Measure;

/// `keep` places for each variable, strongest first. The earlier variable wins a tie.
pub struct Partners {
    /// -1 in an empty place.
    pub partners: Vec<i32>,
    /// Each is a `Measure`.
    pub measures: Vec<u8>,
    pub values: Vec<f32>,
}

pub(super) struct Shortlists {
    keep: usize,
    /// What it takes to enter each variable's list: its last place's key.
    floors: Vec<u64>,
    /// A key orders by strength, then by the earlier partner.
    places: Vec<(u64, u8, f32)>,
}

impl Shortlists {
    pub fn new(count: usize, keep: usize) -> Self {
        Self { keep, floors: vec![0; count], places: vec![(0, 0, 0.0); count * keep] }
    }

    pub fn partners(&self) -> Partners {
        Partners {
            partners: self.places.iter().map(|place| !place.0 as i32).collect(),
            measures: self.places.iter().map(|place| place.1).collect(),
            values: self.places.iter().map(|place| place.2).collect(),
        }
    }

    /// A pair that is weaker than this stays out of the variable's list.
    pub fn floor_of(&self, own: usize) -> f32 {
        f32::from_bits((self.floors[own] >> 32) as u32)
    }

    #[inline(never)]
    pub fn offer(&mut self, a: usize, b: usize, (measure, value): (Measure, f64)) {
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
