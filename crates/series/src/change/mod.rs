//! The one engine for change over time.
//!
//! Rows are read once, into the moments of each *fine* period. Calendar cycles are tested there and taken out, shortest
//! first. What is left is rolled up into *coarse* periods and searched for a cycle of any other length, for spikes, and
//! then for shifts and a trend. Every test allows for autocorrelation and for the number of candidates tried.

mod cycle;
mod fit;
mod moments;
mod noise;
mod shape;
mod spike;
mod spread;

use tabsight_column::{Codes, NumberColumn};

use crate::visits::entity_codes;
pub use cycle::{Cycle, CycleLayout};
use moments::{Moments, Points};
pub use shape::{Aspect, Shift, Trend};
pub use spike::Episode;

/// Fewer coarse periods than this show no shape.
const FEWEST_POINTS: usize = 8;

/// A column of numbers, the share of rows that have one code, or, with neither, the number of rows.
pub struct Signal {
    pub numbers: Option<NumberColumn>,
    pub codes: Option<Codes>,
    pub code: u32,
}

pub struct ChangeRequest {
    /// Each row's fine period from 1, or 0 where it has none.
    pub periods: Codes,
    /// The first fine period of each coarse one, then the number of fine periods.
    pub coarse: Vec<u32>,
    pub cycles: Vec<CycleLayout>,
    /// The columns of an unbalanced panel's entity, so that who is present is not taken for change.
    pub entity: Vec<Codes>,
    pub signals: Vec<Signal>,
    /// The chance of a false finding that one search of one signal may take.
    pub risk: f64,
}

/// What one signal does. Positions count coarse periods.
#[derive(Debug, Default)]
pub struct Changes {
    pub signal: usize,
    pub cycles: Vec<Cycle>,
    pub trend: Option<Trend>,
    pub shifts: Vec<Shift>,
    pub spikes: Vec<Episode>,
    /// The plain count and sum of each coarse period.
    pub counts: Vec<f64>,
    pub sums: Vec<f64>,
}

/// Gives an item for each signal that changes.
pub fn find_changes(request: ChangeRequest) -> Vec<Changes> {
    let periods = request.periods.to_u32();
    let count = request.coarse[request.coarse.len() - 1] as usize;
    let entities = (!request.entity.is_empty()).then(|| entity_codes(&request.entity));
    let mut found = Vec::new();
    for (position, signal) in request.signals.iter().enumerate() {
        let mut values = values_of(signal);
        let plain = match &values {
            Some(values) => moments::of_rows(values, &periods, count),
            None => moments::of_row_counts(&periods, &request.coarse),
        };
        let adjusted = match (&mut values, &entities) {
            (Some(values), Some((entities, codes))) => {
                moments::centre_entities(values, entities, *codes);
                moments::of_rows(values, &periods, count)
            }
            _ => plain.clone(),
        };
        let mut changes = search(adjusted, &plain, signal.codes.is_some(), &request);
        if changes.trend.is_some() || changes.cycles.len() + changes.shifts.len() + changes.spikes.len() > 0 {
            let coarse = moments::roll_up(&plain, &request.coarse);
            changes.counts = coarse.iter().map(|period| period.count).collect();
            changes.sums = coarse.iter().map(|period| period.count * period.mean).collect();
            found.push(Changes { signal: position, ..changes });
        }
    }
    found
}

fn values_of(signal: &Signal) -> Option<Vec<f64>> {
    let share = |codes: &Codes| {
        let indicator = |code| if code == 0 { f64::NAN } else { f64::from(u8::from(code == signal.code)) };
        codes.to_u32().into_iter().map(indicator).collect()
    };
    signal.numbers.as_ref().map(NumberColumn::floats).or_else(|| signal.codes.as_ref().map(share))
}

fn search(mut fine: Vec<Moments>, plain: &[Moments], is_share: bool, request: &ChangeRequest) -> Changes {
    let ChangeRequest { coarse, risk, .. } = request;
    let mut changes = Changes::default();
    // A share's cycles are taken out only where they would disturb the coarse periods, and are not worth reporting.
    let matters = |layout: &CycleLayout| !is_share || layout.cells.len() <= coarse.len();
    for (position, layout) in request.cycles.iter().enumerate().filter(|(_, layout)| matters(layout)) {
        let cycle = cycle::take_out(&mut fine, plain, layout, risk / request.cycles.len() as f64);
        changes.cycles.extend(cycle.filter(|_| !is_share).map(|cycle| Cycle { layout: Some(position), ..cycle }));
    }
    if !is_share
        && changes.cycles.is_empty()
        && let Some(layout) = cycle::likeliest_layout(&fine, coarse)
    {
        changes.cycles.extend(cycle::take_out(&mut fine, plain, &layout, risk / cycle::LONGEST_FREE_CYCLE as f64));
    }
    let mut points = Points::of(&moments::roll_up(&fine, coarse));
    if points.len() < FEWEST_POINTS {
        return changes;
    }
    changes.spikes = spike::take_out(&mut points, *risk);
    (changes.shifts, changes.trend) = shape::shape_of(&points, *risk);
    // Spread usually follows the level, so it is news only where the level holds.
    if !is_share && changes.shifts.is_empty() && changes.trend.is_none() {
        changes.shifts.extend(spread::spread_shift(&points, *risk));
    }
    changes
}
