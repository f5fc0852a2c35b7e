# The plots' titles, captions, axes and keys. A title says what the plot shows in this run, and a caption
# what to look for. Every text may use {confidence}, and {outcome}: the response without its transform.
# The titles of a check's plot, in its own file, follow its verdict: the status if nothing was found; else the
# finding's code and variant, its code and `any`, or `flagged`.
fitted_axis: "{response} 적합값"
residual_axis: "{response} 잔차"
ratio_residual_axis: "잔차: 적합값 대비 {outcome}"
weighted_residual_axis: 가중 잔차, √가중치 × 잔차
standardized_axis: 표준화 잔차
density_axis: 확률밀도
log_scale: "{label}, 로그 눈금"
points_unit: "%p"
fragile: "{finding}(잠정 결과)"
untested: 정보가 부족하여 검정할 수 없는 추정값입니다
weighted: 여기서 평균과 합은 가중치를 반영한 값입니다.
shaded: 음영이 뚜렷할수록 관측값이 많습니다.
ringed:
  one: 동그라미를 친 점은 영향력이 크거나 동떨어진 관측값입니다.
  other: 동그라미를 친 점들은 영향력이 크거나 동떨어진 관측값입니다.
triangles: 삼각형은 축의 범위를 크게 벗어난 관측값입니다.
unmeasured: 회귀식이 반드시 지나는 관측값은 표준화 잔차가 없어 표시하지 않았습니다.
off_scale: 검정통계량은 축의 범위를 벗어납니다.

key:
  fit: 회귀식
  average: 자료의 이동 평균
  prediction: "{confidence:percent} 예측구간"
  centre: 평균점
  mean: 평균
  geometric_mean: 기하평균
  zero: 기준선 0
  total: 총편차
  explained: 설명된 편차
  residual: 잔차
  magnified: "잔차({factor}배 확대)"
  bell: 집단 내(MSE)
  smoother: 국소 평균
  band: "{confidence:percent} 띠"
  t_tail: "±{critical} 바깥"
  limit: "한계 {value}"
  between: 집단 간(MSR)

effect:
  title:
    plain: "{predictor}에 따른 {outcome} 예측값"
    unreliable: "{predictor}에 따른 추정 결과는 믿기 어렵습니다"
    single_row: "{predictor}에 따른 추정 결과는 관측값 하나에 달려 있습니다"
    unclear: "{predictor:과/와} {outcome} 사이에 뚜렷한 관계가 보이지 않습니다"
    may_be_chance: 이 정도 경향은 우연일 수 있습니다
    depends: "{predictor:과/와} {outcome}의 관계는 {moderator}에 따라 다릅니다"
    rises_adjusted: "다른 조건이 같을 때 {predictor:이/가} {predictor:높을수록} {outcome}도 {outcome:높습니다}"
    falls_adjusted: "다른 조건이 같을 때 {predictor:이/가} {predictor:높을수록} {outcome:은/는} {outcome:낮습니다}"
    rises_on_average: "대체로 {predictor:이/가} {predictor:높을수록} {outcome}도 {outcome:높습니다}"
    falls_on_average: "대체로 {predictor:이/가} {predictor:높을수록} {outcome:은/는} {outcome:낮습니다}"
    peak: "{predictor:이/가} 클수록 예측값은 높아지다가 낮아집니다"
    trough: "{predictor:이/가} 클수록 예측값은 낮아지다가 높아집니다"
    bends: 회귀식이 자료의 흐름을 잘 따라가지 못합니다
    may_bend: 이동 평균이 직선에서 벗어납니다
    two_groups: 두 집단의 {outcome}에 차이가 있습니다
    rose_over_time: "{outcome:은/는} 시간이 지나면서 증가했습니다"
    fell_over_time: "{outcome:은/는} 시간이 지나면서 감소했습니다"
    ends: 평균은 {highest}에서 가장 높고 {lowest}에서 가장 낮습니다
  adjusted_axis: "보정한 {label}"
  looks_bent: 모형은 직선이지만 로그 눈금에서는 휘어 보입니다.
  rows: 회색 점은 관측값입니다.
  adjusted_rows: 회색 점은 원래 값이 아니라, 다른 변수의 조건을 같게 맞춘 값입니다.
  band:
    one: 띠는 모형이 옳을 때 실제 선이 놓일 만한 범위입니다.
    other: 띠는 모형이 옳을 때 각 선이 놓일 만한 범위입니다.
  bars: "파란 표시는 집단별 평균과 그 {confidence:percent} 신뢰구간입니다."
  bars_typical: "파란 표시는 집단별 대푯값과 그 {confidence:percent} 신뢰구간입니다."
  bars_of_several: "큰 표시는 집단별 추정값과 그 {confidence:percent} 신뢰구간입니다."
  held: "고정한 값은 {settings}입니다."
  held_many: "나머지 설명변수 {count}개는 고정했습니다."
  cut: "{name}의 수준 {total}개 중 {count}개만 그렸습니다."
  median: 예측값은 산술평균이 아니라 대푯값입니다.

other_effects:
  title:
    widest: "이 가운데 예측값의 폭이 가장 큰 설명변수는 {name}입니다"
    only: "{name}에 따라 예측값은 {start}에서 {end}까지 달라집니다"
  look:
    one: "다른 설명변수는 고정했습니다. 띠와 막대는 {confidence:percent} 신뢰구간입니다."
    other: >-
      칸마다 설명변수 하나만 바꾸고 나머지는 고정했습니다. {outcome}의 눈금이 모두 같으므로 오르내리는 폭을 서로 비교할 수
      있습니다. 띠와 막대는 {confidence:percent} 신뢰구간입니다.
  cut: 모형식의 앞쪽에 있는 설명변수만 그렸습니다.

difference:
  title:
    unreliable: 이 비교는 믿기 어렵습니다
    within: 차이는 허용 한계 안에 있습니다
    not_within: 신뢰구간이 허용 한계를 벗어납니다
    across_limit: 신뢰구간의 일부가 허용 한계를 벗어납니다
    over_limit: 신뢰구간 전체가 허용 한계를 넘습니다
    under_limit: 신뢰구간 전체가 요구 수준에 못 미칩니다
    unclear: 신뢰구간이 0을 포함합니다
    picked: 여럿 가운데 고른 차이여서 우연일 수 있습니다
    above: 신뢰구간 전체가 0보다 큽니다
    below: 신뢰구간 전체가 0보다 작습니다
    both_ways: 보정 전후 모두 차이가 뚜렷합니다
    only_adjusted: 보정한 뒤에만 차이가 뚜렷합니다
    only_unadjusted: 보정한 뒤에는 신뢰구간이 0을 포함합니다
    reversed: 보정하면 차이의 방향이 바뀝니다
  look: "점은 추정값, 막대는 {confidence:percent} 신뢰구간입니다."
  slope_axis: "{each} {outcome} 변화"
  axis: "{comparison}: {outcome} 차이"
  pairs_axis: "{outcome} 차이"
  levels: "{reference} 대비 {level}"
  estimate: 추정값
  overall: 전체
  adjusted: 보정 후
  unadjusted: 보정 전

pairs:
  title:
    all: 모든 쌍에서 차이가 뚜렷합니다
    none: 차이가 뚜렷한 쌍이 없습니다
    some: "{total}쌍 중 {count}쌍에서 차이가 뚜렷합니다"
  look: 막대가 0을 지나지 않으면 여러 쌍을 비교한 점을 감안해도 차이가 뚜렷합니다.

gap:
  title:
    steady: "차이는 {moderator}에 따라 뚜렷이 달라지지 않습니다"
    varies: "차이는 {moderator}에 따라 달라집니다"
    limit_in_doubt:
      above: "평균적으로는 한계 안이지만 {value} 초과에서는 불확실합니다"
      below: "평균적으로는 한계 안이지만 {value} 미만에서는 불확실합니다"
    reverses:
      above: "{value} 초과에서는 차이의 방향이 반대입니다"
      below: "{value} 미만에서는 차이의 방향이 반대입니다"
  look: 띠는 각 지점에서 차이가 있을 만한 범위입니다.
  average: "전체 평균 {size}"

paths:
  title:
    unclear: 두 집단의 변화는 뚜렷이 다르지 않습니다
    above: "{group:은/는} 평행 추세보다 높아졌습니다"
    below: "{group:은/는} 평행 추세보다 낮아졌습니다"
  look: "파선은 {group}의 변화를 그대로 옮긴 것이며, 그 끝의 간격이 추정한 차이입니다."
  parallel: 평행 추세

split:
  title:
    mean: "적합값 대 평균: 회귀식은 평균을 중심으로 한 변동의 {share:percent|을/를} 설명합니다"
    zero: "적합값 대 0: 회귀식은 0을 중심으로 한 제곱합의 {share:percent|을/를} 설명합니다"
  mean: >-
    왼쪽은 모든 관측값을 평균으로, 오른쪽은 회귀식으로 예측했을 때 빗나간 정도입니다. 이를 제곱해 더하면 각각 SST와 SSE가
    됩니다. 회귀식으로 줄어든 만큼이 SSR이며, 막대의 파란 부분입니다.
  zero: >-
    절편이 없으므로 왼쪽은 모든 관측값을 0으로, 오른쪽은 회귀식으로 예측했을 때 빗나간 정도입니다. 이를 제곱해 더하면 각각
    SST와 SSE가 됩니다. 회귀식으로 줄어든 만큼이 SSR이며, 막대의 파란 부분입니다.
  transformed: "제곱합은 {response} 기준입니다."
  from_mean: 평균에서 벗어난 정도
  from_zero: 0에서 벗어난 정도
  from_fit: 회귀식에서 벗어난 정도
  total: "총변동: SST = {sum}"
  some: "관측값 {count}개를 예로 표시했습니다."
  magnified: "잔차는 너무 짧아 보이지 않으므로 {factor}배로 늘여 그렸습니다."

bells:
  title: 옆에서 바라보면 F 검정은 분산분석이며, MSR은 MSE의 {ratio}배입니다
  look: 회귀식 위의 각 지점을 {response:이/가} 정규분포를 따르는 하나의 집단으로 봅니다. 이를 옆에서 보면 고전적 F 검정은 집단 간 변동(MSR)을 집단 내 변동(MSE)에 견주는 것입니다. 기울기가 0이라면 모든 곡선이 같은 높이에 놓입니다.
  magnified: "곡선은 눈에 보이도록 실제 폭의 {factor}배로 그렸습니다."
  weighted: 가중치가 큰 곳일수록 곡선의 폭이 좁습니다.
  front: 앞에서 본 모습
  side: 옆에서 본 모습

coefficients:
  title:
    all: 어느 계수의 신뢰구간도 0을 포함하지 않습니다
    none: 모든 계수의 신뢰구간이 0을 포함합니다
    some: "계수 {total}개 중 {count}개의 신뢰구간이 0을 포함하지 않습니다"
  look: "추정값과 {confidence:percent} 신뢰구간을 뚜렷한 순서로 놓았습니다."
  hollow: 속이 빈 점은 구간이 0을 포함합니다.
  errors: >-
    단위가 다른 계수를 한 축에 놓으려고 각자의 표준오차로 나누었습니다. 0에서 멀수록 증거가 뚜렷하다는 뜻이며, 차이가
    크다는 뜻은 아닙니다.
  errors_axis: 회귀계수(각자의 표준오차 단위)
  standardized: 수치형 변수는 표준편차 단위로 재고 범주는 기준 수준과 비교하므로, 0에서 멀수록 차이가 큽니다.
  standardized_axis: 표준화 계수(반응변수의 표준편차 단위)
  at_means: 거듭제곱이나 교호작용에 들어간 설명변수의 계수는 여기서 0이 아니라 평균에서의 값이므로, 회귀계수 표와 부호까지 다를 수 있습니다.
  cut: "가장 뚜렷한 {count}개만 그렸습니다."

t:
  title:
    beyond: "t값 {statistic:은/는} 임계값 ±{critical}의 바깥에 있습니다"
    within: "t값 {statistic:은/는} 임계값 ±{critical} 사이에 있습니다"
  axis: "t (자유도 {df})"
  look: "참값이 0일 때 우연만으로 나올 t값의 분포입니다. 그중 {alpha:percent}만 색칠한 양쪽 꼬리에 들어갑니다."

lags:
  title:
    plain: 시차별 차이와 그 합계
    unclear: 시차별 차이의 합계는 뚜렷하지 않습니다
    at_once: 차이의 대부분이 곧바로 나타납니다
    builds: 차이가 시간이 지나며 쌓입니다
    fades: 차이의 일부는 시간이 지나며 사라집니다
  look: "{comparison}. 막대와 띠는 {confidence:percent} 신뢰구간입니다."
  axis: 시차({unit})
  own: 해당 시차
  total: 누적 합계
