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

earlier=$BASELINE
caution=""
if [[ "$BASELINE" == target ]]; then
  earlier=""
  if [[ -n "$TARGET" ]] && ! REGREPORT=$REGREPORT "$GITHUB_ACTION_PATH/action/target.sh" "$TARGET" "$CONFIG" "$work/target" 2>&1; then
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
"$REGREPORT" run "${options[@]}" -- "$CONFIG" 2>&1 || status=$?
if [[ -n "$RUNS" && $status -le 1 ]]; then
  days=("$RUNS"/[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9])
  cp -R -- "${days[-1]}" "$folder"
  "$REGREPORT" history --quiet -- "$RUNS" 2>&1
  cp -- "$RUNS/history.html" "$folder"
fi
echo "::$pause::"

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
