#!/usr/bin/env bash
# Run the config and write the job summary. The status becomes an output, so that later steps still run.
set -euo pipefail
# shellcheck source=action/python.sh
source "$GITHUB_ACTION_PATH/action/python.sh"

work=$(mktemp -d "$RUNNER_TEMP/regreport.XXXXXX")
folder="$work/reports"
summary="$work/summary.md"

# The runner obeys log lines that start with ::, and ours quote the data.
pause="regreport-$RANDOM$RANDOM$RANDOM$RANDOM"
echo "::stop-commands::$pause"

# A pull request is checked out as a merge into its target's tip, which can be newer than the event's base.
# The commit's own text names its parents even in a shallow clone.
target_commit() {
  local parents
  mapfile -t parents < <(git -C "$(dirname -- "$CONFIG")" cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
  if [[ ${#parents[@]} == 2 && ${parents[1]} == "$HEAD_SHA" ]]; then
    echo "${parents[0]}"
  else
    echo "$BASE_SHA"
  fi
}

earlier=$BASELINE
caution=""
if [[ "$BASELINE" == target ]]; then
  earlier=""
  if [[ -n "$BASE_SHA" ]] && ! REGREPORT=$REGREPORT "$GITHUB_ACTION_PATH/action/target.sh" "$(target_commit)" "$CONFIG" "$work/target" 2>&1; then
    caution="**Nothing was compared**, because the target branch's config did not run. The job's log says why."
  fi
  [[ ! -d "$work/target" ]] || earlier="$work/target"
fi

out=$folder
if [[ -n "$RUNS" ]]; then
  out="$RUNS/{date}"
  earlier=${earlier:-previous}
fi

options=("--out=$out" "--format=${FORMATS:+$FORMATS,}md${RUNS:+,json}")
[[ -z "$earlier" ]] || options+=("--baseline=$earlier")
status=0
{ "$REGREPORT" run "${options[@]}" -- "$CONFIG" >"$work/printed"; } 2>&1 || status=$?
cat "$work/printed"
if [[ -n "$RUNS" && $status -le 1 ]]; then
  written=$(tail -n 1 "$work/printed") # a run ends by listing its files
  cp -R -- "$(dirname -- "$written")" "$folder"
  "$REGREPORT" history --quiet -- "$RUNS" 2>&1
  cp -- "$RUNS/history.html" "$folder"
fi
echo "::$pause::"

# What a run remembers of its rows is as private as the data, and this folder is for uploading.
[[ ! -d "$folder" ]] || find "$folder" -name .regreport-rows -delete

if [[ -f "$folder/index.md" ]]; then
  cp "$folder/index.md" "$summary"
elif [[ -f "$folder/report.md" ]]; then
  cp "$folder/report.md" "$summary"
else
  # The message stays in the log, where secrets are masked: it may quote a row of the data.
  echo "**regreport wrote no report** (exit status $status). The job's log says why." >"$summary"
  folder=""
fi

if [[ -n "$caution" ]]; then
  printf '%s\n\n%s\n' "$caution" "$(cat "$summary")" >"$summary"
fi

cat "$summary" >>"$GITHUB_STEP_SUMMARY"
printf '%s\n' "status=$status" "folder=$folder" "summary=$summary" >>"$GITHUB_OUTPUT"
