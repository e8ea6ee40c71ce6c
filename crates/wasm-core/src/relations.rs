//! Bindings of `tabsight-relations`.
