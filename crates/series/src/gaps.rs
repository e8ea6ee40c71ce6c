//! The periods that are absent between neighbouring stamps.

use tabsight_column::Codes;

use crate::visits::{entity_codes, rows_by_time};

/// Enough to name the longest gaps and the entities that lack most, and to shade a chart.
const MOST_RANKED: usize = 50;

/// The periods that are expected. Distances are rounded to whole periods pair by pair, so that months of uneven
/// length, daylight saving and a drifting clock make no gap.
pub struct Grid {
    pub width: f64,
    /// Which of a week's periods are expected, from `origin`. Empty where all are.
    pub open: Vec<u8>,
    pub origin: f64,
}

pub struct GapRequest {
    pub stamps: Vec<f64>,
    /// A row of each stamp.
    pub stamp_rows: Vec<u32>,
    /// Stamps outside these bounds are ignored.
    pub from: f64,
    pub to: f64,
    pub grid: Grid,
    /// For a panel: each row's stamp, and the columns of its entity.
    pub times: Option<Codes>,
    pub entity: Vec<Codes>,
}

/// The first four lists hold one item per gap, in the order in which the gaps end.
#[derive(Debug, Default, PartialEq)]
pub struct Gaps {
    pub after: Vec<f64>,
    pub before: Vec<f64>,
    pub lengths: Vec<f64>,
    /// The row with which the series resumes.
    pub rows: Vec<u32>,
    /// Positions of the longest gaps, longest first.
    pub longest: Vec<u32>,
    pub absent: f64,
    /// Distinct pairs of entity and stamp.
    pub present: usize,
    pub entities_with_gaps: usize,
    /// A row of each entity that lacks most periods, and how many it lacks.
    pub worst_rows: Vec<u32>,
    pub worst_absent: Vec<f64>,
}

/// Counts expected periods, from a running count of the open ones in a week.
struct Ruler {
    grid: Grid,
    open_before: Vec<i64>,
}

impl Ruler {
    fn new(grid: Grid) -> Self {
        let mut open_before = vec![0];
        for &open in &grid.open {
            open_before.push(open_before[open_before.len() - 1] + i64::from(open));
        }
        Self { grid, open_before }
    }

    fn absent_between(&self, earlier: f64, later: f64) -> f64 {
        let Grid { width, open, origin } = &self.grid;
        let skipped = ((later - earlier) / width + 0.5).floor() - 1.0;
        if skipped <= 0.0 || open.is_empty() {
            return skipped.max(0.0);
        }
        let week = open.len() as i64;
        let open_until =
            |slot: i64| slot / week * self.open_before[open.len()] + self.open_before[(slot % week) as usize];
        let first = (((earlier - origin) / width).floor() as i64 + 1).rem_euclid(week);
        (open_until(first + skipped as i64) - open_until(first)) as f64
    }
}

/// The positions of the largest positive sizes. The earlier position wins a tie.
#[inline(never)]
fn largest(sizes: &[f64]) -> Vec<u32> {
    let mut ranked: Vec<u32> = Vec::new();
    for (position, &size) in sizes.iter().enumerate() {
        let place = ranked.partition_point(|&other| sizes[other as usize] >= size);
        if size > 0.0 && place < MOST_RANKED {
            ranked.insert(place, position as u32);
            ranked.truncate(MOST_RANKED);
        }
    }
    ranked
}

pub fn count_gaps(request: GapRequest) -> Gaps {
    let GapRequest { stamps, stamp_rows, from, to, grid, times, entity } = request;
    let ruler = Ruler::new(grid);
    let (entities, count) = if times.is_some() { entity_codes(&entity) } else { (Vec::new(), 1) };
    let (mut latest, mut lacking, mut some_row) = (vec![f64::NAN; count], vec![0.0; count], vec![0; count]);
    let mut gaps = Gaps::default();
    let mut visit = |entity: usize, stamp: f64, row: u32| {
        if stamp < from || stamp > to || stamp == latest[entity] {
            return;
        }
        let earlier = std::mem::replace(&mut latest[entity], stamp);
        let absent = if earlier.is_nan() { 0.0 } else { ruler.absent_between(earlier, stamp) };
        gaps.present += 1;
        if absent > 0.0 {
            gaps.after.push(earlier);
            gaps.before.push(stamp);
            gaps.lengths.push(absent);
            gaps.rows.push(row);
            gaps.absent += absent;
            lacking[entity] += absent;
            some_row[entity] = row;
        }
    };
    if let Some(times) = times.map(|times| times.to_u32()) {
        for row in rows_by_time(&times, stamps.len()).into_iter().filter(|&row| entities[row as usize] != 0) {
            visit(entities[row as usize] as usize, stamps[times[row as usize] as usize - 1], row);
        }
    } else {
        stamps.iter().zip(&stamp_rows).for_each(|(&stamp, &row)| visit(0, stamp, row));
    }
    let worst = largest(&lacking);
    Gaps {
        longest: largest(&gaps.lengths),
        entities_with_gaps: lacking.iter().filter(|&&absent| absent > 0.0).count(),
        worst_rows: worst.iter().map(|&entity| some_row[entity as usize]).collect(),
        worst_absent: worst.iter().map(|&entity| lacking[entity as usize]).collect(),
        ..gaps
    }
}
