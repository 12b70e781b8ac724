# From the b-file of the games on n×n, the decimal logarithms of the games and of two estimates.
function log10(x) { return log(x) / log(10) }

# The counts pass the range of floating point.
function log10_digits(digits) { return length(digits) + log10(("0." substr(digits, 1, 15)) + 0) }

function log10_hook_formula(n,    sum, i, j) {
    for (i = 1; i <= n * n; i++) sum += log10(i)
    for (i = 1; i <= n; i++) for (j = 1; j <= n; j++) sum -= log10(i + j - 1)
    return sum
}

# The sum over k of C(n,k)² k!.
function ordered_antichains(n,    sum, term, k) {
    for (term = 1; k <= n; k++) {
        sum += term
        term *= (n - k) ^ 2 / (k + 1)
    }
    return sum
}

BEGIN { print "n,log10_games,log10_hook_formula,log10_ordered_antichains" }
!/^#/ {
    printf "%d,%.3f,%.3f,%.3f\n", $1, log10_digits($2), log10_hook_formula($1), log10(ordered_antichains($1))
}
