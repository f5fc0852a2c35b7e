# What each statistic’s value means in this run. Its lesson says how it is worked out.
clearest_pairs: 전체 {total}쌍 가운데 차이가 가장 뚜렷한 {shown}쌍만 실었습니다. 나머지는 results.json에 있습니다.
conditional: 특정 값에서의 차이
left_out: "PDF가 길어지지 않도록 다음 내용은 HTML 보고서에만 실었습니다: {names}."

names:
  n: 표본 크기 n
  r_squared: 결정계수 R²
  within: 집단 내 R²
  adjusted: 수정 결정계수
  s: 잔차 표준오차 s
  f: F
  joint: 결합 검정 F
  error: 표준오차
  interval: "{confidence} 신뢰구간"
  t: t

fit:
  caption: 모형의 적합도
  n: 회귀계수 {count}개를 추정하고 나면 오차의 크기를 재는 데 쓸 자유도는 {df}입니다.
  within: 설명변수는 고정효과가 남긴 변동의 {within:percent|을/를} 설명합니다.
  adjusted: 아무 설명변수나 넣어도 우연히 설명되는 몫을 R²에서 덜어 낸 값입니다.
  f:
    beyond: 모형이 설명하는 변동은 우연으로 보기 어려울 만큼 큽니다({p:p}, 자유도 {q}, {df}).
    within: 모형이 설명하는 정도의 변동은 우연만으로도 나올 수 있습니다({p:p}, 자유도 {q}, {df}).
    untested: 잔차의 자유도가 {df}뿐이어서 모형이 우연인지 검정할 수 없습니다.

answer:
  caption: “{name}”의 불확실성
  error: "{response}의 차이는 {estimate:으로/로} 추정되며, 표본이 달라지면 대체로 이만큼 달라집니다."
  interval: 실제 차이가 이 범위 안에 있다면 자료와 어긋나지 않습니다.
  simultaneous: 여러 쌍을 비교한 점을 감안할 때, 실제 차이가 이 범위 안에 있다면 자료와 어긋나지 않습니다.
  t:
    beyond: 실제 차이가 0이라면 t가 0에서 이만큼 멀어질 확률은 {chance}입니다({p:p}).
    within: 실제 차이가 0이어도 t가 이만큼 멀어질 확률이 {chance}이므로 0일 가능성을 배제할 수 없습니다({p:p}).
    untested: 자유도가 너무 작아 차이가 0인지 검정할 수 없습니다.
  joint:
    beyond: 전체로 보아 {name:은/는} {response:과/와} 우연 이상의 관련이 있습니다({p:p}, 자유도 {q}, {df}).
    within: 전체로 보아 {name:과/와}의 관련은 우연일 수 있습니다({p:p}, 자유도 {q}, {df}).
    untested: 자유도가 {df}뿐이어서 {name} 전체를 검정할 수 없습니다.
