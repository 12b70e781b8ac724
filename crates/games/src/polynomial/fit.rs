//! A polynomial in two variables through a table of integers, by Newton's forward differences:
//! F(m, n) = Σ ΔⁱΔʲF(0, 0)·C(m, i)·C(n, j).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::Term;

/// The polynomial of at most this degree in each variable whose value at (m, n) is `values[m][n]`,
/// or `None` if the rows and columns past the degree do not lie on it.
pub(super) fn fit(values: Vec<Vec<BigInt>>, degree: usize) -> Option<Vec<Term>> {
    // Each round works along the rows and transposes, so two give the coefficients.
    let along_rows = |table: Vec<Vec<BigInt>>| -> Option<Vec<Vec<BigInt>>> {
        let rows: Vec<_> =
            table.into_iter().map(|row| fit_row(row, degree)).collect::<Option<_>>()?;
        Some(
            (0..=degree).map(|power| rows.iter().map(|row| row[power].clone()).collect()).collect(),
        )
    };
    let scaled = along_rows(along_rows(values)?)?;
    let scale = (1..=degree).product::<BigInt>().pow(2);
    let mut terms = Vec::new();
    for (m_power, row) in (0..).zip(&scaled) {
        for (n_power, scaled) in (0..).zip(row).filter(|(_, scaled)| !scaled.is_zero()) {
            let common = scaled.gcd(&scale);
            let (numerator, denominator) = (scaled / &common, (&scale / &common).into_parts().1);
            terms.push(Term { m_power, n_power, numerator, denominator });
        }
    }
    Some(terms)
}

/// The coefficients, times `degree`!, of the polynomial with these values at 0, 1, 2, ….
fn fit_row(mut differences: Vec<BigInt>, degree: usize) -> Option<Vec<BigInt>> {
    for order in 1..differences.len() {
        for i in (order..differences.len()).rev() {
            differences[i] = &differences[i] - &differences[i - 1];
        }
    }
    if !differences[degree + 1..].iter().all(Zero::is_zero) {
        return None;
    }
    // Horner's rule on d₀ + x/1·(d₁ + (x−1)/2·(d₂ + …)), with the denominators cleared.
    let (mut coefficients, mut scale) = (vec![differences[degree].clone()], BigInt::from(1));
    for point in (0..degree).rev() {
        scale *= point + 1;
        coefficients.insert(0, &differences[point] * &scale);
        for power in 0..coefficients.len() - 1 {
            coefficients[power] = &coefficients[power] - &coefficients[power + 1] * point;
        }
    }
    Some(coefficients)
}
