# Section 5.
intro: 서로 무관한 변수라도 표본에서는 어느 정도 기울기가 나타납니다. p값(p-value, 유의확률)은 실제로는 아무 관계가 없을 때 우연만으로 이 정도 이상의 결과가 나올 확률이며, 유의수준 α = {alpha}보다 작으면 통계적으로 유의하다고 합니다. 유의하다는 것이 실제로 중요할 만큼 크다는 뜻은 아닙니다. 이 절의 검정은 {errors:을/를} 사용합니다.
perfect: 검정은 결과를 적합값 주위의 흩어짐에 견주어 보는 것입니다. 이 모형은 완전 적합이어서 흩어짐이 없으므로 t, F, p값이 정의되지 않습니다.

f:
  title: F 검정
  question: 모형 전체가 우연일 수 있습니까? 귀무가설(null hypothesis)은 절편을 뺀 모든 회귀계수가 0이라는 것입니다.
  legend: q는 검정하는 회귀계수의 수입니다. MSR은 회귀계수 하나당 설명된 변동, MSE는 남은 자유도 하나당 설명되지 않은 변동입니다. 귀무가설이 참이면 둘은 평균적으로 같습니다.
  meaning: F는 {f}이고 자유도는 ({q}, {df})입니다. 모든 기울기의 참값이 0일 때 F가 이 값 이상으로 나올 확률은 {chance}입니다({p:p}).
  beyond: F가 임계값(critical value) {critical:을/를} 넘으므로, 적어도 하나의 기울기는 0이 아니라는 증거가 됩니다. 그렇다고 이 모형이 옳다는 것이 증명되지는 않습니다.
  within: F가 임계값(critical value) {critical:을/를} 넘지 않으므로, 데이터만으로는 모든 기울기가 0일 가능성을 배제할 수 없습니다.
  same_as_t: 기울기가 하나뿐이면 F는 그 t의 제곱이고, 두 검정의 p값도 같습니다.
  undefined: 모형 전체에 대한 F 검정은 계산할 수 없습니다. {errors:을/를} 쓸 때 모든 회귀계수를 한꺼번에 검정할 만한 정보가 데이터에 없기 때문입니다.

wald:
  title: F 검정
  question: 모형 전체가 우연일 수 있습니까? 귀무가설(null hypothesis)은 절편을 뺀 모든 회귀계수가 0이라는 것입니다.
  legend: 이 식은 왈드(Wald) 형태로, b는 검정하는 회귀계수 q개이고 V는 {errors}에 따른 그 공분산 행렬입니다. 교과서의 MSR / MSE는 고전적 표준오차에서만 성립합니다.
  by_machine: 여기서 V는 {q}행 {q}열이어서 역행렬을 손으로 구하기 어려우므로 결과만 적습니다.

anova:
  caption: 분산분석표(ANOVA)
  regression: 회귀(SSR)
  residual: 잔차(SSE)
  total: 전체(SST)
  robust: 두 평균제곱의 비는 고전적 표준오차를 쓸 때에만 검정통계량이 되므로, 이 표에는 F 열을 두지 않았습니다.
  idea: 고전적 F 검정은 곧 분산분석(analysis of variance)입니다. 설명변수 값이 같은 행들을 한 집단으로 보면, 집단마다 y는 적합값을 중심으로 정규분포를 이룹니다. MSR은 집단 간 변동을 재고, MSE는 모형의 형태가 맞다면 집단 내 변동을 잽니다. F가 크다는 것은 집단 간 차이가 집단 안의 흩어짐만으로는 설명되지 않는다는 뜻입니다.

degrees:
  line: 자유도(degrees of freedom)는 독립적인 정보의 개수입니다. 전체의 자유도는 평균을 구하는 데 하나를 쓰므로 n − 1 = {df_total}입니다. 회귀의 자유도는 기울기가 하나이므로 1입니다. 잔차의 자유도는 절편과 기울기를 모두 이 행들에서 추정했으므로 n − 2 = {df_resid}입니다.
  general: 자유도(degrees of freedom)는 독립적인 정보의 개수입니다. 전체의 자유도는 평균을 구하는 데 하나를 쓰므로 n − 1 = {df_total}입니다. 회귀의 자유도는 절편을 뺀 회귀계수의 수인 {df_model}입니다. 잔차의 자유도는 회귀계수 k = {k}개를 이 행들에서 추정했으므로 n − k = {df_resid}입니다.
  no_intercept: 자유도(degrees of freedom)는 독립적인 정보의 개수입니다. 절편이 없으면 평균을 추정하지 않으므로 전체의 자유도는 n = {df_total}입니다. 회귀의 자유도는 회귀계수의 수인 {df_model}이고, 잔차의 자유도는 나머지인 {df_resid}입니다.

error:
  title: 표준오차
  question: 기울기는 표본마다 얼마나 달라집니까?
  legend: 모형이 맞다면 추정량 b₁은 불편추정량(unbiased estimator)으로, 표본을 거듭 뽑으면 참 기울기 β₁을 중심으로 정규분포를 이룹니다. 그 분산에 필요한 σ²은 알 수 없으므로 s² = MSE로 대신합니다. 표준오차(standard error)는 행이 많을수록, x가 넓게 퍼질수록, 흩어짐이 작을수록 작아집니다.
  meaning: 표본을 거듭 뽑는다면 {name}의 회귀계수 추정값은 참값에서 대체로 {error} 정도 벗어날 것입니다.

general_error:
  title: 표준오차
  question: 회귀계수는 표본마다 얼마나 달라집니까?
  legend: 모형이 맞다면 추정량 b는 불편추정량(unbiased estimator)으로, 표본을 거듭 뽑으면 참값 β를 중심으로 정규분포를 이룹니다. 표준오차(standard error)를 구할 때에는 알 수 없는 σ²을 s² = MSE로 대신합니다. c는 {matrix}의 역행렬에서 이 회귀계수에 해당하는 대각 원소이며, 직선의 기울기에서는 1 / Sxx입니다.

robust:
  title: 표준오차
  question: 회귀계수는 표본마다 얼마나 달라집니까?
  legend: 모형이 맞다면 추정량 b는 불편추정량(unbiased estimator)으로, 표본을 거듭 뽑으면 참값 β를 중심으로 분포합니다. 교과서의 표준오차(standard error)는 모든 행의 분산이 같다고 가정하지만, 이 샌드위치(sandwich) 공식은 각 행의 잔차 e를 그대로 사용합니다. d는 그 행의 x 가운데 다른 항으로 예측되지 않는 부분이며, 직선에서는 x − x̄입니다. {source}
  HC0: M은 모든 행에 대한 합입니다.
  HC1: M은 모든 행에 대한 합이며, 잔차가 오차보다 조금 작은 점을 보정합니다.
  HC2: h는 그 행의 지레값으로, 클수록 잔차가 작아지므로 이를 보정합니다.
  HC3: h는 그 행의 지레값으로, 클수록 잔차가 작아지므로 이를 보정합니다.
  cluster: U는 G개 군집 각각에서 u를 더한 값이므로, 같은 군집에 속한 행의 오차는 서로 관련되어도 됩니다.
  HAC: t는 시간 순서, j는 1부터 L까지의 시차이므로, 이웃한 행의 오차는 서로 관련되어도 됩니다.

t:
  title: t 검정
  question: "{name} 회귀계수의 참값이 0일 수 있습니까?"
  legend: 검정하려는 모수는 β이고, H₀은 귀무가설, H₁은 대립가설(alternative hypothesis)입니다. 검정통계량(test statistic) t는 추정값 b가 0에서 표준오차의 몇 배만큼 떨어져 있는지를 나타내며, 자유도가 df인 t 분포와 비교합니다.
  clusters: 군집은 G = {clusters}개이므로 df = {df}입니다.
  meaning: "{name}의 t는 {t}이고 자유도는 {df}입니다. 회귀계수의 참값이 0일 때 t가 0에서 이만큼 이상 떨어질 확률은 {chance}입니다({p:p})."
  beyond: t가 임계값 ±{critical} 바깥에 있으므로 참값이 0이라는 귀무가설을 기각합니다.
  within: t가 임계값 ±{critical} 사이에 있으므로 참값이 0일 가능성을 배제할 수 없습니다. 그렇다고 회귀계수가 0임이 밝혀진 것은 아닙니다.
  exact: 오차가 서로 독립이고 모형이 가정한 분산의 정규분포를 따르면, 이 검정은 행이 아무리 적어도 정확합니다.
  approximate: "{errors:을/를} 쓰는 검정은 근사적이며, 데이터가 많을수록 정확해집니다."

interval:
  title: 신뢰구간
  question: 회귀계수의 참값은 어느 범위에 있다고 볼 수 있습니까?
  legend: 신뢰구간(confidence interval)을 구할 때 표준오차에 곱하는 수는 신뢰수준 {confidence}에 해당하는 t의 임계값입니다.
  meaning: "{name}의 회귀계수로는 {interval} 범위의 값이 데이터와 부합합니다. 이 방법으로 구간을 만들면 표본을 거듭 뽑을 때 그중 {confidence}의 구간이 참값을 포함합니다."

terms:
  title: 항별 검정
  intro: 각 줄은 범주형 변수의 모든 수준처럼 한 항 전체를 검정합니다. 다른 항은 모형에 둔 채 검정하되, 그 항이 들어간 교호작용은 제외합니다(제2유형 검정, type II test).
  caption: 항별 F 검정

hypotheses:
  title: 설정한 가설
  lead: "가설 {hypothesis}:"
  question: "{name}의 회귀계수가 {value}일 수 있습니까?"
  estimate: 추정값은 {estimate}입니다({confidence} 신뢰구간 {interval}).
  difference: 좌변에서 우변을 뺀 값은 {estimate:으로/로} 추정됩니다({confidence} 신뢰구간 {interval}).
  rejected: 이 가설은 기각됩니다(F = {f}, 자유도 ({q}, {df}), {p:p}).
  kept: 데이터만으로는 이 가설을 배제할 수 없습니다(F = {f}, 자유도 ({q}, {df}), {p:p}).
  undefined: 이 적합 결과로는 가설을 검정할 수 없습니다.
  ratio:
    falls: 회귀계수가 1보다 작으므로, {variable:이/가} 클수록 {variable} 대비 {outcome}의 비율은 낮은 경향이 있습니다.
    rises: 회귀계수가 1보다 크므로, {variable:이/가} 클수록 {variable} 대비 {outcome}의 비율은 높은 경향이 있습니다.
    unclear: 회귀계수가 1이면 {outcome:이/가} {variable}에 비례한다는 뜻입니다.
  no: 데이터로 보면 그렇지 않습니다.
  perhaps: 데이터만으로는 배제할 수 없습니다.
  test: 검정 결과는 F = {f}, 자유도 ({q}, {df}), {p:p}입니다.
