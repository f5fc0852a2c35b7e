# Runs the action from this repository on one of its configs. Copy it into .github/workflows/ to use it.
name: Regression report
on: pull_request

permissions:
  contents: read
  pull-requests: write

# One run at a time for a pull request, so that the comment always shows the latest commit.
concurrency:
  group: regreport-${{ github.ref }}
  cancel-in-progress: true

jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: ./
        with:
          config: configs/delivery.yaml
          baseline: target
