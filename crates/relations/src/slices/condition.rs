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
    pub(super) fn span(self) -> (u16, u16) {
        match self.relation {
            Relation::Is => (self.code, self.code),
            Relation::AtMost => (1, self.code),
            Relation::AtLeast => (self.code, u16::MAX),
        }
    }

    pub(super) fn keep(self, features: &[&Ranked], rows: &[u16]) -> Vec<u16> {
        let ((first, last), feature) = (self.span(), features[self.feature]);
        let (mut kept, mut count) = (vec![0; rows.len()], 0);
        for &row in rows {
            kept[count] = row;
            count += usize::from(feature.code(row).wrapping_sub(first) <= last - first);
        }
        kept.truncate(count);
        kept
    }
}

/// The rows that meet every condition but the one at `skipped`, and have that one's feature.
pub(super) fn meeting_others(conditions: &[Condition], skipped: usize, features: &[&Ranked], rows: &[u16]) -> Vec<u16> {
    let is_present = Condition { relation: Relation::AtLeast, code: 1, ..conditions[skipped] };
    let others = conditions.iter().enumerate().filter(|&(position, _)| position != skipped);
    others.fold(is_present.keep(features, rows), |rows, (_, condition)| condition.keep(features, &rows))
}

/// Some rows from the end of a threshold's feature that meets it to the other end.
pub(super) fn from_inside_out(condition: Condition, features: &[&Ranked], rows: &[u16]) -> Vec<u16> {
    let feature = features[condition.feature];
    let mut is_listed = vec![false; feature.codes.len()];
    rows.iter().for_each(|&row| is_listed[usize::from(row)] = true);
    let (mut ordered, mut count) = (vec![0; rows.len() + 1], 0);
    for &row in &feature.order {
        ordered[count] = row;
        count += usize::from(is_listed[usize::from(row)]);
    }
    ordered.truncate(count);
    if condition.relation == Relation::AtLeast {
        ordered.reverse();
    }
    ordered
}
