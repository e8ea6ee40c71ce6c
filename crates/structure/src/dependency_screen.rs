//! Screens dependencies on a sample. Rows are shuffled, and each is paired with the last one that had the same
//! determinants. A column that they fix agrees in those pairs; nearly any other fails within the first few.

use tabsight_column::mix;

use crate::key_screen::{LastRows, combination, pick};

/// Positions in the screen's columns.
pub struct DependencyTrial {
    pub determinants: Vec<u16>,
    pub dependents: Vec<u16>,
}

pub struct DependencyScreen {
    pub columns: Vec<Vec<u16>>,
    pub trials: Vec<DependencyTrial>,
    /// The share of pairs that may disagree.
    pub allowed_share: f64,
}

#[derive(Debug, PartialEq)]
pub struct DependencyLead {
    pub trial: usize,
    pub dependent: usize,
    /// The distinct combinations of the determinants.
    pub groups: usize,
    pub pairs: usize,
    pub disagreements: usize,
    /// The lowest share of pairs that disagree, in the same rows, with one determinant fewer.
    pub baseline: f64,
}

/// An early exception or two must not end a trial.
const SPARE_DISAGREEMENTS: f64 = 3.0;

/// Determinants must at least cut a column's disagreements to this share. It ends trials of nearly constant columns.
const MOST_OF_BASELINE: f64 = 0.25;

const BLOCK_ROWS: usize = 64;

#[derive(Clone, Copy)]
struct Agreement {
    dependent: usize,
    allowed_share: f64,
    pairs: usize,
    disagreements: usize,
}

impl Agreement {
    fn new(dependent: usize, allowed_share: f64) -> Self {
        Self { dependent, allowed_share, pairs: 0, disagreements: 0 }
    }

    /// Never quite 1, so that a few pairs cannot seem to prove much.
    fn share(&self) -> f64 {
        self.disagreements as f64 / (self.pairs + 1) as f64
    }
}

pub fn screen_dependencies(screen: DependencyScreen) -> Vec<DependencyLead> {
    let columns = shuffled(&screen.columns);
    let mut last_rows = LastRows::default();
    let everything = (0..columns.len()).map(|column| Agreement::new(column, 1.0)).collect();
    let unconditional = agreements(&columns, &[], 0, everything, &mut last_rows);
    let mut leads = Vec::new();
    for (trial, DependencyTrial { determinants, dependents }) in screen.trials.iter().enumerate() {
        let start = |&dependent: &u16| {
            let baseline = unconditional[dependent as usize].share();
            Agreement::new(dependent.into(), screen.allowed_share.min(MOST_OF_BASELINE * baseline))
        };
        let survivors = agreements(&columns, determinants, 0, dependents.iter().map(start).collect(), &mut last_rows);
        let (first_lead, groups) = (leads.len(), last_rows.len());
        for &Agreement { dependent, pairs, disagreements, .. } in &survivors {
            leads.push(DependencyLead { trial, dependent, groups, pairs, disagreements, baseline: 1.0 });
        }
        for left_out in (0..determinants.len()).filter(|_| !survivors.is_empty()) {
            let fresh = survivors.iter().map(|survivor| Agreement::new(survivor.dependent, 1.0)).collect();
            let without = agreements(&columns, determinants, 0xffff << (16 * left_out), fresh, &mut last_rows);
            for (lead, agreement) in leads[first_lead..].iter_mut().zip(without) {
                lead.baseline = lead.baseline.min(agreement.share());
            }
        }
    }
    leads
}

/// Neighbours in a sorted table agree in much, and would keep hopeless trials going.
fn shuffled(columns: &[Vec<u16>]) -> Vec<Vec<u16>> {
    let mut order: Vec<usize> = (0..columns.first().map_or(0, Vec::len)).collect();
    for last in 1..order.len() {
        order.swap(last, (mix(last as u64) % (last as u64 + 1)) as usize);
    }
    columns.iter().map(|codes| order.iter().map(|&row| codes[row]).collect()).collect()
}

/// The dependents that stay within their allowance to the end.
#[inline(never)]
fn agreements(
    columns: &[Vec<u16>],
    determinants: &[u16],
    ignored_bits: u64,
    mut alive: Vec<Agreement>,
    last_rows: &mut LastRows,
) -> Vec<Agreement> {
    let chosen = pick(columns, determinants);
    let row_count = columns.first().map_or(0, Vec::len);
    let mut pairs = Vec::new();
    last_rows.clear();
    for start in (0..row_count).step_by(BLOCK_ROWS) {
        if alive.is_empty() {
            break;
        }
        pairs.clear();
        for row in start..row_count.min(start + BLOCK_ROWS) {
            let last =
                combination(&chosen, row).and_then(|packed| last_rows.insert(packed & !ignored_bits, row as u32));
            pairs.extend(last.map(|last| (last as usize, row)));
        }
        alive.retain_mut(|agreement| {
            let codes = &columns[agreement.dependent];
            for &(last, row) in &pairs {
                let is_tested = (codes[last] != 0) & (codes[row] != 0);
                agreement.pairs += usize::from(is_tested);
                agreement.disagreements += usize::from(is_tested & (codes[last] != codes[row]));
            }
            agreement.disagreements as f64 <= SPARE_DISAGREEMENTS + agreement.allowed_share * agreement.pairs as f64
        });
    }
    alive
}
