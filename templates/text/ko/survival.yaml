# The other analyses. A scenario is named in estimators.yaml if it is a kind of standard errors, and else here:
# `name` heads its line in the table, and `phrase` opens a sentence on page 1.
perfect: 완전 적합이므로 다른 방법으로 추정해 볼 불확실성이 없습니다.
caption: 분석 방법에 따른 결과(결론을 점검할 뿐, 관측값을 지우라는 권고는 아님)
subject: 각 줄은 “{comparison}”에 대한 {outcome}의 차이입니다. 이 보고서는 {errors:을/를} 씁니다.
reported: 이 보고서의 결과
errors: "{label} 표준오차({allows})"
estimator: "{name} 표준오차"

errors_phrase: "{label} 표준오차를 쓰면"

scenarios:
  of_means:
    name: 대푯값 대신 평균을 비교
    phrase: 평균을 비교하면
  robust_fit:
    name: 이상값의 가중치를 낮춘 강건 회귀(MM 추정)
    phrase: 이상값의 가중치를 낮추면
    untried: 강건 회귀
  effective_rows:
    name: 추정값을 좌우하는 소수의 관측값만으로 자유도 계산
    phrase: 추정값을 좌우하는 관측값만 세면
  without_influential_rows:
    name: 영향력이 가장 큰 관측값 {count}개 제외
    phrase: 영향력이 가장 큰 관측값 {count}개를 빼면
    untried: 영향력이 가장 큰 관측값을 뺀 추정
  without_outliers:
    name: 동떨어진 관측값 {count}개 제외
    phrase: 동떨어진 관측값 {count}개를 빼면
  without_ended:
    name: 도입을 중단한 뒤의 관측값 제외
    phrase: 도입을 중단한 뒤의 관측값을 빼면
  within_groups:
    name: 같은 {column} 안에서만 비교
    phrase: "{column:이/가} 같은 관측값끼리 비교하면"
  with_trend:
    name: "{column}에 따른 추세 반영"
    phrase: 시간에 따른 추세를 반영하면
  in_changes:
    name: "{column} 기준 전기 대비 변화량으로 분석"
    phrase: 직전 시점 대비 변화량으로 보면
  with_step:
    name: "{column}에 따른 수준 변화 반영"
    phrase: 도중의 수준 변화를 반영하면
  with_seasons:
    name: "{column}의 계절성 반영"
    phrase: 계절성을 반영하면
  with_curve:
    name: "{column}의 곡선 관계 반영"
    phrase: "{column}의 곡선 관계를 반영하면"
  as_levels:
    name: "{column:을/를} 범주로 취급"
    phrase: "{column:을/를} 범주로 다루면"
  with_column:
    name: "{column} 보정"
    phrase: "{column:을/를} 보정하면"
  with_log_column:
    name: "{column}의 로그값 보정"
    phrase: "{column}의 로그값을 보정하면"

on_fewer_rows: "{analysis}(값이 있는 관측값 {count}개)"
not_shown:
  columns: "모형에 쓰지 않은 다음 열도 하나씩 보정해 보았습니다: {names}."
  curves: "다음 변수에도 곡선을 넣어 보았습니다: {names}."

rows_intro: 쿡의 거리로 본 영향력이 가장 큰 관측값은 {rows:행}입니다.

conclusion:
  other_question: 질문이 달라 답도 다름
  clear: 0을 포함하지 않음
  unclear: 0을 포함
  untested: 검정 불가
  holds: 같음
  flips: 경계선
  overturns: 뒤집힘
  depends: 선행 요인이면 달라짐
  not_called_for: 다르지만 판정에서 제외

answer:
  means_differ: 이 결과는 대푯값에 대한 것이며, 평균에는 그대로 적용되지 않습니다.
  holds: 시도한 어느 방법에서도 결론은 같습니다.
  not_overturned: 이 방법들로는 결론이 뒤집히지 않습니다.
  other_fault: 이 방법들로는 결론이 뒤집히지 않지만, 진단에서 발견된 문제가 해결되는 것도 아닙니다.
  flips: 결론이 달라지는 방법도 있지만 결과를 뒤집을 정도는 아닙니다. 경계 부근의 결과는 쉽게 넘나들고, 자료에서 그 방법을 택할 근거가 보이지 않는 경우도 있기 때문입니다.
  depends: "{column:을/를} 모형에 넣어야 하는지에 따라 결론이 달라지며, 이는 자료만으로는 알 수 없습니다."
  overturns: 타당한 다른 방법을 쓰면 결론이 뒤집히므로 잠정적인 결론으로 보아야 합니다.

fragile: 회귀계수 가운데 {names}에 대한 결론은 불안정합니다. 유의수준 {alpha}에서의 유의성이나 부호가 바뀌고, 추정값이나 표준오차도 크게 달라집니다.
drifting: 회귀계수 가운데 {names:은/는} 값이 크게 달라지지는 않으나 유의수준 {alpha}에서의 유의성이 바뀝니다.
shape: 다만 어느 방법도 모형의 형태가 맞지 않는 문제를 바로잡지는 못합니다.
