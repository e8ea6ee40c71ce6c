use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_structure::{Cells, TieRequest, Ties};

from_js!(Cells { codes, numbers });

from_js!(Ties { rows, firsts, repeats });
to_js!(Ties { rows, firsts, repeats });
from_js!(TieRequest { columns, within, complete });
kernel!(tie_rows = tabsight_structure::tie_rows);
