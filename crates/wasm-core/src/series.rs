//! Bindings of `tabsight-series`.

use tabsight_bridge::{from_js, kernel, to_js, words};
use tabsight_series::{
    Aspect, AssembleRequest, BinRequest, Binned, ChangeRequest, Changes, Cycle, CycleLayout, Episode, GapRequest, Gaps,
    Grid, PanelRequest, PanelScreenRequest, PanelSurvey, Part, Shift, Source, StepsRequest, Trend, WeekOccupancy,
    WeekRequest,
};

from_js!(Part { codes, months, days, seconds });
from_js!(AssembleRequest { parts, month_starts, unit });
kernel!(assemble_time = tabsight_series::assemble_time);

from_js!(StepsRequest { stamps });
kernel!(step_changes = tabsight_series::step_changes);

from_js!(WeekRequest { stamps, origin, day, slots_per_day });
to_js!(WeekOccupancy { weekdays, slots });
kernel!(week_occupancy = tabsight_series::week_occupancy);

from_js!(PanelRequest { times, stamps, entity });
to_js!(PanelSurvey { rows, entities, complete, continued, repeats, entries, exits, sizes });
kernel!(survey_panel = tabsight_series::survey_panel);
from_js!(PanelScreenRequest { times, stamps, candidates, most_repeated, least_continued });
kernel!(screen_panels = tabsight_series::screen_panels);

from_js!(Grid { width, open, origin });
from_js!(GapRequest { stamps, stamp_rows, from, to, grid, times, entity });
to_js!(Gaps { after, before, lengths, rows, longest, absent, present, entities_with_gaps, worst_rows, worst_absent });
kernel!(count_gaps = tabsight_series::count_gaps);

from_js!(BinRequest { times, edges });
to_js!(Binned { periods, counts, first_rows });
kernel!(bin_periods = tabsight_series::bin_periods);

from_js!(Source { numbers, codes, labels });
from_js!(CycleLayout { cells, length, first_phase, smooth });
from_js!(ChangeRequest { periods, coarse, cycles, entity, sources, risk });
words!(Aspect { Level: "level", Slope: "slope", Ramp: "ramp", Spread: "spread" });
to_js!(Cycle { layout, strength, profile, means });
to_js!(Trend { slope, strength, layout });
to_js!(Shift { aspect, from, at, end, before, after, strength });
to_js!(Episode { first, last, height });
to_js!(Changes { signal, entity_row, cycles, trend, shifts, spikes, counts, sums });
kernel!(find_changes = tabsight_series::find_changes);
