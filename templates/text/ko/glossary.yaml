# The report sorts these by term.
anova:
  term: 분산분석(ANOVA)
  text: 전체 변동을 설명된 부분과 설명되지 않은 부분으로 나누고, F 검정으로 둘을 비교하는 방법입니다.

coefficient:
  term: 회귀계수(coefficient)
  text: 각 항에 곱하는 수로, 모형의 모수입니다. 기울기라고도 하고, 기계학습에서는 가중치(weight)라고 합니다.

confidence_interval:
  term: 신뢰구간(confidence interval)
  text: 정해진 신뢰수준에서 자료와 부합하는 참값의 범위입니다.

critical_value:
  term: 임계값(critical value)
  text: p값이 유의수준 α보다 작아지려면 검정통계량이 넘어야 하는 크기입니다.

degrees_of_freedom:
  term: 자유도(degrees of freedom)
  text: 자료에서 무언가를 추정하고 남은 독립적인 정보의 개수입니다.

error:
  term: 오차항(error term, ε)
  text: 관측값이 모집단의 참된 관계에서 떨어진 거리이며, 직접 관측할 수 없습니다.

fitted:
  term: 적합값(fitted value, ŷ)
  text: 분석에 사용한 관측값에 대해 모형이 예측하는 값입니다.

geometric_mean:
  term: 기하평균(geometric mean)
  text: 로그 척도에서 평균을 낸 뒤 원래 척도로 되돌린 값으로, 아주 큰 값이 있어도 산술평균만큼 커지지 않습니다.

interaction:
  term: 교호작용(interaction)
  text: 한 설명변수의 기울기가 다른 설명변수에 따라 달라지게 하는 항입니다. 상호작용이라고도 합니다.

intercept:
  term: 절편(intercept)
  text: 다른 항이 모두 0일 때의 예측값입니다. 상수항이라고도 하고, 기계학습에서는 편향(bias)이라고 합니다.

least_squares:
  term: 최소제곱법(least squares)
  text: 잔차의 제곱합이 가장 작아지도록 회귀계수를 구하는 방법입니다. 최소자승법이라고도 합니다.

leverage:
  term: 지레값(leverage)
  text: 관측값의 설명변수 값이 얼마나 특이한지, 곧 회귀식을 얼마나 세게 끌어당길 수 있는지를 나타냅니다.

logarithm:
  term: 로그(logarithm, log)
  text: 같은 간격이 같은 비율의 변화를 뜻하는 척도입니다. 밑을 적지 않은 log는 자연로그이며, exp로 되돌립니다.

null_hypothesis:
  term: 귀무가설(null hypothesis)
  text: 검정에서 기각할 수 있는지 따져 보는 주장으로, 보통 회귀계수가 0이라는 것입니다.

p_value:
  term: 유의확률(p값, p-value)
  text: 귀무가설이 참일 때 이 정도 이상의 결과가 나올 확률입니다. 귀무가설이 참일 확률이 아닙니다.

parameter:
  term: 모수(parameter)
  text: β나 σ처럼 모집단을 나타내는, 정해져 있지만 알 수 없는 수입니다. 표본으로 추정합니다.

prediction_interval:
  term: 예측구간(prediction interval)
  text: 정해진 신뢰수준에서 새 관측값 하나가 들어갈 것으로 기대되는 범위입니다.

predictor:
  term: 설명변수(predictor, x)
  text: 반응변수를 예측하는 데 쓰는 변수입니다. 독립변수, 예측변수, 외생변수라고도 합니다.

r_squared:
  term: 결정계수(R²)
  text: 총변동 가운데 모형이 설명하는 회귀변동의 비율로, 적합도를 나타냅니다.

reference:
  term: 기준 수준(reference level)
  text: 범주형 변수에서 다른 수준을 비교하는 기준이 되는 수준입니다.

residual:
  term: 잔차(residual, e)
  text: 관측값에서 적합값을 뺀 값으로, 표본에서 오차를 대신합니다.

response:
  term: 반응변수(response, y)
  text: 모형이 설명하려는 변수입니다. 종속변수, 내생변수라고도 합니다.

robust:
  term: 강건 표준오차(robust standard error)
  text: 이분산, 군집 내 상관, 자기상관이 있어도 쓸 수 있도록 만든 표준오차입니다.

standard_error:
  term: 표준오차(standard error)
  text: 추정값이 표본마다 대체로 얼마나 달라지는지를 나타냅니다.

classical_error:
  term: 고전적 표준오차(classical standard error)
  text: 오차가 서로 독립이고 분산이 같다고 가정하고 구한 표준오차입니다.

standardised_residual:
  term: 표준화 잔차(standardised residual)
  text: 잔차를 그 표준오차로 나눈 값으로, 약 95%가 −2와 2 사이에 있어야 합니다.
