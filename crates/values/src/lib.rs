//! Checks on the values of one column.
