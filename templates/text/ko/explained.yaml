# How much the model explains.
no_predictors: 설명변수가 없으므로 이 모형은 {response}의 변동을 전혀 설명하지 않습니다. 항상 평균으로 예측하는 이 모형이 바로 다른 모형을 평가할 때의 기준선입니다.
perfect: 잔차가 모두 0이므로 잴 오차가 없습니다.

sums:
  title: 제곱합
  question: 설명변수가 없다면 평균으로 예측하는 것이 최선입니다. 모형은 이 수평 기준선보다 얼마나 나은가?
  legend: SST는 총제곱합, SSR은 모형이 설명하는 회귀제곱합, SSE는 남은 잔차제곱합입니다. TSS = ESS + RSS로 쓰는 책도 있습니다.
  meaning: 평균으로만 예측할 때의 총변동은 {sst}입니다. 모형은 그중 {ssr:을/를} 설명하고 {sse:을/를} 남깁니다.
  why: 정규방정식에 따라 잔차와 적합값이 직교하여 교차항이 0이 되므로, 두 부분을 더하면 총변동이 됩니다.
  why_weighted: 정규방정식에 따라 가중치를 곱한 잔차와 적합값의 교차항이 0이 되므로, 두 부분을 더하면 총변동이 됩니다.

uncentred_sums:
  title: 제곱합
  question: 모형은 항상 0으로 예측하는 것보다 얼마나 나은가?
  legend: SST는 총제곱합, SSR은 모형이 설명하는 회귀제곱합, SSE는 남은 잔차제곱합입니다. TSS = ESS + RSS로 쓰는 책도 있습니다.
  meaning: 절편이 없으면 평균을 기준으로 한 분해가 성립한다는 보장이 없으므로, 제곱합을 0을 기준으로 구했습니다. 총제곱합(SST) {sst} 가운데 모형은 {ssr:을/를} 설명하고(SSR) {sse:을/를} 남깁니다(SSE).

r_squared:
  title: 결정계수 R²
  question: 전체 변동 가운데 모형이 설명하는 비율은 얼마인가?
  legend: 결정계수(coefficient of determination)는 0에서 1 사이의 값입니다.
  single: 평균 {mean:으로/로}만 예측할 때와 비교하면, {predictor:은/는} {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  several: 평균 {mean:으로/로}만 예측할 때와 비교하면, 이 모형은 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  weighted: 가중평균 {mean:으로/로}만 예측할 때와 비교하면, 이 모형은 가중치를 반영한 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  absorbed: 항상 평균({mean})으로 예측할 때와 비교하면, 설명변수와 고정효과가 함께 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  uncentred: 이 모형은 {response:이/가} 0에서 떨어진 거리의 제곱합 가운데 {r_squared:percent|을/를} 설명합니다. 이러한 비중심(uncentred) R²은 적합도와 상관없이 높게 나오기 쉬우며, 절편이 있는 모형의 R²과 비교할 수 없습니다.
  caution: R²이 높다고 모형이 옳은 것은 아니고, 낮다고 쓸모없는 것도 아닙니다. 산포가 커도 연관성은 잘 추정할 수 있습니다.
  nearly_all: 이 모형은 {response}의 변동을 사실상 전부 설명합니다.
  as_correlation: R²은 상관계수 r의 제곱이어서 실제보다 작게 느껴지기 쉽습니다. R²이 0.25이면 r은 0.5, 0.09이면 r은 0.3입니다.
  as_multiple: R²은 관측값과 적합값의 상관계수 r의 제곱이어서 실제보다 작게 느껴지기 쉽습니다. R²이 0.25이면 r은 0.5입니다.

adjusted:
  title: 수정 결정계수
  question: R²은 쓸모없는 설명변수를 더해도 줄지 않습니다. 이를 감안한 설명력은 어느 정도인가?
  legend: n은 표본 크기, k는 절편을 포함한 회귀계수의 수입니다.
  meaning: 회귀계수의 수를 감안하면 R² {r_squared:은/는} {adjusted:이/가} 됩니다. 두 값의 차이는 설명변수가 많을수록 커지고 표본이 클수록 작아집니다. 크기가 다른 모형은 수정 결정계수로 비교합니다.
  negative: 값이 음수이면 아무 관련 없는 설명변수가 평균적으로 설명하는 만큼도 설명하지 못한다는 뜻입니다.

error:
  title: 오차의 크기
  question: 예측은 보통 얼마나 빗나가는가?
  legend: 평균제곱오차 MSE는 오차분산 σ²의 추정값이고, s는 잔차 표준오차입니다. 회귀계수 k개를 추정하면 잔차가 오차보다 조금 작아지므로 n − k로 나눕니다. 평균제곱근오차 RMSE는 n으로 나눕니다.
  meaning: 관측값은 적합값에서 대체로 {sigma} 정도 벗어납니다(RMSE {rmse}).
  weighted: s = {s:은/는} 가중치가 1인 관측값의 오차 크기입니다. 가중치를 반영하지 않은 RMSE는 {rmse}입니다.
  scale: 둘 다 {response}의 척도에서 잰 값입니다.
  relative: CV(RMSE)로 보면 오차의 크기는 {response} 단순평균의 {share:percent}입니다.
  not_a_method: 최소제곱법은 회귀계수를 구하는 방법이고, MSE와 RMSE는 그렇게 구한 모형의 오차를 재는 척도입니다.
  factor: "{outcome}의 원래 척도로는 위아래로 약 {factor}배에 해당합니다."

measures:
  title: 모형 비교에 쓰는 지표
  question: 같은 반응변수의 여러 모형 가운데 크기에 비해 가장 잘 맞는 것은 무엇인가?
  legend: L은 이 모형에서 자료가 나올 법한 정도인 가능도(likelihood)입니다. AIC와 BIC는 모수(σ 포함)마다 벌점을 주며, 관측값이 8개 이상이면 BIC의 벌점이 더 큽니다.
  meaning: AIC는 {aic}, BIC는 {bic}입니다. 작을수록 좋지만, 같은 자료의 다른 모형과 비교할 때에만 의미가 있습니다.
  press: 각 관측값을 나머지 자료로 예측했을 때의 SSE인 PRESS도 마찬가지이며, 그 값은 {press}입니다.
hand:
  caption: 제곱합 계산표
  note: 세 합계가 각각 SST, SSR, SSE입니다.
