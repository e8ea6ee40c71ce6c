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

/// Declares how plans, parts and samples cross to JavaScript, in each module that reads a format.
#[macro_export]
macro_rules! bind_conversion {
    () => {
        tabsight_bridge::from_js!($crate::Plan {
            readings,
            scale,
            missing,
            takes_usual_missing,
            is_declared,
            is_whole,
            mixes_dates
        });
        tabsight_bridge::from_js!($crate::Plans { plans, choices, usual_missing });
        tabsight_bridge::to_js!($crate::Rejection { row, text });
        tabsight_bridge::to_js!($crate::Part { reading, scale, traits, spellings, marked, numbers, text, rejection });
        tabsight_bridge::to_js!($crate::Sample { cells, kinds, widths, lines });
    };
}
