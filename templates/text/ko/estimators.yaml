# Each kind of standard errors. en/estimators.yaml explains the keys.
classical:
  label: 고전적
  name: 고전적 표준오차
  allows: 오차의 독립성과 등분산을 가정
  degrees: n − k

HC0:
  label: HC0
  name: 이분산 강건 표준오차(HC0)
  allows: &spread 이분산을 반영
  degrees: n − k
  title: &robust 강건 표준오차
  question: &spread_question 오차의 분산이 고르지 않다면 추정값은 표본마다 얼마나 달라지는가?
  formula: "SE(b) = c √M,\u2003M = Σ u^2,\u2003u = [w]d e"
  arithmetic: &sandwich c * sqrt(m)
  legend: 샌드위치(sandwich) 공식은 공통의 s 대신 각 관측값의 잔차 e를 씁니다. d는 x 가운데 다른 항으로 설명되지 않는 부분(단순회귀에서는 x − x̄)이고, c는 위와 같습니다.
  meaning: &spread_meaning 이 값은 이분산이 있어도 유효합니다.

HC1:
  label: HC1
  name: 이분산 강건 표준오차(HC1)
  allows: *spread
  degrees: n − k
  title: *robust
  question: *spread_question
  formula: "SE(b) = c √M,\u2003M = {n // n − k} Σ u^2,\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: 샌드위치(sandwich) 공식은 공통의 s 대신 각 관측값의 잔차 e를 씁니다. d는 x 가운데 다른 항으로 설명되지 않는 부분(단순회귀에서는 x − x̄)이고, c는 위와 같습니다. 잔차는 오차보다 조금 작으므로 M을 그만큼 키웁니다.
  meaning: *spread_meaning

HC2:
  label: HC2
  name: 이분산 강건 표준오차(HC2)
  allows: *spread
  degrees: n − k
  title: *robust
  question: *spread_question
  formula: "SE(b) = c √M,\u2003M = Σ {u^2 // 1 − h},\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: &leverage_legend 샌드위치(sandwich) 공식은 공통의 s 대신 각 관측값의 잔차 e를 씁니다. d는 x 가운데 다른 항으로 설명되지 않는 부분(단순회귀에서는 x − x̄)이고, c는 위와 같습니다. 지레값 h가 클수록 잔차가 작아지므로 분모에서 이를 보정합니다.
  meaning: *spread_meaning

HC3:
  label: HC3
  name: 이분산 강건 표준오차(HC3)
  allows: *spread
  degrees: n − k
  title: *robust
  question: *spread_question
  formula: "SE(b) = c √M,\u2003M = Σ {u^2 // (1 − h)^2},\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: *leverage_legend
  meaning: *spread_meaning

cluster:
  label: 군집
  name: "{cluster} 기준 군집 강건 표준오차(군집 {clusters}개)"
  allows: 군집 내 상관을 반영
  degrees: G − 1
  title: 군집 강건 표준오차
  question: 같은 군집의 관측값이 서로 닮았다면 추정값은 표본마다 얼마나 달라지는가?
  formula: "SE(b) = c √M,\u2003M = {G // G − 1} × {n − 1 // n − k} Σ U^2,\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: U는 G개 군집 각각에서 u를 더한 값입니다. e는 잔차, d는 x 가운데 다른 항으로 설명되지 않는 부분(단순회귀에서는 x − x̄)이고, c는 위와 같습니다.
  meaning: 개별 관측값이 아니라 군집 {clusters}개를 독립적인 정보의 단위로 봅니다.

HAC:
  label: HAC
  name: 뉴이–웨스트 표준오차(HAC, 시차 {lags})
  allows: 자기상관을 반영
  degrees: n − k
  title: 뉴이–웨스트 표준오차
  question: 오차에 자기상관이 있다면 추정값은 표본마다 얼마나 달라지는가?
  formula: "SE(b) = c √M,\u2003u = [w]d e\nM = {n // n − k} (Σ u_t^2 + 2 Σ_j (1 − {j // L + 1}) Σ_t u_t u_{t−j})"
  arithmetic: *sandwich
  legend: t는 시간 순서, j는 1부터 L = {lags}까지의 시차입니다. e는 잔차, d는 x 가운데 다른 항으로 설명되지 않는 부분(단순회귀에서는 x − x̄)이고, c는 위와 같습니다.
  meaning: 이분산과 함께 시차 L까지의 자기상관을 반영합니다.
