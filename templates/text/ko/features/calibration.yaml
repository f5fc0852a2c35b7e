summary:
  calibration:
    sample: "{name}의 정량 결과는 약 {amount}입니다"
    all: 시료 {count}개를 모두 정량했습니다
    some: 시료 {count}개 가운데 {measured}개를 정량했습니다
    none:
      one: 시료가 정량할 수 있는 범위를 벗어났습니다
      other: 시료 {count}개가 모두 정량할 수 있는 범위를 벗어났습니다
    bare: 이 검량선으로는 검출한계와 정량한계를 구할 수 없습니다
    limits: 검출한계는 {lod}, 정량한계는 {loq}입니다.
    span: 표준시료의 범위는 {span}입니다.
    untested: 두 한계 모두 표준시료의 범위({span})보다 낮아 실측으로 확인된 값은 아닙니다.
    more: 나머지 {count}개는 본문의 검량선 절에 있습니다.
    status:
      below_lod: 불검출
      below_loq: 정량한계 미만
      below_range: 검량 범위 미만
      above_range: 검량 범위 초과

calibration:
  # The line read backwards.
  worst:
    high: 검량선으로 역산했을 때 오차가 가장 큰 표준물질(명목값 {nominal})은 {error} 높게 나옵니다.
    low: 검량선으로 역산했을 때 오차가 가장 큰 표준물질(명목값 {nominal})은 {error} 낮게 나옵니다.
    exact: 검량선으로 역산하면 모든 표준물질이 명목값과 일치합니다.

  back:
    title: 검량선의 역산
    question: 표준물질을 미지 시료로 보고 역산하면 명목값에 얼마나 가까운가?
    legend: y는 신호, x는 명목값입니다. E는 역산값(back-calculated value)의 상대오차를 백분율로 나타낸 것입니다.
    here: 오차가 가장 큰 표준물질은 {row:행}입니다.
    meaning: 이는 R²으로는 알 수 없습니다. R²이 1에 매우 가까워도 낮은 농도의 표준물질은 상대오차가 클 수 있습니다.

  standards:
    caption: 표준물질의 {predictor} 역산값
    cut: 표준물질 {total}개 가운데 오차가 큰 {shown}개를 실었으며, 나머지는 results.json에 있습니다.

  limits:
    title: 검출한계와 정량한계
    question: 바탕 시료와 구별할 수 있는 최소량과 정량할 수 있는 최소량은 얼마인가?
    legend: 여기의 σ는 모형의 오차 표준편차가 아니라 바탕 시료의 잡음을 대신하는 값이고, b₁은 기울기입니다.
    meaning: 검출한계(limit of detection, LOD)인 {lod}보다 낮으면 바탕 시료와 확실히 구별할 수 없습니다. 정량한계(limit of quantitation, LOQ)인 {loq}보다 낮으면 수치로 보고하기에는 너무 불확실합니다.
    extrapolated: 둘 다 가장 낮은 표준물질보다 낮아, 측정으로 확인하지 않고 외삽한 값입니다.
    undefined: 이 검량선으로는 잡음을 추정할 수 없어 검출한계와 정량한계를 구할 수 없습니다.
    sigma:
      intercept: 여기서 σ = {sigma:은/는} {errors:으로/로} 구한 절편의 표준오차입니다.
      residual: 여기서 σ = {sigma:은/는} 검량선의 잔차 표준편차입니다.
      given: 여기서 σ = {sigma:exact|은/는} 설정에서 지정한 값입니다.

  unknowns:
    caption: 미지 시료의 {predictor} 추정값
    note: 각 구간은 {errors:으로/로} 구한 검량선의 불확실성과 시료의 측정 잡음을 함께 반영하며, 잡음의 크기는 표준물질과 같다고 가정합니다.
    status:
      quantified: 정량됨
      below_lod: 검출한계 미만
      below_loq: 정량한계 미만
      below_range: 검량 범위 미만
      above_range: 검량 범위 초과

findings:
  calibration_error:
    one: 표준물질 1개의 역산값이 {tolerance:percent} 넘게 벗어납니다({row:행}, 명목값 {nominal:exact}, 오차 {error:percent}). R²이 높아도 이 농도 부근의 결과는 믿기 어렵습니다. 해당 표준물질과 가중치, 검량 범위를 확인하십시오.
    other: 표준물질 {count}개의 역산값이 {tolerance:percent} 넘게 벗어납니다(가장 큰 것은 {row:행}, 명목값 {nominal:exact}, 오차 {error:percent}). R²이 높아도 이 농도 부근의 결과는 믿기 어렵습니다. 해당 표준물질과 가중치, 검량 범위를 확인하십시오.
  unknown_out_of_range: "{names:은/는} 정량한계보다 낮거나 검량 범위를 벗어납니다. 측정값으로 보고하지 말고 범위 안에서 다시 측정하십시오."
  uncertain_slope: 검량선의 기울기가 너무 불확실하여 역산값을 믿기 어렵고 시료의 구간도 너무 좁습니다. 더 넓은 범위에서 표준물질을 더 측정하십시오.

concerns:
  calibration_error:
    problem: 일부 표준시료의 역산값이 참값에서 크게 벗어납니다.
    next: 그 부근의 결과를 보고하기 전에 검량선을 다시 작성하십시오.
    problem_in_detail: 농도 {nominal:exact}인 표준시료의 역산 오차가 {error:percent}입니다.
  unknown_out_of_range:
    problem: 일부 시료가 정량할 수 있는 범위를 벗어났습니다.
    next: 범위를 벗어난 시료는 희석하거나 농축하여 다시 측정하십시오.
  uncertain_slope:
    problem: 검량선이 불확실하여 시료의 값을 읽기 어렵습니다.
    next: 표준시료를 더 넓은 범위에서 더 많이 측정하십시오.

common:
  findings:
    calibration_error: 검량 오차
    unknown_out_of_range: 정량 범위 밖의 시료
    uncertain_slope: 불확실한 기울기
  sections:
    calibration: 검량

plots:
  samples:
    title:
      inside:
        one: 시료는 정량 범위 안에 있습니다
        other: "시료 {count}개가 모두 정량 범위 안에 있습니다"
      outside:
        one: 시료가 정량 범위를 벗어납니다
        other: "시료 {count}개가 모두 정량 범위를 벗어납니다"
      some: "시료 {total}개 중 {count}개가 정량 범위를 벗어납니다"
    look: 점은 표준물질, 마름모는 시료입니다. 범위를 벗어난 시료는 속을 비웠습니다.
  calibration:
    title:
      exact: 모든 표준물질이 정확히 역산됩니다
      largest: "가장 큰 역산 오차는 명목값 {nominal}에서 나온 {error}%입니다"
    axis: "{name} 명목값"
    error_axis: 검량선으로 역산한 값의 오차
    look: 오차는 낮은 농도에서도 작아야 하고 0의 위아래에 고루 있어야 합니다.
    cut: "오차가 가장 큰 {count}개만 그렸습니다."
  key:
    quantitation_limit: 정량한계
