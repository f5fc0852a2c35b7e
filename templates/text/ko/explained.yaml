# Section 4.
no_predictors: 설명변수가 없으므로 이 모형은 {response}의 변동을 전혀 설명하지 않습니다. 항상 평균으로 예측하는 이 모형이 바로 다른 모형을 평가할 때의 기준선입니다.
perfect: 잔차가 모두 0이므로 측정할 오차가 남아 있지 않습니다.

sums:
  title: 제곱합
  question: 설명변수가 없다면 모든 행을 평균으로 예측하는 것이 최선입니다. 모형은 이 수평 기준선보다 얼마나 낫습니까?
  legend: SST는 총제곱합(total sum of squares), SSR은 모형이 설명하는 회귀제곱합(regression sum of squares), SSE는 남은 잔차제곱합(error sum of squares)입니다. 이 세 제곱합을 TSS = ESS + RSS로 쓰는 책도 있습니다.
  meaning: 항상 평균으로 예측할 때의 총변동(SST)은 {sst}입니다. 모형은 그중 {ssr:을/를} 설명하고(SSR) {sse:을/를} 설명하지 못합니다(SSE).
  why: 최소제곱법에서는 잔차가 적합값과 직교하여 교차항의 합이 0이 되므로, 두 부분을 더하면 총변동이 됩니다.
  why_weighted: 가중최소제곱법에서는 잔차가 적합값과 직교하여 가중치를 곱한 교차항의 합이 0이 되므로, 두 부분을 더하면 총변동이 됩니다.

uncentred_sums:
  title: 제곱합
  question: 모형은 항상 0으로 예측하는 것보다 얼마나 낫습니까?
  legend: SST는 총제곱합(total sum of squares), SSR은 모형이 설명하는 회귀제곱합(regression sum of squares), SSE는 남은 잔차제곱합(error sum of squares)입니다. 이 세 제곱합을 TSS = ESS + RSS로 쓰는 책도 있습니다.
  meaning: 절편이 없으면 평균을 기준으로 한 분해가 성립한다는 보장이 없으므로, 제곱합을 0을 기준으로 구했습니다. 총제곱합(SST) {sst} 가운데 모형은 {ssr:을/를} 설명하고(SSR) {sse:을/를} 남깁니다(SSE).

r_squared:
  title: 결정계수 R²
  question: 전체 변동 가운데 모형이 설명하는 비율은 얼마입니까?
  legend: 결정계수(coefficient of determination)는 0에서 1 사이의 값입니다.
  single: 항상 평균인 {mean:으로/로} 예측할 때와 비교하면, 이 모형에서 {predictor:은/는} {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  several: 항상 평균인 {mean:으로/로} 예측할 때와 비교하면, 설명변수들은 함께 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  weighted: 항상 가중평균인 {mean:으로/로} 예측할 때와 비교하면, 이 모형은 가중치를 반영한 {response} 변동의 {r_squared:percent|을/를} 설명합니다.
  uncentred: 이 모형은 {response:이/가} 0에서 떨어진 거리의 제곱합 가운데 {r_squared:percent|을/를} 설명합니다. 이러한 비중심(uncentred) R²은 적합도와 상관없이 높게 나오기 쉬우며, 절편이 있는 모형의 R²과 비교할 수 없습니다.
  caution: R²이 높다는 것은 y가 퍼진 정도에 비해 점들이 적합값 가까이에 있다는 뜻일 뿐, 모형이 옳다는 뜻은 아닙니다. R²이 낮다고 쓸모없는 모형인 것도 아닙니다. 흩어짐이 커도 실제로 있는 연관성은 잘 추정할 수 있습니다.

adjusted:
  title: 수정 결정계수
  question: R²은 쓸모없는 설명변수를 추가해도 결코 줄지 않습니다. 이 점을 감안하면 적합도는 어느 정도입니까?
  legend: 수정 결정계수(adjusted R²)의 식에서 n은 행의 수, k는 절편을 포함한 회귀계수의 수입니다.
  meaning: 회귀계수의 수만큼 벌점을 주면 R² {r_squared:은/는} {adjusted:이/가} 됩니다. 두 값의 차이는 설명변수가 많을수록 커지고 행이 많을수록 작아지므로, 크기가 다른 모형을 비교할 때에는 수정 결정계수가 더 공정합니다.
  negative: 값이 음수이면 아무 관련 없는 설명변수가 평균적으로 설명하는 만큼도 설명하지 못한다는 뜻입니다.

error:
  title: 오차의 크기
  question: 모형은 보통 얼마나 빗나갑니까?
  legend: 평균제곱오차(mean squared error) MSE는 오차 분산 σ²의 추정값이고, s는 잔차 표준오차(residual standard error)입니다. n개 행에 회귀계수 k개를 맞추면 잔차가 조금 작아지므로 n − k로 나눕니다. 평균제곱근오차(root mean squared error) RMSE는 n − k 대신 n으로 나눕니다.
  meaning: 개별 행은 예측값에서 대체로 {sigma} 정도 벗어나며(잔차 표준오차), RMSE는 {rmse}입니다.
  weighted: 가중치가 있으므로 s = {s:은/는} 가중치가 1인 행이 대체로 벗어나는 크기입니다. 가중치를 반영하지 않은 RMSE는 {rmse}입니다.
  scale: 둘 다 {response}의 척도에서 잰 값입니다.
  relative: CV(RMSE)는 오차의 크기를 {response}의 단순평균으로 나눈 값으로, {miss} / {mean} = {share:percent}입니다. 이름과 달리 회귀계수의 수를 감안하므로 RMSE보다 큰 값을 씁니다.
  not_a_method: 최소제곱법과 평균제곱오차는 이름이 비슷하지만, 최소제곱법은 모형을 적합하는 방법이고 MSE와 RMSE는 적합된 모형의 오차를 재는 척도입니다.
  factor: "{outcome}의 원래 척도로는 위아래로 약 {factor}배에 해당합니다."

measures:
  caption: 모형 비교에 쓰는 지표
  note: 이 지표들은 같은 행, 같은 반응변수에 적합한 다른 모형과 비교할 때에만 의미가 있습니다.
  log_likelihood:
    name: 로그가능도(log-likelihood)
    use: 이 모형에서 데이터가 나올 법한 정도이며, 클수록 좋습니다.
  aic:
    name: AIC
    use: −2 × 로그가능도에 모수(σ 포함)마다 2를 더한 값이며, 작을수록 좋습니다.
  bic:
    name: BIC
    use: AIC와 같되 모수마다 벌점이 ln n이며, 작을수록 좋습니다.
  press:
    name: PRESS
    use: 각 행을 나머지 행으로 예측했을 때의 SSE이며, 작을수록 좋습니다.
