//! Keys, repeated rows, dependencies and identities.
