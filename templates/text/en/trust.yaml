# The assumptions. Each topic’s file in checks/ has its `title`, what it `asks` and `why` it matters, under `topics`.
intro: The textbook intervals and tests assume that the model has the right shape, and that its errors are equally spread, normal and independent. No data meet that exactly, so each verdict weighs how large a departure is and whether it changes anything, not its p-value alone.
caption: The checks at a glance
other_findings: Other findings
