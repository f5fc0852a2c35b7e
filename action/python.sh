# shellcheck shell=bash
# Sourced by the steps that run Python. setup-python is told to leave the job's environment alone, so it
# does not export the folder of libpython, which its builds cannot find outside GitHub's own runners.
export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
environment="$RUNNER_TEMP/regreport-environment"
export REGREPORT="$environment/bin/regreport"
