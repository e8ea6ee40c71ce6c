//! The one engine for change over time.
//!
//! Rows are read once, into the moments of each *fine* period. Calendar cycles are tested there and taken out, shortest
//! first. What is left is rolled up into *coarse* periods and searched for a cycle of any other length, for spikes, and
//! then for shifts and a trend. Every test allows for autocorrelation and for the number of candidates tried.
//!
//! Loops are kept out of line. Each copy of an unrolled loop adds to the download, and small functions optimise sooner.

mod alone;
mod cycle;
mod drift;
mod fit;
mod moments;
mod noise;
mod search;
mod shape;
mod spike;
mod spread;

use std::borrow::Cow;

use tabsight_column::{Codes, NumberColumn};

use crate::visits::entity_codes;
pub use cycle::{Cycle, CycleLayout};
use moments::Moments;
use search::search;
pub use shape::{Aspect, Shift, Trend};
pub use spike::Episode;

/// Entities are followed alone up to this many cells of entity by period, if enough of those have rows.
const MOST_CELLS: usize = 100_000;
const MOST_CELLS_PER_ROW: usize = 4;
/// Shifts within this part of the span are one event.
const SAME_TIME_DIVISOR: usize = 10;

/// What gives the *signals* that are searched. Numbers give one. Codes give one for each of `labels`: the share of the
/// rows that have that code. With neither, the number of rows is the signal.
pub struct Source {
    pub numbers: Option<NumberColumn>,
    pub codes: Option<Codes>,
    pub labels: Vec<u32>,
}

impl Source {
    fn signal_count(&self) -> usize {
        self.labels.len().max(1)
    }

    /// Each row's value in one of its signals.
    #[inline(never)]
    fn values(&self, signal: usize) -> Option<Vec<f64>> {
        let share = |codes: &Codes| {
            let label = self.labels[signal];
            let indicator = |code| if code == 0 { f64::NAN } else { f64::from(u8::from(code == label)) };
            codes.to_u32().into_iter().map(indicator).collect()
        };
        self.numbers.as_ref().map(NumberColumn::floats).or_else(|| self.codes.as_ref().map(share))
    }
}

pub struct ChangeRequest {
    /// Each row's fine period from 1, or 0 where it has none.
    pub periods: Codes,
    /// The first fine period of each coarse one, then the number of fine periods.
    pub coarse: Vec<u32>,
    pub cycles: Vec<CycleLayout>,
    /// The columns of a panel's entity, so that who is present is not taken for change and each can be followed alone.
    pub entity: Vec<Codes>,
    pub sources: Vec<Source>,
    /// The chance of a false finding that one search of one signal may take.
    pub risk: f64,
}

/// What one signal does. Positions count coarse periods.
#[derive(Debug, Default)]
pub struct Changes {
    /// Its position among the signals of all sources.
    pub signal: usize,
    /// A row of the one entity that all of this is about.
    pub entity_row: Option<usize>,
    pub cycles: Vec<Cycle>,
    pub trend: Option<Trend>,
    pub shifts: Vec<Shift>,
    pub spikes: Vec<Episode>,
    /// The plain count and sum of each coarse period.
    pub counts: Vec<f64>,
    pub sums: Vec<f64>,
}

impl Changes {
    fn with_totals(self, coarse: &[Moments]) -> Self {
        let counts = coarse.iter().map(|period| period.count).collect();
        Self { counts, sums: coarse.iter().map(|period| period.count * period.mean).collect(), ..self }
    }
}

/// Each row's entity, and its cell in a table of entities by coarse periods. Both count from 1.
struct Entities {
    codes: Vec<u32>,
    count: usize,
    /// Empty where that table would be too large, or mostly empty.
    cells: Vec<u32>,
}

impl Entities {
    fn new(request: &ChangeRequest, periods: &[u32]) -> Self {
        let (codes, count) = entity_codes(&request.entity);
        let length = request.coarse.len() - 1;
        if count.saturating_mul(length) > MOST_CELLS.min(MOST_CELLS_PER_ROW * periods.len()) {
            return Self { codes, count, cells: Vec::new() };
        }
        let mut coarse_of = vec![0];
        for (period, &end) in request.coarse.iter().enumerate() {
            coarse_of.resize(end as usize + 1, period as u32);
        }
        let cell = |(&code, &period): (&u32, &u32)| {
            if code == 0 || period == 0 { 0 } else { (code - 1) * length as u32 + coarse_of[period as usize] }
        };
        Self { cells: codes.iter().zip(periods).map(cell).collect(), codes, count }
    }

    /// The entity that steps alone most clearly. `all` has the coarse periods with every entity at the common level.
    #[inline(never)]
    fn lone_change(&self, each: &[Moments], all: &[Moments], risk: f64) -> Option<Changes> {
        let steps = each.chunks(all.len()).zip(1..).filter_map(|(own, code)| {
            alone::lone_step(own, all, risk / self.count as f64).map(|shift| (shift, own, code))
        });
        let (shift, own, code) = steps.max_by(|a, b| a.0.strength.total_cmp(&b.0.strength))?;
        let entity_row = self.codes.iter().position(|&other| other == code);
        Some(Changes { entity_row, shifts: vec![shift], ..Changes::default() }.with_totals(own))
    }
}

/// Gives an item for each signal that changes, and one for an entity that changes alone in it.
pub fn find_changes(request: ChangeRequest) -> Vec<Changes> {
    let periods = request.periods.to_u32();
    let entities = (!request.entity.is_empty()).then(|| Entities::new(&request, &periods));
    let (mut found, mut position) = (Vec::new(), 0);
    for source in &request.sources {
        for signal in 0..source.signal_count() {
            let changes = changes_in(source, source.values(signal), &periods, entities.as_ref(), &request);
            found.extend(changes.into_iter().flatten().map(|changes| Changes { signal: position, ..changes }));
            position += 1;
        }
    }
    found
}

/// What one entity does alone in a signal, and what all rows do.
#[inline(never)]
fn changes_in(
    source: &Source,
    mut values: Option<Vec<f64>>,
    periods: &[u32],
    entities: Option<&Entities>,
    request: &ChangeRequest,
) -> [Option<Changes>; 2] {
    let ChangeRequest { coarse, risk, .. } = request;
    let fine_count = coarse[coarse.len() - 1] as usize;
    let plain = match &values {
        Some(values) => moments::of_rows(values, periods, fine_count),
        None => moments::of_row_counts(periods, coarse),
    };
    let (mut adjusted, mut lone) = (Cow::Borrowed(&plain[..]), None);
    if let (Some(values), Some(entities)) = (&mut values, entities) {
        let each = (source.numbers.is_some() && !entities.cells.is_empty())
            .then(|| moments::of_rows(values, &entities.cells, entities.count * (coarse.len() - 1)));
        moments::centre_entities(values, &entities.codes, entities.count);
        adjusted = Cow::Owned(moments::of_rows(values, periods, fine_count));
        lone = each.and_then(|each| entities.lone_change(&each, &moments::roll_up(&adjusted, coarse), *risk));
    }
    let mut changes = search(adjusted, &plain, source, request);
    if let Some(lone) = &lone {
        // The mean of all moves with the one entity, which is no second change.
        let Shift { at, end, .. } = lone.shifts[0];
        changes.shifts.retain(|shift| shift.at.abs_diff(at) > end / SAME_TIME_DIVISOR);
    }
    let has_any = changes.trend.is_some() || changes.cycles.len() + changes.shifts.len() + changes.spikes.len() > 0;
    [lone, has_any.then(|| changes.with_totals(&moments::roll_up(&plain, coarse)))]
}
