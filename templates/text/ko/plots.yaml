# Axis titles, keys, alt texts and captions. A caption is several of these sentences in a row.
# Every text may use {confidence}.
fitted_axis: "적합값: {response}"
observed_axis: "관측값: {response}"
residual_axis: "잔차: {response}"
weighted_residual_axis: 가중 잔차, √가중치 × 잔차
standardized_axis: 표준화 잔차
density_axis: 확률밀도
weighted: 여기서 평균과 합은 가중치를 반영한 값입니다.
shaded: 점이 너무 많은 곳은 음영으로 나타냈으며, 짙을수록 행이 많습니다.
ringed: 영향력이 크거나 동떨어진 행에는 동그라미와 행 이름(또는 번호)을 표시했습니다.
off_scale: 검정통계량은 축의 범위를 벗어납니다.
font_note: >-
  이 보고서의 글꼴에 없는 문자가 있습니다. 그림과 PDF에서는 그런 문자를 {code} 같은 유니코드 번호로 표시합니다.

key:
  fit: 적합선
  confidence: "{confidence:percent} 신뢰대"
  prediction: "{confidence:percent} 예측대"
  centre: 평균점
  mean: 평균
  zero: 기준선 0
  total: 총편차
  explained: 설명된 편차
  residual: 잔차
  bell: 가정한 정규분포
  clear: 0을 포함하지 않음
  unclear: 0을 포함함
  t_tail: "±{critical} 바깥"
  f_tail: "{critical} 초과"
  cook: "쿡의 거리 {distance}"
  limit: 판정 기준의 한계

effect:
  alt: "{predictor}에 따른 {response}의 예측값을 나타낸 그림입니다."
  bands: >-
    {predictor:과/와} {response}의 관계입니다. 색칠한 띠는 적합선의 불확실성을 나타내며, 모형이 맞다면 새 관측값의 약
    {confidence:percent|이/가} 두 점선 사이에 들어옵니다.
  band: "{predictor:과/와} {response}의 관계입니다. 색칠한 띠는 적합선의 불확실성을 나타냅니다."
  partial: "{predictor}에 따른 {response}의 예측값과 {confidence:percent} 신뢰대(confidence band)입니다."
  groups: >-
    {predictor}에 따른 {response}의 예측값과 {confidence:percent} 신뢰대입니다. 선이 나란하지 않은 곳에서는 예측값의 변화
    폭이 선마다 다릅니다.
  levels: "{predictor}별 {response}의 예측값과 {confidence:percent} 신뢰구간입니다."
  exact: "{predictor}에 따른 {response}의 예측값입니다. 표시할 불확실성은 없습니다."
  held: "고정한 값은 {settings}입니다."
  cut: "{name}의 수준 {total}개 중 {count}개만 그렸습니다."
  held_many: "나머지 설명변수 {count}개는 고정했습니다."
  rises: "예측값은 오른쪽으로 가면서 {low}에서 {high}까지 높아집니다."
  falls: "예측값은 오른쪽으로 가면서 {high}에서 {low}까지 낮아집니다."
  between: "예측값은 {low:과/와} {high} 사이에 있습니다."
  flat: "예측값은 어디서나 {value}입니다."
  median: 예측값은 산술평균이 아니라 대푯값입니다.
  centre: 적합선은 두 변수의 평균점을 지납니다.

split:
  alt: "{response}의 관측값과 적합선을 그리고, 표시한 행의 편차를 두 부분으로 나눈 그림입니다."
  mean: >-
    평균 {baseline}에서 관측값까지의 총편차는 평균에서 적합선까지의 설명된 편차와 적합선에서 관측값까지의 잔차를 더한
    것입니다. 총편차에 비해 잔차가 짧을수록 모형이 잘 맞습니다.
  zero: >-
    절편이 없으므로 편차를 0에서부터 잽니다. 총편차는 0에서 적합선까지의 설명된 편차와 적합선에서 관측값까지의 잔차를
    더한 것입니다.
  some: "{count}개 행을 예로 표시했습니다."
  share: "모든 행의 제곱합으로 따지면 설명된 부분은 전체의 {share:percent}입니다."

bells:
  alt: "{response}의 적합선을 따라 정규분포 곡선을 옆으로 세워 놓은 그림입니다."
  look: "고전적 검정은 적합선 위의 어느 지점에서나 {response:이/가} 그 지점을 중심으로 정규분포를 따른다고 가정합니다."
  equal: "곡선의 표준편차는 모두 같으며, 이 데이터에서는 {sigma:으로/로} 추정됩니다."
  weighted: 곡선이 퍼진 정도는 가중치로 정해지며, 가중치가 클수록 좁아집니다.

observed_fitted:
  alt: "{response}의 적합값과 관측값의 산점도에 두 값이 같은 곳을 직선으로 나타낸 그림입니다."
  look: 점이 직선에 가까울수록 모형이 관측값을 잘 맞힌 것입니다.
  shows: "점은 직선에서 세로로 대체로 {rmse} 정도 떨어져 있습니다(RMSE)."

coefficients:
  alt: "{names}의 계수 추정값과 신뢰구간을 나타낸 그림입니다."
  own: 점은 추정값이고 막대는 {confidence:percent} 신뢰구간입니다.
  own_axis: 회귀계수
  unit_axis: "회귀계수 ({per}당 {unit})"
  errors: >-
    단위가 다른 계수를 한 축에 놓을 수 있도록 각자의 표준오차로 나눈 추정값과 {confidence:percent} 신뢰구간입니다. 0에서
    멀수록 증거가 뚜렷하다는 뜻이며, 차이가 크다는 뜻은 아닙니다.
  errors_axis: 회귀계수 (각자의 표준오차 단위)
  standardized: >-
    표준화한 추정값과 {confidence:percent} 신뢰구간입니다. 수치형 변수는 평균에서 표준편차 단위로 재고, 범주는 기준 수준과
    비교합니다. 0에서 멀수록 차이가 큽니다.
  standardized_axis: 표준화 계수 (반응변수의 표준편차 단위)
  at_means: 거듭제곱이나 교호작용에 들어간 설명변수의 계수는 여기서 0이 아니라 평균에서의 값이므로, 회귀계수 표와 부호까지 다를 수 있습니다.
  one_clear: 이 구간은 0을 포함하지 않습니다.
  one_unclear: 이 구간은 0을 포함하므로 계수가 0일 가능성을 배제할 수 없습니다.
  all_clear: "0을 포함하는 구간은 없습니다."
  none_clear: "모든 구간이 0을 포함합니다."
  some_clear: 구간 {total}개 중 {count}개가 0을 포함하지 않습니다.
  cut: "그림에는 구간의 폭에 비해 0에서 가장 먼 {count}개만 실었습니다."

t:
  alt: "t 분포에 검정통계량 {statistic:과/와} 임계값 ±{critical:을/를} 표시한 그림입니다."
  axis: "t (자유도 {df})"
  look: "{name}의 계수가 0일 때 우연만으로 나올 t값의 분포입니다. 그중 {alpha:percent}만 색칠한 양쪽 꼬리에 들어갑니다."
  beyond: "이 데이터의 t값은 {statistic:으로/로}, 임계값 ±{critical}의 바깥에 있습니다."
  within: "이 데이터의 t값은 {statistic:으로/로} 임계값 ±{critical} 사이에 있으므로, 계수가 0일 가능성을 배제할 수 없습니다."

f:
  alt: "F 분포에 검정통계량 {statistic:과/와} 임계값 {critical:을/를} 표시한 그림입니다."
  axis: "F (자유도 {df_model:과/와} {df})"
  look: 모든 기울기가 0일 때 우연만으로 나올 F값의 분포입니다. 그중 {alpha:percent}만 색칠한 꼬리에 들어갑니다.
  beyond: "이 데이터의 F값은 {statistic:으로/로}, 임계값 {critical:을/를} 넘습니다."
  within: "이 데이터의 F값은 {statistic:으로/로} 임계값 {critical:을/를} 넘지 않으므로, 우연일 가능성을 배제할 수 없습니다."

verdict:
  fine: "{check} 점검에서 주의할 점은 발견되지 않았습니다."
  inconclusive: "{check} 점검은 판단을 유보합니다."
  note: "{check} 점검에서는 참고할 사항이 있으나 주의가 필요한 정도는 아닙니다."
  warning: "{check} 점검에서 주의할 점이 발견되었습니다."
  serious: "{check} 점검에서 심각한 문제가 발견되었습니다."
  not_assessed: "{check} 점검에서는 판정을 내릴 수 없었습니다."

residuals:
  alt: 적합값에 대한 잔차의 산점도입니다.
  look: 잔차는 0을 중심으로 고르게 흩어져야 합니다. 뚜렷하게 휘어 있다면 모형이 곡선 관계를 놓친 것입니다.
  check: 선형성

scale_location:
  alt: 적합값에 대한 잔차 크기의 산점도입니다.
  axis: 잔차의 크기, √|표준화 잔차|
  look: 잔차의 크기는 어디서나 비슷해야 합니다. 커지거나 작아지는 추세가 있다면 분산이 고르지 않은 것입니다.
  check: 등분산성

smoother: 주황색 선은 가까운 점들의 평균을 따라갑니다.

quantiles:
  alt: 표준화 잔차의 정규 Q-Q 그림입니다.
  axis: 정규분포에서 기대되는 값
  look: >-
    오차가 정규분포를 따르면 점이 직선을 따라 놓이고 대부분 {confidence:percent} 띠 안에 들어옵니다. 활 모양은 분포가
    치우쳤음을, S자 모양은 꼬리가 두껍거나 얇음을 뜻합니다.
  check: 정규성

leverage:
  alt: 지레값에 대한 표준화 잔차의 산점도입니다.
  axis: 지레값 (설명변수 값이 특이한 정도)
  look: 오른쪽에 있으면서 0에서 먼 행일수록 적합선을 세게 끌어당깁니다. 그 정도를 재는 값이 쿡의 거리입니다.
  largest: "최댓값은 {distance}입니다."
  undefined: 관측값이 얼마이든 적합선이 반드시 지나가는 행이 있으며, 그런 행에서는 쿡의 거리가 정의되지 않습니다.
  check: 영향력이 큰 행

in_order:
  alt: 잔차를 시간 순서로 나타낸 그림입니다.
  axis: "{order} 순서"
  look: >-
    서로 독립인 잔차는 0의 위아래를 불규칙하게 오갑니다. 한쪽에 오래 머물거나 물결 또는 규칙적인 지그재그를 그린다면
    이웃한 잔차끼리 상관이 있는 것입니다.
  check: 독립성

calibration:
  alt: 표준물질의 명목값에 대한 백분율 오차를 나타낸 그림입니다.
  axis: "명목값: {name}"
  log_axis: "명목값: {name}, 로그 눈금"
  error_axis: 검량선으로 역산한 값의 오차 (%)
  look: 각 표준물질의 값을 그 신호에서 역산한 결과입니다. 오차는 낮은 농도에서도 작아야 하고 0의 위아래에 고루 있어야 합니다.
  shows: "가장 큰 오차는 명목값 {nominal}에서 나온 {error}%입니다."
  cut: "오차가 가장 큰 {count}개만 그렸습니다."
unmeasured: 적합선이 반드시 지나는 행은 표준화 잔차가 없어 표시하지 않았습니다.
judged:
  axis: "{reference} 대비 {level}: {outcome}의 차이"
