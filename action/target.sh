#!/usr/bin/env bash
# Run a config as another commit has it, for use as a baseline: target.sh COMMIT CONFIG FOLDER.
# FOLDER is made only if that run gives results. $REGREPORT is the command, if it is not on the path.
set -euo pipefail
commit=$1 config=$2 out=$3

beside=$(dirname -- "$config")
name=$(basename -- "$config")
git -C "$beside" cat-file -e "$commit^{commit}" 2>/dev/null || git -C "$beside" fetch --quiet --depth 1 origin "$commit"
if ! git -C "$beside" cat-file -e "$commit:./$name" 2>/dev/null; then
  echo "The target branch has no $config, so there is nothing to compare with."
  exit 0
fi

run() { "${REGREPORT:-regreport}" run --quiet --format json --baseline previous --out "$out" -- "$1" || [[ -d "$out" ]]; }

tree=$(mktemp -d)
copy=$(mktemp "$beside/.target-XXXXXX")
trap 'rm -f -- "$copy"; git -C "$beside" worktree remove --force "$tree"' EXIT
git -C "$beside" worktree add --quiet --detach "$tree" "$commit"
cp -- "$tree/$(git -C "$beside" rev-parse --show-prefix)$name" "$copy"

# Data that an earlier step fetched is in no commit, so the target's config is then run on the files here.
run "$tree/$(git -C "$beside" rev-parse --show-prefix)$name" || run "$copy"
