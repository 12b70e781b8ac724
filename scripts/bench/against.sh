# shellcheck shell=bash disable=SC2154
# The suites of scripts/benchmark that hold this build against that of another commit.

other=''

# Makes $other the program given, or a build of the commit given.
find_other() {
    if [[ -f $1 && -x $1 ]]; then
        other=$(realpath "$1")
        return
    fi
    local commit dir
    commit=$(git -C "$root" rev-parse --verify --quiet "$1^{commit}") || fail "\`$1\` is no commit and no program"
    dir=$target/against/$commit
    mkdir -p "$dir"
    git -C "$root" archive "$commit" | tar -x -C "$dir"
    cargo build --manifest-path "$dir/Cargo.toml" --target-dir "$dir/target" --locked --release -p chomp --features mpi
    other=$dir/target/release/chomp
}

has_other() {
    [[ $other ]] || say "SKIPPED the comparisons with another commit: --against was not given"
    [[ $other ]]
}

# These two run the arguments in $job.
theirs() { measure "$1" "$other" "${job[@]}"; }
ours() { measure "$1" "$CHOMP" "${job[@]}"; }

# faster TIMES ROUNDS ARGUMENT...
faster() {
    local job=("${@:3}")
    compare "${job[*]}: theirs / ours" "$2" theirs ours
    goal "${job[*]}: as fast as theirs" "$ratio" times '>=' "$1"
}

# measure_share NAME PROGRAM
# Runs one in $share of the passes of $job, and scales the time up to all. Those passes cost the
# same, and the first stands for the answer: its last reading is the count modulo the first prime.
measure_share() {
    local all finished
    rm -rf share
    measure "$1" "$2" "${job[@]}" --checkpoint share --part "1/$share" --checkpoint-every 1h
    read -r finished all < <("$2" status share --format json | jq -r '"\(.passes_finished) \(.passes)"')
    seconds=$(calc "$seconds * $all / $finished")
    sed -n 2p share/pass-00000.chomp | jq '.readings[-1]' >"$1.out"
}
their_share() { measure_share "$1" "$other"; }
our_share() { measure_share "$1" "$CHOMP"; }

# Like faster, for a count that is long enough for --share.
faster_in_shares() {
    local job=("${@:3}")
    ((share > 1)) || { faster "$@" && return; }
    compare "${job[*]}, from 1/$share: theirs / ours" "$2" their_share our_share
    goal "${job[*]}: as fast as theirs" "$ratio" times '>=' "$1"
}

# fewer_bytes TIMES WORKERS
fewer_bytes() {
    local job=(count 20x20 --workers "$2" --groups 1 --threads 1 --memory 40G) before after
    before=$(CHOMP=$other planned exchanged_bytes "${job[@]}") after=$(planned exchanged_bytes "${job[@]}")
    note "count 20x20 on $2 workers: bytes exchanged" "$(calc "$before / 1e12") / $(calc "$after / 1e12")" TB
    goal "count 20x20 on $2 workers: fewer bytes" "$(calc "$before / $after")" times '>=' "$1"
}

sixteen() {
    has_other || return 0
    faster 1.6 3 count 16x16
    faster 1.2 3 count 16x16 --table
}

diagonal() {
    has_other || return 0
    faster 2 3 count 12x12 --by-bites
    faster 1.2 3 solve 20x20 --table
    faster_in_shares 2 3 count 17x17
    faster_in_shares 1.6 1 count 18x18
    fewer_bytes 1.8 2
    fewer_bytes 1.5 64
}

# The jobs of the other suites, which must be no slower but for the noise.
unchanged() {
    has_other || return 0
    local rounds arguments
    while read -r rounds arguments; do
        read -ra arguments <<<"$arguments"
        faster 0.95 "$rounds" "${arguments[@]}"
    done <<'JOBS'
9 count 7x7
3 count 14x14
5 count 3x300
5 count 4x100
5 count 6x35
5 count 35x6
3 count 1x100000 --method plain
5 count 2x2000 --method plain
5 count 1000,1^1000 --method plain
3 solve 16x16 --table
1 solve 10x42 --table
3 positions 4x1000 --count
3 grundy 3x500
3 grundy 4x140
1 grundy 17x17 --table
3 periods --third-row-up-to 10000
2 census 70
3 polynomial 12
5 count 4x4x4
2 solve 2x2x2x2x2x2
1 solve 5x5x5
3 bar check --height (x+z)/3 --up-to 255
JOBS
}
