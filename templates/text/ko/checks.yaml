# The four steps of each check. en/checks.yaml explains the keys.
weighted: 진단에 쓰는 잔차에는 가중치의 제곱근을 곱했습니다.

reset:
  title: 램지 RESET 검정
  name: RESET 검정
  question: 곡선을 허용하면 모형이 우연 이상으로 좋아지는가?
  formula: F = {(SSE − SSE_1) / q // SSE_1 / df_1}
  arithmetic: (ss_gain / df) / (ss_left / df_left)
  legend: 적합값의 제곱과 세제곱을 q개의 항으로 추가하면 SSE가 SSE₁로 줄어듭니다. df₁은 그 자유도입니다.
  meaning: 모형의 형태가 맞을 때 F가 {statistic} 이상일 확률은 {chance}입니다. F는 이분산이나 자기상관이 있어도 커지므로, 판정은 강건한 검정과 휘어진 정도로 내립니다.

lack_of_fit:
  title: 적합결여 검정
  name: 적합결여 검정
  question: 모형에서 벗어난 정도가 반복 측정값끼리의 차이보다 큰가?
  formula: F = {(SSE − SS_pure) / (m − k) // SS_pure / (n − m)}
  arithmetic: (ss_gain / df) / (ss_left / df_left)
  legend: 설명변수 값이 같은 관측값끼리 m개의 집단으로 묶습니다. 순수오차(pure error)는 집단 내 제곱합으로, 모형의 형태를 바꾸어도 줄지 않습니다.
  meaning: 모형의 형태가 맞을 때 F가 {statistic} 이상일 확률은 {chance}입니다. 순수오차의 자유도는 {df_left:exact}이며, 이 값이 작으면 F가 크게 흔들립니다.
  overruled: 적합결여가 크고 p값이 0.001보다 작으며 독립적인 반복이 5회 이상일 때에만 주의로 판정합니다.

breusch_pagan:
  title: 브로이슈–페이건 검정
  name: 브로이슈–페이건 검정
  question: 잔차의 크기가 설명변수에 따라 달라지는가?
  formula: BP = n × R^2_aux
  arithmetic: n * r_squared
  legend: 여기의 R²은 잔차의 제곱을 설명변수에 회귀한 보조회귀의 결정계수입니다. BP(Breusch–Pagan)는 χ² 분포와 비교합니다.
  meaning: 설명변수는 잔차 제곱의 변동 가운데 {r_squared:percent|을/를} 설명합니다. 등분산일 때 BP가 {statistic} 이상일 확률은 {chance}입니다.

shapiro_wilk:
  title: 샤피로–윌크 검정
  name: 샤피로–윌크 검정
  question: 크기순으로 놓은 잔차가 정규분포에서 기대되는 값과 맞는가?
  formula: W = {(Σ a_i e_{(i)})^2 // Σ (e − ē)^2}
  arithmetic: ordered_square / ss
  legend: 크기순으로 놓은 잔차에 순위와 n으로 정해지는 상수 a를 곱합니다(Shapiro–Wilk).
  meaning: 완전히 맞으면 W는 1입니다. 오차가 정규분포를 따를 때 W가 {statistic:share} 이하일 확률은 {chance}입니다.

jarque_bera:
  title: 자크–베라 검정
  name: 자크–베라 검정
  question: 잔차의 분포가 한쪽으로 치우쳤거나 꼬리가 너무 두껍거나 얇은가?
  formula: JB = {n // 6} (S^2 + K^2 / 4)
  arithmetic: n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
  legend: S는 치우침을 재는 왜도(skewness), K는 꼬리의 두께를 재는 초과첨도(excess kurtosis)이며 정규분포에서는 둘 다 0입니다.
  meaning: 오차가 정규분포를 따를 때 JB가 {statistic} 이상일 확률은 {chance}입니다. 이 확률은 표본이 클 때 맞는 근삿값입니다.

durbin_watson:
  title: 더빈–왓슨 통계량
  name: 더빈–왓슨 통계량
  question: 잔차가 바로 앞의 잔차와 닮았는가?
  formula: d = {Σ (e_t − e_{t−1})^2 // Σ e^2}
  arithmetic: ss_differences / ss
  legend: t는 시간 순서입니다(Durbin–Watson).
  meaning: d는 {statistic}입니다. 오차가 독립이면 2 안팎이고, 0에 가까우면 양의 자기상관, 4에 가까우면 음의 자기상관이 있습니다.

breusch_godfrey:
  title: 브로이슈–고드프리 검정
  name: 브로이슈–고드프리 검정
  question: 바로 앞의 잔차로 다음 잔차를 예측할 수 있는가?
  formula: BG = n × R^2_aux
  arithmetic: n * r_squared
  legend: 여기의 R²은 잔차를 바로 앞의 잔차와 설명변수에 회귀한 보조회귀의 결정계수입니다. BG(Breusch–Godfrey)는 χ² 분포와 비교합니다.
  meaning: 잔차의 1차 자기상관계수는 {autocorrelation:share}입니다. 오차가 독립일 때 BG가 {statistic} 이상일 확률은 {chance}입니다.

inflation:
  title: 분산팽창계수
  question: 다른 항과의 상관 때문에 신뢰구간이 얼마나 넓어지는가?
  legend: 여기의 R²은 한 항을 나머지 항에 회귀했을 때의 결정계수입니다. GVIF는 분산팽창계수(VIF)를 회귀계수가 df개인 항으로 확장한 것이고, f는 신뢰구간이 넓어지는 배수입니다. 거듭제곱이나 교호작용에 들어간 변수는 먼저 중심화합니다.
  meaning: 다중공선성이 가장 큰 항은 {term}이며, 신뢰구간의 폭이 설명변수끼리 무관할 때의 {factor}배입니다.
  caption: 항별 다중공선성(큰 순서)

influence:
  title: 쿡의 거리와 스튜던트화 잔차
  question: 관측값 하나를 빼면 회귀식이 얼마나 달라지며, 그 관측값은 예상에서 얼마나 벗어나는가?
  legend: e는 잔차, h는 설명변수 값이 얼마나 특이한지를 0에서 1 사이로 나타낸 지레값(leverage), D는 쿡의 거리(Cook’s distance)입니다. 스튜던트화 잔차 t에는 그 관측값을 빼고 구한 잔차 표준오차를 씁니다.
  here: 쿡의 거리는 {row:행}이 가장 큽니다.
  unmeasured: "{row:행}은 값이 얼마이든 회귀식이 반드시 지나갈 만큼 영향력이 커서 쿡의 거리가 정의되지 않습니다."
  meaning: "{row:행}의 쿡의 거리는 {distance}이며, 1 이상이면 크다고 봅니다. 지레값은 {leverage:share}이고 전체 평균은 {mean}입니다."
  studentized: 이 관측값은 나머지 자료로 예측한 값에서 표준오차의 {size}배만큼 떨어져 있습니다.
  advice: 영향력이 큰 관측값은 원자료를 확인할 대상이지 지울 대상이 아닙니다.
  caption: 영향력이 가장 큰 관측값
  undefined: 줄표는 회귀식이 그 점을 반드시 지나거나 나머지가 완전 적합이어서 값이 정의되지 않음을 뜻합니다.

not_assessed:
  perfect_fit: "{test:은/는} 완전 적합이어서 잔차가 없으므로 생략했습니다."
  too_few_rows: "{test:은/는} 관측값이 너무 적어 생략했습니다."
  too_many_rows: "{test:은/는} 적용할 수 있는 표본 크기를 넘어 생략했습니다."
  no_predictors: "{test:은/는} 설명변수가 없어 생략했습니다."
  no_declared_order: "{test:은/는} 자료의 시간 순서를 알 수 없어 생략했습니다."
  tied_order: "{test:은/는} 시점이 같은 관측값이 있어 생략했습니다."
  no_replicates: "{test:은/는} 설명변수 값이 같은 반복 측정이 없어 생략했습니다."
  identical_replicates: "{test:은/는} 반복 측정값이 모두 같아 생략했습니다."
  saturated_model: "{test:은/는} 더 시험해 볼 형태가 없는 포화모형이어서 생략했습니다."
  exact_bend: "{test:은/는} 곡선이 모든 관측값과 정확히 일치하여 비교할 오차가 남지 않으므로 생략했습니다."
  equal_residuals: "{test:은/는} 잔차의 크기가 모두 같아 생략했습니다."
  leverage_one: "{test:은/는} 지레값이 1인 관측값이 있어 생략했습니다. 다른 강건 표준오차는 이런 관측값을 반영하지 못하므로, 거기에 의존하는 회귀계수에서는 너무 작게 나올 수 있습니다."
  too_many_coefficients: "{test:은/는} 회귀계수가 너무 많아 생략했습니다."
  coarse_response: "{test:은/는} 반응변수 값이 같은 관측값이 너무 많아 생략했습니다."
  coefficient_lost: 그 관측값에 전적으로 의존하는 회귀계수가 있어 {test:은/는} 불가능합니다. 그 회귀계수는 해당 관측값이 없으면 유지되지 않습니다.
