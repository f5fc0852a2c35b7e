#!/usr/bin/env bash
# Run the config and write the job summary. The status becomes an output, so that later steps still run.
set -euo pipefail
# shellcheck source=action/python.sh
source "$GITHUB_ACTION_PATH/action/python.sh"

work=$(mktemp -d "$RUNNER_TEMP/regreport.XXXXXX")
folder="$work/reports"
summary="$work/summary.md"

options=(--out "$folder" "--format=${FORMATS:+$FORMATS,}md")
[[ -z "$BASELINE" ]] || options+=("--baseline=$BASELINE")

# The runner obeys log lines that start with ::, and ours quote the data.
pause="regreport-$RANDOM$RANDOM$RANDOM$RANDOM"
echo "::stop-commands::$pause"
status=0
"$REGREPORT" run "${options[@]}" -- "$CONFIG" 2>&1 || status=$?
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

cat "$summary" >>"$GITHUB_STEP_SUMMARY"
printf '%s\n' "status=$status" "folder=$folder" "summary=$summary" >>"$GITHUB_OUTPUT"
