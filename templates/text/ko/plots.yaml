# The plots' titles, captions, axes and keys. A title says what the plot shows in this run, and a caption
# what to look for. Every text may use {confidence}, and {outcome}: the response without its transform.
fitted_axis: "{response} 적합값"
residual_axis: "{response} 잔차"
ratio_residual_axis: "잔차: 적합값 대비 {outcome}"
weighted_residual_axis: 가중 잔차, √가중치 × 잔차
standardized_axis: 표준화 잔차
density_axis: 확률밀도
log_scale: "{label}, 로그 눈금"
points_unit: "%p"
fragile: "{finding}(근거는 불안정)"
weighted: 여기서 평균과 합은 가중치를 반영한 값입니다.
shaded: 음영이 짙을수록 관측값이 많습니다.
ringed:
  one: 동그라미를 친 점은 영향력이 크거나 동떨어진 관측값입니다.
  other: 동그라미를 친 점들은 영향력이 크거나 동떨어진 관측값입니다.
unmeasured: 회귀식이 반드시 지나는 관측값은 표준화 잔차가 없어 표시하지 않았습니다.
off_scale: 검정통계량은 축의 범위를 벗어납니다.

key:
  fit: 회귀식
  prediction: "{confidence:percent} 예측구간"
  centre: 평균점
  mean: 평균
  geometric_mean: 기하평균
  zero: 기준선 0
  total: 총편차
  explained: 설명된 편차
  residual: 잔차
  magnified: "잔차({factor}배 확대)"
  bell: 가정한 정규분포
  smoother: 국소 평균
  band: "{confidence:percent} 띠"
  envelope: "관측값 {confidence:percent}의 범위"
  normal: 정규분포
  t_tail: "±{critical} 바깥"
  f_tail: "{critical} 초과"
  cook: "쿡의 거리 {distance}"
  limit: "한계 {value}"
  quantitation_limit: 정량한계
  expected: 예상값
  expected_range: "{confidence:percent} 범위"
  actual: 실제값
  outside: 범위 밖 실제값
  as_expected: 예상과 일치

effect:
  title:
    plain: "{predictor}에 따른 {outcome} 예측값"
    unreliable: "{predictor}에 따른 추정 결과는 믿기 어렵습니다"
    single_row: "{predictor}에 따른 추정 결과는 관측값 하나에 기대고 있습니다"
    unclear: "{predictor:과/와} {outcome} 사이에 뚜렷한 관계가 보이지 않습니다"
    depends: "{predictor:과/와} {outcome}의 관계는 {moderator}에 따라 다릅니다"
    rises: "{predictor:이/가} 늘수록 {outcome:은/는} {start}에서 {end}까지 높아집니다"
    falls: "{predictor:이/가} 늘수록 {outcome:은/는} {start}에서 {end}까지 낮아집니다"
    rises_adjusted: "다른 조건이 같으면 {predictor:이/가} 늘수록 {outcome:이/가} 높습니다"
    falls_adjusted: "다른 조건이 같으면 {predictor:이/가} 늘수록 {outcome:이/가} 낮습니다"
    rises_on_average: "평균적으로 {predictor:이/가} 늘수록 {outcome:이/가} 높습니다"
    falls_on_average: "평균적으로 {predictor:이/가} 늘수록 {outcome:이/가} 낮습니다"
    peak: "{predictor:이/가} 늘수록 예측값은 높아지다가 낮아집니다"
    trough: "{predictor:이/가} 늘수록 예측값은 낮아지다가 높아집니다"
    higher: "{outcome:은/는} {higher:이/가} {lower}보다 높습니다"
    clearest_pair: "가장 뚜렷한 차이: {higher:이/가} {lower}보다 높습니다"
  rows: 점은 관측값입니다.
  adjusted_rows: 점은 다른 설명변수를 보정한 관측값입니다.
  band:
    one: 띠는 모형이 옳을 때 회귀선의 오차 범위입니다.
    other: 띠는 모형이 옳을 때 각 회귀선의 오차 범위입니다. 선들이 나란한지 살펴봅니다.
  bars: "막대는 예측값의 {confidence:percent} 신뢰구간입니다."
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
    within: 차이는 판정 기준의 한계를 충족합니다
    not_within: 차이가 판정 기준의 한계를 충족한다고 볼 수 없습니다
    unclear: 신뢰구간이 0을 포함합니다
    picked: 여럿 가운데 고른 차이여서 우연일 수 있습니다
    above: 신뢰구간 전체가 0보다 큽니다
    below: 신뢰구간 전체가 0보다 작습니다
    both_ways: 보정 전후 모두 차이가 뚜렷합니다
    only_adjusted: 보정한 뒤에만 차이가 뚜렷합니다
    only_unadjusted: 보정한 뒤에는 신뢰구간이 0을 포함합니다
    reversed: 보정하면 차이의 방향이 바뀝니다
  look: "점은 추정값, 막대는 {confidence:percent} 신뢰구간입니다."
  axis: "{outcome} 차이: {comparison}"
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
  look: 막대가 0을 지나지 않으면 다중비교를 감안해도 차이가 뚜렷합니다.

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
  look: "점선은 {group}의 변화를 그대로 옮긴 것이며, 그 끝의 간격이 추정한 차이입니다."
  parallel: 평행 추세

ranked:
  title:
    clear: "{outcome:과/와} 가장 뚜렷이 관련된 변수는 {name}입니다"
    unclear: 우연과 뚜렷이 구별되는 설명변수가 없습니다
  look: 0에서 멀수록 관계가 강합니다.
  grey: 회색은 0일 수도 있습니다.
  cut: "{total}개 중 가장 뚜렷한 {count}개만 그렸습니다."
  standardized_axis: 표준화 기울기
  errors_axis: 기울기(표준오차 단위)

samples:
  title:
    inside:
      one: 시료는 정량 범위 안에 있습니다
      other: "시료 {count}개가 모두 정량 범위 안에 있습니다"
    outside:
      one: 시료가 정량 범위를 벗어납니다
      other: "시료 {count}개가 모두 정량 범위를 벗어납니다"
    some: "시료 {total}개 중 {count}개가 정량 범위를 벗어납니다"
  look: 점은 표준물질, 마름모는 시료입니다. 범위를 벗어난 시료는 속을 비웠습니다.

calibration:
  title:
    exact: 모든 표준물질이 정확히 역산됩니다
    largest: "가장 큰 역산 오차는 명목값 {nominal}에서 나온 {error}%입니다"
  axis: "{name} 명목값"
  error_axis: 검량선으로 역산한 값의 오차
  look: 오차는 낮은 농도에서도 작아야 하고 0의 위아래에 고루 있어야 합니다.
  cut: "오차가 가장 큰 {count}개만 그렸습니다."

predicted:
  title:
    plain: "예상값과 실제값"
    forecast: "예상값은 {start}에서 {end} 사이입니다"
    inside: 실제값이 모두 예상 범위 안에 있습니다
    above: "실제값 {total}개 중 {count}개가 예상 범위보다 높습니다"
    below: "실제값 {total}개 중 {count}개가 예상 범위보다 낮습니다"
    outside: "실제값 {total}개 중 {count}개가 예상 범위를 벗어납니다"
    high: "실제값 {total}개 중 {count}개가 예상값보다 높습니다"
    low: "실제값 {total}개 중 {count}개가 예상값보다 낮습니다"
    coverage: "실제값의 {share:percent|이/가} 예상 범위 안에 있습니다"
  look: 달라진 것이 없다면 실제값은 예상값의 위아래로 막대 안에 들어옵니다.
  look_forecast: 막대는 각 값이 나올 만한 범위입니다.
  look_scattered: 달라진 것이 없다면 점은 직선의 위아래에 고르게 놓입니다.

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
  from_mean: 평균에서 벗어난 정도
  from_zero: 0에서 벗어난 정도
  from_fit: 회귀식에서 벗어난 정도
  total: "총변동: SST = {sum}"
  some: "관측값 {count}개를 예로 표시했습니다."
  magnified: "잔차는 너무 짧아 보이지 않으므로 {factor}배로 늘여 그렸습니다."

bells:
  title:
    equal: "모형은 흩어진 정도가 어디서나 같다고 보며, 그 표준편차는 {sigma}입니다"
    weighted: 모형은 가중치가 클수록 덜 흩어진다고 봅니다
  look: >-
    고전적 검정은 회귀식 위의 어느 지점에서나 {response:이/가} 그 지점을 중심으로 정규분포를 따른다고 가정합니다. 점들이
    곡선과 비슷한 폭으로 흩어져 있는지 살펴봅니다.
  magnified: "곡선은 눈에 보이도록 실제 폭의 {factor}배로 그렸습니다."

coefficients:
  title:
    all: 어느 계수의 신뢰구간도 0을 포함하지 않습니다
    none: 모든 계수의 신뢰구간이 0을 포함합니다
    some: "계수 {total}개 중 {count}개의 신뢰구간이 0을 포함하지 않습니다"
  look: "추정값과 {confidence:percent} 신뢰구간을 뚜렷한 순서로 놓았습니다. 속이 빈 점은 구간이 0을 포함합니다."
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

f:
  title:
    beyond: "F값 {statistic:은/는} 임계값 {critical:을/를} 넘습니다"
    within: "F값 {statistic:은/는} 임계값 {critical}에 못 미칩니다"
  axis: "F (자유도 {df_model}, {df})"
  look: 모든 기울기가 0일 때 우연만으로 나올 F값의 분포입니다. 그중 {alpha:percent}만 색칠한 꼬리에 들어갑니다.

# These titles follow the check's verdict: its status if nothing was found; else the finding's code and
# variant, its code and `any`, or `flagged`.
residuals:
  title:
    fine: "잔차 그림: 뚜렷하게 휜 모양이 없습니다"
    fine_but_uneven: "잔차 그림: 뚜렷하게 휘지는 않았지만 분산이 고르지 않습니다"
    fine_but_rows:
      one: "잔차 그림: 뚜렷하게 휘지는 않았지만 관측값 하나가 눈에 띕니다"
      other: "잔차 그림: 뚜렷하게 휘지는 않았지만 몇몇 관측값이 눈에 띕니다"
    inconclusive: "잔차 그림: 관측값이 적어 곡선 관계를 배제할 수 없습니다"
    not_assessed: "잔차 그림: 이 자료로는 곡선 관계를 알 수 없습니다"
    flagged: "잔차 그림: 모형이 놓친 패턴이 남아 있습니다"
    curvature:
      slight: "잔차 그림: 조금 휘었지만 문제 될 정도는 아닙니다"
      minor: "잔차 그림: 완만하게 휘어 있습니다"
      in_control: "잔차 그림: 모형이 {name}의 곡선 관계를 놓치고 있습니다"
      along: "잔차 그림: 모형이 {name}의 곡선 관계를 놓치고 있습니다"
      any: "잔차 그림: 모형이 곡선 관계를 놓치고 있습니다"
    bounded_response:
      any: "잔차 그림: 반응변수가 한계에 닿는 곳에서 잔차가 잘려 있습니다"
    outlier_group:
      any: "잔차 그림: 한 무리의 관측값이 동떨어져 있습니다"
    lack_of_fit:
      any: "잔차 그림: 일부 값에서 모형이 맞지 않습니다"
  look: 잔차는 관측값이 적합값에서 벗어난 정도입니다. 곡선이나 깔때기 모양 없이 0을 중심으로 고르게 흩어져야 합니다.
  look_yes_no: 반응변수가 예/아니요이면 잔차는 언제나 두 줄로 놓이므로 그 평균만 살펴봅니다.
  smoother: 국소 평균은 우연으로도 0에서 벗어나므로, 띠가 0을 벗어난 곳만 휘었다고 봅니다.
  envelope: 파선은 잔차가 흩어진 폭을 나타내며, 분산이 큰 곳에서 넓어집니다.
  off_scale:
    one: 삼각형은 축의 범위를 크게 벗어난 관측값이며, 선을 그릴 때는 제외했습니다.
    other: 삼각형들은 축의 범위를 크게 벗어난 관측값이며, 선을 그릴 때는 제외했습니다.

scale_location:
  title:
    fine: 분산이 뚜렷이 달라지지 않습니다
    inconclusive: 분산이 고른지 분명하지 않습니다
    not_assessed: 이 자료로는 분산이 고른지 알 수 없습니다
    flagged: 분산이 고르지 않습니다
    unequal_variance:
      slight: 분산이 조금 고르지 않습니다
      slight_flips: 분산이 조금 고르지 않습니다
      errors_differ: 분산에 뚜렷한 패턴이 없습니다
  axis: √|표준화 잔차|
  look: 잔차의 크기는 어디서나 비슷해야 합니다.
  smoother: 선은 국소 평균입니다. {confidence:percent} 띠 안에 수평선을 그을 수 없다면 분산이 적합값에 따라 달라지는 것입니다.

quantiles:
  title:
    fine: "정규 Q-Q 그림: 잔차가 정규분포에 가깝습니다"
    inconclusive: "정규 Q-Q 그림: 관측값이 적어 정규성을 판단하기 어렵습니다"
    not_assessed: "정규 Q-Q 그림: 이 자료로는 정규성을 판단할 수 없습니다"
    flagged: "정규 Q-Q 그림: 잔차가 정규분포를 따르지 않습니다"
    heavy_tails: "정규 Q-Q 그림: 잔차의 꼬리가 정규분포보다 두껍습니다"
    skewed_up: "정규 Q-Q 그림: 잔차의 분포는 위쪽 꼬리가 깁니다"
    skewed_down: "정규 Q-Q 그림: 잔차의 분포는 아래쪽 꼬리가 깁니다"
    non_normal:
      slight: "정규 Q-Q 그림: 잔차가 정규분포에서 조금 벗어납니다"
      outliers: "정규 Q-Q 그림: 이상값 한두 개가 직선에서 벗어납니다"
  axis: 정규분포의 이론적 분위수
  look: >-
    잔차를 크기순으로 놓고 정규분포에서 기대되는 값과 비교합니다. 정규분포를 따르면 점이 두 사분위수를 지나는 직선을 따라
    놓이고 대부분 {confidence:percent} 띠 안에 들어옵니다. 활 모양은 분포가 치우쳤음을, S자 모양은 꼬리가 두껍거나 얇음을
    뜻합니다.
  outside: 주황색 점은 띠를 벗어난 점입니다.
  outside_by_chance: 주황색 점은 띠를 벗어난 점이며, 일부는 우연으로도 벗어납니다.

leverage:
  title:
    fine: 회귀식을 좌우하는 관측값이 없습니다
    inconclusive: 관측값이 적어 하나하나의 비중이 큽니다
    not_assessed: 관측값 하나하나의 영향력은 판단할 수 없습니다
    flagged: 회귀식의 일부가 극소수 관측값에 기대고 있습니다
    outlier:
      any: 나머지와 동떨어진 관측값이 있습니다
    outlier_group:
      any: 한 무리의 관측값이 나머지와 동떨어져 있습니다
    influential_row:
      few_rows: 관측값이 적어 하나하나의 비중이 큽니다
      elsewhere: 회귀식을 끌어당기는 관측값이 있지만 결론은 거의 그대로입니다
      noisy: 가장 넓게 흩어진 곳에 비중이 큰 관측값이 있습니다
  axis: 지레값(설명변수 값이 특이한 정도)
  look: 오른쪽에 있으면서 0에서 먼 점일수록 회귀식을 세게 끌어당깁니다. 그 정도를 재는 값이 쿡의 거리입니다.
  undefined: 값이 얼마이든 회귀식이 반드시 지나가는 관측값이 있으며, 그런 점에서는 쿡의 거리가 정의되지 않습니다.

in_order:
  title:
    fine: 시간 순서로 본 잔차에 뚜렷한 패턴이 없습니다
    inconclusive: 관측값이 적어 이웃한 잔차의 상관을 알기 어렵습니다
    not_assessed: 시간 순서로 본 잔차의 패턴은 검정할 수 없었습니다
    serial_correlation:
      slight: 이웃한 잔차 사이에 약한 상관이 있습니다
      later_slight: 몇 시점 떨어진 잔차 사이에 약한 상관이 있습니다
      precaution: 이웃한 잔차 사이에 상관이 있을 수 있습니다
      wandering: 잔차가 한쪽에 오래 머뭅니다
      later: 잔차가 주기적으로 되풀이됩니다
      later_allowed_for: 잔차가 주기적으로 되풀이됩니다
      any: 이웃한 잔차 사이에 상관이 있습니다
    structural_break: 잔차의 수준이 한 시점에서 바뀝니다
    seasonality: 잔차에 계절이나 요일에 따른 패턴이 있습니다
  axis: "{order} 순서"
  look: >-
    서로 독립인 잔차는 0의 위아래를 불규칙하게 오갑니다. 한쪽에 오래 머물거나 물결 또는 규칙적인 지그재그를 그린다면
    이웃한 잔차끼리 상관이 있는 것입니다.

event_study:
  title:
    plain: 기준 시점({reference}) 대비 시점별 차이
    earlier: 기준 시점({reference}) 이전부터 차이가 움직이고 있었습니다
    later: 기준 시점({reference}) 이전에는 뚜렷한 차이가 없고 이후에는 뚜렷합니다
    neither: 기준 시점({reference}) 전후 모두 차이가 확실하지 않습니다
  look: "점은 기준 시점({reference}) 대비 차이, 막대는 {confidence:percent} 신뢰구간입니다. 회색 점은 0 근처에 있어야 합니다."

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

new_rows:
  title:
    plain: 새 관측값과 이전 모형의 예상값
    lasting_above: 새 관측값이 모형의 예상보다 높은 쪽으로 치우쳐 있습니다
    lasting_below: 새 관측값이 모형의 예상보다 낮은 쪽으로 치우쳐 있습니다
    single_inside: 새 관측값은 예상 범위 안에 있습니다
    single_above: 새 관측값은 예상 범위보다 높습니다
    single_below: 새 관측값은 예상 범위보다 낮습니다
    inside: "새 관측값 {total}개가 모두 예상 범위 안에 있습니다"
    above: "새 관측값 {total}개 중 {count}개가 예상 범위보다 높습니다"
    below: "새 관측값 {total}개 중 {count}개가 예상 범위보다 낮습니다"
    outside: "새 관측값 {total}개 중 {count}개가 예상 범위를 벗어납니다"
  key:
    earlier: 기존 관측값
    new: 새 관측값
    outside: 범위 밖 새 관측값
  axis: 행
  miss_axis: "{label}: 실제값 − 예상값"
  look: 달라진 것이 없다면 새 관측값은 막대 안에서 예상값의 위아래에 고르게 놓입니다.
  look_plain: 달라진 것이 없다면 새 관측값의 평균은 예상값과 비슷합니다.

history:
  title:
    answer: 실행별로 본 {question}의 추정된 차이
    fit: R²은 첫 실행에서 {first:share}, 가장 최근 실행에서 {last:share}입니다
  key:
    fine: 경고 없음
    warned: 경고
    failed: 미충족
    config: 설정 변경
    software: 소프트웨어 변경
  axis: 차이
  look: >-
    막대나 띠는 각 추정값의 신뢰구간입니다. 실행마다 관측값이 대부분 겹치므로 추정값은 크게 움직이지 않는 것이 보통입니다.
    파선은 설정, 점선은 소프트웨어가 바뀐 시점입니다. 심각한 발견 사항이 있는 실행에는 추정값이 없습니다.
  look_fit: R²이 떨어졌다면 모형이 설명하는 변동의 비율이 줄어든 것입니다.
