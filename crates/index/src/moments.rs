/// The mean, the sample standard deviation and the adjusted skewness.
pub struct Moments {
    pub mean: f64,
    pub sd: f64,
    pub skew: f64,
}

/// `values` ascend and are finite, and `total` is the sum of their `counts`.
pub fn moments(values: &[f64], counts: &[u32], total: usize) -> Moments {
    let (low, high, total) = (values[0], values[values.len() - 1], total as f64);
    // A power of two scales exactly, and keeps cubes from overflowing or vanishing.
    let exponent = libm::frexp(low.abs().max(high.abs())).1.clamp(-1000, 1000);
    let (shrink, restore) = (libm::scalbn(1.0, -exponent), libm::scalbn(1.0, exponent));
    let weighted = || values.iter().zip(counts).map(|(&value, &count)| (value * shrink, f64::from(count)));

    let (mut sum, mut lost) = (0.0, 0.0);
    for (value, count) in weighted() {
        let (term, before) = (value * count, sum);
        sum += term;
        let kept = sum - before;
        lost += (before - (sum - kept)) + (term - kept);
    }
    let mean = ((sum + lost) / total).max(low * shrink).min(high * shrink);

    let (mut drift, mut squares, mut cubes) = (0.0, 0.0, 0.0);
    for (value, count) in weighted() {
        let deviation = value - mean;
        drift += count * deviation;
        squares += count * deviation * deviation;
        cubes += count * deviation * deviation * deviation;
    }
    // The mean is rounded, which matters where the spread is near its last digit.
    let error = drift / total;
    cubes += error * (2.0 * error * drift - 3.0 * squares);
    squares = (squares - error * drift).max(0.0);

    let sd = (squares / (total - 1.0)).sqrt();
    let skew = if total < 3.0 { f64::NAN } else { total / ((total - 1.0) * (total - 2.0)) * cubes / (sd * sd * sd) };
    Moments { mean: mean * restore, sd: sd * restore, skew }
}
