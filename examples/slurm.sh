#!/bin/sh
# Marks a class as a Slurm job array, then joins the shards. Every path must be on a file system that the nodes share.
#
#   examples/slurm.sh SHARDS SUITE SUBMISSIONS OUT [more options for grade, such as --gradebook export.csv]
#
# sbatch reads SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT from the environment.
set -eu
[ $# -ge 4 ] || { echo "usage: $0 SHARDS SUITE SUBMISSIONS OUT [OPTION...]" >&2; exit 2; }
shards=$1 suite=$2 submissions=$3 out=$4
shift 4
cores=${CORES:-4}
mkdir -p "$out/logs"

# A shard that is requeued, or run again after its time limit, carries on from its records.
array=$(sbatch --parsable --job-name=turnmark --array="1-$shards" --cpus-per-task="$cores" --requeue \
    --output="$out/logs/shard-%a.txt" /dev/stdin "$shards" "$suite" "$submissions" --out "$out" "$@" <<'JOB'
#!/bin/sh
shards=$1
shift
exec turnmark grade "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "$SLURM_CPUS_PER_TASK"
JOB
)

# afterany, not afterok: the join marks whatever a failed shard left undone.
sbatch --job-name=turnmark-join --dependency="afterany:${array%%;*}" --cpus-per-task="$cores" \
    --output="$out/logs/summary.txt" /dev/stdin "$suite" "$submissions" --out "$out" "$@" <<'JOB'
#!/bin/sh
exec turnmark grade "$@" --jobs "$SLURM_CPUS_PER_TASK"
JOB
echo "The summary will be in $out/logs/summary.txt"
