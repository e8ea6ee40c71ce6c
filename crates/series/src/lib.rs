//! Time as rows see it: assembling an axis, its steps and gaps, a panel's entities, and change over time.
//!
//! Nothing here knows the calendar. TypeScript passes the edges of months and periods as plain numbers, on the time
//! column's own scale. A *stamp* is one distinct value of that column, and stamps always come in ascending order.

mod assemble;
mod cadence;
mod change;
mod gaps;
mod panel;
mod periods;
mod visits;

pub use assemble::{AssembleRequest, Part, assemble_time};
pub use cadence::{StepsRequest, WeekOccupancy, WeekRequest, step_changes, week_occupancy};
pub use change::{Aspect, ChangeRequest, Changes, Cycle, CycleLayout, Episode, Shift, Source, Trend, find_changes};
pub use gaps::{GapRequest, Gaps, Grid, count_gaps};
pub use panel::{PanelRequest, PanelScreenRequest, PanelSurvey, screen_panels, survey_panel};
pub use periods::{BinRequest, Binned, bin_periods};
