//! The most extreme values of a measure within each group, in one pass and with no sort.

use tabsight_column::{Codes, NumberColumn};

pub struct GroupEndsRequest {
    pub column: NumberColumn,
    pub codes: Codes,
    pub groups: usize,
    /// How many values to keep at each end.
    pub depth: usize,
}

/// The largest values, descending and once for each of their rows. The earlier row wins a tie.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct End {
    pub values: Vec<f64>,
    pub rows: Vec<u32>,
}

impl End {
    #[inline]
    fn offer(&mut self, value: f64, row: usize, depth: usize) {
        if self.values.len() < depth || value > self.values[depth - 1] {
            self.insert(value, row as u32, depth);
        }
    }

    #[inline(never)]
    fn insert(&mut self, value: f64, row: u32, depth: usize) {
        self.values.truncate(depth - 1);
        self.rows.truncate(depth - 1);
        let place = self.values.partition_point(|&kept| kept >= value);
        self.values.insert(place, value);
        self.rows.insert(place, row);
    }
}

/// One group's finite values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupEnds {
    pub count: u32,
    pub highest: End,
    /// Negated, so that they descend too.
    pub lowest: End,
}

/// The ends of the groups with codes 1 to `groups`.
pub fn group_ends(request: GroupEndsRequest) -> Vec<GroupEnds> {
    let mut ends = vec![GroupEnds::default(); request.groups];
    for (row, value) in request.column.floats().into_iter().enumerate() {
        let code = request.codes.get(row) as usize;
        if code > 0 && value.is_finite() {
            let group = &mut ends[code - 1];
            group.count += 1;
            group.highest.offer(value, row, request.depth);
            group.lowest.offer(-value, row, request.depth);
        }
    }
    ends
}
