# shellcheck shell=bash disable=SC2154
# What the Slurm scripts share.

# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

warning=300 runs=100

# A job inherits the variables of whoever submits it. Those of an allocation that this script is
# called from would contradict the new job's own, so only what locates the cluster is kept.
forget_allocation() {
    local name
    [[ $SLURM_JOB_ID ]] || return 0
    for name in "${!SLURM_@}" "${!SRUN_@}" "${!PMI_@}" "${!PMIX_@}"; do
        case $name in
        SLURM_CONF* | SLURM_CLUSTERS | SLURM_JWT | PMIX_MCA_*) ;;
        *) unset "$name" ;;
        esac
    done
}

# submit SBATCH_OPTION... <BATCH_SCRIPT
# Prints the job's id. These options win over the user's. The warning goes to the batch shell (B:),
# since Slurm itself would miss the workers on the node of an mpirun.
submit() {
    local id
    id=$(forget_allocation && sbatch --job-name=chomp --output="${log:-chomp-%j.log}" "${sbatch_options[@]}" \
        "${passed_on[@]}" --parsable --open-mode=append --signal="B:USR1@$warning" "$@") || return
    echo "${id%%;*}"
}

# One task of an array shares its SLURM_JOB_ID with the whole array, so tasks go by their index.
this_job() {
    if [[ $SLURM_ARRAY_JOB_ID ]]; then
        echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    else
        echo "$SLURM_JOB_ID"
    fi
}

# Runs the question on the job's allocation, and returns its status.
run_once() {
    local status
    # A warning during a slow start must not end the job. The time limit still stops the run.
    trap : USR1
    load_modules || { say "load_modules failed" && return 2; }
    stop_within "$(squeue --noheader --jobs="$(this_job)" --format=%L)"
    # Some versions of srun do not take this from the job. Under mpirun it would reach the srun that
    # starts a daemon on each node, and leave all the node's workers the cores of one.
    if [[ $SLURM_CPUS_PER_TASK && " ${slurm_launcher[*]} " == *[\ /]srun\ * ]]; then
        export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
    fi
    launch "${slurm_launcher[@]}"
    status=$?
    # The warning kills a launcher or a worker that is not yet listening, which is worth another run.
    if [[ $warned ]] && was_killed "$status"; then
        say "the run ended with status $status after the warning; the next goes on from the last save"
        status=$SAVED
    fi
    return "$status"
}

# Runs the question, and puts the job back in the queue if it stopped unfinished.
run_and_requeue() {
    local run=$((${SLURM_RESTART_COUNT:-0} + 1)) status
    say "run $run of job $(this_job)"
    run_once
    status=$?
    if ((status == SAVED && run >= runs)); then
        say "not finished after $runs runs (--runs); submit the same command to go on"
    elif ((status == SAVED)); then
        say "requeueing"
        scontrol requeue "$(this_job)" ||
            say "cannot requeue; the work is saved, and slurm-chain needs no requeueing"
    fi
    exit "$status"
}
