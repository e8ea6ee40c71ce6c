use tabsight_column::{FastSet, TextChunk};

use crate::cast::{Target, could_be};
use crate::uses::Use;

/// `ts/clean/text/scrub-column.ts` keeps as many for a whole column.
const MOST_VALUES: usize = 32;
const MOST_BYTES: usize = 80;

/// One of a chunk's first distinct values, which show what its column is like.
#[derive(Debug, PartialEq)]
pub struct FirstValue {
    pub row: u32,
    /// Cut short if it is long.
    pub text: String,
    pub is_boolean: bool,
    pub is_number: bool,
    pub is_moment: bool,
}

#[inline(never)]
pub fn first_values(chunk: &TextChunk, uses: &[Use]) -> Vec<FirstValue> {
    let mut seen = FastSet::default();
    let start_of = |used: &Use| used.of(chunk).get(..MOST_BYTES).unwrap_or(used.of(chunk));
    let describe = |used: &Use| FirstValue {
        row: used.first_row,
        text: String::from_utf8_lossy(start_of(used)).into_owned(),
        is_boolean: could_be(Target::Boolean, used.of(chunk)),
        is_number: could_be(Target::Number, used.of(chunk)),
        is_moment: could_be(Target::Moment, used.of(chunk)),
    };
    uses.iter().filter(|used| seen.insert(start_of(used))).take(MOST_VALUES).map(describe).collect()
}
