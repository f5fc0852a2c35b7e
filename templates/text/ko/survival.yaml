# The sensitivity checks. A scenario is named in estimators.yaml if it is a kind of standard errors, and else here.
intro: 믿을 만한 결론이라면 표준오차의 종류나 몇몇 관측값에 좌우되지 않아야 합니다. 여기서는 이를 바꾸어 가며 다시 추정합니다. 결론의 민감도를 보는 것일 뿐, 관측값을 지우라는 권고는 아닙니다.
perfect: 완전 적합이므로 다른 방법으로 추정해 볼 불확실성이 없습니다.
caption: 분석 방법에 따른 결과
subject: 각 줄은 “{comparison}”에 대한 {outcome}의 차이입니다. 이 보고서는 {errors:을/를} 씁니다.
reported: 이 보고서의 결과
errors: "{label} 표준오차({allows})"
estimator: "{name} 표준오차"

scenarios:
  robust_fit:
    name: 이상값의 가중치를 낮춘 로버스트 회귀(MM 추정)
    untried: 로버스트 회귀
  effective_rows:
    name: 추정값을 좌우하는 소수의 관측값만으로 자유도 계산
    untried: 유효 관측값 수의 계산
  without_influential_rows:
    name: 영향력이 가장 큰 관측값 {count}개 제외
    untried: 영향력이 가장 큰 관측값을 뺀 추정

rows_intro: 쿡의 거리로 본 영향력이 가장 큰 관측값은 {rows:행}입니다.

conclusion:
  clear: 0을 포함하지 않음
  unclear: 0을 포함
  untested: 검정 불가
  holds: 같음
  flips: 경계선
  overturns: 뒤집힘

answer:
  holds: 시도한 어느 방법에서도 결론은 같습니다.
  not_overturned: 이 방법들로는 결론이 뒤집히지 않습니다.
  other_fault: 이 방법들로는 결론이 뒤집히지 않지만, 진단에서 발견된 문제가 해결되는 것도 아닙니다.
  flips: 방법에 따라 신뢰구간이 0을 포함하기도 하고 포함하지 않기도 합니다. 경계 부근의 결과는 쉽게 넘나들고, 가정이 많은 방법이 가정이 적은 방법을 뒤집지는 못하므로 이것만으로 결론이 바뀌지는 않습니다.
  overturns: 타당한 다른 방법을 쓰면 결론이 뒤집히므로 잠정적인 결론으로 보아야 합니다.

fragile: 회귀계수 가운데 {names}에 대한 결론은 불안정합니다. 유의수준 {alpha}에서의 유의성이나 부호가 바뀌고, 추정값이나 표준오차도 크게 달라집니다.
drifting: 회귀계수 가운데 {names:은/는} 값이 크게 달라지지는 않으나 유의수준 {alpha}에서의 유의성이 바뀝니다.
shape: 다만 어느 방법도 모형의 형태가 맞지 않는 문제를 바로잡지는 못합니다.
