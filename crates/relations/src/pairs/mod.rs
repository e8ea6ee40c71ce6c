//! How two columns depend on each other: a fast screen of every pair, and exact scores for those that it picks.

mod drift;
mod groups;
mod lanes;
mod moments;
mod recount;
mod score;
mod screen;
mod shortlists;
mod strips;
mod tiles;
mod within;

pub use drift::{Drift, DriftRequest, follow_time};
pub use recount::{Recount, RecountRequest, Side, recount_pairs};
pub use score::{Measure, PairScore, ScoreRequest, score_pairs};
pub use screen::{ScreenRequest, screen_pairs};
pub use shortlists::Partners;
pub use within::{Within, WithinRequest, correlate_within};
