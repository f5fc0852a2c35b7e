# Findings, and the verdicts on the assumptions. The first key is the finding’s code.
# A finding says what was seen, what follows from it, and what to do. It holds no config key: its suggestion does.
little_power:
  mild: 관측값이 {count}개뿐이어서 가정에서 크게 벗어난 경우만 찾아낼 수 있습니다.
  severe: 관측값이 {count}개(잔차 자유도 {df})뿐이어서 검정력이 낮고, 실제로 문제가 있어도 대부분 놓칩니다.
not_assessed:
  explained: 이 점에서도 잔차가 이상해 보이지만 다른 발견 사항으로 설명됩니다. 그 문제를 해결한 뒤에 다시 판단하시기 바랍니다.
  perfect_fit: 모형이 모든 관측값과 정확히 일치하므로 살펴볼 잔차가 없습니다.
  too_few_rows: 관측값이 너무 적어 잔차의 패턴을 볼 수 없습니다.
  no_predictors: 모형에 점검할 설명변수가 없습니다.
  no_declared_order: 자료의 시간 순서를 알 수 없어 오차의 자기상관은 확인하지 못했습니다. 관측값이 서로 독립인지는 자료를 수집한 방식을 보고 판단해야 합니다.
  tied_order: 시점이 같은 관측값이 있어 검정할 순서가 하나로 정해지지 않습니다.
  saturated_model: 설명변수가 취하는 값의 종류가 너무 적어 곡선 관계가 있어도 알 수 없습니다.
  equal_residuals: 잔차의 크기가 모두 같아 검정할 패턴이 없습니다.
  leverage_one: 곡선 관계가 있더라도 관측값 하나에 달려 있어 그 관측값의 오차와 구별할 수 없습니다.

fragile_conclusion:
  errors: "{name}에 대한 결론이 표준오차의 종류에 따라 달라집니다. 현재는 {p_before:p}이지만 가정이 더 적은 {estimator} 표준오차로는 {p_after:p}입니다. 이쪽을 따르시기 바랍니다."
  effective_rows: "{name}의 추정값이 소수의 관측값에 크게 의존하여 표준오차 자체가 불확실합니다. 현재는 {p_before:p}이지만 이를 감안하면 {p_after:p}입니다. 결론을 잠정적으로 보고 비슷한 관측값을 더 모으시기 바랍니다."
  rows: "{name}에 대한 결론이 영향력이 가장 큰 관측값 {count}개({rows:행})에 달려 있습니다. 이를 빼면 추정값이 {before}({p_before:p})에서 {after}({p_after:p})까지 움직입니다. 원자료를 확인하고 결론은 잠정적으로 보시기 바랍니다."
