//! Periods, gaps and change over time.
