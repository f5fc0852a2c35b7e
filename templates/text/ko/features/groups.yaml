groups:
  # The index of a run with `by`.
  intro:
    one: ‘{by}’의 값이 하나뿐이어서 한 집단만 분석했습니다.
    other: "{count}개 집단을 따로 분석했으며, 집단마다 상세 보고서가 있습니다."
  passed: "{names}에서는 모든 판정 기준을 충족합니다."
  failed: "{names}에서는 충족하지 못한 판정 기준이 있습니다."
  lone_miss: "{name}에서는 판정 기준 하나를 충족하지 못했습니다. {miss}"
  refused: "{names:은/는} 분석할 수 없었습니다."
  only_sound: 다만 점검에서 경고가 없었던 것은 {where}뿐입니다.
  each_of: "{names} 모두에 해당:"
  warned: "{names}에는 경고가 있습니다."
  passed_over: 집단 {count}개는 직전 실행과 비교하지 못했습니다. 이유는 각 보고서에 있습니다.
  unmatched_labels: 분석 대상 조건에 {columns}의 어느 행에도 없는 값이 적혀 있어 의도와 다른 행이 남았을 수 있습니다. 철자를 확인하십시오.
  ungrouped: "{count}개 행은 {by} 값이 없어 어느 보고서에도 들어가지 않았습니다."
  refusals: 분석할 수 없었던 이유
  no_warning: 이상 없음
  cut: 전체 {total}개 집단 가운데 확인이 필요한 것부터 {shown}개를 실었으며, 나머지는 index.json에 있습니다.
  see_index: 분석할 수 없었던 이유는 index.json 등 다른 색인 파일에 있습니다.
  serious: "{names}에는 심각한 문제가 있어 결과가 실제와 다를 수 있습니다."
  marked: "{name}(심각)"

  headline:
    clear: "{count}개 집단 가운데 {clear}개에서 뚜렷한 결과가 나왔습니다"
    like_chance: "{count}개 집단 가운데 {clear}개에서 뚜렷한 결과가 나왔지만 우연일 수 있습니다"
    one_way: "{where}에서 {clause}"
    but_not: "{headline}. {names}에서는 믿을 만한 답을 낼 수 없습니다"
    both_ways: "{higher}에서는 {clause}. {lower}에서는 그 반대입니다"
    failed: "{names}에서 판정 기준({criteria})을 충족하지 못했습니다"
    none_clear: "{count}개 집단 어디에서도 뚜렷한 결과가 나오지 않았습니다"
    one_group: "{group}: {headline}"
    plain: "{count}개 집단의 분석 결과"
  where:
    named: "{names}"
    some: "{total}개 집단 가운데 {count}개"
    both: 두 집단 모두
    all: "{total}개 집단 모두"
  unanswered: "{names}에서는 답을 낼 수 없었습니다."
  alike: "{where}에서 {statement}."
  span: 차이({comparison})는 {lowest}의 {low}부터 {highest}의 {high}까지입니다.
  not_a_contrast: 한 집단에서는 뚜렷하고 다른 집단에서는 그렇지 않다고 해서 두 집단이 서로 다르다는 뜻은 아닙니다.
  by_chance: 실제로는 아무 관련이 없더라도 검정할 수 있었던 {groups}개 집단 가운데 평균 {count}개는 우연히 뚜렷한 결과가 나옵니다.
  furthest: "{count}개 집단 가운데 가장 큰 차이입니다."
  departing: "{names}의 차이는 우연으로 보기 어렵습니다."
  as_expected: 우연으로 보기 어려울 만큼 예상을 벗어난 집단은 없습니다.
  answer: 결론
  criteria: 판정 기준
  not_met: "미충족: {names}"

common:
  group_title: "{title} ({by}: {group})"

html:
  all_groups: 전체 집단
