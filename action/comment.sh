#!/usr/bin/env bash
# Put the summary in this analysis's comment on the pull request, making the comment if there is none.
set -euo pipefail

# Left to itself, gh sends the token to github.com. For an Enterprise Server it reads another variable.
export GH_HOST=${GITHUB_SERVER_URL#*://} GH_ENTERPRISE_TOKEN=$GH_TOKEN

# In hexadecimal, no name can end the HTML comment or the jq string.
marker="<!-- regreport-comment $(printf %s "$NAME" | od -An -v -tx1 | tr -d ' \n') -->"
issues="repos/$GITHUB_REPOSITORY/issues"
body="$SUMMARY.comment"

{
  echo "$marker"
  cat "$SUMMARY"
  [[ -z "$REPORTS_URL" ]] || printf '\n[Download the full reports](%s)\n' "$REPORTS_URL"
} >"$body"

update_comment() {
  local login ours ids
  # A workflow's own token is no user's, and comments as a bot. Anyone else's comment is left alone.
  if login=$(gh api user --jq .login 2>/dev/null); then
    ours=".user.login == \"$login\""
  else
    ours='.user.type == "Bot"'
  fi
  ids=$(gh api "$issues/$PULL_REQUEST/comments" --paginate \
    --jq ".[] | select(($ours) and (.body | startswith(\"$marker\"))) | .id") || return
  if [[ -n "$ids" ]]; then
    gh api "$issues/comments/${ids%%$'\n'*}" --method PATCH --field "body=@$body" --silent
  else
    gh api "$issues/$PULL_REQUEST/comments" --method POST --field "body=@$body" --silent
  fi
}

# A pull request from a fork has a read-only token. That says nothing about the model, so it fails no job.
update_comment ||
  echo "::warning::regreport could not comment. It needs 'pull-requests: write'. See the job summary instead."
