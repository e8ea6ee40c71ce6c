//! Finds, in a sample, the test of one other column that best tells a column's missing rows from its present ones.

pub struct Predictor {
    pub codes: Vec<u16>,
    /// Whether the codes order as the values do.
    pub ordered: bool,
}

pub struct MissingScreen {
    pub predictors: Vec<Predictor>,
    /// Positions of the predictors whose missing rows are to be explained.
    pub targets: Vec<u16>,
    /// Targets and predictors with the same number are not tried against each other.
    pub families: Vec<u16>,
}

/// Rows that are richer than the rest in whichever of missing and present is the rarer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Split {
    pub target: usize,
    pub predictor: usize,
    /// The predictor's codes in those rows. For a range, its lowest and highest code.
    pub codes: Vec<u16>,
    pub is_range: bool,
    /// Chi-squared, less a price for each code chosen.
    pub score: f64,
    /// The target's share of missing rows among those rows, and among the others.
    pub inside: f64,
    pub outside: f64,
}

/// About what picking the best of some dozens of codes adds to chi-squared by chance.
const PRICE_PER_CODE: f64 = 8.0;

/// A threshold can be tuned to the noise, so a single value that does nearly as well is the likelier cause.
const RANGE_DISCOUNT: f64 = 0.95;

/// A longer list of codes is no explanation, and nor is a code that accounts for fewer rows.
const MOST_CODES: usize = 24;
const FEWEST_HITS: u32 = 3;

/// A predictor with more codes is scanned only if a glance at a few rows shows them to lean to one end.
const MANY_CODES: usize = 512;
const GLANCED_ROWS: usize = 128;
const LEAST_LEAN: f64 = 0.08;

/// The best split for each target that has any. The earlier predictor wins a tie.
pub fn screen_missing(MissingScreen { predictors, targets, families }: MissingScreen) -> Vec<Split> {
    let rows_below: Vec<Vec<u32>> = predictors.iter().map(|predictor| cumulative_counts(&predictor.codes)).collect();
    let best_split = |&target: &u16| {
        let target = target as usize;
        let codes = &predictors[target].codes;
        let is_missing_rarer = 2 * rows_below[target][1] as usize <= codes.len();
        let marked: Vec<usize> = (0..codes.len()).filter(|&row| (codes[row] == 0) == is_missing_rarer).collect();
        let mut best = Split { target, ..Split::default() };
        for (position, predictor) in predictors.iter().enumerate() {
            if families[position] != families[target] {
                improve(&mut best, position, predictor, &rows_below[position], &marked);
            }
        }
        (best.score > 0.0).then(|| with_shares(best, &predictors))
    };
    targets.iter().filter_map(best_split).collect()
}

fn with_shares(split: Split, predictors: &[Predictor]) -> Split {
    let ends = split.codes[0]..=split.codes[split.codes.len() - 1];
    let (mut rows, mut missing) = ([0.0; 2], [0.0; 2]);
    for (code, &target) in predictors[split.predictor].codes.iter().zip(&predictors[split.target].codes) {
        let side = usize::from(if split.is_range { ends.contains(code) } else { split.codes.contains(code) });
        rows[side] += 1.0;
        missing[side] += f64::from(target == 0);
    }
    Split { inside: missing[1] / rows[1], outside: missing[0] / rows[0], ..split }
}

/// Entry `code` is the number of rows with a lower code. The last is all of them.
fn cumulative_counts(codes: &[u16]) -> Vec<u32> {
    let mut below = vec![0; codes.iter().fold(0, |largest, &code| code.max(largest)) as usize + 2];
    codes.iter().for_each(|&code| below[code as usize + 1] += 1);
    (1..below.len()).for_each(|code| below[code] += below[code - 1]);
    below
}

fn leans(codes: &[u16], below: &[u32], marked: &[usize]) -> bool {
    let (mut ranks, mut glanced) = (0.0, 0.0);
    for &row in marked.iter().step_by(marked.len() / GLANCED_ROWS + 1) {
        ranks += f64::from(below[codes[row] as usize] + below[codes[row] as usize + 1]) / 2.0;
        glanced += 1.0;
    }
    (ranks / glanced / codes.len() as f64 - 0.5).abs() >= LEAST_LEAN
}

#[inline(never)]
fn improve(
    best: &mut Split,
    position: usize,
    Predictor { codes, ordered }: &Predictor,
    below: &[u32],
    marked: &[usize],
) {
    let code_count = below.len() - 1;
    if *ordered && code_count > MANY_CODES && !leans(codes, below, marked) {
        return;
    }
    let mut hits = vec![0; code_count];
    marked.iter().for_each(|&row| hits[codes[row] as usize] += 1);
    let (rows, total) = (codes.len() as f64, marked.len() as f64);
    let chi_squared = |hits: u32, size: u32| {
        let size = f64::from(size);
        let excess = f64::from(hits) * rows - size * total;
        if excess > 0.0 { rows * excess * excess / (size * (rows - size) * total * (rows - total)) } else { 0.0 }
    };
    let mut offer = |score: f64, codes: &[u16], is_range: bool| {
        if score > best.score {
            *best = Split { predictor: position, codes: codes.to_vec(), is_range, score, ..*best };
        }
    };
    let size_of = |code: usize| below[code + 1] - below[code];
    let mut hit_codes: Vec<usize> = (0..code_count).filter(|&code| hits[code] > 0).collect();
    let mut ranges = Vec::new();
    if *ordered {
        let mut hits_before = 0;
        for &code in hit_codes.iter().filter(|&&code| code > 0) {
            let hits_after = marked.len() as u32 - hits[0] - hits_before;
            hits_before += hits[code];
            ranges.push((chi_squared(hits_before, below[code + 1] - below[1]), [1, code as u16]));
            ranges
                .push((chi_squared(hits_after, below[code_count] - below[code]), [code as u16, code_count as u16 - 1]));
        }
    }
    hit_codes.retain(|&code| hits[code] >= FEWEST_HITS.min(marked.len() as u32));
    let (mut chosen, mut chosen_hits, mut chosen_size) = (Vec::new(), 0, 0);
    while chosen.len() < MOST_CODES && !hit_codes.is_empty() {
        let with = |code: usize| chi_squared(chosen_hits + hits[code], chosen_size + size_of(code));
        let scores = hit_codes.iter().map(|&code| with(code)).enumerate();
        let (at, score) = scores.fold((0, 0.0), |top, next| if next.1 > top.1 { next } else { top });
        if score <= chi_squared(chosen_hits, chosen_size) {
            break;
        }
        let code = hit_codes.remove(at);
        chosen.push(code as u16);
        (chosen_hits, chosen_size) = (chosen_hits + hits[code], chosen_size + size_of(code));
        offer(score - PRICE_PER_CODE * chosen.len() as f64, &chosen, false);
    }
    ranges.iter().for_each(|(score, ends)| offer(score * RANGE_DISCOUNT - PRICE_PER_CODE, ends, true));
}
