summary:
  since: "지난번과 비교:"

changes:
  # What differs from an earlier run.

  # For a heading, where the rules were made easier.
  alert:
    groups: "먼저 검토할 사항: 기준 완화"
    lead: "먼저 검토할 사항: {kinds}"
    criterion_loosened: 판정 기준 완화
    criterion_rewritten: 판정 기준 변경
    criterion_removed: 판정 기준 삭제
    acceptance: 발견 사항 수용
    exclusion: 관측값 제외
    filter: 분석 대상 축소
    confidence: 신뢰수준 하향

  review:
    groups: 집단 {count}개에서 판정 기준, 제외 대상 또는 수용한 발견 사항이 통과하기 쉬운 쪽으로 바뀌었습니다. 내용은 각 보고서에 있습니다.
    mark: 검토 필요
    criterion_loosened: 판정 기준 “{name}”의 조건이 {old}에서 {new:으로/로} 완화되었습니다.
    criterion_loosened_limit: 판정 기준 “{name}”의 한계가 {old:exact}에서 {new:exact|으로/로} 완화되었습니다.
    criterion_rewritten: 판정 기준 “{name}”의 조건이 {old}에서 {new:으로/로} 바뀌었습니다.
    criterion_removed: 판정 기준 “{name}” 항목이 삭제되었습니다. 원래 조건은 {old}입니다.
    would_fail: 이전 기준대로라면 충족하지 못합니다.
    acceptance: "새로 수용한 발견 사항: {name}. 사유: {new}."
    exclusion: "새로 제외한 자료: {rows}. 사유: {new}."
    filter: 분석 대상 조건이 {new:으로/로} 바뀌어 {rows:을/를} 더 제외했습니다.
    confidence_limit: 신뢰수준을 {old:percent}에서 {new:percent|으로/로} 낮추어 모든 구간이 좁아졌습니다.
    more: 이런 변경이 {count}건 더 있으며, 변경 내역에 실려 있습니다.
    next: 이 기준 변경이 합의된 것인지 확인하십시오.

  # Page 1, where the latest earlier run is not the baseline: why, and what follows.
  passed_over:
    unreadable: 직전 실행의 결과가 없거나 읽을 수 없습니다.
    other_analysis: 이 폴더에 있는 직전 실행은 다른 분석입니다.
    same_day: 이번 실행은 같은 날의 앞선 실행을 대체하며, 그보다 이전의 실행은 없습니다.
    none: 비교할 대상이 없어 새 관측값의 모형 이탈 여부를 점검하지 못했습니다.
    older: 대신 그보다 이전의 실행과 비교했습니다.
    fails: 직전 실행 없이는 새 관측값에 대한 판정 기준을 미충족으로 봅니다.

  # Page 1.
  since:
    nothing: 자료와 설정이 그대로입니다.
    moved: 추정값이 {old}에서 {new:으로/로} 바뀌었습니다.
    same: 추정값은 그대로 {new}입니다.
    now_clear: 이제 결론이 뚜렷합니다.
    now_unclear: 이제는 0일 가능성을 배제할 수 없습니다.
    now_untested: 이제는 정보가 부족하여 검정할 수 없습니다.
    now_fragile: 이제는 결론이 확고하지 않습니다.
    now_unreliable: 이제는 결론을 신뢰할 수 없습니다.
    was_unreliable: 지난번에는 신뢰할 만한 결론이 없었습니다.
    other_method: 두 보고서는 차이를 평균하는 방법이 서로 다른 버전으로 만들었으므로, 일부 차이는 비교하지 않습니다.
    other_question: 지난번에는 이 비교를 하지 않았습니다.
    rows: "자료 변경: {parts}."
    added: "{rows} 추가"
    revised: "{rows} 수정"
    revised_at_least: "{rows} 이상 수정"
    removed: "{rows} 삭제"
    same_rows: 사용한 관측값은 그대로입니다.
    none_added: 추가된 관측값은 없습니다.
    other_data: 자료가 바뀌었습니다.
    new_rows_above: 새 관측값은 이전 모형의 예상보다 {gap} 높았습니다.
    new_rows_below: 새 관측값은 이전 모형의 예상보다 {gap} 낮았습니다.
    new_row_above: 새 관측값은 예상 범위보다 높습니다.
    new_row_below: 새 관측값은 예상 범위보다 낮습니다.
    new_row_inside: 새 관측값은 예상 범위 안에 있습니다.
    inside_but_drifting: 새 관측값은 예상 범위 안에 있지만, 최근 관측값을 함께 보면 변화가 나타납니다.
    no_drift: 이 차이만으로 지속적인 변화라고 할 근거는 부족합니다.
    unscored: 이전 모형과 견주어 볼 수 있는 새 관측값이 없었습니다.
    other_formula: 모형식이 바뀌었습니다.
    settings: 설정 {count}개가 바뀌었습니다.
    now_failing: "이번에 충족하지 못하게 된 기준: {names}."
    now_met: "이번에 충족하게 된 기준: {names}."
    new_warnings: "새 경고: {names}."
    other_conclusions: 그 밖의 결론 {count}건이 바뀌었습니다.

  other_response: 반응변수가 달라졌으므로 추정값을 비교하지 않습니다.
  software: "{name}의 버전이 {old}에서 {new:으로/로} 바뀌었습니다."
  absent: 없음
  met_as_changed: 바뀐 기준은 충족
  baseline: 기준 실행의 검증 코드는 {fingerprint}입니다.
  settings_caption: 바뀐 설정
  flips_caption: 판정이 바뀐 항목
  differences_caption: 지난번과 이번의 비교 결과
  differences_note: 사용한 관측값 전체에 걸쳐 평균한 값이며, 괄호 안은 신뢰구간입니다.
  differences_dash: 줄표는 한쪽 실행에서 하지 않은 비교를 뜻합니다.
  with_interval: "{estimate} ({range})"
  coefficients_caption: 회귀계수의 변화
  coefficients_note: 변화의 크기는 기준 실행의 표준오차로 쟀습니다.
  redefined: "뜻이 달라져 비교하지 않은 회귀계수: {names}."
  largest: 전체 {total}개 가운데 변화가 큰 {shown}개를 실었습니다.

  matched:
    id: 두 실행의 행은 식별자로 맞추었습니다.
    order: 두 실행의 행은 시점으로 맞추었습니다.
    position: 두 실행의 행은 파일 안의 위치로 맞추었습니다.
    not: 추가된 행과 수정된 행을 구별할 수 없었습니다. 구별하려면 두 실행 모두에 식별자나 시간 순서가 있어야 하고, 기준 실행의 비공개 행 기록이 남아 있어야 합니다.
    revisions_unknown: 기존 행이 수정되었는지는 알 수 없었습니다.
    other_model: 모형이 많이 바뀌어 기준 실행의 모형을 새 관측값에 적용할 수 없습니다.
    new_levels: 새 관측값 {count}개는 기준 실행에 없던 수준에 속해 그 모형과 견주지 않았습니다.

  new_rows:
    title: 새 관측값과 기준 실행의 모형
    intro: 새 관측값은 기준 실행의 모형을 추정할 때 쓰이지 않았으므로, 그 모형을 공정하게 시험할 수 있습니다.
    above: 추가된 {rows}에서 실제값은 예상보다 {gap} 높았습니다.
    below: 추가된 {rows}에서 실제값은 예상보다 {gap} 낮았습니다.
    rmse: 예측오차의 전형적인 크기(RMSE)는 {rmse}입니다.
    coverage: "{total}개 중 {inside}개가 {confidence} 예측구간 안에 들었습니다."
    method: >-
      다음 세 가지를 모형 이탈로 봅니다. 평균 오차가 우연으로 보기 어려울 만큼 큰 경우, 오차가 기준 실행의 잔차보다 훨씬 큰 경우,
      작은 오차가 실행 때마다 한쪽으로 쌓이는 경우(누적합, CUSUM)입니다. 이탈 점수는 셋 가운데 가장 강한 신호를 그 한계로 나눈
      값입니다.
    steady: 이탈 점수는 {score:으로/로}, 경고 기준인 1보다 작습니다.
    drifts: 이탈 점수는 {score:으로/로}, 경고 기준인 1 이상입니다.

  inputs:
    nothing: 자료, 설정, 소프트웨어가 모두 기준 실행과 같습니다.
    data: 기준 실행 이후 자료가 바뀌었고, 설정과 소프트웨어는 그대로입니다.
    config: 기준 실행 이후 설정이 바뀌었고, 자료와 소프트웨어는 그대로입니다.
    software: 기준 실행 이후 소프트웨어가 바뀌었고, 자료와 설정은 그대로입니다.
    data_config: 기준 실행 이후 자료와 설정이 바뀌었고, 소프트웨어는 그대로입니다.
    data_software: 기준 실행 이후 자료와 소프트웨어가 바뀌었고, 설정은 그대로입니다.
    config_software: 기준 실행 이후 설정과 소프트웨어가 바뀌었고, 자료는 그대로입니다.
    data_config_software: 기준 실행 이후 자료, 설정, 소프트웨어가 모두 바뀌었습니다.

  rows:
    same: 두 실행 모두 {new}개 행을 사용했습니다.
    changed: 사용한 행은 {old}개에서 {new}개로 바뀌었습니다.

  r_squared:
    same: R²은 두 실행 모두 {new}입니다.
    changed: R²은 {old}에서 {new:으로/로} 바뀌었습니다.
    not_comparable: R²은 이전 반응변수에서 {old}, 새 반응변수에서 {new}입니다.

  kinds:
    criterion: 판정 기준
    finding: 발견 사항
    conclusion: 결론

  signs:
    positive: 뚜렷한 양수
    negative: 뚜렷한 음수
    unclear: 0일 가능성을 배제할 수 없음
    untested: 검정 불가

common:
  sections:
    changes: 기준 실행 이후의 변화
