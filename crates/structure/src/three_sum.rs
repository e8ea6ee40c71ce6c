//! Finds `±a ± b ± c = 0` among thousands of columns, each boiled down to two random projections of a few rows.
//! A sum of columns is the same sum of their projections, so every pair costs one addition and one bit test.

pub struct SumRequest {
    /// One projection of each of at most 65,536 columns. Zero and NaN leave the column out.
    pub first: Vec<f64>,
    /// Another, which confirms a match.
    pub second: Vec<f64>,
    pub limit: usize,
}

/// Far above the error of a short sum of doubles, and far below the distance between unrelated projections.
const TOLERANCE: f64 = 1e-8;

const FILTER_BITS: usize = 1 << 20;

/// The top bits of the mantissa.
#[inline]
fn slot(value: f64) -> usize {
    (value.to_bits() >> 32) as usize % FILTER_BITS
}

/// Writes the positions of the `smaller` sizes whose sums with `larger` may be a size, and counts them.
#[inline(never)]
fn passing(smaller: &[f64], larger: f64, filter: &[u8; FILTER_BITS / 8], positions: &mut [u16]) -> usize {
    let mut count = 0;
    for (at, size) in smaller.iter().enumerate() {
        let slot = slot(size + larger);
        positions[count] = at as u16;
        count += usize::from(filter[slot / 8] >> (slot % 8) & 1);
    }
    count
}

/// The columns of up to `limit` sums, three at a time.
pub fn find_sums(SumRequest { first, second, limit }: SumRequest) -> Vec<u16> {
    // With signs turned to make every projection positive, the largest of the three is the sum of the others.
    let usable = first.iter().zip(0u64..).filter(|(value, _)| value.is_normal());
    let mut keys: Vec<u64> = usable.map(|(value, column)| value.abs().to_bits() & !0xffff | column).collect();
    keys.sort_unstable();
    let column = |at: usize| keys[at] as u16 as usize;
    let sizes: Vec<f64> = (0..keys.len()).map(|at| first[column(at)].abs()).collect();
    let check = |at: usize| second[column(at)] * first[column(at)].signum();
    let mut filter = vec![0u8; FILTER_BITS / 8];
    for near in sizes.iter().flat_map(|size| [size * (1.0 - TOLERANCE), size * (1.0 + TOLERANCE)]) {
        filter[slot(near) / 8] |= 1 << (slot(near) % 8);
    }
    let filter = filter[..].try_into().expect("a whole filter");
    let largest = sizes.last().map_or(0.0, |size| size * (1.0 + 2.0 * TOLERANCE));
    let (mut found, mut positions) = (Vec::new(), vec![0; sizes.len()]);
    for (b, &larger) in sizes.iter().enumerate() {
        let smaller = &sizes[..sizes[..b].partition_point(|size| size + larger <= largest)];
        let count = passing(smaller, larger, filter, &mut positions);
        for a in positions[..count].iter().map(|&a| usize::from(a)) {
            let sum = sizes[a] + larger;
            let from = sizes.partition_point(|&size| size < sum * (1.0 - TOLERANCE)).max(b + 1);
            let margin = TOLERANCE * (sum + check(a).abs() + check(b).abs());
            let mut matches = (from..sizes.len()).take_while(|&c| sizes[c] <= sum * (1.0 + TOLERANCE));
            if let Some(c) = matches.find(|&c| (check(a) + check(b) - check(c)).abs() <= margin) {
                found.extend([a, b, c].map(|at| column(at) as u16));
                if found.len() >= 3 * limit {
                    return found;
                }
            }
        }
    }
    found
}
