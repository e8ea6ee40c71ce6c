/// The sum of products. Four running sums, in a fixed order, let it vectorise and still give the same bits.
#[inline(never)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// From centred sums. It is 0 where either side has no spread.
pub(super) fn correlation(products: f64, squares_a: f64, squares_b: f64) -> f64 {
    let spread = squares_a * squares_b;
    if spread > 0.0 { (products / spread.sqrt()).clamp(-1.0, 1.0) } else { 0.0 }
}

#[inline(never)]
pub(super) fn cosine(a: &[f64], b: &[f64]) -> f64 {
    correlation(dot(a, b), dot(a, a), dot(b, b))
}
