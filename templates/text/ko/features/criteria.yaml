summary:
  criteria:
    pending: "{criterion}: 새 관측값이 들어오면 판정합니다."
    none_failed: 판정 기준 {count}개 가운데 미충족은 없습니다.
    all_met: 모든 판정 기준({count}개)을 충족합니다.
    none_met: 판정 기준 {count}개 가운데 충족한 것이 없습니다.
    some_failed: 판정 기준 {total}개 가운데 {count}개를 충족하지 못합니다.
    met: 충족
    not_met: 미충족
    in_doubt: 유의
    named: "{name}({source})"
    explained: "{criterion}: {facts}."
    bare: "{criterion}."
    rest: 전체 기준은 PDF와 HTML 보고서에 있습니다.
    separator: ". "
    absolute: "{quantity}의 절댓값"
    undermined: 분석에 문제가 있어 이 판정은 믿기 어렵습니다.
    undefined: "{quantity:을/를} 구할 수 없습니다"
    requirement: "{quantity:은/는} {value}이고, 기준은 {demand}입니다"
    value: "{value}이고, 기준은 {demand}입니다"
    failure: "기준 미충족: ‘{name}’"
    missed:
      figure: "기준 미충족: {quantity:은/는} {value}인데, 기준은 {demand}입니다"
      slope: "기준 미충족: {each} 약 {value}인데, 기준은 {demand}입니다"
    next:
      beyond: 가능한 범위 전체가 기준을 벗어나므로, 계획을 고치거나 기준을 다시 검토하십시오.
      across: 가능한 범위의 일부만 기준을 충족하므로, 기준을 벗어나는 경우에 대비하십시오.
      more_data: 신뢰구간의 일부만 기준을 충족하므로, 자료를 더 모은 뒤에 판단하십시오.
      model: 모형이나 자료를 보완한 뒤에 결정의 근거로 쓰십시오.
      tell: 기준을 정한 담당자에게 알리고, 충족하지 못한 기준 {count}개에 달린 결정은 보류하십시오.
    inside:
      limit: 신뢰구간({range})이 허용 한계 ±{high} 안에 있습니다
      limits: 신뢰구간({range})이 허용 범위 {low} ~ {high} 안에 있습니다
    beyond:
      limit: 신뢰구간({range})이 허용 한계 ±{high:을/를} 벗어납니다
      limits: 신뢰구간({range})이 허용 범위 {low} ~ {high:을/를} 벗어납니다
    demand:
      below: "{limit} 미만"
      at_most: "{limit} 이하"
      above: "{limit} 초과"
      at_least: "{limit} 이상"
      equal: "{limit}"
      unequal: "{limit} 이외의 값"
    estimate:
      estimate: 추정값
      ci_low: 신뢰구간 하한
      ci_high: 신뢰구간 상한
      of: "{name}의 {quantity}"
      coefficient: "{name} 계수"
    quantities:
      new_drift: 예상과의 최근 차이를 누적한 이탈 점수
      new_gap: 예상 대비 실제값의 차이
      r_squared: 모형의 설명력
      adj_r_squared: 모형의 수정 설명력
      within_r_squared: 집단 내 설명력
      cv_rmse: 평균 대비 예측 오차
      rmse: 예측 오차
      sigma: 예측 오차
      n: 관측값 수
      used: 관측값 수
      max_abs_percent_error: 표준시료의 최대 오차
      lod: 검출한계
      loq: 정량한계
      new_n: 새 관측값 수
      new_mae: 새 관측값에서의 평균 오차
      new_mape: 새 관측값에서의 실제값 대비 평균 오차
      new_rmse: 새 관측값의 예측 오차
      new_cv_rmse: 새 관측값의 평균 대비 예측 오차
      new_coverage: 예상 범위에 든 새 관측값의 비율
      new_bias: 예상값에서 실제값을 뺀 차이
      new_relative_bias: 평균 대비 예상값과 실제값의 차이

audit:
  criteria: 판정 기준

plots:
  criterion:
    title:
      missed: "{quantity}: 기준을 충족하지 못합니다"
    look: 검은 표시가 판정 기준이 보는 값입니다. 색칠한 부분에 있으면 기준을 충족하지 못합니다.
    axis: 추정값과 그 범위
    estimate: 추정값
    range: 추정 범위
    required: "기준: {demand}"
