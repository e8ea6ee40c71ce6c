//! Tests whole cells against a regular expression, by a lazily built automaton that never backtracks. A byte costs one
//! look-up once its state exists, and the work of making states is capped, so no pattern can make a test take long.

use std::error::Error;

use regex_automata::hybrid::dfa::DFA;
use regex_automata::nfa::thompson;
use regex_automata::{Anchored, Input, MatchKind};
use tabsight_column::{Failure, TextColumn};

pub struct PatternRequest {
    pub column: TextColumn,
    pub pattern: String,
    pub limit: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Mismatches {
    pub count: usize,
    /// The first of them.
    pub rows: Vec<u32>,
}

/// Enough for some hundreds of Unicode letters in a row.
const MOST_PATTERN_BYTES: usize = 4 << 20;
const MOST_STATE_BYTES: usize = 32 << 20;

/// The last cause names what is wrong, and its last line does so without repeating the pattern.
fn refusal(error: &dyn Error) -> Failure {
    match error.source() {
        Some(cause) => refusal(cause),
        None => {
            let text = error.to_string();
            Failure::new("INVALID_CHECKS", text.lines().last().unwrap_or_default().trim_start_matches("error: "))
        }
    }
}

pub fn count_mismatches(PatternRequest { column, pattern, limit }: PatternRequest) -> Result<Mismatches, Failure> {
    let config = DFA::config().match_kind(MatchKind::All).cache_capacity(MOST_STATE_BYTES);
    let automaton = DFA::builder()
        .configure(config.minimum_cache_clear_count(Some(0)))
        .thompson(thompson::Config::new().nfa_size_limit(Some(MOST_PATTERN_BYTES)))
        .build(&pattern)
        .map_err(|error| refusal(&error))?;
    let mut states = automaton.create_cache();
    let mut mismatches = Mismatches::default();
    for (row, cell) in (0..).zip(column.cells()) {
        let Some(cell) = cell else { continue };
        let longest = automaton
            .try_search_fwd(&mut states, &Input::new(cell).anchored(Anchored::Yes))
            .map_err(|_| Failure::new("INVALID_CHECKS", "it is too complex to test on this column"))?;
        if longest.is_none_or(|end| end.offset() < cell.len()) {
            mismatches.count += 1;
            if mismatches.count <= limit {
                mismatches.rows.push(row);
            }
        }
    }
    Ok(mismatches)
}
