# Labels that several sections share.
dates:
  day: "{year}년 {month} {day}일"
  month: "{year}년 {month}"
  year: "{year}년"
  months: {1: 1월, 2: 2월, 3: 3월, 4: 4월, 5: 5월, 6: 6월, 7: 7월, 8: 8월, 9: 9월, 10: 10월, 11: 11월, 12: 12월}
contents: 차례
logo: 로고
page: "{page} / {pages}쪽"
lead: "{title}."
try: "설정에 넣어 볼 내용:"
intercept: 절편
labelled: "{label}({unit})"
points: "{number}%포인트"
range: "{low} ~ {high}"
less_than: "{share:percent} 미만"
undefined: 정의되지 않음
shortlisted: 전체 {total}개 가운데 {shown}개를 실었으며, 나머지는 results.json에 있습니다.
errors_note: "{errors:을/를} 사용했습니다."
cut_short: 분량 제한으로 요약을 여기서 줄입니다. 나머지는 전체 보고서에 있습니다.
weight_legend: w는 각 행의 가중치이며, 평균도 가중평균입니다.

list:
  comma: ", "
  whole: "{first}, {last}"
  cut: "{first} 외 {count}개"

numbered:
  table: 표 {number}
  figure: 그림 {number}

steps:
  question: 질문
  formula: 공식
  worked: 계산
  meaning: 의미

sections:
  summary: 요약
  data: 자료
  model: 추정한 모형
  explained: 얼마나 설명하는가?
  chance: 우연일 수 있는가?
  trust: 모형을 믿을 수 있는가?
  survival: 결론은 유지되는가?
  limits: 이 분석으로 알 수 없는 것
  audit: 감사 기록
  working: 풀이 과정
  glossary: 용어 풀이
  appendix: "부록: 전체 회귀계수"

status:
  pending: 판정 보류
  fine: 양호
  inconclusive: 판단 유보
  note: 참고
  warning: 주의
  serious: 심각
  not_assessed: 평가 안 함
  passed: 충족
  failed: 미충족
  refused: 분석 불가

columns:
  setting: 설정
  period: 시점
  definition: 정의
  delay: 시차
  running_total: 누적 합계
  adj_r_squared: 수정 R²
  after: 현재
  aic: AIC
  at: 설명변수 값
  back_calculated: 역산값
  before: 기준 실행
  bic: BIC
  change: 변화량
  coefficient: 회귀계수
  column: 열 이름
  comparison: 비교
  conclusion: 결론
  cooks_distance: 쿡의 거리
  count: 행 수
  criterion: 기준
  df: 자유도
  difference: 차이
  e: 잔차 e
  e_square: e²
  error_factor: 확대 배수
  estimate: 추정값
  f: F
  fitted: 적합값 ŷ
  fitted_square: (ŷ − ȳ)²
  group: 집단
  gvif: GVIF
  in_std_errors: 표준오차 배수
  interval: "{confidence} 신뢰구간"
  kept: 사용한 행
  kind: 구분
  levels: 수준별 행 수
  leverage: 지레값
  lost: 빠진 행
  lost_known: 빠진 행 중 값이 있는 행
  lower: "{confidence} 하한"
  maximum: 최댓값
  mean: 평균
  mean_signal: 평균 신호
  median: 중앙값
  minimum: 최솟값
  ms: 평균제곱
  name: 이름
  nominal: 명목값
  outcome: 관측값
  p: p값
  percent_error: 상대오차
  prediction: 예측값
  prediction_interval: "{confidence} 예측구간"
  product: (x − x̄)(y − ȳ)
  r_squared: R²
  readings: 측정 횟수
  reason: 사유
  reference: 기준 수준
  requirement: 요건
  residual: 잔차
  result: 판정
  role: 역할
  row: 행
  rows_used: 사용한 행
  sample: 시료
  sd: 표준편차
  signal: 신호
  source: 근거
  ss: 제곱합
  status: 상태
  statistic: 통계량
  meaning: 이 분석에서의 뜻
  std_error: 표준오차
  studentized: 스튜던트화 잔차
  t: t
  term: 항
  treatment: 분석 방법
  upper: "{confidence} 상한"
  value: 값
  variable: 변수
  variation: 변동 요인
  verdict: 판정
  weight: 가중치 w
  x: x
  x_deviation: x − x̄
  x_square: (x − x̄)²
  y: y
  y_deviation: y − ȳ
  y_square: (y − ȳ)²
  r: r

findings:
  hidden_rows: 숨겨진 행
  marker_kept: 결측일 수 있는 표기
  partly_labelled: 일부 값에만 이름표가 있는 열
  named_like_total: 이름이 합계처럼 보이는 행
  unlabelled_total: 합계로 보고 뺀 행
