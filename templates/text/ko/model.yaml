# The fitted model. A lesson has a title, a question, a legend for its formulas, and sentences on what it means.
what: 회귀분석(regression)은 반응변수의 평균이 설명변수에 따라 어떻게 달라지는지 알아보는 방법입니다. 그 관계를 식 하나로 요약하여 연관성의 크기를 수치로 나타내고, 반응변수를 예측하는 데 씁니다.
hand_table: 기울기 계산표

hand:
  total: 합계
  deviations: 두 합계가 각각 Sxy와 Sxx입니다.
  weighted: 곱과 제곱에는 가중치를 곱했습니다.

method:
  ordinary: 모형식 “{formula}”의 회귀계수를 관측값 {n}개에서 최소제곱법(OLS)으로 추정했습니다.
  sampled: 모형식 “{formula}”의 회귀계수를 관측값 {n}개에서 가중최소제곱법(WLS)으로 추정했습니다. 표본 가중치는 {weights}이며, 각 관측값은 모집단에서 대표하는 크기만큼 반영됩니다.
  weighted: 모형식 “{formula}”의 회귀계수를 관측값 {n}개에서 가중최소제곱법(WLS)으로 추정했습니다. 가중치는 {weights}이며, 가중치가 큰 관측값일수록 크게 반영됩니다.

coefficients:
  caption: 회귀계수
  all: 회귀계수 {k}개 전체
  level: "{variable}: {level}"
  against: "{variable}: {level}(기준 {reference})"
  slope: 기울기는 설명변수가 한 단위 클 때 나타나는 {response}의 차이입니다.
  levels: 범주의 계수는 기준 수준과의 차이입니다.
  held_fixed: 다른 설명변수는 고정한 값입니다.
  exact: 완전 적합이므로 표준오차, 신뢰구간, 검정은 없습니다.
  conditional: 거듭제곱이나 교호작용에도 들어 있는 설명변수의 회귀계수는 함께 곱해진 변수가 0(범주형이면 기준 수준)일 때의 값이므로 따로 해석해서는 안 됩니다.
  cut: 회귀계수 {k}개 가운데 {shown}개를 실었으며, 전체는 부록에 있습니다.

reading:
  conditional: 곡선이나 교호작용(interaction)이 있으면 어느 지점에서 비교하는지에 따라 차이가 달라집니다.
  more: 이 밖의 결과 {count}건은 results.json에 있습니다.

differences:
  caption: 자료 전체에서 평균한 {outcome}의 차이
  note: 다른 변수의 값은 그대로 둔 채 행마다 차이를 구한 뒤 평균했습니다.
  percent: 백분율은 기하평균을 비교한 값입니다.
  unadjusted: 다른 설명변수로 보정하지 않으면 “{name}”의 차이는 {amount}입니다({confidence} 신뢰구간 {interval}).
  points: 차이의 단위는 %포인트입니다.
  unit: 차이의 단위는 {unit}입니다.

statement:
  title: 회귀모형
  question: 자료가 어떻게 생겨났다고 가정하는가?
  legend: y는 반응변수(종속변수), x는 설명변수(독립변수)입니다. 회귀계수 β는 모형의 모수(parameter)이며, 기계학습에서는 절편을 편향(bias), 나머지를 가중치(weight)라고 부릅니다. ε은 오차항(error term)입니다.
  meaning: y는 체계적인 부분에, 모형이 담지 못한 모든 것을 모은 오차를 더한 값입니다. 오차는 서로 독립이고 평균이 0, 분산이 σ²인 정규분포를 따른다고 가정합니다. β는 알 수 없는 상수이고, 그 추정값 b는 표본이 바뀌면 조금씩 달라집니다.
  weighted: 가중치가 있으면 오차의 분산은 σ²을 가중치 w로 나눈 값입니다.
  robust: 이 보고서의 {errors:은/는} 이 가정 가운데 일부만 필요로 합니다.
  extension: x², x³ 등을 설명변수로 더하면 같은 방법으로 곡선도 구할 수 있습니다(다항회귀).
  here:
    line: 반응변수는 {response}, 설명변수는 {predictor}입니다.
    polynomial: 반응변수는 {response}이고, 추정할 회귀계수는 {k}개입니다.
    multiple: 반응변수는 {response}이고, 추정할 회귀계수는 {k}개입니다. 회귀계수 표의 한 줄이 x 하나에 해당하며, 범주의 수준은 1 또는 0인 가변수로 들어갑니다.
    mean: 반응변수는 {response}이고, 유일한 회귀계수는 그 평균입니다.

line:
  title: 최소제곱법
  question: 점과 직선의 세로 거리 e의 제곱합을 가장 작게 하는 직선은 무엇인가?
  legend: Σ는 모든 관측값에 대한 합, 글자 위의 줄은 평균입니다. SSE는 b₀과 b₁에 대해 아래로 볼록하므로 두 편미분이 모두 0인 곳에서 최소가 됩니다. 이렇게 얻은 두 식이 정규방정식(normal equations)이고, 이를 풀면 마지막 줄이 나옵니다.
  covariance: Sxy와 Sxx를 n − 1로 나눈 공분산과 분산으로 구해도 기울기는 같습니다.
  meaning: 기울기는 x와 y가 함께 변하는 정도를 x가 변하는 정도로 나눈 값입니다. 첫째 정규방정식은 잔차의 합이 0이라는 뜻이고, 양변을 n으로 나누면 ȳ = b₀ + b₁x̄가 됩니다. 그래서 회귀직선은 x가 {x_mean}, y가 {y_mean}인 평균점을 지납니다.
  weighted: 기울기는 x와 y가 함께 변하는 정도를 x가 변하는 정도로 나눈 값입니다. 첫째 정규방정식은 잔차의 가중합이 0이라는 뜻이고, 양변을 Σw로 나누면 ȳ = b₀ + b₁x̄가 됩니다. 그래서 회귀직선은 x가 {x_mean}, y가 {y_mean}인 가중평균점을 지납니다.

general:
  title: 최소제곱법
  question: 관측값과 적합값의 차이 e의 제곱합을 가장 작게 하는 회귀계수는 무엇인가?
  legend: Σ는 모든 관측값에 대한 합, ŷ은 적합값(fitted value)입니다. SSE는 회귀계수에 대해 아래로 볼록하므로 모든 편미분이 0인 곳에서 최소가 되며, 이 조건이 정규방정식(normal equations)입니다. X는 회귀계수마다 열이 하나씩 있는 계획행렬입니다.
  here: X는 {n}행 {count}열이므로, 풀어야 할 방정식은 {count}개입니다.
  weights: W는 가중치를 대각 원소로 하는 행렬입니다.
  meaning: 이 방정식의 해가 회귀계수 표의 추정값이며, 다른 어떤 값을 넣어도 SSE는 더 커집니다.
  through_means: 절편의 x는 항상 1이므로 절편에 대한 식은 잔차가 서로 상쇄된다는 뜻입니다. 그래서 적합값의 평균은 y의 평균과 같고, 회귀식은 y와 모든 x가 평균인 점을 지납니다.
  polynomial: 다항회귀도 x의 거듭제곱을 X의 열로 하나씩 넣을 뿐, 직선과 같은 방법으로 추정합니다.
  origin_line: 회귀직선이 원점을 지나도록 했으므로 평균점을 지난다는 보장은 없습니다.
  mean: 설명변수가 없으면 그 해는 평균입니다.

residual:
  title: 잔차와 오차
  question: 관측값 하나는 모형의 예측에서 얼마나 떨어져 있는가?
  legend: 잔차(residual) e는 관측값 y에서 적합값 ŷ을 뺀 값입니다.
  here: 관측값 하나의 적합값과 잔차, 그리고 전체 잔차의 합은 다음과 같습니다.
  above: 이 관측값은 적합값보다 {amount} 큽니다.
  below: 이 관측값은 적합값보다 {amount} 작습니다.
  on: 이 관측값은 적합값과 정확히 일치합니다.
  meaning: 잔차는 표본으로 추정한 모형에서 잰 거리입니다. 오차(error) ε은 모집단의 참된 관계에서 잰 거리여서 관측할 수 없으므로 잔차로 대신합니다.
  no_intercept: 절편이 없으므로 잔차의 합이 0이 된다는 보장은 없습니다.

correlation:
  title: 상관과 회귀
  question: 어느 쪽을 반응변수로 삼는지에 따라 결과가 달라지는가?
  legend: 상관계수 r은 점들이 우하향 직선 위에 있으면 −1, 직선 관계가 없으면 0, 우상향 직선 위에 있으면 1입니다. 그다음은 x를 y에 회귀한 기울기이고, Syy는 y의 편차 제곱합입니다.
  meaning: 상관은 대칭이어서 두 변수를 맞바꾸어도 r은 {r:share}입니다. 회귀는 그렇지 않아 {predictor:으로/로} {response:을/를} 예측하면 기울기가 {slope}이고, 반대로 하면 {reverse}입니다. 두 기울기의 곱은 r²이므로 모든 점이 직선 위에 있을 때에만 서로 역수가 됩니다.

answer:
  title: 회귀계수에서 결론까지
  question: 첫 쪽의 수치는 회귀계수에서 어떻게 나오는가?
  legend: Δ는 두 예측값의 차이입니다. 회귀계수 b마다, 비교하는 두 경우에서 그 x가 평균적으로 다른 정도 a를 곱해 더합니다.
  here: 여기서 Δ는 “{comparison}”의 차이이고, b는 차례로 {names}의 회귀계수입니다.
  meaning: "{response}의 차이는 {difference}입니다."
  averaged: 행마다 다른 차이를 평균한 것이므로 회귀계수 하나만으로는 알 수 없습니다.
  percent: 로그의 차이는 비율을 뜻하므로 {outcome:으로/로} 환산하면 {percent}입니다.
  differences: 한 집단의 변화에서 다른 집단의 변화를 뺀 이중차분이므로 두 집단에 공통인 변화는 상쇄됩니다.
  groups: 네 집단의 보정 평균으로 구해도 같습니다. 집단은 차례로 {groups}입니다.
  one_percent: 곱하는 수 a는 값이 1% 커질 때 그 로그가 늘어나는 양, 곧 1.01의 로그에서 나옵니다.
  per_step: 첫 쪽의 단위(“{comparison}”)로는 {amount}입니다.
lessons: 회귀식을 구하는 방법
