# Tests and intervals. The kinds of standard errors are in estimators.yaml.
intro: 서로 무관한 변수라도 표본에서는 어느 정도 기울기가 나타납니다. p값(유의확률)은 관계가 없다는 귀무가설이 참일 때 이 정도 이상의 결과가 나올 확률이며, 유의수준 α = {alpha}보다 작으면 통계적으로 유의하다고 합니다. 유의하다고 해서 중요할 만큼 큰 것은 아닙니다.
perfect: 검정은 추정값을 오차의 크기에 견주어 보는 것입니다. 이 모형은 완전 적합이어서 오차가 없으므로 t, F, p값이 정의되지 않습니다.
untested: 다만 자유도가 2에 못 미쳐 불확실성의 크기를 가늠할 수 없습니다. 따라서 검정이 성립하지 않으며, 어느 쪽의 근거도 되지 않습니다.
wandering: 모형이 시간의 흐름을 따르므로, 오차의 느린 움직임이 추세처럼 보일 수 있습니다. 그래서 자료에 가장 잘 맞는 값과 비슷하게 맞는 자기상관 가운데 가장 큰 값({highest_correlation:share})에서 생길 수 있는 표류를 W로 더했습니다. 이 값이 1이면 확률보행입니다. V는 W 때문에 분산이 커진 배수의 제곱으로 나누되, 1보다 작게 하지는 않습니다.

subject:
  coefficient: 아래에서 b는 {name}의 회귀계수 {estimate}입니다.
  combination: 아래에서 b는 “{name}”에 대한 {response}의 차이 {estimate}입니다.
  mean: 아래에서 b는 {response}의 평균 {estimate}입니다.

f:
  title: F 검정
  question: 모형 전체가 우연일 수 있는가? 귀무가설은 모든 기울기가 0이라는 것입니다.
  legend: q는 기울기의 수입니다. MSR은 기울기 하나당 설명된 변동, MSE는 잔차 자유도 하나당 설명되지 않은 변동이며, 귀무가설이 참이면 둘은 평균적으로 같습니다.
  meaning: p값은 자유도 ({q}, {df})인 F 분포에서 {f} 이상인 부분의 넓이입니다({p:p}).
  beyond: F가 임계값 {critical:을/를} 넘으므로 적어도 하나의 기울기는 0이 아니라고 판단합니다. 그렇다고 이 모형이 옳다는 뜻은 아닙니다.
  within: F가 임계값 {critical:을/를} 넘지 않으므로, 자료는 모든 기울기가 0인 경우와도 부합합니다.
  same_as_t: 기울기가 하나뿐이면 F는 t의 제곱이고, 두 검정의 p값도 같습니다.
  undefined: "{errors:을/를} 쓰면 모든 회귀계수를 한꺼번에 검정할 정보가 부족하여 모형 전체의 F 검정을 할 수 없습니다."

wald:
  title: F 검정
  question: 모형 전체가 우연일 수 있는가? 귀무가설은 모든 기울기가 0이라는 것입니다.
  legend: 고전적 F는 기울기(q개) 하나당 설명된 변동 MSR을 잔차 자유도 하나당 설명되지 않은 변동 MSE로 나눈 값입니다. 이는 고전적 가정에서만 성립하므로 이 보고서는 왈드(Wald) 통계량을 씁니다. b는 기울기 벡터, V는 {errors}에 따른 공분산행렬입니다.

anova:
  fixed_effects: 고정효과
  within: 기울기(SSW)
  caption: 분산분석표(ANOVA)
  regression: 회귀(SSR)
  residual: 잔차(SSE)
  total: 전체(SST)

two_way:
  formula: "SE(b) = c √M,\u2003M = {G // G − 1} × {n − 1 // n − k} (Σ U_1^2 + Σ U_2^2 − Σ U_12^2),\u2003u = [w]d e"
  meaning: 두 분류({cluster}) 가운데 어느 쪽이 같아도 관측값이 닮을 수 있다고 봅니다. 분류별 합을 더한 뒤, 두 번 세지 않도록 둘을 교차한 합을 뺍니다. G는 군집 수가 적은 쪽인 {clusters}개입니다.

degrees:
  absorbed: 자유도(df)는 독립적인 정보의 개수입니다. 평균에 하나를 쓰므로 전체 자유도는 n − 1입니다. 고정효과와 기울기마다 하나씩 쓰고, 나머지가 잔차의 자유도입니다.
  line: 자유도는 독립적인 정보의 개수입니다. 전체의 자유도는 평균을 구하는 데 하나를 써서 n − 1, 회귀의 자유도는 기울기가 하나여서 1, 잔차의 자유도는 절편과 기울기를 추정해서 n − 2입니다.
  general: 자유도는 독립적인 정보의 개수입니다. 전체의 자유도는 평균을 구하는 데 하나를 써서 n − 1, 회귀의 자유도는 기울기의 수, 잔차의 자유도는 회귀계수 k개를 추정해서 n − k입니다.
  no_intercept: 자유도는 독립적인 정보의 개수입니다. 절편이 없으면 평균을 추정하지 않으므로 전체의 자유도는 n, 회귀의 자유도는 회귀계수의 수, 잔차의 자유도는 그 나머지입니다.

error:
  title: 표준오차
  question: 기울기는 표본마다 얼마나 달라지는가?
  legend: 기울기는 서로 독립인 y들의 선형결합이므로, 그 분산은 y의 분산에 계수의 제곱을 곱해 더한 값입니다. 모형이 맞다면 b₁은 불편추정량으로, 참값 β₁을 중심으로 정규분포를 따릅니다. 알 수 없는 σ²은 s² = MSE로 대신합니다.
  meaning: 표본을 거듭 뽑는다면 추정값은 참값에서 대체로 이만큼 벗어납니다.
  classical: 이 고전적 표준오차는 오차의 독립성과 등분산을 가정한 값이므로, 이 보고서에서는 다음의 표준오차로 대신합니다.
  smaller: 표준오차는 표본이 클수록, x가 넓게 퍼질수록, 오차가 작을수록 작아집니다.

general_error:
  title: 표준오차
  question: 추정값은 표본마다 얼마나 달라지는가?
  legend: 모형이 맞다면 b는 불편추정량으로, 참값 β를 중심으로 정규분포를 따릅니다. 알 수 없는 σ²은 s² = MSE로 대신합니다. c는 {matrix}의 역행렬에서 나오는 값이며, 단순회귀의 기울기에서는 1 / Sxx입니다.

robust:
  meaning: 고전적 표준오차의 {ratio}배입니다.

t:
  title: t 검정
  question: 참값이 0일 수 있는가?
  legend: H₀은 귀무가설, H₁은 대립가설입니다. 일표본 t 검정의 (x̄ − μ) / (s / √n)처럼, t는 추정값이 가설의 값에서 표준오차의 몇 배만큼 떨어져 있는지를 나타냅니다. σ 대신 추정값 s를 쓰므로 정규분포가 아니라 t 분포를 따릅니다.
  meaning: p값은 자유도 {df}인 t 분포에서 ±{t} 바깥 부분의 넓이입니다({p:p}).
  beyond: t가 임계값 ±{critical} 바깥에 있으므로 참값이 0이라는 귀무가설을 기각합니다.
  within: t가 임계값 ±{critical} 안에 있으므로 자료는 참값이 0인 경우와도 부합합니다. 그렇다고 0임이 밝혀진 것은 아닙니다.
  exact: 오차가 정규분포를 따르면 표본이 작아도 정확한 검정입니다.
  approximate: 강건 표준오차를 쓰는 검정은 근사적이며, 표본이 클수록 정확해집니다.
  limits: p값이 아무리 작아도 관계가 직선이라거나 인과관계라는 뜻은 아닙니다.
  limits_randomised: p값이 아무리 작아도 관계가 직선이라는 뜻은 아닙니다. 인과관계의 근거도 p값이 아니라 무작위 배정에 있습니다.

interval:
  title: 신뢰구간
  question: 참값은 어느 범위에 있다고 볼 수 있는가?
  legend: 표준오차에 곱하는 수는 위 검정의 임계값입니다.
  meaning: 신뢰구간은 위 검정을 통과하는 값을 모두 모은 것입니다.
  percent: "{outcome:으로/로} 환산하면 “{name}”의 차이는 {interval}입니다."
  coverage: 표본을 거듭 뽑아 이 방법으로 구간을 만들면 그중 {confidence:이/가} 참값을 포함합니다.

joint:
  title: 결합 검정
  question: 회귀계수를 모두 묶어서 볼 때 {name:은/는} {response:과/와} 관련이 있는가?
  legend: b는 {name}에 관한 차이 또는 회귀계수 q개, V는 그 공분산행렬입니다. 한꺼번에 검정하면 하나씩 여러 번 검정할 때처럼 제1종 오류가 늘지 않습니다.
  meaning: p값은 자유도 ({q}, {df})인 F 분포에서 {f} 이상인 부분의 넓이입니다({p:p}).
  beyond: 따라서 관련이 없다는 귀무가설을 기각합니다.
  within: 따라서 자료는 관련이 없는 경우와도 부합하지만, 없다고 밝혀진 것은 아닙니다.

pairs:
  title: 수준끼리의 비교
  question: 여러 쌍을 비교한다는 점을 감안할 때 {name}의 어느 수준끼리 차이가 있는가?
  legend: b는 두 수준의 차이입니다. 비교하는 쌍의 수 m이 많을수록 우연만으로도 큰 t가 나오기 쉬우므로 임계값을 높입니다.
  meaning: 차이가 가장 뚜렷한 쌍의 t는 {t}이고 임계값은 {critical}입니다(보정 후 {p:p}).
  beyond: 이 쌍의 차이는 우연으로 보기 어렵습니다.
  within: 따라서 이 쌍에서도 자료는 차이가 0인 경우와 부합합니다.
  tukey: 튜키(Tukey) 방법은 스튜던트화 범위 분포에서 q를 구하여, 모든 구간이 동시에 참값을 포함할 확률을 {confidence:으로/로} 맞춥니다.
  bonferroni: 본페로니(Bonferroni) 방법은 α를 비교 횟수로 나누어, 모든 구간이 동시에 참값을 포함할 확률이 {confidence} 이상이 되게 합니다.
  caption: "{name}의 수준 간 {outcome} 차이"
  note: 신뢰구간과 p값은 여러 쌍을 비교한 점을 감안한 값입니다.

terms:
  untested: 검정 불가
  intro: 각 줄은 한 항의 회귀계수를 한꺼번에 검정한 결과입니다. 그 항이 들어간 교호작용을 뺀 나머지 항은 모형에 둡니다(제2유형 검정). 나머지 항의 검정은 앞에서 제시했습니다.
  caption: 항별 F 검정

hypotheses:
  title: 설정한 가설
  lead: "가설 {hypothesis}:"
  question: "{name}의 회귀계수가 {value}일 수 있는가?"
  estimate: 추정값은 {estimate}입니다({confidence} 신뢰구간 {interval}).
  difference: "{name}의 추정값은 {estimate}입니다({confidence} 신뢰구간 {interval})."
  rejected: 이 가설은 기각됩니다(F = {f}, 자유도 ({q}, {df}), {p:p}).
  kept: 자료는 이 가설과 어긋나지 않습니다(F = {f}, 자유도 ({q}, {df}), {p:p}).
  undefined: 이 모형으로는 가설을 검정할 수 없습니다.
  ratio:
    falls: 회귀계수가 1보다 작으므로, {variable:이/가} 클수록 {variable} 대비 {outcome}의 비율은 낮은 경향이 있습니다.
    rises: 회귀계수가 1보다 크므로, {variable:이/가} 클수록 {variable} 대비 {outcome}의 비율은 높은 경향이 있습니다.
    unclear: 회귀계수가 1이면 {outcome:이/가} {variable}에 비례한다는 뜻입니다.
  sum: "{names}의 회귀계수의 합이 {value}일 수 있는가?"
  all_zero: "{names}의 회귀계수가 모두 0일 수 있는가?"
  all_equal: "{names}의 회귀계수가 서로 같을 수 있는가?"
