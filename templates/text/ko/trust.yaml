# The assumptions. Each topic has its own file in checks/.
intro: 고전적인 신뢰구간과 검정은 모형의 형태가 맞고 오차가 등분산성, 정규성, 독립성을 만족한다고 가정합니다. 이를 완벽히 만족하는 자료는 없으므로, p값만 보지 않고 가정에서 벗어난 정도와 결론이 달라지는지를 함께 따져 판정합니다.
caption: 회귀진단 결과
other_findings: 그 밖의 발견 사항
