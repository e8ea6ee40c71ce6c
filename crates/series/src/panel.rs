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
    let (entities, count) = entity_codes(&request.entity);
    let mut rows = rows_by_time(&times, request.stamps);
    rows.retain(|&row| entities[row as usize] != 0);
    let mut survey = PanelSurvey { rows: rows.len(), sizes: vec![0; request.stamps], ..PanelSurvey::default() };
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
    survey.complete = latest.iter().filter(|seen| seen.stamps as usize == request.stamps).count();
    rows.retain(|&row| {
        let seen = latest[entities[row as usize] as usize];
        seen.row == row && (seen.time as usize) < request.stamps
    });
    PanelSurvey { exits: rows, ..survey }
}
