fixed_effects:
  periods:
    caption: 기준 시점({reference}) 대비 시점별 차이
    reference: 기준
    note: 각 구간은 해당 시점 하나에 대한 것이며, 여러 시점을 함께 살핀 점은 감안하지 않았습니다.
  before:
    question: 기준 시점({reference}) 이전에도 이미 차이가 있었는가?
    meaning: F는 {f}이고 자유도는 {q}, {df}입니다({p:p}).
    beyond: 이전 시점의 차이가 우연으로 보기 어려울 만큼 크므로, 이후의 차이는 그 흐름의 연장일 수 있습니다.
    within: 이전 시점에서는 뚜렷한 차이가 보이지 않습니다. 바람직한 결과이지만, 완만한 추세는 드러나지 않았을 수 있습니다.

findings:
  pre_trend:
    adoption: "도입 전부터 도입한 개체와 나머지의 차이가 우연으로 보기 어려울 만큼 벌어지고 있었습니다({p:p}). 이후의 차이가 그 흐름의 연장일 수 있으므로 도입만의 결과로 보아서는 안 되며, 이전 흐름이 비슷한 비교집단을 찾아보십시오."
    reference: "기준 시점({reference}) 이전에도 우연으로 보기 어려운 차이가 이미 있었습니다({p:p}). 이후의 차이가 그 흐름의 연장일 수 있으므로 사건만의 결과로 보아서는 안 되며, 이전 흐름이 비슷한 비교집단을 찾아보십시오."

concerns:
  pre_trend:
    problem: 변화가 있기 전부터 집단 간 차이가 벌어지고 있었습니다.
    next: 이전 흐름이 비슷한 비교집단을 찾아보십시오.

common:
  findings:
    pre_trend: 사전 추세

plots:
  event_study:
    title:
      plain: 기준 시점({reference}) 대비 시점별 차이
      earlier: 기준 시점({reference}) 이전부터 차이가 움직이고 있었습니다
      later: 기준 시점({reference}) 이전에는 뚜렷한 차이가 없고 이후에는 뚜렷합니다
      neither: 기준 시점({reference}) 전후 모두 차이가 확실하지 않습니다
    look: "점은 각 시점의 격차에서 기준 시점({reference})의 격차를 뺀 값, 막대는 {confidence:percent} 신뢰구간입니다. 회색 점은 0 근처에 있어야 합니다."
