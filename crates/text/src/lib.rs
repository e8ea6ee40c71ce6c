//! Tokenises delimited text and parses numbers and dates.
