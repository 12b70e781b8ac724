//! Bad input exits with status 2 and a message that names the cause.

use crate::support::*;

fn assert_all_refused(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(line, cause)| assert_refused(line, cause));
}

#[test]
fn positions() {
    assert_all_refused(&[
        ("count", "give a position"),
        ("count 7", "7x7"),
        ("count 7 9", "7x9"),
        ("count 2,5,1", "5,2,1"),
        ("count 3xq", "`q`"),
        ("solve 0x5", "empty"),
        ("grundy 0x5", "empty"),
        ("count --divisors 0", "from 1"),
        ("count --divisors 18446744073709551616", "2^64"),
        ("periods --below 1,3,2", "no diagram"),
        ("periods", "--below"),
        ("census 0", "1.."),
        ("polynomial 0", "1.."),
    ]);
}

#[test]
fn jobs_that_cannot_fit() {
    for command in ["count", "solve --compute", "grundy", "positions"] {
        for position in ["40x40", "1000x1000", "99999999999999999999x2", "5^9999999999"] {
            assert_refused(&format!("{command} {position}"), "need");
        }
    }
    assert_refused("count 18x18 --memory 10M", "memory");
    assert_all_refused(&[
        ("solve 9x9x9", "need"),
        ("count 3x1000000", "2^50"),
        ("count 2x1000000 --table --memory 1G", "TiB of memory on one worker"),
        ("solve 3x1000000 --table", "1.7e17 positions"),
        ("positions 25x25 --memory 1G", "TiB of memory, and 1.00 GiB"),
    ]);
}

#[test]
fn options_that_do_not_apply() {
    assert_all_refused(&[
        ("count 3,2 --table", "needs a bar"),
        ("count 0x5 --table", "needs a bar"),
        ("count 2x2x2 --table", "box"),
        ("count 3x3 --by-bites --mod 7", "--mod"),
        ("count 3x3 --values --table", "--values"),
        ("count 3x3 --eaten --values --groups 2", "--groups"),
        ("count 3x3 --divisors 12", "--divisors"),
        ("count 3x3 --format svg", "svg"),
        ("count 3x3 --format bfile", "--table"),
        ("count 3x3 --table --mod 7 --format bfile", "residue"),
        ("count 3x3 --sequence row:4", "outside the table"),
        ("count 3x3 --table --offset 0", "--sequence"),
        ("count 3x3 --offset 0", "--offset"),
        ("count 3x3 --time-limit 1h", "--checkpoint"),
        ("count 3x3 --part 1/2", "--checkpoint"),
        ("count 3x3 --groups 2", "group"),
        ("count 3x3 --method sieve", "sieve"),
        ("solve 3x3 --mod 7", "--mod"),
        ("solve 3x3 --table --format bfile", "bfile"),
        ("count 2x2x2 --format svg", "svg"),
        ("solve 2x200000 --format svg", "limit"),
        ("solve 3x3 --checkpoint unused --part 1/2", "--part"),
        ("grundy 3x3 --sequence diagonal --offset 0", "empty bar"),
        ("positions 3x3 --table", "--count"),
        ("positions 3x3 --checkpoint unused", "--checkpoint"),
        ("positions 3x3 --record unused", "--record"),
        ("census 5 --by-bites --column games", "--column"),
        ("verify unused --threads 2", "--recompute"),
    ]);
}

#[test]
fn values_out_of_range() {
    assert_all_refused(&[
        ("count 3x3 --mod 1", "2^62"),
        ("count 3x3 --mod 4611686018427387905", "2^62"),
        ("count 3x3 --threads 0", "--threads"),
        ("count 3x3 --memory lots", "16G"),
        ("count 3x3 --sequence row:0", "row:K"),
        ("count 3x3 --checkpoint unused --time-limit 24", "ambiguous"),
        ("count 3x3 --checkpoint unused --time-limit 24:00", "ambiguous"),
        ("count 3x3 --checkpoint unused --part 0/2", "K/N"),
        ("plan count 3x3 --workers 0", "--workers"),
    ]);
}
