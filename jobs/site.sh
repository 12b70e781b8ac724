# shellcheck shell=bash disable=SC2034
# SITE SETTINGS: the one file to edit for your cluster. To leave it as it is, put your changes in
# another file and name that in CHOMP_SITE.

# Runs in the job before the program starts. Load what you loaded to build it.
load_modules() {
    : # module load gcc openmpi
}

# The program, built with `--features mpi`. All nodes must see it.
chomp=${CHOMP:-chomp}

# What starts the workers. --mpi= is pmix for Open MPI and pmi2 for MPICH; `srun --mpi=list` shows
# what the site has. `mpirun --bind-to none` works under Slurm too.
slurm_launcher=(srun --mpi=pmix --kill-on-bad-exit=1)
pbs_launcher=(mpirun --bind-to none) # It also gets -np, and --hostfile unless it has a host file.
local_launcher=(mpirun --bind-to none)

# Options for every job, such as an account or a queue. Those on the command line come after them.
sbatch_options=() # (--account=combinatorics --partition=long)
qsub_options=()   # (-A combinatorics -q long)
