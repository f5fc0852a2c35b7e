#!/usr/bin/env bash
# Install the regreport that this action came with, at the versions of its lock file, apart from the job's own Python.
set -euo pipefail
# shellcheck source=action/python.sh
source "$GITHUB_ACTION_PATH/action/python.sh"

installer="$RUNNER_TEMP/regreport-installer"

install_regreport() {
  local libraries=(libpango-1.0-0 libpangoft2-1.0-0) as_root=(env)
  if command -v apt-get >/dev/null && ! dpkg -s "${libraries[@]}" >/dev/null 2>&1; then
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --yes "${libraries[@]}"
  fi

  "$PYTHON" -m venv "$installer"
  "$installer/bin/pip" install --quiet uv==0.14.0
  UV_PROJECT_ENVIRONMENT="$environment" "$installer/bin/uv" sync --quiet --project "$GITHUB_ACTION_PATH" \
    --python "$PYTHON" --frozen --no-editable --no-dev --extra docx --extra sql --extra stats-files
}

[[ -x "$REGREPORT" ]] || install_regreport

# Split at white space alone: nothing is expanded, and after -- no word is an option.
read -ra packages <<<"$(tr -s '[:space:]' ' ' <<<"${PACKAGES:-}")"
if ((${#packages[@]})); then
  "$installer/bin/uv" pip install --quiet --python "$environment" -- "${packages[@]}"
fi
