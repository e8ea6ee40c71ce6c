//! Bindings of `tabsight-index`.
use tabsight_bridge::*;
use tabsight_column::*;
pub struct In { a_b: NumberColumn, t: Option<TextColumn> }
pub struct Out { x_y: Vec<f64>, n: usize }
from_js!(In { a_b, t });
to_js!(Out { x_y, n });
kernel!(probe = |i: In| -> Result<Out, Failure> { Ok(Out { x_y: i.a_b.floats(), n: i.t.map_or(0, |t| t.len()) }) });
