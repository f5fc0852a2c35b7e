#!/usr/bin/env bash
# Install the regreport that this action came with, apart from the job's own Python.
set -euo pipefail

environment="$RUNNER_TEMP/regreport-environment"
[[ -x "$environment/bin/regreport" ]] && exit 0

libraries=(libpango-1.0-0 libpangoft2-1.0-0)
if command -v apt-get >/dev/null && ! dpkg -s "${libraries[@]}" >/dev/null 2>&1; then
  as_root=(env)
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes "${libraries[@]}"
fi

"$PYTHON" -m venv "$environment"
"$environment/bin/pip" install --quiet "${GITHUB_ACTION_PATH}[sql,stats-files]"
