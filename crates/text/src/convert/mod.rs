//! Cells to typed chunks.

mod converter;
mod parse_chunk;
mod plan;
mod sample;
mod slots;
mod spellings;
mod strings;

pub use converter::{Converter, Part, Rejection};
pub use parse_chunk::{ParseRequest, Parsed, parse_chunk};
pub use plan::{Plan, Plans, Reading, traits};
pub use sample::{Sample, SampleBuilder};
pub use spellings::{BlankRequest, NaSurvey, blank_spellings, survey_na};
