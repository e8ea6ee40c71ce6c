//! The order in which one signal is searched, and which of its findings give way to others.

use std::borrow::Cow;

use super::cycle::{self, Cycle, CycleLayout};
use super::moments::{self, Moments, Points};
use super::shape::{self, Aspect, Shift};
use super::spike::{self, Episode};
use super::{ChangeRequest, Changes, Source, drift, spread};

/// Fewer coarse periods than this show no shape.
const FEWEST_POINTS: usize = 8;
/// Rounds are compared cell by cell where each has this many cells, and there are at most this many rounds.
const FEWEST_COMPARED_CELLS: usize = 12;
const MOST_COMPARED_ROUNDS: usize = 4;

/// The cycles of a signal, and its coarse periods without them.
#[inline(never)]
fn take_out_cycles(
    fine: &mut Cow<[Moments]>,
    plain: &[Moments],
    is_share: bool,
    ChangeRequest { coarse, cycles: layouts, risk, .. }: &ChangeRequest,
) -> (Vec<Cycle>, Points) {
    let mut cycles = Vec::new();
    // A share's cycles are taken out only where they would disturb the coarse periods, and are not worth reporting.
    let matters = |layout: &CycleLayout| !is_share || layout.cells.len() <= coarse.len();
    for (position, layout) in layouts.iter().enumerate().filter(|(_, layout)| matters(layout)) {
        let cycle = cycle::take_out(fine, plain, layout, risk / layouts.len() as f64);
        cycles.extend(cycle.filter(|_| !is_share).map(|cycle| Cycle { layout: Some(position), ..cycle }));
    }
    let mut points = Points::of(&moments::roll_up(fine, coarse));
    if !is_share
        && cycles.is_empty()
        && let Some(layout) = cycle::likeliest_layout(&points, coarse)
        && let Some(cycle) = cycle::take_out(fine, plain, &layout, risk / cycle::LONGEST_FREE_CYCLE as f64)
    {
        cycles.push(cycle);
        points = Points::of(&moments::roll_up(fine, coarse));
    }
    (cycles, points)
}

/// One wild value can hold more variance than a whole cycle does, and so hide it.
fn cycles_without(
    spikes: &[Episode],
    mut fine: Cow<[Moments]>,
    plain: &[Moments],
    request: &ChangeRequest,
) -> Vec<Cycle> {
    for spike in spikes {
        let periods = request.coarse[spike.first] as usize..request.coarse[spike.last + 1] as usize;
        fine.to_mut()[periods].fill(Moments::default());
    }
    let lift = moments::merged(plain).mean - moments::merged(&fine).mean;
    let (mut cycles, _) = take_out_cycles(&mut fine, plain, false, request);
    cycles.iter_mut().flat_map(|cycle| &mut cycle.profile).for_each(|level| *level -= lift);
    cycles
}

#[inline(never)]
pub fn search(mut fine: Cow<[Moments]>, plain: &[Moments], source: &Source, request: &ChangeRequest) -> Changes {
    let (is_share, risk) = (source.codes.is_some(), request.risk);
    let gains_each_round = request.cycles.last().is_some_and(|CycleLayout { cells, length, .. }| {
        let is_compared = *length >= FEWEST_COMPARED_CELLS && cells.len() <= MOST_COMPARED_ROUNDS * length + 1;
        is_compared && drift::gains_each_round(&moments::roll_up(&fine, cells), *length)
    });
    let (cycles, mut points) = take_out_cycles(&mut fine, plain, is_share, request);
    let mut changes = Changes { cycles, ..Changes::default() };
    if points.len() < FEWEST_POINTS {
        return changes;
    }
    changes.spikes = spike::take_out(&mut points, risk);
    if source.numbers.is_some() && changes.cycles.is_empty() && !changes.spikes.is_empty() {
        changes.cycles = cycles_without(&changes.spikes, fine, plain, request);
    }
    (changes.shifts, changes.trend) = shape::shape_of(&points, risk);
    if let [Shift { aspect: Aspect::Ramp, at, end, .. }] = changes.shifts[..] {
        // A running median cuts the corners of a ramp.
        changes.spikes.retain(|run| run.first == run.last || [at, end].iter().all(|&corner| !run.is_near(corner)));
    }
    if gains_each_round && changes.trend.is_none() && changes.shifts.iter().all(|shift| shift.aspect != Aspect::Level) {
        (changes.shifts, changes.trend) = (Vec::new(), shape::line_through(&points, request.cycles.len() - 1));
    }
    // Spread usually follows the level, so it is news only where the level holds.
    if !is_share && changes.shifts.is_empty() && changes.trend.is_none() {
        changes.shifts.extend(spread::spread_shift(&points, risk));
    }
    changes
}
