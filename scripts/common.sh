# shellcheck shell=bash disable=SC2034
# What the scripts that test chomp from outside share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target == /* ]] || target=$PWD/$target

# The games on this bar, from the table-filling baseline, which shares no code with the sweeps.
board=8x8 games=8212034460743870929963911348360791316316

# Open MPI may run as root and on too few cores, and stays on this machine.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 \
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
    OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_mpi_yield_when_idle=1
# The user's own site settings are no part of a test.
unset CHOMP_SITE

say() { printf '%s: %s\n' "${0##*/}" "$*"; }
fail() {
    say "FAILED: $*" >&2
    exit 1
}

# Makes CHOMP the full path of a program with MPI: the one given, or else a debug build.
find_chomp() {
    if [[ -z ${CHOMP:-} ]]; then
        cargo build --manifest-path "$root/Cargo.toml" --locked -p chomp --features mpi
        CHOMP=$target/debug/chomp
    fi
    CHOMP=$(command -v "$CHOMP") || fail "CHOMP names no program"
    [[ $CHOMP == /* ]] || CHOMP=$PWD/$CHOMP
    [[ $("$CHOMP" --version) != *'MPI: none'* ]] || fail "$CHOMP was built without MPI"
    export CHOMP
}

# Moves to a new directory, $work, which goes when the script succeeds. A failure shows its logs.
enter_work() {
    work=$(mktemp -d)
    cd "$work" || exit
    trap 'leave_work $?' EXIT
}

leave_work() {
    cd / || exit
    if (($1 == 0)); then
        rm -rf "$work"
    else
        find "$work" -name '*.log' -exec tail -n 25 /dev/null {} + >&2
        say "the files are in $work" >&2
    fi
}

# expect STATUS LOG COMMAND...
# Runs a command with its standard error in LOG.
expect() {
    local wanted=$1 log=$2 status=0
    shift 2
    "$@" </dev/null 2>"$log" || status=$?
    ((status == wanted)) || fail "status $status, not $wanted, from: $*"
}

says() { grep -qF -- "$2" "$1" || fail "$1 does not say \`$2\`"; }

is_answer() { [[ $(cat "$1") == "$games" ]] || fail "$1 does not hold the games on $board"; }

# await WHAT COMMAND...
# Waits until the command succeeds. The bound only turns a hang into a failure.
await() {
    local what=$1 since=$SECONDS
    shift
    until "$@"; do
        ((SECONDS - since < 180)) || fail "still waiting for $what"
        sleep 0.3
    done
}

# save_and_resume LAUNCHER...
# Has two workers share every layer and save inside a pass, and then three finish the count.
save_and_resume() {
    expect 75 stopped.log "$@" -np 2 \
        "$CHOMP" count "$board" --groups 1 --checkpoint run --time-limit 0.001s
    says stopped.log '2 workers in 1 group'
    compgen -G 'run/shard-*' >/dev/null || fail "nothing was saved"
    expect 0 resumed.log "$@" -np 3 "$CHOMP" resume run --groups 1 >answer
    says resumed.log 'resuming from run'
    says resumed.log '3 workers in 1 group'
    is_answer answer
}

# Whether both workers of scripts/gated-chomp stand at this gate and listen for SIGUSR1.
at_gate() {
    local first caught
    [[ -s $1.first && -s $1.second ]] || return 1
    first=/proc/$(<"$1.first")
    [[ $first/exe -ef $GATED_CHOMP ]] || return 1
    caught=$(awk '$1 == "SigCgt:" { print $2 }' "$first/status")
    ((16#$caught >> ($(kill -l USR1) - 1) & 1))
}
