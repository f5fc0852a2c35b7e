# The first page, which is also the start of report.md.
qualified: 위의 심각한 문제 때문에 아래 결과는 실제와 다를 수 있으므로, 이를 감안하여 읽어야 합니다.
more_findings: 이 밖의 주의·심각 사항 {count}건은 보고서 본문에 있습니다.
more_sentences: 이 밖의 결과 {count}건은 보고서 3절이나 results.json에 있습니다.
hypotheses: 설정한 가설 {count}개의 검정 결과는 5절에 있습니다.
notes: 참고 사항

question:
  related: "{outcome:은/는} {predictors}에 따라 어떻게 달라집니까?"
  mean: "{response}의 평균은 얼마입니까?"

model:
  line: 최소제곱법(least squares)으로 직선을 적합했습니다.
  origin_line: 최소제곱법(least squares)으로 원점을 지나는 직선을 적합했습니다.
  polynomial: 최소제곱법(least squares)으로 다항 곡선을 적합했습니다.
  multiple: 최소제곱법(least squares)으로 선형 모형을 적합했습니다.
  mean: 설명변수가 없는 모형이므로 평균만 추정합니다.
  transformed: 모형이 설명하는 값은 {response}입니다.
  weighted: 각 행에는 가중치 {weights:을/를} 주었습니다.

rows:
  used: 분석에는 {n}개 행을 사용했습니다.
  all: "{read}개 행을 모두 사용했습니다."
  missing: 전체 {read}개 행 가운데 {count}개({share:percent})가 결측값 때문에 빠져 {n}개를 사용했습니다.
  some_missing: 전체 {read}개 행 가운데 결측값이 있는 {missing}개를 포함하여 {count}개({share:percent})를 빼고 {n}개를 사용했습니다.
  totals: 전체 {read}개 행 가운데 합계 행 {count}개를 빼고 {n}개를 사용했습니다.
  chosen: 전체 {read}개 행 가운데 {count}개({share:percent})를 빼고 {n}개를 사용했습니다.

criteria:
  all_met: 모든 판정 기준({count}개)을 충족합니다.
  none_met: 판정 기준 {count}개 가운데 충족한 것이 없습니다.
  some_failed: 판정 기준 {total}개 가운데 {count}개를 충족하지 못합니다.
  more: 나머지 {count}개는 감사 기록에 있습니다.
  scope: ‘{name}’ 기준은 평균({point})에서만 판정한 것입니다.
  elsewhere: 다른 값에서의 결과는 {results}입니다.

fit:
  centred: 이 모형은 {response} 변동의 {r_squared:percent|을/를} 설명합니다(결정계수 R² = {r_squared:share}).
  weighted: 이 모형은 가중치를 반영한 {response} 변동의 {r_squared:percent|을/를} 설명합니다(결정계수 R² = {r_squared:share}).
  uncentred: 절편이 없으므로 R² = {r_squared:share|은/는} 평균이 아니라 0을 기준으로 잰 값이며, 보통의 R²과 비교할 수 없습니다.
  nearly_all: 이 모형은 {response:을/를} 거의 전부 설명하여 R²을 1과 구별할 수 없습니다.
  perfect: 모형이 모든 행에 정확히 들어맞습니다. 남은 흩어짐이 없으므로 신뢰구간과 검정은 없습니다.
  miss: 개별 행은 예측값에서 대체로 {amount} 정도 벗어납니다.
  inflated_miss: 개별 행이 예측값에서 벗어나는 크기(잔차 표준오차)는 {amount}이지만, 이상값 때문에 커진 값입니다.
  relative_miss: 개별 행은 예측값에서 대체로 {amount} 정도 벗어나며, 이는 평균의 {share:percent}입니다(CV(RMSE)).

checks:
  few_rows: 다만 행이 {n}개뿐이어서 실제로 있는 문제를 놓칠 수 있습니다.
  label: 점검
  clear: 주의가 필요한 점검 결과는 없습니다.
  inconclusive: 판단을 유보한 항목은 {topics}입니다.
  not_assessed: 평가하지 않은 항목은 {topics}입니다.
  none_possible: 모형의 가정은 점검할 수 없었으며, 그 이유는 6절에 있습니다.
  key:
    note: ‘참고’는 조치가 필요 없는 사항이며, 내용은 보고서 6절에 있습니다.
    inconclusive: ‘판단 유보’는 문제가 있다고도 없다고도 말할 수 없다는 뜻입니다.

terminal:
  centred: R² = {r_squared:share}.
  uncentred: 비중심 R² = {r_squared:share}.
