# Page 1, which is also the start of report.md. The headline is in answer.yaml, and findings in concerns.yaml.
rows: 관측값 {count}개
verdict_lead: "판정: {verdict} ·"

rely:
  title: 믿어도 되는가?
  yes: 점검할 수 있었던 범위에서는 믿을 만합니다.
  but_failed: 점검할 수 있었던 범위에서는 분석을 믿을 만하므로, ‘미충족’ 판정을 가볍게 넘기지 마십시오.
  in_direction: 방향은 믿을 만하지만, 크기는 그렇지 않습니다.
  with_one_reservation: 유의할 점이 하나 있습니다.
  with_reservations: 유의할 점이 몇 가지 있습니다.
  unclear: 결론이 나지 않았습니다. 관련성이 확인되지 않았을 뿐, 관련이 없다고 단정할 수는 없습니다.
  untested: 판단할 수 없습니다. 서로 독립인 관측값이나 집단이 너무 적습니다.
  unclear_which: 어느 요인이 중요한지는 결론이 나지 않았습니다.
  rough_guide: 대략적인 참고로만 쓸 수 있습니다.
  roughly: 참고하는 정도로만 쓰십시오. 관측값이 적어 점검에서 문제를 놓칠 수 있습니다.
  few_rows_and_doubts: 신중해야 합니다. 관측값이 적고, 점검에서 경고가 나왔습니다.
  misses_pattern: 대략적인 평균으로만 쓰십시오. 모형이 자료의 경향을 일부 놓칩니다.
  not_yet: 신중해야 합니다. 모형이 판정 기준에 못 미칩니다.
  drifting: 우연으로 보기 어려운 변화이므로, 모형이 현재 상황과 맞지 않을 수 있습니다.
  explained_otherwise: 그대로 믿기는 어렵습니다. 다른 요인 때문에 나온 결과일 수 있습니다.
  with_caution: 이 자료의 현황으로는 믿을 만하지만, 원인으로 해석하기는 어렵습니다.
  as_description: 이 자료의 현황을 나타내는 수치로는 믿을 만합니다.
  narrowly: 점검은 통과했지만, 근거가 아주 강하지는 않습니다.
  no_better: 믿기 어렵습니다. 시험해 보니 단순한 어림이 더 정확했습니다.
  not_firmly: 이 결과만으로 판단하기는 어렵습니다.
  reversed: 그대로 믿기는 어렵습니다. 무엇을 보정하느냐에 따라 답이 달라집니다.
  paired: 그 관측값들이 실제로 짝을 이루거나 반복 측정한 것이라면 믿을 만합니다.
  shape_only: 곡선 모양이라는 점은 믿을 만하지만, 직선의 기울기는 쓸 수 없습니다.
  decided_by_rows: 아직은 어렵습니다. 특이한 관측값이 결론을 좌우합니다.
  exact: 오차가 전혀 없는 것이 당연한 자료일 때만 믿을 수 있습니다.
  no: 믿을 수 없습니다. 문제부터 해결해야 합니다.
  nothing: 이 질문에는 답하지 못했습니다. 모형의 나머지 부분은 추정했습니다.
  accepted: "{problem} 수용 사유: {reason}."
accepted:
  warning: 수용됨(주의)
  serious: 수용됨(심각)
  reason: "수용 사유: {reason}."
unlisted_findings: 나머지 {count}건은 본문에 있습니다.
more_findings: 그 밖의 주의 사항 {count}건은 본문에 있습니다.

# What another analysis gives. Its opening words, `analysis`, are in survival.yaml.
difference:
  plain: 추정값
  named: "{variable}의 추정값"
fragile:
  rows: "{rows:이/가} 결론을 좌우합니다."
  estimate: "{analysis} {difference:이/가} {before}에서 {after:으로/로} 바뀌고, {outcome}."
  range: "{analysis} 신뢰구간이 {before}에서 {after:으로/로} 바뀌고, {outcome}."
  reverses: 관계의 방향이 반대가 됩니다
  removes: 관련성이 뚜렷하지 않게 됩니다
  reveals: 관련성이 뚜렷해집니다
  cautious: 오차한계를 다른 방법으로 구하면
narrow_ranges:
  unseen_rows: 예상 범위가 너무 좁습니다. 계산에 쓰지 않은 사례로 시험해 보니 {coverage:percent}만 범위 안에 들었습니다.
  past_forecasts: 예상 범위가 너무 좁을 수 있습니다. 과거 자료로 시험해 보니 실제 값의 {coverage:percent}만 범위 안에 들었습니다.
  by_chance: 시험 횟수가 많지는 않지만 실제 값의 {coverage:percent}만 {confidence} 예상 범위 안에 들었으므로, 범위가 좁을 수 있습니다.

by_lot: 무작위로 배정했으므로 이 차이는 효과로 볼 수 있습니다.
weaker: 분석 방법에 따라 크기가 많이 달라집니다. {analysis} {difference:이/가} {before}에서 {after:으로/로} 바뀝니다.
open:
  always: 다른 방법으로 분석해도 뚜렷한 결과는 나오지 않습니다.
  narrowly: 경계선에 있는 결과여서, 분석 방법에 따라서는 근소하게 뚜렷해지기도 합니다.
holds:
  conclusion: 결론은
  link: "{variable:과/와}의 관련성은"
  all: 다른 방법 {count}가지로 분석해도 {subject} 달라지지 않습니다.
  some: 다른 방법 {count}가지로 분석해 보면 {subject} {agreeing}가지에서 유지되고, {rest}가지에서는 뚜렷하다고 하기에 조금 못 미칩니다.
  none: "{subject} 경계선에 있어, 다른 방법으로 분석하면 근소하게 달라집니다."
  farthest: 차이가 가장 큰 방법에서는 추정값이 {before}에서 {after:으로/로} 바뀝니다.
  resized: "크기는 모형에 없는 {column}에 따라 달라집니다. {analysis} {difference:이/가} {before}에서 {after:으로/로} 바뀝니다."
  unseen_rows:
    some: 계산에 쓰지 않은 사례로 시험해 보니 {coverage:percent|이/가} {confidence} 예상 범위 안에 들었습니다.
    every: 계산에 쓰지 않은 사례로 시험해 보니 모두 {confidence} 예상 범위 안에 들었습니다.
  past_forecasts:
    some: 과거 자료로 시험해 보니 실제 값의 {coverage:percent|이/가} {confidence} 예상 범위 안에 들었습니다.
    every: 과거 자료로 시험해 보니 실제 값이 모두 {confidence} 예상 범위 안에 들었습니다.

allowed:
  groups: "{column:이/가} 같은 관측값끼리는 결과도 비슷하므로, 이를 감안해 신뢰구간을 구했습니다({count}개 집단)."
  scatter: 산포가 고르지 않아, 이를 감안해 신뢰구간을 구했습니다.
  regions: 위치({columns})가 가까운 곳끼리는 결과도 비슷하므로, 이를 감안해 신뢰구간을 구했습니다.
  few_rows_decide: 소수 관측값의 비중이 커서 신뢰구간을 그만큼 넓게 잡았습니다.
  uneven_spread: 산포가 고르지 않아 신뢰구간을 그만큼 넓게 잡았습니다.
  two_ways: "{first} 또는 {second:이/가} 같은 관측값끼리는 결과도 비슷하므로, 이를 감안해 신뢰구간을 구했습니다."
  time: 가까운 시점({column})끼리는 결과도 비슷하므로, 이를 감안해 신뢰구간을 구했습니다.

reservation:
  limit_in_doubt: "{where}({rows})에서는 기준을 벗어날 가능성을 배제할 수 없습니다."
  reverses: "{where}({rows})에서는 차이의 방향이 반대입니다."
  varies: 이 수치는 평균일 뿐이며, 그 크기는 {variable}에 따라 다릅니다.
  curve: 곡선 관계이므로 이 수치는 평균일 뿐이며, {variable}의 구간에 따라 크기가 다릅니다.
  model_may_be_chance: 모형 전체의 설명력이 우연으로도 나올 수 있는 수준입니다.

where:
  group: "{group}"
  at: "{subject} {value}인 집단"
  above: "{subject} 약 {value:을/를} 넘는 집단"
  below: "{subject} 약 {value} 미만인 집단"

# By the topics of `verdicts`. One without words here is left to the full report.
checks:
  passed:
    text: "{names:이/가} 있는지 점검했으나 문제는 없었습니다."
    topics:
      linearity: 곡선 경향
      equal_variance: 고르지 않은 산포
      independence: 관측값끼리의 연관
      influence: 이상값
  not_made:
    text: "{names:은/는} 확인할 수 없어 그렇다고 가정했습니다."
    topics:
      linearity: 모형의 형태가 맞는지
      equal_variance: 산포가 고른지
      independence: 관측값이 서로 독립인지
      influence: 이상값이 없는지

without_row: "그 행을 빼면 추정값이 {reported}에서 {adjusted:으로/로} 바뀝니다."
far_rows: 나머지와 동떨어진 관측값이 있지만, 결론을 좌우하지는 않습니다.
may_bend: "{name:과/와}의 관계가 곡선으로 보입니다. {bend}."

fit:
  centred: 이 모형은 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  together: 모형 전체는 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  hardly: 이 모형이 설명하는 {response} 변동은 1% 미만입니다.
  nearly_all: 이 모형은 {response:을/를} 거의 전부 설명하여 R²을 1과 구별할 수 없습니다.
  flattered: 이 자료에서 모형의 설명력은 {r_squared:percent}이지만, 새 자료에서는 약 {unseen:percent}에 그칠 것으로 보입니다.
  all_flattery: 이 자료에서 모형의 설명력은 {r_squared:percent}이지만, 모형이 보지 않은 관측값에서는 평균으로 어림하는 것보다 낫지 않았습니다.
  shares_overstated: 따라서 다른 자료에서는 기여도가 달라질 수 있습니다.
left_out_to_compare: "{rows} 가운데 {lost:을/를} 제외했으며, 그중 {compared:은/는} 다른 모형과 비교하기 위해 제외했습니다."
totals_left_out: "합계나 평균을 담은 행 {count}개는 분석에서 뺐습니다."
left_out:
  any: "{rows} 가운데 {lost:은/는} 분석에서 제외했으며, 사유는 전체 보고서에 있습니다."
  missing: "{rows} 가운데 {lost:은/는} {columns}에 빠진 값이 있어 분석에서 제외했습니다."
  lag: "{rows} 가운데 {lost:은/는} 앞뒤 시점의 자료가 없어 분석에서 제외했습니다."
  singleton: "{rows} 가운데 {lost:은/는} 같은 집단에 비교할 대상이 없어 분석에서 제외했습니다."
  excluded: "{rows} 가운데 {lost:은/는} 작성자가 제외했으며, 사유는 전체 보고서에 있습니다."

unknown:
  cause:
    link: 이 분석만으로 인과관계는 알 수 없습니다. 측정하지 않은 제3의 요인 때문에 나온 결과일 수 있습니다.
    groups: 이 분석만으로는 이 차이가 다른 요인 때문일 가능성을 배제할 수 없습니다.
    change: 그 일이 없었다면 두 집단이 똑같이 변했을지는 알 수 없습니다. 그래야만 이 차이를 효과로 볼 수 있습니다.
    trend: 추세의 원인이 무엇인지, 앞으로도 이어질지는 알 수 없습니다.
    open: 관련성이 있더라도 이 분석만으로 인과관계는 알 수 없습니다.
    drivers: 이 분석은 관련성만 보여 주며, 인과관계는 알 수 없습니다.
  new_rows: 입력한 조건만 반영했으며, 여건이 기존 사례와 같다고 가정했습니다.
  why_rows_depart: 새 실적이 모형에서 벗어난 이유는 이 자료로 알 수 없습니다.
  future: 과거의 흐름이 이어진다고 가정한 예측입니다.

next:
  lead: "다음 할 일:"
  fragile_rows: 영향력이 큰 관측값의 기록을 확인하고, 자료를 더 모아 검증한 뒤에 결정하십시오.
  fragile: 자료를 더 모아 검증한 뒤에 결정하십시오.
  look_at: "{where}의 결과를 더 자세히 살펴보십시오."
  if_it_matters: 신뢰구간에 드는 정도의 차이라도 중요하다면 자료를 더 모으십시오.
  ask_one: 살펴볼 설명변수를 미리 하나 정하고 새 자료로 검정하십시오.
  confirm: 자료를 보고 고른 변수이므로, 알고자 한 관계가 맞는지 확인하십시오.
  few_rows: 정확한 수치가 필요한 결정이라면 자료를 더 모으십시오.
  more_rows: 집단마다 자료를 더 모으거나 모형을 단순하게 하십시오.
  proceed: 따로 조치할 것은 없습니다. 새 자료가 쌓이면 다시 분석하십시오.
  use_range: 신뢰구간의 양 끝까지 감안하여 판단하십시오.
  describe: 추정값은 신뢰구간과 함께 인용하고, 조치하기 전에 다른 요인 때문은 아닌지 확인하십시오.
  first_row: "{rows:행}부터 시작해, 영향력이 큰 관측값의 기록을 확인하십시오."
  named_rows: "{rows:행}이 바르게 기록되었는지, 분석 대상에 속하는지 확인하십시오."
  more_groups: 더 많은 집단에서, 또는 더 긴 기간에 걸쳐 자료를 모으십시오.
  use_simple_guess: "모형을 개선하기 전까지는 {guess:을/를} 기준으로 계획하십시오."
  allow_more: 예상 범위보다 더 크게 빗나갈 수 있다고 보고 계획하십시오.
  use_predictions: 예상값은 예상 범위와 함께 제시하십시오.
  use_forecast: 예상 범위 전체를 감안해 계획하고, 새 실적이 나올 때마다 다시 예측하십시오.
  try_first: 이 관련성을 근거로 조치하기 전에, 다른 요인 때문은 아닌지 확인하십시오.
  other_predictors: 자료를 더 모으거나 다른 설명변수를 찾아보십시오.
  keep_watching: 따로 조치할 것은 없습니다. 새 실적이 나오면 다시 비교하십시오.
  rows_outside: 우연일 수도 있으나, 예상 범위를 벗어난 새 관측값 {count}개를 확인하십시오.
  added_outside: 새 수치를 쓰되, 다음 갱신 결과를 지켜보십시오. 추가된 {rows} 가운데 {count}개가 이전 모형의 {confidence} 예상 범위를 벗어났으며, 우연만으로는 약 {expected}개가 벗어납니다.
  report_samples: 시료의 정량값을 신뢰구간과 함께 보고하십시오.
  use_line: 표준시료의 범위 안에서 검량선을 사용하십시오.
  quote_both: 두 수치를 함께 밝히고, 어느 쪽이 맞더라도 무리가 없도록 계획하십시오.
  average_only: 수치는 전체 구간의 평균으로만 인용하고, 양 끝 구간에 적용하려면 먼저 그림을 확인하십시오.
  plan: 차이를 {low} ~ {high:으로/로} 보고 계획하십시오.
  follow_trend: 추세는 신뢰구간과 함께 인용하고, 새 자료가 쌓이면 다시 분석하십시오.
  not_average: 평균을 인용할 때에는 {variable}에 따라 크기가 다르다는 점도 함께 밝히십시오.
  numbering: (행 번호는 파일의 머리글 행부터 셉니다.)

others:
  title: "{outcome:과/와} 관련된 다른 변수(다른 조건이 같을 때)"
  asked: "그 밖의 {outcome} 비교"
  difference: 차이
  range: 신뢰구간
  level: "{variable}: {reference} 대비 {level}"
  pair: "{reference} 대비 {level}"
  step: "{variable} {step}당"
  increase: "{variable} {step}단위당"
  count: "{step}당"
  each_extra:
    step: "{variable} {step}당"
    rise: "{variable} {step}당"
    increase: "{variable} {step}단위당"
    count: "{step}당"
    scale_step: "{variable} 한 단계당"
  scale_step: "{variable} 한 단계당"
  flag: "{variable}(비해당 대비)"
  one_percent: "{variable} 1%당"
  trend: "{variable}(추세) {period}"
  placed: "{comparison}({place})"
  not_clear: "{comparison}(뚜렷하지 않음)"
  curved: "{comparison}(구간마다 달라 평균을 적음)"
  not_tested: "{comparison}(검정 불가)"
  untested: "검정할 수 없는 변수: {names}."
  fragile: "{comparison}(잠정)"
  unreliable: 믿기 어려움
  more: 그 밖의 비교는 전체 보고서에 있습니다.
  along_curve: "모형이 반영하지 못한 곡선 관계가 있는 변수: {names}."
  by_chance: "{names:과/와}도 관련이 있어 보이지만 우연일 수 있습니다."
  all_pairs: 신뢰구간은 모든 쌍을 비교한 점을 감안해 넓혔습니다.
  unclear: "다른 변수를 보정하면 {names:과/와}의 관련성은 뚜렷하지 않습니다."
  by_group: "{lowest} 집단에서는 {low}, {highest} 집단에서는 {high}입니다."

# The folded parts of report.md.
folded:
  others: 그 밖의 결과
  criteria: 판정 기준 전체
  findings: 점검 결과 전체
  coefficients: 회귀계수
  coefficients_withheld: 관측값 하나에 의존하는 계수가 있어 회귀계수는 보고서 본문에만 실었습니다.
  hypotheses: 설정한 가설
only_on_average: 기준 충족은 평균에 대해서만 확인되었습니다.
