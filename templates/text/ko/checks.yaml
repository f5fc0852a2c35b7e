# What all checks share. en/checks.yaml explains the keys.
weighted: 진단에 쓰는 잔차에는 가중치의 제곱근을 곱했습니다.

not_assessed:
  perfect_fit: "{test:은/는} 완전 적합이어서 잔차가 없으므로 생략했습니다."
  too_few_rows: "{test:은/는} 관측값이 너무 적어 생략했습니다."
  too_many_rows: "{test:은/는} 적용할 수 있는 표본 크기를 넘어 생략했습니다."
  no_predictors: "{test:은/는} 설명변수가 없어 생략했습니다."
  no_declared_order: "{test:은/는} 자료의 시간 순서를 알 수 없어 생략했습니다."
  tied_order: "{test:은/는} 시점이 같은 관측값이 있어 생략했습니다."
  no_replicates: "{test:은/는} 설명변수 값이 같은 반복 측정이 없어 생략했습니다."
  identical_replicates: "{test:은/는} 반복 측정값이 모두 같아 생략했습니다."
  saturated_model: "{test:은/는} 더 시험해 볼 형태가 없는 포화모형이어서 생략했습니다."
  exact_bend: "{test:은/는} 곡선이 모든 관측값과 정확히 일치하여 비교할 오차가 남지 않으므로 생략했습니다."
  equal_residuals: "{test:은/는} 잔차의 크기가 모두 같아 생략했습니다."
  leverage_one: "{test:은/는} 지레값이 1인 관측값이 있어 생략했습니다. 다른 강건 표준오차는 이런 관측값을 반영하지 못하므로, 거기에 의존하는 회귀계수에서는 너무 작게 나올 수 있습니다."
  too_many_coefficients: "{test:은/는} 회귀계수가 너무 많아 생략했습니다."
  yes_or_no: "{test:은/는} 반응변수가 예/아니요 값이어서 생략했습니다."
  coarse_response: "{test:은/는} 반응변수 값이 같은 관측값이 너무 많아 생략했습니다."
  coefficient_lost: 그 관측값에 전적으로 의존하는 회귀계수가 있어 {test:은/는} 불가능합니다. 그 회귀계수는 해당 관측값이 없으면 유지되지 않습니다.
