# shellcheck shell=bash disable=SC2034
# What the job scripts share. Each is run twice: by the user, to submit a job, and then by that job,
# with the same arguments after --in-job.
#
# There is no `set -eu`, which the module systems of many sites do not survive.

jobs_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
script=${0##*/}
readonly SAVED=75 # The exit status of a run that has saved its work and must be run again.

say() { printf '%s: %s\n' "$script" "$*" >&2; }
refuse() {
    say "$@"
    exit 2
}

# shellcheck source=jobs/site.sh
source "$jobs_dir/site.sh"
if [[ $CHOMP_SITE ]]; then
    [[ -f $CHOMP_SITE ]] || refuse "CHOMP_SITE names no file: $CHOMP_SITE"
    # shellcheck source=/dev/null
    source "$CHOMP_SITE"
fi

# read_arguments 'NAME...' ARGUMENT...
# Sets $NAME from `--NAME N` or `--NAME=N`. Other words before `--` go to `passed_on`, for the
# scheduler or the launcher, and those after it to `question`.
read_arguments() {
    local names=" $1 " name value
    shift
    in_job='' passed_on=()
    [[ $1 == --in-job ]] && in_job=yes && shift
    arguments=("$@")
    while (($#)) && [[ $1 != -- ]]; do
        name=${1%%=*} && name=${name#--}
        if [[ $1 == -h || $1 == --help ]]; then
            usage
            exit 0
        elif [[ $1 == --* && $name =~ ^[a-z]+$ && $names == *" $name "* ]]; then
            if [[ $1 == *=* ]]; then value=${1#*=}; else value=$2 && shift; fi
            [[ $value =~ ^[1-9][0-9]{0,5}$ ]] || refuse "--$name takes a number from 1 to 999999"
            printf -v "$name" %s "$value"
        else
            passed_on+=("$1")
        fi
        shift
    done
    (($# > 1)) || refuse "put a chomp command after \`--\`, as in \`-- count 16x16\`; see --help"
    question=("${@:2}")
}

# Whether the question has this option.
asks() {
    local word
    for word in "${question[@]}"; do
        [[ ${word%%=*} == "$1" ]] && return 0
    done
    return 1
}

has_checkpoint() { asks --checkpoint || [[ ${question[0]} == resume ]]; }

require_checkpoint() {
    has_checkpoint || refuse "add --checkpoint DIR to the chomp command, or each run would start afresh"
}

# Whether a launcher's status means that a worker was killed. Open MPI and srun give 128 more than
# the signal's number, MPICH the number itself, and Intel MPI 255.
was_killed() { (($1 > 128 || ($1 > 2 && $1 < 32))); }

# Prints a batch script that calls this script again, with these options before the user's.
# Every word is quoted, so none is ever read as code.
batch_script() {
    echo '#!/bin/bash'
    printf 'cd %q || exit 1\n' "$PWD"
    printf 'export CHOMP=%q CHOMP_SITE=%q\n' "$(command -v -- "$chomp" || echo "$chomp")" "$CHOMP_SITE"
    printf '%q ' exec "$jobs_dir/$script" --in-job "$@" "${arguments[@]}"
    echo
}

# Has the program stop by itself a little before this much time ([[days-]hours:]minutes:seconds)
# is up. Unlike a signal, this allows for the time that a save takes.
stop_within() {
    [[ $1 =~ ^((([0-9]+)-)?([0-9]+):)?([0-9]+):([0-9]+)$ ]] || return 1
    asks --time-limit && return 0
    local days=${BASH_REMATCH[3]:-0} hours=${BASH_REMATCH[4]:-0} left spare
    left=$((((10#$days * 24 + 10#$hours) * 60 + 10#${BASH_REMATCH[5]}) * 60 + 10#${BASH_REMATCH[6]}))
    spare=$((left < 240 ? left / 4 : 60))
    question+=(--time-limit "$((left > 0 ? left - spare : 1))s")
}

# warn PROCESS
# Sends a launcher SIGUSR1. One that is a shell script, as Intel's mpirun is, would die of it and
# leave its workers running, so then it goes to what the script has started.
warn() {
    local shell='^([^ ]*/)?(ba|da|k|z)?sh ' children child
    if [[ $(ps -o args= -p "$1") =~ $shell ]] && children=$(pgrep -P "$1"); then
        for child in $children; do warn "$child"; done
    else
        kill -USR1 "$1" 2>/dev/null
    fi
}

# launch LAUNCHER...
# Runs the question and returns its status. A request to stop goes on as SIGUSR1, the one signal
# that every launcher hands to its workers without killing them. It sets `warned`.
launch() {
    local launcher status interrupted=yes
    # The variable tells the program that it need not say how to stop it.
    CHOMP_JOB_SCRIPT=$script "$@" "$chomp" "${question[@]}" &
    launcher=$!
    trap 'warned=yes interrupted=yes; warn "$launcher"' USR1 "${stop_signals[@]}"
    while [[ $interrupted ]]; do
        interrupted=''
        wait "$launcher"
        status=$?
    done
    return "$status"
}
stop_signals=() warned=''
