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
