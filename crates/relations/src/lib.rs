//! Dependence scores, boosted probes and slices.
