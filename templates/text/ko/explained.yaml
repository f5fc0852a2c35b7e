# How much the model explains.
no_predictors: 설명변수가 없으므로 이 모형은 {response}의 변동을 전혀 설명하지 않습니다. 항상 평균으로 예측하는 이 모형이 바로 다른 모형을 평가할 때의 기준선입니다.
perfect: 잔차가 모두 0이므로 잴 오차가 없습니다.

r_squared:
  title: 제곱합과 결정계수 R²
  question: 설명변수가 없으면 평균을 지나는 수평선이 최선의 예측입니다. 모형은 이보다 얼마나 나은가?
  legend: SST는 총변동, SSR은 모형이 설명하는 회귀변동, SSE는 남은 잔차변동이며, TSS = ESS + RSS로 쓰는 책도 있습니다. 결정계수 R²은 모형의 적합도(설명력)를 0에서 1 사이로 나타냅니다.
  single: 평균 {mean:으로/로}만 예측할 때와 비교하면, {predictor:은/는} {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  several: 평균 {mean:으로/로}만 예측할 때와 비교하면, 이 모형은 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  weighted: 가중평균 {mean:으로/로}만 예측할 때와 비교하면, 이 모형은 가중치를 반영한 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  absorbed: 항상 평균({mean})으로 예측할 때와 비교하면, 설명변수와 고정효과가 함께 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  uncentred: 이 모형은 {response:이/가} 0에서 떨어진 거리의 제곱합 가운데 {r_squared:percent|을/를} 설명합니다. 이러한 비중심(uncentred) R²은 적합도와 상관없이 높게 나오기 쉬우며, 절편이 있는 모형의 R²과 비교할 수 없습니다.
  caution: R²이 높다고 모형이 옳은 것은 아니고, 낮다고 쓸모없는 것도 아닙니다.
  nearly_all: 이 모형은 {response}의 변동을 사실상 전부 설명합니다.
  as_correlation: 제곱한 값이라 작게 느껴질 뿐, R²이 0.25이면 r은 0.5, 0.09이면 r은 0.3입니다.
  as_multiple: 관측값과 적합값의 상관계수 r을 제곱한 값이라 작게 느껴질 뿐, R²이 0.25이면 r은 0.5입니다.
  split: 정규방정식에 따라 잔차와 적합값의 교차항이 0이므로 두 변동을 더하면 총변동이 됩니다. 따라서 SSE가 최소일 때 R²은 최대이고, R²이 1에 가까울수록 점들이 회귀식 가까이 모입니다.
  about_zero: 절편이 없으면 평균을 기준으로 한 분해가 성립한다는 보장이 없으므로, 평균 대신 y = 0인 수평선을 기준으로 제곱합을 구합니다.

adjusted:
  title: 수정 결정계수
  question: 설명변수의 수를 감안한 적합도는 어느 정도인가?
  legend: n은 표본 크기, k는 절편까지 포함한 회귀계수의 수입니다. 설명변수만 k로 세어 n − k − 1로 쓰는 책도 있습니다.
  meaning: 설명변수를 더해도 R²은 줄지 않습니다. 새 회귀계수를 0으로 두면 SSE가 그대로이고, 최소제곱법은 SSE가 더 작아질 때에만 다른 값을 고르기 때문입니다. 그래서 쓸모없는 변수도 R²을 키우기 쉬우므로 변수의 수만큼 깎으며, 표본이 클수록 덜 깎입니다.
  negative: 값이 음수이면 아무 관련 없는 설명변수가 평균적으로 설명하는 만큼도 설명하지 못한다는 뜻입니다.

error:
  title: 오차의 크기
  question: 예측은 보통 얼마나 빗나가는가?
  legend: 평균제곱오차 MSE는 σ²의 추정값, s는 잔차 표준오차입니다. 회귀계수 k개를 추정하면 잔차가 조금 작아지므로 n − k로 나누고, 평균제곱근오차 RMSE는 n으로 나눕니다.
  meaning: 관측값은 적합값에서 대체로 {sigma} 정도 벗어납니다(RMSE {rmse}).
  weighted: s = {s:은/는} 가중치가 1인 관측값의 오차 크기입니다. 가중치를 반영하지 않은 RMSE는 {rmse}입니다.
  scale: 둘 다 {response}의 척도에서 잰 값입니다.
  relative: CV(RMSE)로 보면 오차의 크기는 {response} 단순평균의 {share:percent}입니다.
  not_a_method: 최소제곱법은 회귀계수를 구하는 방법이고, MSE와 RMSE는 그렇게 구한 모형의 오차를 재는 척도입니다.
  factor: "{outcome}의 원래 척도로는 위아래로 약 {factor}배에 해당합니다."
  standardised: 잔차를 그 표준오차(대략 s)로 나눈 표준화 잔차는 약 95%가 ±2 안에 있어야 합니다.

measures:
  title: 모형 비교에 쓰는 지표
  question: 같은 반응변수의 여러 모형 가운데 크기에 비해 가장 잘 맞는 것은 무엇인가?
  legend: L은 이 모형에서 자료가 나올 법한 정도인 가능도(likelihood)입니다. AIC와 BIC는 모수(σ 포함)마다 벌점을 주며, 관측값이 8개 이상이면 BIC의 벌점이 더 큽니다.
  meaning: 작을수록 좋지만, 반응변수와 자료가 같은 다른 모형과 비교할 때에만 의미가 있습니다.
hand:
  caption: 제곱합 계산표
  note: 세 합계가 각각 SST, SSR, SSE입니다.
