name: regreport
description: Fit a regression from a config, upload its reports, and keep one pull-request comment up to date.

inputs:
  config:
    description: The config to run, relative to the workspace.
    required: true
  baseline:
    description: The results.json of an earlier run, or "target" to run the target branch's config, to say what has changed.
    default: ""
  runs:
    description: A folder that keeps the runs by date. The previous one is the baseline, and their history is written there.
    default: ""
  packages:
    description: Further packages to install, such as a database's driver, separated by spaces or lines.
    default: ""
  name:
    description: Names the artifact and the comment. Give each use of the action in a workflow its own.
    default: regreport
  formats:
    description: The files to write, of html, pdf, docx and json. The Markdown summary is always among them.
    default: html,pdf,json
  comment:
    description: Set to false to leave the pull request alone.
    default: "true"
  token:
    description: A token that may write to pull requests.
    default: ${{ github.token }}

outputs:
  status:
    description: The exit status of regreport run.
    value: ${{ steps.run.outputs.status }}
  folder:
    description: The folder that holds the reports.
    value: ${{ steps.run.outputs.folder }}

# Inputs reach the scripts through the environment only, so that no shell ever parses them.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install regreport
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install.sh"'
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PACKAGES: ${{ inputs.packages }}

    - name: Run the config
      id: run
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/run.sh"'
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        CONFIG: ${{ inputs.config }}
        BASELINE: ${{ inputs.baseline }}
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        RUNS: ${{ inputs.runs }}
        FORMATS: ${{ inputs.formats }}

    - name: Upload the reports
      id: upload
      # This upload does not work on GitHub Enterprise Server, where it would fail the job.
      if: steps.run.outputs.folder != '' && (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com'))
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.run.outputs.folder }}
        overwrite: true

    - name: Comment on the pull request
      if: ${{ !cancelled() && steps.run.outputs.summary != '' && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/comment.sh"'
      env:
        GH_TOKEN: ${{ inputs.token }}
        NAME: ${{ inputs.name }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        SUMMARY: ${{ steps.run.outputs.summary }}
        REPORTS_URL: ${{ steps.upload.outputs.artifact-url }}

    - name: End as regreport did
      shell: bash
      run: exit "$STATUS"
      env:
        STATUS: ${{ steps.run.outputs.status }}
