#!/usr/bin/env bash
# Runs a comparison in shards under GNU parallel, and merges them.
#
#   parallel.sh 8 results in/ --solver stitch --solver "mine=./a.out" --seconds 2
#
# Options for parallel go in $PARALLEL. For machines that share this folder, with `dice` on their
# PATH: PARALLEL="--sshlogin one,two --workdir ." The same command resumes an interrupted run.
set -euo pipefail
(($# > 2)) || { echo "usage: $0 SHARDS OUT ARGUMENTS-OF-DICE-COMPARE..." >&2; exit 2; }
shards=$1 out=$2
shift 2

# Whole commands go in as lines, since parallel would expand a {} among its own arguments.
folders=()
for ((i = 1; i <= shards; ++i)); do folders+=("$out/shards/$i"); done
for i in "${!folders[@]}"; do
  printf '%q ' dice compare "$@" --jobs 1 --shard "$((i + 1))/$shards" --out "${folders[i]}"
  echo
done | PARALLEL_SHELL=bash parallel >/dev/null
dice merge "${folders[@]}" --out "$out"
