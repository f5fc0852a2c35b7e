# What the indexes of groups and of outcomes share.
working: 계산 과정
flag:
  group: ‘{flag}’ 집단
  rest: 나머지 집단

clause:
  level:
    higher: "{level:은/는} {reference}보다 {names:이/가} {names:높습니다}"
    lower: "{level:은/는} {reference}보다 {names:이/가} {names:낮습니다}"
  step:
    higher: "{variable:이/가} 클수록 {names:이/가} 높습니다"
    lower: "{variable:이/가} 클수록 {names:이/가} 낮습니다"
  trend:
    higher: "{names:이/가} 시간이 지나며 증가했습니다"
    lower: "{names:이/가} 시간이 지나며 감소했습니다"
measure: "{each} {outcome} 차이"
each: "{name} {amount}"
sizes:
  each: "{each}"
  ends: "최저 {low}({lowest}), 최고 {high}({highest})"

cause:
  randomized: 무작위로 배정했으므로 뚜렷한 차이는 효과로 볼 수 있습니다.
  with_loss: 무작위로 배정했지만 한 집단에서는 {name} 값의 {share:percent|이/가} 빠져 있습니다. 빠진 대상이 나머지와 다르다면 효과는 더 크거나 작을 수 있습니다.
  observed: 자료에 나타난 관련성일 뿐, 인과관계를 뜻하지는 않습니다.

columns:
  difference: 차이
  percent: 변화율
  size: 표본 수
  verdict: 판단
  checks: 점검
lost: "{rows}\n(결측 {count})"
warned: "주의: {names}"
verdict:
  unanswered: 답 없음
  clear: 뚜렷함
  with_warning: 뚜렷함(경고 있음)
  clear_alone: 경계선
  unclear: 뚜렷하지 않음
  fragile: 잠정 결과
  unreliable: 믿을 수 없음
  untested: 검정 불가
  varies: 조건에 따라 다름

note:
  comparison: "비교 내용: {comparison}."
  means:
    against_first: 차이는 {reference} 대비입니다.
    adjusted: 평균도 차이와 마찬가지로 보정한 값입니다.
  typical: "{names}에는 평균 대신 대푯값을 적었으며, 이는 산술평균보다 낮습니다."
  range: 괄호 안은 {confidence} 신뢰구간입니다.
  holm: 판단과 p값은 여러 결과 지표를 검정한 점을 감안했습니다(Holm 방법).
  stricter: ‘경계선’은 구간이 0을 벗어나지만 이를 감안하면 우연일 수 있다는 뜻입니다.
  rounded: 반올림 때문에 수치가 정확히 맞아떨어지지 않을 수 있습니다.

bar: "{name}: {comparison}"
chart:
  title:
    only: "{where}에서만 추정값이 나왔습니다"
    none: 뚜렷한 차이는 없습니다
    some: 비교 {total}개 가운데 {count}개가 뚜렷합니다
    all: 모든 비교 결과가 뚜렷합니다
  against: "{reference:과/와}의 차이"
  of: "{comparison}."
  own_axes: 결과 지표마다 축이 다릅니다.
  look: 점은 추정값, 막대는 신뢰구간입니다.
  solid: 속이 찬 파란 점은 뚜렷한 결과입니다.
  relative: "{comparison}: 변화율"
  cut: 전체 {total}개 가운데 {shown}개를 그렸습니다.

expected:
  rows: 비교 대상
  poor_yardstick: 다만 {name}의 모형은 요구 수준에 못 미쳐 비교 기준으로 삼기 어렵습니다.
  in_line: "{names}의 차이는 우연으로 볼 수 있는 정도입니다."
  actual: 실제 평균
  expected: 예상 평균
  gap: 차이
  note: 차이는 새 관측값이 모형의 예상보다 얼마나 높거나 낮았는지를 나타냅니다.
  axis: 예상과의 차이
  title: 예상과의 차이는 {low}({lowest})부터 {high}({highest})까지입니다
  look: 속이 찬 파란 점은 우연으로 보기 어려운 차이입니다.

forecast:
  rise: "{span} {outcome:은/는} {where}에서 전년보다 높을 것으로 예측됩니다"
  fall: "{span} {outcome:은/는} {where}에서 전년보다 낮을 것으로 예측됩니다"
  own_periods: 향후 기간의
  growth: "{against} 증감은 {low}({lowest})부터 {high}({highest})까지입니다."
  fans:
    title: 지금까지의 추이와 예측
    look: 그래프마다 세로축의 눈금이 다릅니다.
  periods: 기간
  against:
    year_before: 전년 대비
    just_before: 직전 기간 대비
    latest: 최근 값
  miss: 평균 오차
  range: 예상 범위
  note: 예상 범위는 {confidence} 예측구간입니다.
  misses: 평균 오차는 과거 자료로 시험했을 때 {period} 예측이 빗나간 정도입니다.
  axis: 예측값
  title: 예측값은 {highest:이/가} 가장 높고 {lowest:이/가} 가장 낮습니다
  look: 점은 예측값, 막대는 예측구간입니다.
  figure:
    total: "{span} {outcome} 합계는"
    average: "{span} {outcome} 평균은"
    last: "{span} {outcome:은/는}"
  of_groups: "{figure} {sizes} 안팎으로 예측됩니다"
  what:
    total: 합계
    average: 평균
    last: 값
  of_outcomes: "{span} {what:은/는} {each} 안팎으로 예측됩니다"
  column:
    total: 예측 합계
    average: 예측 평균
    last: 예측값

misses:
  of_groups: "{outcome} 예측의 평균 오차는 {sizes}입니다"
  of_outcomes: 예측은 평균적으로 {each}만큼 빗나갑니다
  unseen: 모형 추정에 쓰지 않은 관측값으로 잰 값입니다.
  beaten: "{names}의 경우 단순한 어림이 모형보다 낫습니다."
  miss: 평균 오차
  guess: 단순한 어림의 오차
  coverage: 예측구간 적중률
  note: 단순한 어림은 평균이나 직전 값처럼 모형이 필요 없는 예측입니다. 적중률은 {confidence} 안팎이어야 합니다.
  axis: 평균 오차
  title: 예측 오차는 {highest}에서 가장 크고 {lowest}에서 가장 작습니다
  look: 짧을수록 좋습니다. 속이 빈 점은 단순한 어림보다 못한 모형입니다.

drivers:
  leads: "{where}에서 {name}의 기여가 가장 큽니다"
  none: 기여가 가장 크다고 할 만한 설명변수가 없습니다
  among: "{where}에서 {name:이/가} 기여가 가장 큰 변수에 듭니다"
  differ: 기여가 가장 큰 설명변수는 한 가지로 모이지 않습니다
  unled: "{where}에서는 뚜렷이 앞서는 설명변수가 없습니다."
  note: 기여도는 전체 변동 가운데 그 설명변수와 함께 움직이는 몫입니다. 관련성일 뿐 원인이라는 뜻은 아닙니다.
  title: 기여도가 큰 설명변수
  look: 속이 빈 점은 그 자체의 관련성이 뚜렷하지 않은 설명변수입니다.
arm:
  whole: "{mean}\n({rows})"
  with_lost: "{mean}\n({rows},\n결측 {count})"
predicted:
  of_groups: "{subject} {sizes} 안팎으로 예상됩니다"
  of_outcomes: 예측값은 {each} 안팎입니다
  case: "조건: {point}."
  estimate: 예상값
  miss: 평균 오차
  note: 괄호 안은 {confidence} 예상 범위입니다. 평균 오차는 모형 추정에 쓰지 않은 관측값으로 잰 값입니다.
  axis: 예상값
  title: 예측값은 {highest:이/가} 가장 높고 {lowest:이/가} 가장 낮습니다
  look: 점은 예측값, 막대는 예상 범위입니다.
what_if:
  of_groups: "{name}: {outcome}의 {kind:은/는} {sizes}입니다"
  rows: 대상
  total: 변화 합계
  mean: 평균 변화
  verdict: 판단
  note: 괄호 안은 {confidence} 신뢰구간입니다.
  axis: 변화
  title: 변화는 {highest:이/가} 가장 높고 {lowest:이/가} 가장 낮습니다
  look: 점은 추정값, 막대는 신뢰구간입니다. 속이 찬 파란 점은 뚜렷한 결과입니다.
