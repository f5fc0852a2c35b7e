# Section 3. A lesson has a title, a question, a legend for its formulas, and sentences on what it means.
aliased: "다음 항은 앞의 항과 정보가 완전히 겹치거나 해당하는 행이 없어서 뺐습니다: {names}."
hand_table: 검산용 전체 데이터

method:
  ordinary: 모형식은 “{formula}”이며, {n}개 행에 보통최소제곱법(ordinary least squares)으로 적합했습니다.
  weighted: 모형식은 “{formula}”이며, {n}개 행에 가중최소제곱법(weighted least squares)으로 적합했습니다. 가중치는 {weights}입니다. 가중치가 큰 행은 더 정밀하다고 보아 더 크게 반영합니다.

coefficients:
  caption: 회귀계수
  all: 회귀계수 {k}개 전체
  note: 이 표는 {errors:을/를} 사용하며, 각 열의 뜻은 5절에서 설명합니다.
  exact: 완전 적합이므로 표준오차, 신뢰구간, 검정은 없습니다.
  conditional: 거듭제곱이나 교호작용에도 들어 있는 설명변수의 회귀계수는 함께 곱해진 변수가 0(범주형이면 기준 수준)일 때에만 성립하므로, 그것만 따로 읽어서는 안 됩니다.
  cut: 회귀계수 {k}개 가운데 {shown}개를 실었으며, 전체는 부록에 있습니다.

reading:
  title: 회귀계수가 말해 주는 것
  conditional: 설명변수가 곡선이나 교호작용(interaction)으로 들어간 경우에는 기울기가 지점마다 달라서 회귀계수 하나로 나타낼 수 없습니다. 그래서 아래 문장은 명시한 값에서 여러 회귀계수를 합쳐 계산한 것입니다.
  more: 이 밖의 결과 {count}건은 results.json에 있습니다.

standardized:
  title: 같은 척도에서 비교하기
  intro: 단위가 다른 회귀계수는 크기를 그대로 비교할 수 없습니다. 아래의 표준화 회귀계수(standardised coefficient)는 수치형 변수를 평균에서 표준편차의 몇 배만큼 떨어졌는지로 바꾼 뒤 다시 적합한 것이며, 곱이나 거듭제곱 항이 있으면 표준화한 다음에 만듭니다.
  caption: 표준화 회귀계수
  at_means: 거듭제곱이나 교호작용에 들어간 설명변수의 계수는 여기서 0이 아니라 평균에서의 값이므로, 회귀계수 표와 부호까지 다를 수 있습니다.

statement:
  title: 모형
  question: 데이터가 어떻게 생겨났다고 가정합니까?
  legend: y는 반응변수(response, 종속변수), x는 설명변수(predictor, 독립변수)입니다. 회귀계수(coefficient) β는 모형의 모수(parameter)이며, 기계학습에서는 절편(intercept)을 편향(bias), 나머지를 가중치(weight)라고도 부릅니다. ε은 오차항(error term)입니다.
  meaning: 각 행의 값은 체계적인 부분에, 모형이 담지 못한 모든 것을 모은 오차를 더한 것입니다. 오차는 서로 독립이고 평균이 0, 분산이 σ²인 정규분포를 따른다고 가정합니다. β는 정해져 있지만 알 수 없는 값이고, 회귀계수 표의 값 b는 그 추정값이므로 표본이 바뀌면 조금씩 달라집니다.
  weighted: 가중치가 있으면 각 행의 분산은 σ²을 그 행의 가중치 w로 나눈 값입니다.
  robust: 이 보고서에서 사용한 {errors:은/는} 이 교과서적 가정에 덜 의존합니다.
  here:
    line: 반응변수는 {response}, 설명변수는 {predictor}입니다.
    polynomial: 반응변수는 {response}이고, 추정할 회귀계수는 {k}개입니다.
    multiple: 반응변수는 {response}이고, 추정할 회귀계수는 {k}개입니다. 회귀계수 표에서 절편을 뺀 각 줄이 x 하나에 해당하며, 범주의 수준은 1 또는 0의 값을 갖는 x입니다.
    mean: 반응변수는 {response}이고, 유일한 회귀계수는 그 평균입니다.

line:
  title: 최소제곱법
  question: 세로 방향으로 빗나간 거리의 제곱합이 가장 작은 직선, 곧 점들에 가장 가까운 직선은 무엇입니까?
  legend: 처음 두 줄은 어느 회귀계수를 조금 바꾸어도 제곱합이 더 줄지 않는다는 조건인 정규방정식(normal equations)입니다. 이를 풀면 기울기 b₁과 절편 b₀이 나옵니다. Σ는 모든 행에 대한 합, 글자 위의 줄은 평균입니다.
  covariance: Sxy와 Sxx를 각각 n − 1로 나눈 공분산(covariance)과 분산(variance)으로 구해도 기울기는 같습니다.
  meaning: 기울기는 x와 y가 함께 변하는 정도를 x 자체가 변하는 정도로 나눈 값입니다. 절편은 직선이 평균점, 곧 x가 {x_mean}이고 y가 {y_mean}인 점을 지나도록 정해집니다.
  weighted: 기울기는 x와 y가 함께 변하는 정도를 x 자체가 변하는 정도로 나눈 값입니다. 절편은 직선이 가중평균점, 곧 x가 {x_mean}이고 y가 {y_mean}인 점을 지나도록 정해집니다.

general:
  title: 최소제곱법
  question: 빗나간 거리의 제곱합을 가장 작게 하는 회귀계수, 곧 적합값을 데이터에 가장 가깝게 하는 회귀계수는 무엇입니까?
  legend: Σ는 모든 행에 대한 합, ŷ은 각 행의 적합값(fitted value)입니다. 둘째 줄은 어느 회귀계수를 조금 바꾸어도 SSE가 더 줄지 않는다는 조건인 정규방정식(normal equations)입니다. X는 회귀계수 b마다 열이 하나씩 있는 x 값의 표입니다.
  here: X는 {n}행 {count}열이므로, 풀어야 할 방정식은 {count}개입니다.
  weights: W는 대각선에 가중치를 놓은 행렬입니다.
  meaning: 이 방정식의 해가 회귀계수 표의 추정값입니다. 이 행들에서는 다른 어떤 값을 넣어도 SSE가 더 커집니다.
  polynomial: 다항식도 x의 거듭제곱을 각각 X의 한 열로 넣을 뿐, 다른 선형 모형과 똑같이 적합합니다.
  origin_line: 직선이 원점을 지나도록 했으므로, 평균점을 지난다는 보장은 없습니다.
  mean: 설명변수가 없으면 그 해는 평균입니다.

residual:
  title: 잔차와 오차
  question: 한 행은 모형의 예측에서 얼마나 떨어져 있습니까?
  legend: 잔차(residual) e는 관측값 y에서 적합값 ŷ을 뺀 값입니다.
  here: "한 행의 적합값과 잔차, 그리고 전체 잔차의 합은 다음과 같습니다."
  above: 이 행의 관측값은 적합값보다 {amount} 큽니다.
  below: 이 행의 관측값은 적합값보다 {amount} 작습니다.
  on: 이 행은 적합값과 정확히 일치합니다.
  meaning: 잔차는 이 표본에 적합한 모형에서 잰 거리입니다. 오차(error) ε은 모집단의 참된 관계에서 잰 거리여서 관측할 수 없으므로, 잔차로 대신합니다.
  sum: 모형에 절편이 있으므로 위아래의 잔차가 상쇄되어 그 합은 0이 됩니다.
  weighted_sum: 모형에 절편이 있으므로 잔차에 가중치를 곱해 더하면 0이 됩니다.
  no_intercept: 절편이 없으므로 잔차의 합이 0이 된다는 보장은 없습니다.

correlation:
  title: 상관과 회귀
  question: 어느 쪽을 반응변수로 삼는지가 중요합니까?
  legend: r은 상관계수이고, 그다음은 x에 대한 y의 기울기, 마지막은 y에 대한 x의 기울기입니다. Syy는 y가 평균에서 벗어난 편차의 제곱합입니다.
  meaning: 상관은 대칭이어서 두 변수의 자리를 바꾸어도 r은 {r:share}입니다. 회귀는 그렇지 않습니다. {predictor:으로/로} {response:을/를} 예측하면 기울기가 {slope}이고, 반대로 하면 {reverse}입니다. 두 기울기의 곱은 r²이므로, 모든 점이 직선 위에 있을 때에만 서로 역수가 됩니다.
