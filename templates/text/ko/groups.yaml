# The index of a run with `by`.
intro: "{by}의 값에 따라 나눈 {count}개 그룹에 각각 같은 모형을 적합했습니다."
passed: "{count}개 그룹은 모든 판정 기준을 충족합니다."
failed: "{count}개 그룹은 충족하지 못한 판정 기준이 있습니다."
refused: "{count}개 그룹은 분석할 수 없었습니다."
warned: "{count}개 그룹에는 주의 또는 심각 사항이 있습니다."
ungrouped: "{count}개 행은 {by} 값이 없어 어느 보고서에도 들어가지 않았습니다."
refusals: 분석할 수 없었던 이유
no_warning: 없음
cut: 전체 {total}개 그룹 가운데 확인이 필요한 것부터 {shown}개를 실었으며, 나머지는 index.json에 있습니다.
see_index: 분석할 수 없었던 이유는 index.html과 index.json에 있습니다.
