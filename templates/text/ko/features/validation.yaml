validation:
  # How far off the model is on rows that its fit did not see.
  with_percent: "{amount}({percent})"
  miss:
    leave_one_out: 기존 사례로 시험해 보면 예측은 평균 {amount} 빗나갑니다.
    leave_group_out: 기존 사례로 시험해 보면 새 {group}에 대한 예측은 평균 {amount} 빗나갑니다.
    rolling_origin: 지난 기간을 그 이전 자료만으로 예측해 보니 평균 {amount} 빗나갔습니다.
  tried:
    leave_one_out: "{rows:을/를} 하나씩 빼고, 나머지로 추정한 모형으로 예측했습니다."
    leave_group_out: "{rows:을/를} 예측하되, 같은 {group}의 자료는 모두 빼고 추정한 모형을 썼습니다."
    rolling_origin:
      one: 과거의 {fits}개 시점에서 그 이전 자료만으로 모형을 추정하고 바로 다음 행을 예측했습니다.
      other: 과거의 {fits}개 시점에서 그 이전 자료만으로 모형을 추정하고 최대 {count}개 행 뒤까지 예측했습니다.
  guess:
    mean: 평균값을 그대로 쓰는 방법
    last_value: 마지막 값을 그대로 쓰는 방법
    year_before: 전년 같은 기간의 값을 그대로 쓰는 방법
  benchmark:
    better: "{guess:은/는} 평균 {amount} 빗나가 모형보다 정확했습니다."
    as_good: "{guess:은/는} 오차가 평균 {amount:으로/로} 다소 작았지만, 우연일 수 있는 차이입니다."
    worse: "{guess:은/는} 평균 {amount} 빗나갑니다."
  yes_or_no: 결과가 ‘예’ 아니면 ‘아니요’이므로 확률을 잘 맞혀도 개별 오차는 큽니다.
  why: 모형은 추정에 쓴 자료에서 실제보다 잘 맞아 보이므로, 추정에 쓰지 않은 자료로 검증했습니다.
  unpredictable: "{count}개 행은 같은 수준의 다른 행이 없는 등 나머지 자료에 비슷한 행이 없어 검증하지 못했습니다."
  measures:
    caption: "{outcome} 예측의 오차"
    head: 추정에 쓰지 않은 자료에서
    mae: 평균 절대 오차(MAE)
    mape: 실제값 대비 평균 절대 오차(MAPE)
    rmse: 큰 오차에 더 민감한 평균 제곱근 오차(RMSE)
    coverage: "{confidence} 예측구간에 든 실제값의 비율"
    benchmark: "{guess}의 평균 절대 오차"
  lesson:
    title: 교차검증 오차
    question: 추정에 쓰지 않은 관측값을 예측하면 얼마나 빗나가는가?
    legend: "y는 실제값, m은 예측한 횟수입니다. {how} MAE₀는 모형 없이 단순하게 예측했을 때의 같은 값입니다."
    leave_one_out: 예측값 ŷ은 그 행을 빼고 추정한 모형에서 얻습니다. 그 오차는 잔차 e를 지레값 h만큼 키운 것과 같아서 다시 추정할 필요가 없습니다.
    leave_group_out: 같은 집단의 행은 서로 닮았으므로, 예측값 ŷ은 그 행이 속한 집단을 통째로 빼고 추정한 모형에서 얻습니다.
    rolling_origin: 나중 자료를 쓰면 답을 미리 보는 셈이므로, 예측값 ŷ은 그 이전 자료만으로 추정한 모형에서 얻습니다.
    transformed: 오차는 y와 ŷ을 {outcome:으로/로} 되돌린 뒤에 잽니다.
    sampled: 각 행은 평균이 1이 되도록 맞춘 표본 가중치만큼 반영합니다.
    meaning: 새 예측은 평균 {amount} 정도 빗나갈 것으로 보이며, 훨씬 크게 빗나가는 경우도 있습니다.
    caution: 이는 새 자료가 지금 자료와 비슷할 때에만 성립하며, 여러 식을 시험해 보고 고른 모형이라면 실제 오차는 더 클 수 있습니다.
  change:
    same: 검증에서의 평균 오차는 {new:으로/로} 그대로입니다.
    moved: 검증에서의 평균 오차는 {old}에서 {new:으로/로} 바뀌었습니다.
    other_method: 검증에서의 평균 오차는 이전에 {old}, 이번에 {new}이지만 검증 방법이 서로 다릅니다.
  cut_off: 자료에 음수가 없으므로 범위의 하한은 0에서 끊었습니다.
  chances: 예측값은 같은 조건의 대상 가운데 해당할 것으로 보이는 비율입니다.

summary:
  criteria:
    quantities:
      unseen_n: 검증에서 예측한 횟수
      unseen_mae: 검증에서의 평균 오차
      unseen_mape: 검증에서의 실제값 대비 평균 오차
      unseen_rmse: 검증에서의 평균 제곱근 오차
      unseen_coverage: 검증에서 예상 범위에 든 비율
      unseen_benchmark_mae: 단순 예측의 평균 오차
      predicted_r_squared: 교차검증에서의 설명력

common:
  sections:
    validation: 예측은 얼마나 빗나가는가?

plots:
  validation:
    title:
      miss: 추정에 쓰지 않은 자료에서 평균 {amount} 빗나갔습니다
      worse: 추정에 쓰지 않은 자료에서는 단순 예측보다 많이 빗나갔습니다
      shares: 추정에 쓰지 않은 자료의 예측 확률과 실제 비율
    look_shares: 점 하나는 예측 확률이 비슷한 행을 10분의 1씩 묶은 것입니다. 직선 위에 있으면 확률이 맞은 것입니다.
    look: 점 하나는 그 행을 빼고 예측한 결과입니다. 직선에 가까울수록 정확한 예측입니다.
