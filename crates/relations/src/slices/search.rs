use super::condition::{Condition, Half, Relation, from_inside_out};
use super::{ONE, Question};
use crate::grid::{Grid, Tally};
use crate::variable::Ranked;

/// How many slices of each length are extended by a further condition.
const BEAM: usize = 3;
/// A slice is followed only from this many standard deviations out, so noise costs one histogram.
const LEAST_Z: f64 = 3.5;
/// A further condition must raise a slice's score by this factor.
const LEAST_IMPROVEMENT: f64 = 1.05;
/// Bins blur a threshold, so a slice that passes the bar once its thresholds are exact may be this far short of it.
const BLUR: f64 = 0.2;

#[derive(Clone)]
struct Candidate {
    conditions: Vec<Condition>,
    tally: Tally,
    score: f64,
}

pub(super) struct Search<'a> {
    grid: &'a Grid<'a>,
    features: &'a [&'a Ranked],
    responses: &'a [Tally],
    half: &'a Half,
    question: &'a Question,
    fewest_rows: f64,
    mean: f64,
}

impl<'a> Search<'a> {
    pub fn new(
        grid: &'a Grid,
        features: &'a [&'a Ranked],
        responses: &'a [Tally],
        half: &'a Half,
        question: &'a Question,
        fewest_rows: usize,
    ) -> Self {
        let mean = Tally::of_rows(responses, &half.rows).sum() / ONE / half.rows.len() as f64;
        Self { grid, features, responses, half, question, fewest_rows: fewest_rows as f64, mean }
    }

    /// With a bar, how far a slice's responses pass it in all. Without, its squared z score, signed.
    #[inline]
    fn score(&self, tally: Tally, bar: Option<f64>) -> f64 {
        let (rows, all) = (tally.rows(), self.half.rows.len() as f64);
        if rows < self.fewest_rows || all - rows < self.fewest_rows {
            return 0.0;
        }
        let surplus = self.question.sign * (tally.sum() / ONE - bar.unwrap_or(self.mean) * rows);
        let variance = if self.question.level == 0 { 1.0 / 12.0 } else { self.mean * (1.0 - self.mean) };
        if bar.is_some() || surplus <= 0.0 {
            surplus
        } else {
            surplus * surplus * all / (rows * (all - rows) * variance)
        }
    }

    /// The slices that answer the question. `whole` is the histogram of all the rows.
    #[inline(never)]
    pub fn run(&self, whole: &[Tally], most_conditions: usize) -> Vec<Vec<Condition>> {
        let mut found: Vec<Vec<Condition>> = Vec::new();
        let mut beam = vec![Candidate { conditions: Vec::new(), tally: Tally::default(), score: 0.0 }];
        for length in 1..=most_conditions {
            let (mut leads, mut passing) = (Vec::new(), Vec::new());
            for parent in &beam {
                let histogram = if length == 1 { whole.to_vec() } else { self.histogram(&parent.conditions) };
                self.extend(parent, &histogram, None, &mut leads);
                if self.question.bar.is_some() {
                    self.extend(parent, &histogram, self.question.bar, &mut passing);
                }
            }
            // Every single condition is kept, since several columns may say the same of one group.
            let most = if length == 1 { self.features.len() } else { BEAM };
            beam = best_of(leads, most);
            let is_near = |lead: &&Candidate| {
                self.question.bar.is_none_or(|bar| self.score(lead.tally, Some(bar - self.question.sign * BLUR)) > 0.0)
            };
            for candidate in best_of(passing, most).iter().chain(beam.iter().filter(is_near)) {
                let sharpened = self.sharpen(candidate);
                found.extend(sharpened.filter(|conditions| !found.iter().any(|known| is_same(known, conditions))));
            }
            beam.truncate(BEAM);
            beam.retain(|lead| !self.is_pure(lead.tally));
        }
        found
    }

    fn histogram(&self, conditions: &[Condition]) -> Vec<Tally> {
        self.grid.histogram(&self.half.meeting(conditions, self.features), self.responses)
    }

    /// Where every row already has the response that is sought, no part of a slice can score higher.
    fn is_pure(&self, tally: Tally) -> bool {
        tally.sum() == if self.question.sign > 0.0 { tally.rows() * ONE } else { 0.0 }
    }

    /// Adds the parent with each feature's best further condition.
    #[inline(never)]
    fn extend(&self, parent: &Candidate, histogram: &[Tally], bar: Option<f64>, children: &mut Vec<Candidate>) {
        let floor = self.score(parent.tally, bar).max(0.0) * LEAST_IMPROVEMENT;
        for (feature, binned) in self.grid.features.iter().enumerate() {
            let bins = self.grid.bins_of(histogram, feature);
            let (mut most, mut best) = (floor, None);
            let mut consider = |tally: Tally, relation: Relation, code: u16| {
                let score = self.score(tally, bar);
                if score > most && self.score(tally, None) >= LEAST_Z * LEAST_Z {
                    (most, best) = (score, Some((tally, Condition { feature, relation, code })));
                }
            };
            let (present, mut below) = (Tally::total(&bins[1..]), Tally::default());
            for (&tally, &code) in bins.iter().zip(&binned.first_codes).skip(1) {
                if binned.grouped {
                    consider(tally, Relation::Is, code);
                } else if below.rows() > 0.0 && tally.rows() > 0.0 {
                    consider(below, Relation::AtMost, code - 1);
                    consider(present.minus(below), Relation::AtLeast, code);
                }
                below = below.plus(tally);
            }
            if let Some((tally, condition)) = best {
                // A tighter threshold replaces the looser one.
                let differs = |old: &&Condition| (old.feature, old.relation) != (feature, condition.relation);
                let conditions = parent.conditions.iter().filter(differs).chain([&condition]).copied().collect();
                children.push(Candidate { conditions, tally, score: most });
            }
        }
    }

    /// Moves each threshold in turn to its best exact value. Nothing is left of a slice that then misses the bar.
    #[inline(never)]
    fn sharpen(&self, candidate: &Candidate) -> Option<Vec<Condition>> {
        let mut conditions = candidate.conditions.clone();
        let mut score = self.score(candidate.tally, self.question.bar);
        for position in 0..conditions.len() {
            let condition = conditions[position];
            if condition.relation == Relation::Is {
                continue;
            }
            let rows = self.half.meeting_others(&conditions, position, self.features);
            let (feature, rows) = (self.features[condition.feature], from_inside_out(condition, self.features, &rows));
            let (mut tally, mut most) = (Tally::default(), 0.0);
            for step in rows.windows(2) {
                tally = tally.plus(self.responses[usize::from(step[0])]);
                let here = self.score(tally, self.question.bar);
                if here > most && feature.code(step[0]) != feature.code(step[1]) {
                    (most, score, conditions[position].code) = (here, here, feature.code(step[0]));
                }
            }
        }
        (score > 0.0).then_some(conditions)
    }
}

#[inline(never)]
fn is_same(a: &[Condition], b: &[Condition]) -> bool {
    a.len() == b.len() && a.iter().all(|condition| b.contains(condition))
}

/// The highest scores first, without repeats. The earlier candidate wins a tie.
fn best_of(mut candidates: Vec<Candidate>, most: usize) -> Vec<Candidate> {
    let mut best = Vec::new();
    while best.len() < most && !candidates.is_empty() {
        let higher = |top: usize, next: usize| if candidates[next].score > candidates[top].score { next } else { top };
        let top = candidates.remove((1..candidates.len()).fold(0, higher));
        candidates.retain(|other| !is_same(&other.conditions, &top.conditions));
        best.push(top);
    }
    best
}
