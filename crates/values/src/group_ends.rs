//! The most extreme values of a measure within each group, in one pass and with no sort.

use tabsight_column::{Codes, NumberColumn};

pub struct GroupEndsRequest {
    pub column: NumberColumn,
    pub codes: Codes,
    pub groups: usize,
    /// How many values to keep at each end.
    pub depth: usize,
}

/// One group's finite values. Both lists start at the extreme, and hold a value once for each of its rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupEnds {
    pub count: u32,
    pub highest: Vec<f64>,
    /// Negated, so that they descend too.
    pub lowest: Vec<f64>,
}

#[inline]
fn offer(descending: &mut Vec<f64>, value: f64, depth: usize) {
    if descending.len() < depth || value > descending[depth - 1] {
        descending.truncate(depth - 1);
        descending.insert(descending.partition_point(|&kept| kept >= value), value);
    }
}

/// The ends of the groups with codes 1 to `groups`.
pub fn group_ends(request: GroupEndsRequest) -> Vec<GroupEnds> {
    let mut ends = vec![GroupEnds::default(); request.groups];
    for (row, value) in request.column.floats().into_iter().enumerate() {
        let code = request.codes.get(row) as usize;
        if code > 0 && value.is_finite() {
            let group = &mut ends[code - 1];
            group.count += 1;
            offer(&mut group.highest, value, request.depth);
            offer(&mut group.lowest, -value, request.depth);
        }
    }
    ends
}
