# The tests and measures of section 6. {chance} is the p-value as a share of samples.
# `formula` is in the notation of report/formulas.py, and `arithmetic` in the names of the test's parts and sse.
# Both are the same in every language. `overruled` is added where a small p-value raised no finding.
weighted: 점검에 쓰는 잔차에는 먼저 그 행의 가중치의 제곱근을 곱했습니다.

reset:
  title: 램지 RESET 검정
  name: RESET 검정
  question: 적합선이 휘도록 허용하면 우연 이상으로 나아집니까?
  formula: F = {(SSE − SSE_1) / q // SSE_1 / df_1}
  arithmetic: ((sse - ss_left) / df) / (ss_left / df_left)
  legend: 적합값의 제곱과 세제곱을 q개의 항으로 추가합니다. SSE₁은 그때 남는 잔차제곱합이고 df₁은 그 자유도입니다.
  meaning: F는 {statistic}입니다. 모형의 형태가 맞을 때 이 값 이상이 나올 확률은 {chance}입니다({p:p}). 이 F는 이분산이나 자기상관이 있어도 커지므로, 판정에는 강건한 검정과 휘어진 정도를 사용합니다.

lack_of_fit:
  title: 적합결여 검정
  name: 적합결여 검정
  question: 모형이 빗나가는 정도가 반복 측정한 행끼리의 차이보다 큽니까?
  formula: F = {(SSE − SS_pure) / (m − k) // SS_pure / (n − m)}
  arithmetic: ((sse - ss_left) / df) / (ss_left / df_left)
  legend: 적합결여(lack of fit) 검정에서는 설명변수 값이 같은 행끼리 m개의 집단으로 묶습니다. 순수오차(pure error)는 집단 안의 제곱합으로, 모형의 형태를 어떻게 바꾸어도 없앨 수 없습니다.
  overruled: 주의 판정은 적합결여가 크고 p값이 0.001보다 작으며 독립적인 반복이 5회 이상일 때에만 내리므로, 여기서는 해당하지 않습니다.
  meaning: F는 {statistic}입니다. 형태가 맞을 때 이 값 이상이 나올 확률은 {chance}입니다({p:p}). 순수오차는 설명변수 값이 다른 행과 겹치는 {df_left:exact}개 행으로 구한 것이며, 이런 행이 적으면 F가 크게 흔들립니다.

breusch_pagan:
  title: 브로이슈–페이건 검정
  name: 브로이슈–페이건 검정
  question: 설명변수로 잔차의 크기를 예측할 수 있습니까?
  formula: BP = n × R^2_aux
  arithmetic: n * r_squared
  legend: 브로이슈–페이건(Breusch–Pagan) 검정의 R²은 잔차의 제곱을 설명변수에 회귀한 보조회귀의 값입니다. BP는 χ² 분포와 비교합니다.
  meaning: 설명변수는 잔차 제곱의 변동 가운데 {r_squared:percent|을/를} 설명하며, BP = {statistic}입니다. 분산이 고를 때 이 값 이상이 나올 확률은 {chance}입니다({p:p}).

shapiro_wilk:
  title: 샤피로–윌크 검정
  name: 샤피로–윌크 검정
  question: 크기순으로 놓은 잔차가 정규분포 표본에서 기대되는 값과 맞습니까?
  formula: W = {(Σ a_i e_{(i)})^2 // Σ (e − ē)^2}
  arithmetic: ordered_square / ss
  legend: 샤피로–윌크(Shapiro–Wilk) 검정은 잔차를 크기순으로 놓고, 순위와 행의 수로 정해지는 상수 a를 각각 곱합니다.
  meaning: W는 {statistic:share}이며, 완전히 맞으면 1입니다. 오차가 정규분포를 따를 때 이 값 이하가 나올 확률은 {chance}입니다({p:p}).

jarque_bera:
  title: 자크–베라 검정
  name: 자크–베라 검정
  question: 잔차의 분포가 한쪽으로 치우쳤거나 꼬리가 너무 두껍거나 얇습니까?
  formula: JB = {n // 6} (S^2 + K^2 / 4)
  arithmetic: n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
  legend: 자크–베라(Jarque–Bera) 검정의 S는 치우침을 재는 왜도(skewness), K는 꼬리의 두께를 재는 초과첨도(excess kurtosis)입니다. 정규분포에서는 둘 다 0입니다.
  meaning: 왜도는 {skewness}, 초과첨도는 {excess_kurtosis}이며 JB = {statistic}입니다. 오차가 정규분포를 따를 때 이 값 이상이 나올 확률은 {chance}입니다({p:p}). 이 확률은 행이 많을 때 맞는 근삿값입니다.

durbin_watson:
  title: 더빈–왓슨 통계량
  name: 더빈–왓슨 통계량
  question: 각 잔차가 바로 앞의 잔차와 닮았습니까?
  formula: d = {Σ (e_t − e_{t−1})^2 // Σ e^2}
  arithmetic: ss_differences / ss
  legend: 더빈–왓슨(Durbin–Watson) 통계량은 잔차를 시간 순서로 놓고 계산하며, t는 그 순번입니다.
  meaning: d는 {statistic}입니다. 오차가 독립이면 2 안팎이고, 0에 가까우면 이웃한 잔차끼리 닮은 것이며, 4에 가까우면 부호가 번갈아 바뀌는 것입니다.

breusch_godfrey:
  title: 브로이슈–고드프리 검정
  name: 브로이슈–고드프리 검정
  question: 바로 앞의 잔차로 다음 잔차를 예측할 수 있습니까?
  formula: BG = n × R^2_aux
  arithmetic: n * r_squared
  legend: 브로이슈–고드프리(Breusch–Godfrey) 검정의 R²은 각 잔차를 바로 앞의 잔차와 설명변수에 회귀한 보조회귀의 값입니다. BG는 χ² 분포와 비교합니다.
  meaning: 이웃한 잔차의 자기상관(autocorrelation)은 {autocorrelation:share}이고 BG는 {statistic}입니다. 오차가 독립일 때 이 값 이상이 나올 확률은 {chance}입니다({p:p}). 이 검정은 바로 이웃한 잔차만 살펴봅니다.

inflation:
  title: 분산팽창계수
  question: 다른 항과 겹치는 탓에 한 항의 신뢰구간이 얼마나 넓어집니까?
  legend: 여기의 R²은 한 항을 나머지 항으로 예측했을 때의 값입니다. GVIF는 분산팽창계수(variance inflation factor, VIF)를 회귀계수가 df개인 항으로 확장한 것이고, f는 신뢰구간이 넓어지는 배수입니다. 거듭제곱이나 교호작용에 들어간 변수는 먼저 중심화합니다.
  meaning: 가장 많이 겹치는 항은 {term}이며, 신뢰구간의 폭이 설명변수끼리 무관할 때의 {factor}배입니다. 전혀 겹치지 않으면 1배입니다.
  caption: 항 사이의 겹침(큰 순서)

influence:
  title: 쿡의 거리와 스튜던트화 잔차
  question: 한 행을 빼면 적합 결과가 얼마나 움직이며, 그 행의 관측값은 예상에서 얼마나 벗어납니까?
  legend: e는 그 행의 잔차, h는 설명변수 값이 얼마나 특이한지를 0에서 1 사이로 나타낸 지레값(leverage)입니다. D는 쿡의 거리(Cook’s distance)입니다. 스튜던트화 잔차(studentised residual) t에는 그 행을 빼고 적합했을 때의 잔차 표준오차를 사용합니다.
  here: 거리가 가장 큰 것은 {row:행}입니다.
  unmeasured: "{row:행}은 관측값이 얼마이든 적합선이 반드시 지나갈 만큼 영향력이 커서 쿡의 거리가 정의되지 않습니다."
  meaning: "{row:행}의 쿡의 거리는 {distance}이며, 대략 1 이상이면 크다고 봅니다. 지레값은 {leverage:share}이고 전체 평균은 {mean}입니다."
  studentized: 이 행은 나머지 행으로 예측한 값에서 표준오차의 {size}배만큼 떨어져 있습니다.
  advice: 영향력이 큰 행은 원자료를 확인해 볼 대상이지 지울 대상이 아닙니다.
  caption: 영향력이 가장 큰 행
  undefined: 줄표는 적합선이 그 행을 반드시 지나거나 나머지 행이 완전 적합인 경우처럼 값이 정의되지 않음을 뜻합니다.

not_assessed:
  perfect_fit: "{test:은/는} 완전 적합이어서 잔차가 없으므로 평가하지 않았습니다."
  too_few_rows: "{test:은/는} 행이 너무 적어 평가하지 않았습니다."
  too_many_rows: "{test:은/는} 적용할 수 있는 행 수를 넘어 평가하지 않았습니다."
  no_predictors: "{test:은/는} 모형에 설명변수가 없어 평가하지 않았습니다."
  no_declared_order: "{test:은/는} 시간 순서(data.order_by)가 지정되지 않아 평가하지 않았습니다."
  tied_order: "{test:은/는} 시간 순서가 같은 행이 있어 평가하지 않았습니다."
  no_replicates: "{test:은/는} 설명변수 값이 같은 행이 없어 평가하지 않았습니다."
  identical_replicates: "{test:은/는} 설명변수 값이 같은 행끼리 반응변수 값도 모두 같아 평가하지 않았습니다."
  saturated_model: "{test:은/는} 모형에 더 시험해 볼 형태가 남아 있지 않아 평가하지 않았습니다."
  exact_bend: "{test:은/는} 곡선이 모든 행에 정확히 들어맞아 비교할 흩어짐이 남지 않으므로 평가하지 않았습니다."
  equal_residuals: "{test:은/는} 잔차의 크기가 모두 같아 평가하지 않았습니다."
  leverage_one: "{test:은/는} 적합선이 반드시 지나는, 지레값이 1인 행이 있어 평가하지 않았습니다. 다른 강건 표준오차는 이런 행을 반영하지 못하므로, 그 행에 달린 회귀계수에서는 지나치게 작을 수 있습니다."
  coefficient_lost: 유지되지 않는 결론이 있습니다. {test:은/는} 추정할 수 없는 회귀계수가 생겨 불가능하며, 그 회귀계수는 전적으로 그 행에 달려 있습니다.
