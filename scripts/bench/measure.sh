# shellcheck shell=bash disable=SC2034
# How scripts/benchmark measures and reports.

calc() { awk "BEGIN { printf \"%.4g\", $1 }"; }

# measure NAME COMMAND...
# Sets $seconds and $megabytes, and leaves the answer in NAME.out and the log in NAME.log.
measure() {
    local name=$1 start=$EPOCHREALTIME
    shift
    command time -o "$name.peak" -f %M "$@" </dev/null >"$name.out" 2>"$name.log" || fail "$*"
    seconds=$(calc "$EPOCHREALTIME - $start")
    megabytes=$(calc "$(<"$name.peak") * 0.001024")
}

median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }

# Like measure, with the median time of five runs: for jobs short enough to be lost in the noise.
measure_short() {
    local times=()
    for _ in 1 2 3 4 5; do
        measure "$@"
        times+=("$seconds")
    done
    seconds=$(median "${times[@]}")
}

agree() { cmp -s "$1.out" "$2.out" || fail "$1 and $2 give different answers"; }

note() { printf '%-62s %10s %s\n' "$1" "$2" "$3"; }

# goal WHAT FIGURE UNIT '<=' or '>=' TARGET
# A miss is reported, and is no failure: only a wrong answer is.
goal() {
    local verdict=MISSED
    [[ $(calc "($2 $4 $5)") == 1 ]] && verdict=met
    printf '%-62s %10s %-6s target %s %-6s %s\n' "$@" "$verdict"
}

least() { printf '%s\n' "$@" | sort -g | head -n 1; }

# compare WHAT ROUNDS SLOW FAST
# Runs two functions that measure by turns, and sets $ratio to that of their best times.
compare() {
    local slow=() fast=()
    for _ in $(seq "$2"); do
        "$3" first
        slow+=("$seconds")
        "$4" second
        fast+=("$seconds")
        agree first second
    done
    ratio=$(calc "$(least "${slow[@]}") / $(least "${fast[@]}")")
    note "$1" "$(least "${slow[@]}") / $(least "${fast[@]}")" "s; all: ${slow[*]} / ${fast[*]}"
}

# planned KEY ARGUMENT...
planned() { "$CHOMP" plan "${@:2}" --format json --quiet | jq ".$1"; }

# measure_planned NAME ARGUMENT...
# Runs chomp, and holds its plan against the run.
measure_planned() {
    local name=$1 bytes forecast
    shift
    bytes=$(planned memory_bytes "$@") forecast=$(planned seconds "$@")
    measure "$name" "$CHOMP" "$@"
    goal "$*: plan's memory is off by" "$(off_by "$bytes / 1e6" "$megabytes")" % '<=' 20
    goal "$*: plan's time is off by" "$(off_by "$forecast" "$seconds")" % '<=' 30
    note "$*" "$seconds" "s, $megabytes MB; planned $(calc "$forecast") s"
}

off_by() { calc "100 * sqrt(($1 / $2 - 1) ^ 2)"; }
