//! Counts and orders a column once, and summarises it.
