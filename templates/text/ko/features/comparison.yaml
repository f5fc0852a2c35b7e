comparison:
  # Other formulas beside the main model.
  intro: 아래 모형은 모두 같은 관측값 {n}개로 추정했습니다. 한 모형이 다른 모형의 축소모형이면, 빠진 항이 유의한지를 {errors}에 따른 부분 F 검정으로 확인합니다.
  cost: 비교 모형에만 필요한 값이 없어 관측값 {count}개가 빠졌습니다. 비교하지 않으면 주 모형은 관측값을 {alone}개까지 쓸 수 있습니다.
  main: 주 모형
  caption: 모형별 추정 결과
  corner: 모형
  response: 반응변수
  answer: "분석 결과({comparison})"
  fixed_effects: "{name} 고정효과"
  included: 포함
  left_out: 미포함
  rows: 관측값 수
  notes:
    answer: 대괄호 안은 {confidence} 신뢰구간입니다.
    errors: 소괄호 안은 {errors}입니다.
    dash: 줄표는 그 모형에 없거나 주 모형과 비교할 수 없는 값입니다.
    fit: 수정 R²은 클수록, AIC와 BIC는 작을수록 좋습니다.

  own_errors: 관측값 하나로 정해지는 회귀계수가 있어 이 모형에는 {own:을/를} 썼습니다.
  equivalent: 주 모형을 달리 표현한 것으로, 적합값이 같습니다.
  not_nested: 주 모형과 서로 포함 관계가 아니어서 F 검정을 할 수 없으므로, AIC와 BIC로 비교합니다.
  other_response: 반응변수가 주 모형과 달라 R², AIC, BIC를 비교할 수 없습니다.
  untested: 주 모형과 포함 관계에 있지만 둘 사이의 F 검정이 정의되지 않습니다.

  smaller:
    clear: 이 모형에서 뺀 항이 유의하므로 주 모형이 낫습니다(F = {f}, 자유도 {q}, {p:p}).
    unclear: 이 모형에서 뺀 항의 회귀계수가 0일 가능성을 배제할 수 없습니다(F = {f}, 자유도 {q}, {p:p}).

  larger:
    clear: 이 모형에 더한 항이 유의하므로 주 모형보다 이 모형이 낫습니다(F = {f}, 자유도 {q}, {p:p}).
    unclear: 이 모형에 더한 항의 회귀계수가 0일 가능성을 배제할 수 없습니다(F = {f}, 자유도 {q}, {p:p}).

common:
  sections:
    comparison: 모형 비교
