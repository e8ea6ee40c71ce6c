//! Bindings of `tabsight-relations`.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_relations::Variable;
use tabsight_relations::pairs::{self, *};
use tabsight_relations::probe::{self, *};
use tabsight_relations::slices::{self, *};

from_js!(Variable { codes, values, ordered, grouped });

from_js!(ScreenRequest { variables, split, keep, fewest_rows });
to_js!(Partners { partners, measures, values });
kernel!(screen_pairs = pairs::screen_pairs);

from_js!(ScoreRequest { variables, pairs });
words!(Measure { Pearson: "pearson", Spearman: "spearman", Xi: "xi", CramersV: "cramers-v", Eta: "eta" });
to_js!(PairScore {
    rows,
    levels_a,
    levels_b,
    varied_a,
    varied_b,
    pearson,
    spearman,
    xi_to_b,
    xi_to_a,
    smooth_xi,
    by_group,
    by_group_corrected,
    rank_share,
    likelihood,
    measure,
    value
});
kernel!(score_pairs = pairs::score_pairs);

from_js!(Side { numbers, codes, levels });
from_js!(RecountRequest { sides, pairs });
to_js!(Recount { rows, value, counts, means });
kernel!(recount_pairs = pairs::recount_pairs);

from_js!(DriftRequest { time, variables, pairs, spans });
to_js!(Drift { persistence, changes });
kernel!(follow_time = pairs::follow_time);

from_js!(WithinRequest { variables, triples, by_rank });
to_js!(Within { overall, pooled, codes, rows, correlations });
kernel!(correlate_within = pairs::correlate_within);

from_js!(Patience { least_gain, goal });
from_js!(ProbeRequest { variables, tasks, patience, predicts_all });
from_js!(ProbeTask { target, features, levels, most_rows });
to_js!(Fit { rows, error, baseline_error, baseline_fourths, gains, residuals });
kernel!(run_probes = probe::run_probes);

from_js!(SliceRequest { variables, tasks, most_conditions, fewest_rows, holds_out });
from_js!(SliceTask { target, features, questions });
from_js!(Question { level, sign, bar });
words!(Relation { Is: "=", AtMost: "<=", AtLeast: ">=" });
to_js!(Condition { feature, relation, code });
to_js!(Part { rows, sum });
to_js!(Tested { condition, rest, fringe });
to_js!(Slice { question, inside, tests });
kernel!(find_slices = slices::find_slices);
