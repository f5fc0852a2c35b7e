# The assumptions. Each topic has its own file in checks/.
other_findings: 그 밖의 발견 사항
