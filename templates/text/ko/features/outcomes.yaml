outcomes:
  # The index of a run with several outcomes.
  column: 결과 지표
  intro: 결과 지표마다 상세 보고서가 따로 있습니다.
  passed: "{names:은/는} 모든 판정 기준을 충족합니다."
  failed: "{names:은/는} 충족하지 못한 판정 기준이 있습니다."
  refused: "{names:은/는} 분석할 수 없었습니다."
  unanswered: "{names}에 대해서는 답을 낼 수 없었습니다."
  passed_over: "{names:은/는} 직전 실행과 비교하지 못했습니다."
  relaxed: "{names}의 판정 기준, 제외 대상 또는 수용한 발견 사항이 통과하기 쉬운 쪽으로 바뀌었습니다."
  dropped: 직전 실행에 있던 {names:이/가} 빠졌습니다. 결과 지표가 줄면 뚜렷하다는 판단이 나오기 쉬워집니다.
  refusals: 분석할 수 없었던 이유
  cut: 전체 {total}개 보고서 가운데 확인이 필요한 것부터 {shown}개를 실었으며, 나머지는 index.json에 있습니다.
  furthest: 결과 지표 {count}개 가운데 가장 큰 차이입니다.
  departing: "{names:은/는} 우연으로 보기 어려울 만큼 예상을 벗어났습니다."
  as_expected: 우연으로 보기 어려울 만큼 예상을 벗어난 지표는 없습니다.
  where:
    named: "{names}"
    some: 결과 지표 {total}개 가운데 {count}개
    both: 두 결과 지표 모두
    all: 결과 지표 {total}개 모두

  counted:
    some: 결과 지표 {total}개 가운데 {count}개
    all: 결과 지표 {total}개 모두
    both: 두 결과 지표 모두

  headline:
    plain: 결과 지표 {count}개의 분석 결과
    failed: "{names:이/가} 판정 기준({criteria})을 충족하지 못했습니다"
    none:
      pair: "{level:과/와} {reference} 사이에 뚜렷한 차이를 보인 지표가 없습니다"
      levels: "{variable}에 따라 뚜렷한 차이를 보인 지표가 없습니다"
      link: "{variable:과/와} 뚜렷이 관련된 지표가 없습니다"
      any: 뚜렷한 결과가 나온 지표가 없습니다
    arms: "{level:은/는} {reference}보다 {higher}, {lower}"
    and_others: "{clause}. {arms}에서도 뚜렷한 차이가 있습니다"
    leaning: "{clause}. 다만 우연일 수 있습니다"
    none_firm: 확실한 결과가 나온 지표가 없습니다
    not_firm: "잠정 결과: {clause}"
    no_answer: 믿을 만한 답을 낼 수 있는 지표가 없습니다
    some:
      levels: "{names:은/는} {variable}에 따라 뚜렷이 다릅니다"
      link: "{names:은/는} {variable:과/와} 뚜렷이 관련되어 있습니다"
      any: "{names}에서 뚜렷한 결과가 나왔습니다"
    both_ways: "{clause}. 반면 {names:은/는} 낮습니다"

  is:
    higher: "{names:이/가} 높고"
    lower: "{names:이/가} 낮습니다"

  # Outcome by outcome.
  intro_of:
    pair: "{reference} 대비 {level}의 결과입니다."
    arms: "{reference:과/와} 비교한 결과입니다."
    step: "{comparison} 결과입니다."
  size:
    higher: "{amount} {name:높음}"
    lower: "{amount} {name:낮음}"
    means: "{level} 대 {reference}"
    relative: "{means}, {percent}"
    of_arm: "{name:은/는} {size}"
    of_idle_arm: "{name}({size})"
  point:
    clear: "{sizes}."
    clear_alone: "{sizes}. 다만 지표 {total}개를 함께 살핀 만큼 우연일 수 있음."
    fragile: "{sizes}. 다만 다른 타당한 방법으로 분석하면 결론이 달라짐."
    unclear: 뚜렷한 차이 없음({sizes}).
    unclear_for: "{sizes:은/는} 뚜렷한 차이 없음."
    varies: 조건에 따라 달라져 숫자 하나로 요약할 수 없음.
    untested: 검정할 수 없음.
    unreliable: 믿을 만한 답을 낼 수 없음.
  others: 나머지 지표 {count}개는 표에 있습니다.
  not_a_contrast: 뚜렷하지 않은 차이도 실제로는 있을 수 있으며, 가능한 크기는 표에 있습니다.
  next:
    clear: 뚜렷한 차이가 조치할 만큼 큰지 신뢰구간을 보고 판단하십시오.
    open: 신뢰구간의 끝에 해당하는 차이라도 중요하다면 규모를 키워 다시 시험하십시오.
  not_none: 차이가 없다는 뜻은 아닙니다. 차이가 어느 정도까지 있을 수 있는지는 표에 있습니다.

  # On page 1 of an outcome's own report.
  judged_alone: 이 보고서는 결과 지표 {count}개 가운데 하나만 따로 판단한 것입니다. 여러 지표를 검정하면 이 정도 결과는 우연히도 나오므로, 종합 요약의 판단을 함께 확인하십시오.

  lesson:
    title: 여러 결과 지표의 보정(Holm 방법)
    question: 검정 한 번에 잘못된 경보가 날 위험이 {each:percent}이면, 서로 무관한 검정 {total}번에서 한 번이라도 날 위험은 {risk:percent}입니다. 전체 위험을 {each:percent|으로/로} 묶어도 유지되는 결과는 무엇입니까?
    legend: p값 m = {total}개를 작은 것부터 p₁, p₂ 순으로 놓고, 각각에 아직 남은 검정의 수를 곱합니다. 보정한 값 q는 이 곱이되, 바로 앞의 값보다 작거나 1보다 클 수 없습니다.
    pairs: 지표마다 차이가 가장 뚜렷한 쌍의 p값을 쓰며, 나머지 쌍에는 m을 곱합니다.
    step:
      name: "{name}:"
      raised: 앞의 값보다 작으므로 {p:p|으로/로} 올립니다.
      capped: 1을 넘으므로 1로 봅니다.
    rest: 나머지 {count}개도 같은 방법으로 구합니다.
    meaning: 보정한 p값이 {alpha}보다 작으면 그 결과는 유지됩니다.
    clear: "{where}에서 이 조건을 충족합니다."
    clear_alone: "{names:은/는} 보정 전에만 이 기준보다 작습니다. 그래서 개별 보고서에서는 뚜렷하다고 하지만 이 요약에서는 그렇게 보지 않습니다."
    unchanged: 이번에는 보정으로 달라진 판단이 없습니다.
  title:
    effect: "{variable}에 따른 결과 지표 비교"
    other: "{names} 분석 결과"

common:
  outcome_title: "{title}: {outcome}"

html:
  all_outcomes: 종합 요약
