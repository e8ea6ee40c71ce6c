//! How stamps are spaced.

/// Steps this close are the same step. Months of 28 and 31 days differ by 11%.
const SAME_STEP: f64 = 0.15;
/// This many like steps in a row establish a step. A working week has four.
const STEADY_RUN: usize = 4;
/// A step that lasts for fewer stamps is a patch of gaps, not a new cadence.
const SHORTEST_STRETCH: usize = 8;

pub struct StepsRequest {
    pub stamps: Vec<f64>,
}

fn alike(a: f64, b: f64) -> bool {
    (a - b).abs() <= SAME_STEP * a.max(b)
}

/// The positions of the stamps from which a different step holds.
pub fn step_changes(StepsRequest { stamps }: StepsRequest) -> Vec<u32> {
    let mut changes = Vec::new();
    // The step that holds, and a rival with its first stamp and its count since the holder last ran steadily.
    let (mut held, mut rival, mut rival_start, mut rival_count) = (0.0, 0.0, 0, 0);
    let (mut run_step, mut run) = (0.0, 0);
    for (position, pair) in stamps.windows(2).enumerate() {
        let step = pair[1] - pair[0];
        (run_step, run) = if alike(step, run_step) { (run_step, run + 1) } else { (step, 1) };
        if alike(step, held) {
            if run >= STEADY_RUN {
                rival = 0.0;
            }
        } else if alike(step, rival) {
            rival_count += 1;
        } else if run == STEADY_RUN {
            (rival, rival_start, rival_count) = (step, position + 1 - run, run);
        }
        if rival > 0.0 && rival_count >= SHORTEST_STRETCH {
            if rival_start >= SHORTEST_STRETCH {
                changes.push(rival_start as u32);
            }
            (held, rival) = (rival, 0.0);
        }
    }
    changes
}

pub struct WeekRequest {
    pub stamps: Vec<f64>,
    /// The start of some Monday.
    pub origin: f64,
    pub day: f64,
    pub slots_per_day: usize,
}

pub struct WeekOccupancy {
    /// Stamps on each day of the week, from Monday.
    pub weekdays: Vec<u32>,
    /// Stamps in each slot of the day.
    pub slots: Vec<u32>,
}

/// Folds the stamps onto one week and one day, which shows weekends and opening hours.
pub fn week_occupancy(WeekRequest { stamps, origin, day, slots_per_day }: WeekRequest) -> WeekOccupancy {
    let mut occupancy = WeekOccupancy { weekdays: vec![0; 7], slots: vec![0; slots_per_day] };
    let width = day / slots_per_day as f64;
    for stamp in stamps {
        let slot = (((stamp - origin) / width).floor() as i64).rem_euclid(7 * slots_per_day as i64) as usize;
        occupancy.weekdays[slot / slots_per_day] += 1;
        occupancy.slots[slot % slots_per_day] += 1;
    }
    occupancy
}
