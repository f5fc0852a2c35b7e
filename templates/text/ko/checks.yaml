# What all checks share. en/checks.yaml explains the keys.
weighted: 진단에 쓰는 잔차에는 가중치의 제곱근을 곱했습니다.

not_assessed:
  too_few_rows: "{test:은/는} 관측값이 너무 적어 생략했습니다."
  too_many_rows: "{test:은/는} 적용할 수 있는 표본 크기를 넘어 생략했습니다."
  tied_order: "{test:은/는} 시점이 같은 관측값이 있어 생략했습니다."
  leverage_one: "{test:은/는} 지레값이 1인 관측값이 있어 생략했습니다. 다른 강건 표준오차는 이런 관측값을 반영하지 못하므로, 거기에 의존하는 회귀계수에서는 너무 작게 나올 수 있습니다."
  too_many_coefficients: "{test:은/는} 회귀계수가 너무 많아 생략했습니다."
  coarse_response: "{test:은/는} 반응변수 값이 같은 관측값이 너무 많아 생략했습니다."
  coefficient_lost: 그 관측값에 전적으로 의존하는 회귀계수가 있어 {test:은/는} 불가능합니다. 그 회귀계수는 해당 관측값이 없으면 유지되지 않습니다.
