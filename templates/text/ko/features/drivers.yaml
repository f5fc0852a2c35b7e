drivers:
  # Which predictors matter most.
  lead:
    most: "{outcome:과/와} 가장 관련이 큰 요인은 {names}입니다"
    all: "{outcome:은/는} {names} 모두와 뚜렷한 관련이 있습니다"
    acting_together: "{outcome:은/는} {names}의 조합에 따라 달라집니다"
    beside: "{groups:을/를} 제외하면, {outcome:과/와} 가장 관련이 큰 요인은 {names}입니다"
    even: 여러 요인이 {outcome:과/와} 관련이 있으며, 뚜렷이 앞서는 요인은 없습니다
    only_clear: "{outcome:과/와}의 관련성이 가장 뚜렷한 요인은 {names}입니다"
    overlap: "요인 전체로는 {outcome:과/와} 관련이 있지만, 어느 하나를 가려내기는 어렵습니다"
    none: "{outcome:과/와} 관련성이 뚜렷한 요인은 없습니다"
    untested: "이 자료로는 어느 요인이 {outcome:을/를} 가장 많이 설명하는지 알 수 없습니다"
  together: 요인 {count}개를 합치면 {outcome} 변동의 {share:을/를} 설명합니다.
  together_absorbed: "{groups:으로/로} 설명되는 몫에 더해, 이 요인들이 {outcome} 전체 변동의 {share:을/를} 추가로 설명합니다."
  direction: 다른 요인이 같을 때 {statement}.
  only_on_average: 하나씩 평균만 보면 뚜렷한 차이가 없으므로, 조합별로 나누어 보아야 합니다.
  like_chance: 우연일 가능성을 배제하기에는 근거가 부족합니다.
  varies: "{variable:과/와} {outcome}의 관계는 {others}에 따라 달라지므로, 하나로 요약한 수치는 평균일 뿐입니다."
  may_not_vary: "{variable:과/와} {outcome}의 관계가 {others}에 따라 달라지는지는 뚜렷하지 않습니다."
  too_close: 이 요인들 사이의 순위는 확실하지 않습니다.
  borrowed: 기여도는 {name:이/가} {share:으로/로} 가장 크지만, 다른 요인과 겹친 탓이거나 우연일 수 있습니다.
  rounded: 반올림 때문에 기여도의 합은 전체와 조금 다릅니다.
  weak: 따라서 이 요인들만으로 개별 사례를 설명하기는 어렵습니다.

  # Where a few rows decide which links are clear.
  rows:
    lead: "어느 요인이 {outcome:과/와} 관련이 있는지는 {rows}에 따라 달라집니다"
    reveals: "{analysis} {names}의 관련성이 뚜렷해집니다."
    removes: "{analysis} {names}의 관련성은 뚜렷하지 않습니다."
    reverses: "{analysis} {names}의 방향이 반대가 됩니다."
    also: 또한
    with_all: 자료를 모두 쓰면
    note: 수치는 {outcome}의 차이이고, 괄호 안은 신뢰구간입니다. 구간이 0을 포함하면 뚜렷하지 않은 것입니다.

  change:
    kept: 기여도가 가장 큰 변수는 여전히 {name}입니다(이전 {old}, 현재 {new}).
    overtook: 기여도가 가장 큰 변수가 바뀌었습니다(이전 {earlier} {old}, 현재 {name} {new}).

  intro: 기여도는 R² 가운데 그 변수의 몫이며, 여러 변수가 함께 설명하는 부분은 고르게 나눕니다. 이 자료에서 그 변수가 얼마나 달라지는지에 좌우되고, 그 변수를 바꾸었을 때 얻는 효과를 뜻하지는 않습니다.
  caption: 설명변수별 기여도
  predictor: 요인
  share: 기여도
  smaller: "관련은 있으나 기여도가 더 작은 요인: {names}."
  unlinked: "다른 요인을 보정하면 관련성이 뚜렷하지 않은 요인: {names}."
  difference: "{outcome} 차이"
  note: 차이는 다른 설명변수가 같은 관측값끼리 비교한 값입니다. 기여도가 비슷한 변수는 다른 자료에서 순위가 바뀔 수 있습니다.
  chance_note: 요인 {total}개를 함께 살폈으므로, 근거가 약한 관련성은 우연일 수 있습니다.
  allowed_for: "{name}(보정만 하고 비교하지 않음)"
  overlap_note: "다른 요인을 보정하면 {names:과/와}의 관련성은 거의 남지 않습니다."
  against: "{name}({reference} 대비)"
  groups: "{name}({count}개 집단)"
  one_pair: "{name}({count}개 집단 중 한 쌍)"
  widest_pair: "{name}({count}개 집단 중 최대 격차)"
  may_be_chance: "{name}(근거 약함)"
  unclear: "{name}(뚜렷하지 않음)"
  untested: "{name}(검정 불가)"
  averaged: "{name}(평균일 뿐임)"
  turns:
    peak: "{outcome:은/는} {variable:이/가} 약 {value}일 때까지 오르다가 그 뒤로 내려갑니다."
    trough: "{outcome:은/는} {variable:이/가} 약 {value}일 때까지 내려가다가 그 뒤로 오릅니다."
  peak: 오르다가 내려감
  trough: 내려가다가 오름

  lesson:
    title: R²을 설명변수별로 나누기
    question: 서로 관련된 설명변수는 같은 변동을 겹쳐서 설명하므로, 모형에 먼저 넣은 변수가 그 몫을 가져갑니다. {name}의 공정한 몫은 얼마일까요?
    legend: p는 설명변수의 수입니다. g₁은 이 변수를 첫 번째로 넣을 때 R²의 증가분, g₂는 두 번째로 넣을 때의 평균 증가분입니다. 교호작용 항은 관련 변수가 모두 들어간 때에 넣습니다. Lindeman, Merenda, Gold의 방법입니다.
    gains: "{name:을/를} 처음에 넣을 때부터 마지막에 넣을 때까지의 값입니다."
    sampled: 설명변수가 {total}개이면 가능한 순서가 너무 많아, 무작위로 뽑은 순서 {orders}개의 평균을 썼습니다. 실행할 때마다 같은 순서를 씁니다.
    meaning: "넣는 순서를 모두 고려하면 {name:은/는} R²을 평균 {share}p 높입니다."
    ends: 이 변수 하나만으로는 {alone:을/를} 설명하고, 다른 변수를 모두 넣은 뒤에는 {last}p를 더 설명합니다.

plots:
  drivers:
    title:
      largest: 기여도는 {name:이/가} {share:으로/로} 가장 큽니다
      tied: "{names}의 기여도가 가장 크며, 서로 비슷합니다"
      not_clear: "기여도는 {name:이/가} 가장 크지만, 그 관련성은 확실하지 않습니다"
      with_all_rows: 자료를 모두 쓰면 {name}의 기여도가 가장 큽니다
      none: 독자적인 관련성이 뚜렷한 요인은 없습니다
    look: 막대는 각 요인이 설명하는 변동의 비율입니다.
    grey: 회색은 관련성의 근거가 약하거나 뚜렷하지 않은 요인입니다.
    cut: "{total}개 가운데 상위 {count}개만 그렸습니다."
    axis: "{outcome} 변동 가운데 설명하는 비율"

common:
  sections:
    drivers: 설명변수별 기여도
