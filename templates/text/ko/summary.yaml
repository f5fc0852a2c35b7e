# Page 1, which is also the start of report.md. The headline is in answer.yaml, and findings in concerns.yaml.
rows: 관측값 {count}개
verdict_lead: "판정: {verdict} ·"

rely:
  drifting: 신중해야 합니다. 이전의 관계가 더는 맞지 않을 수 있습니다.
  title: 믿어도 되는가?
  yes: 믿을 만합니다.
  not_yet: 신중해야 합니다. 모형이 판정 기준에 못 미칩니다.
  but_failed: 믿을 만하며, 그 결과는 판정 기준에 못 미칩니다.
  with_one_reservation: 믿을 만하지만, 유의할 점이 하나 있습니다.
  with_reservations: 믿을 만하지만, 유의할 점이 있습니다.
  unclear: 분석은 믿을 만하지만 결론은 나지 않았습니다. 뚜렷하지 않다는 것이 없다는 뜻은 아닙니다.
  roughly: 참고하는 정도로만 쓰십시오. 관측값이 적어 점검에서 문제를 놓칠 수 있습니다.
  few_rows_and_doubts: 신중해야 합니다. 관측값이 적고, 점검에서 경고가 나왔습니다.
  misses_pattern: 대략적인 평균으로만 쓰십시오. 모형이 자료의 경향을 일부 놓칩니다.
  not_firmly: 이 결과만으로 판단하기는 어렵습니다.
  exact: 오차가 전혀 없는 것이 당연한 자료일 때만 믿을 수 있습니다.
  in_part: 일부만 믿을 수 있습니다.
  no: 믿을 수 없습니다. 문제부터 해결해야 합니다.
  nothing: 판단에 쓸 답이 없습니다.
  accepted: "{problem} 수용 사유: {reason}."
accepted:
  warning: 수용됨(주의)
  serious: 수용됨(심각)
  reason: "수용 사유: {reason}."
unlisted_findings: 나머지 {count}건은 본문에 있습니다.
more_findings: 그 밖의 주의 사항 {count}건은 본문에 있습니다.

fragile:
  rows: 영향력이 가장 큰 {rows:을/를} 빼면 결론이 달라집니다.
  finding: "{problem} 이를 반영하면 결론이 달라집니다."
  errors: 오차 범위를 더 보수적으로 잡으면 0일 가능성을 배제할 수 없습니다.
  method: 같은 자료라도 다른 타당한 방법으로 분석하면 결론이 달라집니다.

holds:
  same: 영향력이 가장 큰 {rows:을/를} 빼도 {amount:으로/로} 같습니다.
  near: 영향력이 가장 큰 {rows:을/를} 빼도 {amount:으로/로} 결론은 같습니다.
  unclear: 영향력이 가장 큰 {rows:을/를} 빼도 결론은 같습니다.

reservation:
  limit_in_doubt: "{where}({rows})에서는 기준을 벗어날 가능성을 배제할 수 없습니다."
  reverses: "{where}({rows})에서는 차이의 방향이 반대입니다."
  varies: 평균적인 값이며, 그 크기는 {variable}에 따라 다릅니다.
  curve: 곡선 관계이므로 {variable}의 값에 따라 크기가 달라집니다.
  model_may_be_chance: 모형 전체의 설명력이 우연으로도 나올 수 있는 수준입니다.

where:
  group: "{group}"
  at: "{subject} {value}인 집단"
  above: "{subject} 약 {value:을/를} 넘는 집단"
  below: "{subject} 약 {value} 미만인 집단"

checks:
  clear: 점검에서 주의할 점은 나오지 않았습니다.

fit:
  centred: 이 모형은 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  nearly_all: 이 모형은 {response:을/를} 거의 전부 설명하여 R²을 1과 구별할 수 없습니다.
  flattered: 설명력 {r_squared:percent|은/는} 설명변수가 많아 부풀려진 값이며, 이를 감안하면 {adjusted:percent}입니다.
  all_flattery: 설명력이 {r_squared:percent|으로/로} 보이지만, 아무 관련 없는 변수를 그만큼 넣어도 나오는 수준입니다.
left_out_to_compare: "{rows} 가운데 {count}건이 빠졌으며, 그중 {compared}건은 다른 모형과 비교하느라 빠졌습니다."
totals_left_out: "합계나 평균을 담은 행 {count}개는 분석에서 뺐습니다."
left_out_for_lags: "{rows} 가운데 {count}건은 앞뒤 시점의 자료가 없어 빠졌습니다."
left_out: "{rows} 가운데 {count}건은 분석에서 빠졌습니다."

no_cause:
  groups: 이 수치만으로는 집단 간 차이의 원인을 알 수 없습니다.
  link: 관련성을 보일 뿐, 원인을 밝힌 것은 아닙니다.
  trend: 추세의 원인이나 앞으로도 이어질지는 알 수 없습니다.

next:
  lead: "다음 할 일:"
  failed: 승인하기 전에 판정 기준 {count}개를 충족하지 못한 이유를 확인하십시오.
  fragile_rows: 영향력이 큰 관측값의 기록을 확인하고, 자료를 더 모아 검증한 뒤에 결정하십시오.
  fragile: 자료를 더 모아 검증한 뒤에 결정하십시오.
  look_at: "{where}의 결과를 더 자세히 살펴보십시오."
  if_it_matters: "{amount} 정도의 차이도 중요하다면 자료를 더 모으십시오."
  ask_one: 살펴볼 설명변수를 미리 하나 정하고 새 자료로 검정하십시오.
  confirm: 자료를 보고 고른 변수이므로, 알고자 한 관계가 맞는지 확인하십시오.
  few_rows: 정확한 수치가 필요한 결정이라면 자료를 더 모으십시오.
  more_rows: 집단마다 자료를 더 모으거나 모형을 단순하게 하십시오.
  proceed: 따로 조치할 것은 없습니다. 새 자료가 쌓이면 다시 분석하십시오.
  use_range: 추정값을 쓰되, 신뢰구간의 양 끝까지 감안하여 판단하십시오.
  keep_watching: 따로 조치할 것은 없습니다. 새 실적이 나오면 다시 비교하십시오.
  report_samples: 시료의 정량값을 신뢰구간과 함께 보고하십시오.
  use_line: 표준시료의 범위 안에서 검량선을 사용하십시오.

others:
  title: "{outcome:과/와} 관련된 다른 변수"
  asked: "{outcome}의 다른 비교"
  difference: 차이
  range: 신뢰구간
  level: "{variable}: {reference} 대비 {level}"
  step: "{variable} {step}당"
  one_percent: "{variable} 1%당"
  trend: 추세({period})
  placed: "{comparison}({place})"
  not_clear: "{comparison}(뚜렷하지 않음)"
  not_tested: "{comparison}(검정 불가)"
  untested: "검정할 수 없는 변수: {names}."
  fragile: "{comparison}(잠정)"
  unreliable: 믿기 어려움
  more: 나머지 {count}건은 본문에 있습니다.
  unclear: "관련성이 뚜렷하지 않은 변수: {names}."

# The folded parts of report.md.
folded:
  others: 그 밖의 결과
  criteria: 판정 기준 전체
  findings: 점검 결과 전체
  coefficients: 회귀계수
  coefficients_withheld: 관측값 하나에 의존하는 계수가 있어 회귀계수는 보고서 본문에만 실었습니다.
  hypotheses: 설정한 가설
