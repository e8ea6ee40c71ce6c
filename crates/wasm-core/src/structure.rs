//! Bindings of `tabsight-structure`.
