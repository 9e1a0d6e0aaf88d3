#!/usr/bin/env bash
# Runs a comparison in shards as a Slurm job array, waits for it, and merges them.
#
#   slurm.sh 50 results in/ --solver stitch --solver "mine=./a.out" --seconds 2
#
# The nodes must share this folder and have `dice` on their PATH. Options for sbatch go in its
# variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT. The same command resumes tasks that ran
# out of time.
set -euo pipefail
(($# > 2)) || { echo "usage: $0 SHARDS OUT ARGUMENTS-OF-DICE-COMPARE..." >&2; exit 2; }
shards=$1 out=$2
shift 2

mkdir -p "$out/logs"
# A task that fails shows in the merged report as missing runs, and in the exit status of the merge.
sbatch --wait --job-name dice --array "1-$shards" --cpus-per-task 1 \
  --output "${out//%/%%}/logs/%a.log" >&2 <<EOT || echo "Some tasks failed: see $out/logs" >&2
#!/usr/bin/env bash
exec dice compare $(printf '%q ' "$@") --jobs 1 --shard "\$SLURM_ARRAY_TASK_ID/$shards" \\
  --out $(printf '%q' "$out")/shards/"\$SLURM_ARRAY_TASK_ID"
EOT
folders=()
for ((i = 1; i <= shards; ++i)); do
  if [[ -f $out/shards/$i/study.jsonl ]]; then folders+=("$out/shards/$i"); fi
done
dice merge "${folders[@]}" --out "$out"
