# Each kind of standard errors. en/estimators.yaml explains the keys.
classical:
  label: 고전적
  name: 고전적 표준오차
  allows: 오차의 독립성과 등분산을 가정
  degrees: n − k

HC0:
  r_code: sandwich::vcovHC(fit, type = "HC0")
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
  r_code: sandwich::vcovHC(fit, type = "HC1")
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
  r_code: sandwich::vcovHC(fit, type = "HC2")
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
  r_code: sandwich::vcovHC(fit, type = "HC3")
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
  needs: clusters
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
  needs: order
  label: HAC
  name: 뉴이–웨스트 표준오차(HAC, 시차 {lags})
  allows: 자기상관을 반영
  degrees: n − k
  title: 뉴이–웨스트 표준오차
  question: 오차에 자기상관이 있다면 추정값은 표본마다 얼마나 달라지는가?
  formula: "SE(b) = c √M,\u2003u = [w]d e\nM = {n // n − k} (Σ u_t^2 + 2 Σ_j (1 − {j // L + 1}) Σ_t u_t u_{t−j})"
  arithmetic: *sandwich
  legend: t는 시간 순서, j는 1부터 L = {lags}까지의 시차입니다. e는 잔차, d는 x 가운데 다른 항으로 설명되지 않는 부분(단순회귀에서는 x − x̄)이고, c는 위와 같습니다.
  meaning: 이분산과 함께 시차 {lags}까지의 자기상관을 반영합니다.

CR2:
  needs: cluster
  label: CR2
  name: "{cluster} 기준 편향 보정 군집 표준오차(CR2, 군집 {clusters}개)"
  allows: 군집이 적거나 고르지 않아도 군집 내 상관을 반영
  degrees: (Σ λ)^2 / Σ λ^2
  title: 편향을 보정한 군집 표준오차
  question: 같은 군집의 관측값이 서로 닮았고 군집마다 비중이 다르다면 추정값은 표본마다 얼마나 달라지는가?
  formula: "SE(b) = c √M,\u2003M = Σ U^2,\u2003u = [w]d a,\u2003a = (I − H_g)^{−1/2} e"
  arithmetic: *sandwich
  legend: U는 군집마다 u를 더한 값입니다. 군집 g는 회귀식을 자기 쪽으로 끌어당겨 잔차 e가 작게 나오므로, 그 군집의 지레값 행렬 H로 이를 되돌린 것이 a입니다. d는 x 가운데 다른 항으로 설명되지 않는 부분이고, c는 위와 같습니다. 자유도는 새터스웨이트 근사로 구하며, λ는 M을 이루는 독립 성분의 크기입니다.
  meaning: 개별 관측값이 아니라 군집 {clusters}개를 독립적인 정보의 단위로 보며, 소수의 군집이 추정값을 좌우하면 자유도를 더 줄입니다.

CR3:
  needs: cluster
  label: 군집 잭나이프
  name: "{cluster} 기준 군집 잭나이프 표준오차(CR3, 군집 {clusters}개)"
  allows: 크기가 크게 다른 군집의 군집 내 상관을 반영
  degrees: (Σ λ)^2 / Σ λ^2
  title: 군집 잭나이프 표준오차
  question: 군집을 하나씩 빼고 다시 추정하면 추정값은 얼마나 움직이는가?
  formula: "SE(b) = c √M,\u2003M = {G − 1 // G} Σ ({b_g − b // c})^2"
  arithmetic: *sandwich
  legend: g는 G개 군집의 번호이고, g가 붙은 b는 그 군집을 빼고 구한 추정값입니다. c는 위와 같습니다. 자유도는 새터스웨이트 근사로 구하며, λ는 M을 이루는 독립 성분의 크기입니다.
  meaning: 개별 관측값이 아니라 군집 {clusters}개를 독립적인 정보의 단위로 보며, 한 군집이 자료의 큰 부분을 차지해도 표준오차를 과소추정하지 않습니다.

CR3A:
  needs: cluster
  label: 근사 군집 잭나이프
  name: "{cluster} 기준 근사 군집 잭나이프 표준오차(CR3A, 군집 {clusters}개)"
  allows: 고정효과의 수준이 매우 많을 때 군집 내 상관을 반영
  degrees: (Σ λ)^2 / Σ λ^2
  title: 근사 군집 잭나이프 표준오차
  question: 군집을 하나씩 빼고 다시 추정하면 추정값은 얼마나 움직이는가?
  formula: "SE(b) = c √M,\u2003M = {G − 1 // G} Σ ({b_g − b // c})^2"
  arithmetic: *sandwich
  legend: g는 G개 군집의 번호이고, g가 붙은 b는 그 군집을 빼고 구한 추정값입니다. c는 위와 같습니다. 추정값을 크게 좌우하는 군집은 실제로 빼고 모형을 다시 적합하며, 나머지 군집은 각 고정효과를 한 번씩만 보정합니다. 자유도는 새터스웨이트 근사를 보수적으로 적용해 구하며, λ는 M을 이루는 독립 성분의 크기입니다.
  meaning: 개별 관측값이 아니라 군집 {clusters}개를 독립적인 정보의 단위로 봅니다. 고정효과의 수준이 너무 많아 CR2와 CR3를 정확히 계산할 수 없을 때 대신 쓰며, 대체로 CR2보다 조금 큽니다.

AR:
  needs: order
  label: AR
  name: "{order_by} 순서의 자기회귀 표준오차(AR)"
  allows: 강한 자기상관을 반영
  degrees: (n − k) / V
  title: 자기회귀 표준오차
  question: 오차가 다음 시점으로 계속 이어진다면 추정값은 표본마다 얼마나 달라지는가?
  formula: "SE(b) = c √M,\u2003M = Σ ({a_t z_t // 1 − h_t})^2\nz_t = e_t − Σ φ_j e_{t−j},\u2003a_t = [w]d_t + Σ φ_j a_{t+j}"
  arithmetic: *sandwich
  legend: t는 시간 순서, j는 시차(최대 {lags})입니다. φ는 앞선 잔차 e가 이어지는 비율, z는 새로 생긴 충격, a는 그 충격이 이후의 관측값을 거쳐 추정값에 반영되는 가중치입니다. d는 x 가운데 다른 항으로 설명되지 않는 부분, h는 지레값이고, c는 위와 같습니다. V는 자기상관 때문에 추정값의 분산이 커지는 배수입니다.
  meaning: 여기서 앞선 오차가 이어지는 비율의 합은 {persistence:share}입니다. 0이면 오차가 독립이고, 1이면 충격이 사라지지 않습니다.

# Why the rule `auto` took them, by model.covariance_reason.
chosen:
  nothing_found: 표준오차의 종류는 지정하지 않았습니다. 잔차에서 이분산, 군집, 자기상관이 발견되지 않아 고전적 표준오차를 썼습니다.
  uneven_spread: 표준오차의 종류는 지정하지 않았습니다. 잔차에 이분산이 보여 {errors:을/를} 썼습니다.
  sampling_weights: 표준오차의 종류는 지정하지 않았습니다. 표본 가중치는 관측값의 정밀도가 아니라 대표하는 크기를 나타내므로 {errors:을/를} 썼습니다.
  few_rows_decide: 표준오차의 종류는 지정하지 않았습니다. 일부 추정값에서 소수 관측값의 비중이 커 고전적 표준오차가 너무 작으므로 {errors:을/를} 썼습니다.
  declared_groups: 관측값이 군집을 이룬다고 지정했으므로 {errors:을/를} 썼습니다.
  groups: 표준오차의 종류는 지정하지 않았습니다. 같은 집단의 관측값끼리 닮아 보여 {errors:을/를} 썼습니다.
  regions: 표준오차의 종류는 지정하지 않았습니다. 지도에서 가까운 관측값끼리 닮아 보여 {east:과/와} {north}의 중앙값을 경계로 {clusters}개 권역으로 나누고 {errors:을/를} 썼습니다.
  serial_correlation: 표준오차의 종류는 지정하지 않았습니다. 잔차에 자기상관이 있어 {errors:을/를} 썼습니다.

# For the terminal: how a config declares what `auto` found.
declare:
  by_key: "지정하지 않은 {column:을/를} 표준오차에 반영했습니다. 직접 지정하려면: {line}"
  by_parts: "지정하지 않은 {column:과/와} {then_by:을/를} 표준오차에 반영했습니다. 직접 지정하려면 날짜 열 하나를 data.order_by에 적으십시오."
  by_regions: "지정하지 않은 {east:과/와} {north:을/를} 표준오차에 반영했습니다. 권역을 직접 지정하려면 권역 이름이 담긴 열을 model.cluster에 적으십시오."
