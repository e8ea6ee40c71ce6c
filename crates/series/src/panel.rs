//! Whether a table is entity by period, and who enters and leaves.

use tabsight_column::Codes;

use crate::visits::{entity_codes, rows_by_time};

pub struct PanelRequest {
    pub times: Codes,
    pub stamps: usize,
    pub entity: Vec<Codes>,
}

#[derive(Debug, Default, PartialEq)]
pub struct PanelSurvey {
    /// Rows that have both a time and an entity.
    pub rows: usize,
    pub entities: usize,
    /// Entities that have every stamp.
    pub complete: usize,
    /// Rows whose entity also has the stamp before.
    pub continued: usize,
    /// Rows whose entity and stamp an earlier row has, in time order.
    pub repeats: Vec<u32>,
    /// The first row of each entity that lacks the first stamp, in time order.
    pub entries: Vec<u32>,
    /// The last row of each entity that lacks the last stamp, in time order.
    pub exits: Vec<u32>,
    /// The entities at each stamp.
    pub sizes: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    time: u32,
    row: u32,
    stamps: u32,
}

pub fn survey_panel(request: PanelRequest) -> PanelSurvey {
    let times = request.times.to_u32();
    survey(&times, request.stamps, rows_by_time(&times, request.stamps), &request.entity)
}

/// `rows` are those that have a time, earliest first.
#[inline(never)]
fn survey(times: &[u32], stamps: usize, mut rows: Vec<u32>, entity: &[Codes]) -> PanelSurvey {
    let (entities, count) = entity_codes(entity);
    rows.retain(|&row| entities[row as usize] != 0);
    let mut survey = PanelSurvey { rows: rows.len(), sizes: vec![0; stamps], ..PanelSurvey::default() };
    let mut latest = vec![Seen::default(); count];
    for &row in &rows {
        let (time, seen) = (times[row as usize], &mut latest[entities[row as usize] as usize]);
        if seen.time == time {
            survey.repeats.push(row);
            continue;
        }
        if seen.time > 0 {
            survey.continued += usize::from(seen.time + 1 == time);
        } else if time > 1 {
            survey.entries.push(row);
        }
        survey.sizes[time as usize - 1] += 1;
        *seen = Seen { time, row, stamps: seen.stamps + 1 };
    }
    survey.entities = latest.iter().filter(|seen| seen.stamps > 0).count();
    survey.complete = latest.iter().filter(|seen| seen.stamps as usize == stamps).count();
    rows.retain(|&row| {
        let seen = latest[entities[row as usize] as usize];
        seen.row == row && (seen.time as usize) < stamps
    });
    PanelSurvey { exits: rows, ..survey }
}

pub struct PanelScreenRequest {
    pub times: Codes,
    pub stamps: usize,
    /// The columns of each entity to try.
    pub candidates: Vec<Vec<Codes>>,
    /// Bounds on a survey's `repeats` and `continued`, as shares of its rows.
    pub most_repeated: f64,
    pub least_continued: f64,
}

/// The positions of the candidates that keep within the bounds.
pub fn screen_panels(request: PanelScreenRequest) -> Vec<u32> {
    let times = request.times.to_u32();
    let ordered = rows_by_time(&times, request.stamps);
    let passes = |&position: &u32| {
        let found = survey(&times, request.stamps, ordered.clone(), &request.candidates[position as usize]);
        found.repeats.len() as f64 <= request.most_repeated * found.rows as f64
            && found.continued as f64 >= request.least_continued * found.rows as f64
    };
    (0..request.candidates.len() as u32).filter(passes).collect()
}
