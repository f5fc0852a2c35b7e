findings:
  dynamic_panel:
    biases: "{column}별 고정효과와 {response}의 과거 값이 모형에 함께 들어 있는데, 시점은 각각 {periods}개 정도뿐입니다. 이때는 대상이 아무리 많아도 추정값이 치우칩니다(Nickell 편향). 편향을 빼면 {name}의 추정값은 {before:이/가} 아니라 대략 {after}입니다. 과거 값이나 고정효과 가운데 하나를 빼거나, 시점을 늘리거나, Arellano–Bond 같은 동적 패널 기법을 쓰십시오."
    shifts: "{column}별 고정효과와 {response}의 과거 값이 모형에 함께 들어 있고, 시점은 각각 {periods}개 정도입니다. 그래서 추정값이 조금 치우치며(Nickell 편향), 신뢰구간은 이를 반영하지 못합니다. 편향을 빼면 {name}의 추정값은 {before:이/가} 아니라 대략 {after}입니다."
    spares: "{column}별 고정효과와 {response}의 과거 값이 모형에 함께 들어 있는데, 시점은 각각 {periods}개 정도뿐입니다. 그래서 과거 값의 회귀계수는 실제보다 작게 나오지만(Nickell 편향), 주요 결과에 생기는 편향은 오차한계에 비해 작습니다."

concerns:
  dynamic_panel:
    problem: 시점이 적은데 {outcome}의 과거 값을 설명변수로 써서 결과가 왜곡됩니다.
    next: "{outcome}의 과거 값을 빼거나 시점을 늘려 다시 분석하십시오."
    shifts:
      problem: "{outcome}의 과거 값을 설명변수로 써서 추정값이 조금 치우치며, 신뢰구간은 이를 반영하지 못합니다."

common:
  findings:
    dynamic_panel: 고정효과와 함께 쓴 반응변수의 과거 값
