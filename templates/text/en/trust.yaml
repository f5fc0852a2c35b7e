# The assumptions. Each topic’s file in checks/ has its `title` and `why` it matters, under `topics`.
other_findings: Other findings
