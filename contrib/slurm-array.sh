#!/bin/sh
# Runs one shard of a lyapscope fit or coverage command in each task of a Slurm job array:
#
#   sbatch --array=1-16 slurm-array.sh 16 shards fit plots.csv --by plot
#   lyapscope merge shards/* --out all
#
# The number of shards is an argument, and not the array's size, so that a few
# can be submitted again (--array=3,7). A task that is run again resumes.
# Set LYAPSCOPE if the program is not on the nodes' PATH.
#
#SBATCH --job-name=lyapscope
#SBATCH --requeue
set -eu

if [ $# -lt 4 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=1-N slurm-array.sh N DIR fit|coverage ARGUMENT..." >&2
	exit 2
fi
shards=$1 dir=$2 command=$3
shift 3

# Unless the arguments give the jobs, they are named here, because not every cluster binds a task to its cores.
jobs=--jobs=${SLURM_CPUS_PER_TASK:-1}
for word; do
	case $word in --jobs | --jobs=*) jobs= ;; esac
done
exec "${LYAPSCOPE:-lyapscope}" "$command" ${jobs:+"$jobs"} \
	--shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$dir/$SLURM_ARRAY_TASK_ID" "$@"
