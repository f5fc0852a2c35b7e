# Findings, and the verdicts on the assumptions. The first key is the finding’s code.
# A finding says what was seen, what follows from it, and what to do. It holds no config key: its suggestion does.
little_power:
  mild: 관측값이 {count}개뿐이어서 가정에서 크게 벗어난 경우만 찾아낼 수 있습니다.
  severe: 관측값이 {count}개(잔차 자유도 {df})뿐이어서 검정력이 낮고, 실제로 문제가 있어도 대부분 놓칩니다.
not_assessed:
  explained: 이 점에서도 잔차가 이상해 보이지만 다른 발견 사항으로 설명됩니다. 그 문제를 해결한 뒤에 다시 판단하십시오.
  perfect_fit: 모형이 모든 관측값과 정확히 일치하므로 살펴볼 잔차가 없습니다.
  too_few_rows: 관측값이 너무 적어 잔차의 패턴을 볼 수 없습니다.
  no_predictors: 모형에 점검할 설명변수가 없습니다.
  no_declared_order: 자료의 시간 순서를 알 수 없어 오차의 자기상관은 확인하지 못했습니다. 관측값이 서로 독립인지는 자료를 수집한 방식을 보고 판단하십시오.
  tied_order: 시점이 같은 관측값이 있어 검정할 순서가 하나로 정해지지 않습니다.
  saturated_model: 설명변수가 취하는 값의 종류가 너무 적어 곡선 관계가 있어도 알 수 없습니다.
  yes_or_no: 반응변수가 예/아니요 값이므로 잔차가 정규분포를 따를 수 없고, 드문 쪽 값도 이상값이 아닙니다.
  equal_residuals: 잔차의 크기가 모두 같아 검정할 패턴이 없습니다.
  leverage_one: 곡선 관계가 있더라도 관측값 하나에 달려 있어 그 관측값의 오차와 구별할 수 없습니다.
