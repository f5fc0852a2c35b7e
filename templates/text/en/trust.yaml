# The assumptions. Each topic’s file in checks/ has its `title`, what it `asks` and `why` it matters, under `topics`.
other_findings: Other findings
