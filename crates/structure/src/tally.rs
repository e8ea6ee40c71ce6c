/// How a rule fared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// The rows on which it could be tested.
    pub rows: usize,
    pub exceptions: usize,
    /// The first exceptions, ascending.
    pub exception_rows: Vec<u32>,
}

impl Tally {
    #[inline]
    pub(crate) fn add_exception(&mut self, row: usize, limit: usize) {
        self.exceptions += 1;
        if self.exceptions <= limit {
            self.exception_rows.push(row as u32);
        }
    }
}
