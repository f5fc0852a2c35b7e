what_if:
  headline:
    lone: "{name}: {change} 것으로 추정됩니다"
    largest: 변화가 가장 큰 것은 ‘{name}’이며, {change} 것으로 추정됩니다
    unclear:
      lone: "{name}: {change} 것으로 추정되나 확실하지는 않습니다"
      largest: 어느 가정에서도 {outcome}의 변화는 뚜렷하지 않습니다
    each:
      total: "{outcome} 합계의 변화는 {sizes:으로/로} 추정됩니다"
      mean: "{outcome}의 평균 변화는 {sizes:으로/로} 추정됩니다"
    not_firm: "{headline}(잠정 결과)"
  range:
    one_way: 변화 폭은 {low}에서 {high} 사이로 추정됩니다.
    of_total: 합계의 변화 폭은 {low}에서 {high} 사이로 추정됩니다.
    both_ways: 평균은 {low} 감소부터 {high} 증가까지 가능하므로, 변화가 없을 수도 있습니다.
    total_both_ways: 합계는 {low} 감소부터 {high} 증가까지 가능하므로, 변화가 없을 수도 있습니다.
  best_estimate: "‘{name}’의 경우, 추정값만 보면 {change} 것으로 보입니다."
  other_size: "{analysis} 대략 {amount}입니다."
  no_rows: 조건에 맞는 관측값이 없어 달라지는 것이 없습니다.
  no_change: 해당하는 {rows}에서 모형이 예측하는 변화는 없습니다.
  unknown: 이 자료로는 결과를 알 수 없습니다.
  one_row: 관측값 하나에 관한 것이어서 결과는 전체 보고서에만 싣습니다.
  outside: "{rows} 가운데 {count}건은 {name:이/가} 자료의 범위를 벗어나므로 같은 관계가 이어지지 않을 수 있습니다."
  dagger: †는 일부 관측값이 자료의 범위를 벗어나 같은 관계가 이어지지 않을 수 있다는 표시입니다.
  head:
    name: 가정
    total: "{outcome} 변화의 합계"
    mean: "{outcome}의 평균 변화"
    range: 추정 범위
    rows: 대상
    change: 변화
  listed:
    total: 합계 {amount}
    mean: 평균 {amount}

  intro: 각 줄은 일부 관측값의 값만 바꾸고 나머지는 그대로 둔 채, 모형이 예측하는 {outcome}의 변화를 합한 것입니다. 실제로 그렇게 바꾸었을 때 같은 결과가 나오려면 모형의 관계가 인과관계여야 합니다.
  intro_of_mean: 각 줄은 일부 관측값의 값만 바꾸고 나머지는 그대로 둔 채, 모형이 예측하는 {outcome}의 변화를 평균한 것입니다. 실제로 그렇게 바꾸었을 때 같은 결과가 나오려면 모형의 관계가 인과관계여야 합니다.
  settings: 바꾸는 값과 대상
  all_rows: 분석에 쓴 모든 관측값
  caption: "{outcome}의 변화"
  weighted: 평균과 합계에는 표본 가중치를 적용했습니다.
  undecided:
    other: "{rows:은/는} 조건에 필요한 값이 없어 그대로 두었습니다."
  products:
    other: "{names:은/는} 바꾼 변수의 곱이므로 함께 바꾸었습니다."
  imputed: 도입 여부가 바뀌는 관측값에는 도입 후 전 기간의 평균인 대체 추정값을 적용했습니다.

  lesson:
    title: 가정에 따른 변화
    question: 이 관측값들의 값이 달랐다면 반응변수는 얼마나 달라졌을까?
    legend: x′은 바꾼 값, d는 모형의 척도에서 예측한 변화, y는 그 관측값의 반응값입니다. Y와 Y′은 바꾸기 전과 후의 합계입니다. SE(T)는 계수 b의 불확실성을 합계로 옮긴 것입니다(델타 방법). {more}
    ratio: 각 관측값의 실제 값에 예측된 비율을 곱하며, N은 Y′입니다.
    plus_one: 각 관측값의 실제 값에 1을 더한 뒤 예측된 비율을 곱하며, N은 Y′에 관측값마다 1을 더한 것입니다.
    here: “{name}”의 대상은 {rows}입니다.
    average: 여기서 T는 중간 계산값일 뿐입니다. 이를 관측값에 고루 나눈 평균 변화는 {mean}이며, 구간도 같은 방법으로 나눕니다.
    meaning: T는 관측값마다 예측한 변화를 더한 값입니다. 그 구간은 계수의 우연한 변동만 반영하며, 모형의 형태가 틀릴 가능성은 반영하지 않습니다.
  change:
    total:
      higher: "{outcome} 합계가 약 {amount} 늘어날"
      lower: "{outcome} 합계가 약 {amount} 줄어들"
    of_some:
      higher: "{rows}의 {outcome} 합계가 약 {amount} 늘어날"
      lower: "{rows}의 {outcome} 합계가 약 {amount} 줄어들"
    plain:
      higher: "{outcome:이/가} 약 {amount} 늘어날"
      lower: "{outcome:이/가} 약 {amount} 줄어들"
    mean:
      higher: "{rows}의 {outcome:이/가} 평균 약 {amount} 높아질"
      lower: "{rows}의 {outcome:이/가} 평균 약 {amount} 낮아질"
  each: "‘{name}’ {amount}"
  statement: "{change} 것으로 추정됩니다."
  whom:
    all: "{rows}"
    affected: 대상 {rows}
    with_level: "‘{level}’에 해당하는 {rows}"
    represented: "{rows:이/가} 대표하는 모집단"
  context:
    rises: "{rows}의 합계는 {before}에서 {after:이/가} 되며, 평균 {each}씩 늘어나는 셈입니다."
    falls: "{rows}의 합계는 {before}에서 {after:이/가} 되며, 평균 {each}씩 줄어드는 셈입니다."
    mean: 평균은 {before}에서 {after:이/가} 됩니다.
    more: "{before}에서 {after:이/가} 되어 약 {cases}건 늘어납니다."
    fewer: "{before}에서 {after:이/가} 되어 약 {cases}건 줄어듭니다."
    total_now: "{rows}의 실제 합계는 {before}입니다."
    mean_now: 실제 평균은 {before}입니다.
  link: "근거:"
  title:
    total: "{rows}의 {outcome} 합계: 실제와 가정의 비교"
    mean: "{rows}의 {outcome} 평균: 실제와 가정의 비교"
  now: 실제
  look_bars:
    higher: 파란 부분이 늘어날 것으로 추정되는 몫입니다.
    lower: 테두리만 있는 부분이 줄어들 것으로 추정되는 몫입니다.
  look: 점은 추정값, 막대는 추정 범위입니다.
  next:
    link: 범위 전체를 염두에 두고 계획하되, {variable:과/와}의 관계가 다른 요인 때문은 아닌지 먼저 확인하십시오.
    effect: 범위 전체를 염두에 두고 계획하십시오.
    unclear: 추정값은 대략적인 참고로 삼고, 범위 전체를 염두에 두고 계획하십시오.

findings:
  what_if_outside: “{setting}”에서는 관측값 {total}개 가운데 {count}개의 {name:이/가} 자료의 범위를 벗어납니다. 그 범위에서는 같은 관계가 이어지지 않을 수 있고 구간도 이를 반영하지 않으므로, 대략적인 참고로만 보십시오.

concerns:
  what_if_outside:
    problem: “{setting}”의 값은 대부분 자료의 범위를 벗어나, 같은 관계가 이어지지 않을 수 있습니다.
    next: “{setting}”의 결과는 대략적인 추측으로만 보십시오.

changes:
  what_if:
    moved: "“{name}”의 결과는 {old}에서 {new:으로/로} 바뀌었습니다."
    caption: 가정별 결과

summary:
  criteria:
    what_if:
      total: “{name}”의 합계
      total_low: “{name}”의 하한
      total_high: “{name}”의 상한

common:
  sections:
    what_if: 가정 분석
  findings:
    what_if_outside: 자료 범위를 벗어난 가정
  columns:
    what_if: 이름
    what_if_set: 바꾸는 값
    what_if_where: 대상
    what_if_rows: 관측값 수
    what_if_mean: 건당 평균
    what_if_average: 평균 변화
    what_if_total: 합계
