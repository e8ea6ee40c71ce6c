use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_structure::*;

from_js!(Cells { codes, numbers });
from_js!(Operand { numbers, divisor, whole });
to_js!(Tally { rows, exceptions, exception_rows });

from_js!(Ties { rows, firsts, repeats });
to_js!(Ties { rows, firsts, repeats });
from_js!(TieRequest { columns, within, complete });
kernel!(tie_rows = tabsight_structure::tie_rows);

from_js!(SliceRequest { column, share, like, limit });
kernel!(slice_by_value = tabsight_structure::slice_by_value);

from_js!(KeyTrial { columns, allowed });
from_js!(KeyScreen { columns, trials });
kernel!(screen_keys = tabsight_structure::screen_keys);

from_js!(DependencyTrial { determinants, dependents });
from_js!(DependencyScreen { columns, trials, allowed_share });
to_js!(DependencyLead { trial, dependent, groups, pairs, disagreements, baseline });
kernel!(screen_dependencies = tabsight_structure::screen_dependencies);

from_js!(DependencyRequest { determinants, dependents, limit });
to_js!(DependencyCount { tally, groups });
kernel!(count_dependencies = tabsight_structure::count_dependencies);

from_js!(TextPair { first, second });
kernel!(count_equal_text = tabsight_structure::count_equal_text);

from_js!(SumRequest { first, second, limit });
kernel!(find_sums = tabsight_structure::find_sums);

from_js!(FitRequest { values, rows, targets, inputs, sources, most_terms });
to_js!(SparseFit { target, inputs, weights, errors, constant, constant_error, is_exact });
kernel!(sparse_fits = tabsight_structure::sparse_fits);

from_js!(Term { weight, factors, previous });
from_js!(Identity { target, terms, divisor, tolerance, relative_tolerance });
from_js!(IdentityRequest { columns, identities, allowed, limit });
kernel!(count_identities = tabsight_structure::count_identities);

from_js!(OrderingRequest { columns, pairs, allowed, limit });
to_js!(OrderingCount { pair, tally, equal, zeros });
kernel!(count_orderings = tabsight_structure::count_orderings);

from_js!(Predictor { codes, ordered });
from_js!(MissingScreen { predictors, targets, families });
to_js!(Split { target, predictor, codes, is_range, inside, outside });
kernel!(screen_missing = tabsight_structure::screen_missing);
