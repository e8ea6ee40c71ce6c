use crate::rows::rows_where;
use crate::variable::Ranked;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Is,
    AtMost,
    AtLeast,
}

/// No missing row meets one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    /// A position in the task's features.
    pub feature: usize,
    pub relation: Relation,
    pub code: u16,
}

impl Condition {
    /// The first and last code that meet it.
    fn span(self) -> (u16, u16) {
        match self.relation {
            Relation::Is => (self.code, self.code),
            Relation::AtMost => (1, self.code),
            Relation::AtLeast => (self.code, u16::MAX),
        }
    }

    /// The rows of the whole sample that meet it.
    fn rows<'a>(self, features: &[&'a Ranked]) -> &'a [u16] {
        let ((first, last), Ranked { order, ends, .. }) = (self.span(), features[self.feature]);
        let end_of = |code: u16| usize::from(ends[usize::from(code).min(ends.len() - 1)]);
        &order[end_of(first - 1)..end_of(last)]
    }

    #[inline(never)]
    fn keep(self, features: &[&Ranked], rows: &[u16]) -> Vec<u16> {
        let ((first, last), codes) = (self.span(), &features[self.feature].codes[..]);
        rows_where(rows, |row| codes[row].wrapping_sub(first) <= last - first)
    }
}

/// A part of the sample: the rows that are searched, or those that confirm what was found.
pub(super) struct Half {
    pub rows: Vec<u16>,
    has: Vec<bool>,
}

impl Half {
    #[inline(never)]
    pub fn new(rows: Vec<u16>, sampled: usize) -> Self {
        Self { has: flags_of(&rows, sampled), rows }
    }

    /// Its rows that meet every condition, in no order. Only those of the narrowest condition are visited.
    #[inline(never)]
    pub fn meeting(&self, conditions: &[Condition], features: &[&Ranked]) -> Vec<u16> {
        let Some(narrowest) = conditions.iter().min_by_key(|condition| condition.rows(features).len()) else {
            return self.rows.clone();
        };
        let rows = rows_where(narrowest.rows(features), |row| self.has[row]);
        conditions.iter().filter(|&other| other != narrowest).fold(rows, |rows, other| other.keep(features, &rows))
    }

    /// Its rows that meet every condition but the one at `skipped`, and have that one's feature.
    #[inline(never)]
    pub fn meeting_others(&self, conditions: &[Condition], skipped: usize, features: &[&Ranked]) -> Vec<u16> {
        let mut others = conditions.to_vec();
        let skipped = others.remove(skipped);
        if !features[skipped.feature].is_complete() {
            others.push(Condition { relation: Relation::AtLeast, code: 1, ..skipped });
        }
        self.meeting(&others, features)
    }
}

#[inline(never)]
fn flags_of(rows: &[u16], sampled: usize) -> Vec<bool> {
    let mut flags = vec![false; sampled];
    rows.iter().for_each(|&row| flags[usize::from(row)] = true);
    flags
}

/// Some rows from the end of a threshold's feature that meets it to the other end.
#[inline(never)]
pub(super) fn from_inside_out(condition: Condition, features: &[&Ranked], rows: &[u16]) -> Vec<u16> {
    let feature = features[condition.feature];
    let is_listed = flags_of(rows, feature.codes.len());
    let mut ordered = rows_where(&feature.order, |row| is_listed[row]);
    if condition.relation == Relation::AtLeast {
        ordered.reverse();
    }
    ordered
}
