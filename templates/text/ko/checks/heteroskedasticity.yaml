trust:
  topics:
    equal_variance:
      title: 등분산성
      why: 이분산이 있어도 추정값이 편향되지는 않지만, 고전적 신뢰구간과 예측구간이 너무 좁거나 넓어질 수 있습니다.

checks:
  breusch_pagan:
    title: 브로이슈–페이건 검정
    question: 잔차의 크기가 설명변수에 따라 달라지는가?
    formula: BP = n × R^2_aux
    arithmetic: n * r_squared
    legend: 여기의 R²은 잔차의 제곱을 설명변수에 회귀한 보조회귀의 결정계수입니다. BP(Breusch–Pagan)는 χ² 분포와 비교합니다.
    meaning: 설명변수는 잔차 제곱의 변동 가운데 {r_squared:percent|을/를} 설명합니다. 등분산일 때 BP가 {statistic} 이상일 확률은 {chance}입니다.

findings:
  unequal_variance:
    none: 이분산의 뚜렷한 증거는 없습니다. 기울기의 강건 표준오차와 고전적 표준오차의 차이는 {change:percent} 이내입니다.
    weak: 브로이슈–페이건 검정에서 이분산의 조짐이 보이지만 조치할 정도는 아닙니다. 기울기의 강건 표준오차와 고전적 표준오차의 차이는 {change:percent} 이내입니다.
    errors_differ: 뚜렷한 이분산은 없지만 기울기의 강건 표준오차가 고전적 표준오차와 최대 {change:percent} 다릅니다. 회귀계수가 소수의 관측값에 의존할 때 생기는 일입니다. 어느 표준오차로도 결론이 같은지 확인하십시오.
    slight: 약한 이분산이 있습니다. 기울기의 강건 표준오차와 고전적 표준오차의 차이가 {change:percent} 이내이고 결론도 같습니다.
    slight_flips: 약한 이분산이 있습니다. 기울기의 강건 표준오차와 고전적 표준오차의 차이는 {change:percent} 이내이지만 이 차이로 유의성이 바뀌는 결과가 있습니다. 그 결과는 경계선에 있다고 보십시오.
    sized:
      holds: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배입니다. 결론은 같지만 기울기의 표준오차가 최대 {change:percent} 어긋납니다. 강건 표준오차를 쓰십시오.
      flips: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배입니다. 기울기의 표준오차가 최대 {change:percent} 어긋나 결론까지 달라집니다. 강건 표준오차를 쓰십시오.
      allowed_for: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배입니다. 이 보고서의 표준오차는 이를 반영했습니다.
      predictions: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배여서, 개별 값에 대한 구간이 곳에 따라 너무 좁거나 넓습니다. 분산이 큰 관측값에 작은 가중치를 주십시오.
      forecast: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배여서, 개별 값에 대한 구간이 곳에 따라 너무 좁거나 넓습니다. 값이 클수록 잔차도 커진다면 로그를 취해 예측하십시오.
    vast:
      holds: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배를 넘습니다. 결론은 같지만 기울기의 표준오차가 최대 {change:percent} 어긋납니다. 강건 표준오차를 쓰십시오.
      flips: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배를 넘습니다. 기울기의 표준오차가 최대 {change:percent} 어긋나 결론까지 달라집니다. 강건 표준오차를 쓰십시오.
      allowed_for: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배를 넘습니다. 이 보고서의 표준오차는 이를 반영했습니다.
      predictions: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배를 넘어, 개별 값에 대한 구간은 믿기 어렵습니다. 분산이 큰 관측값에 작은 가중치를 주십시오.
      forecast: 관측값을 세 구간으로 나누면 산포가 가장 큰 구간은 가장 작은 구간의 {ratio}배를 넘어, 개별 값에 대한 구간은 믿기 어렵습니다. 값이 클수록 잔차도 커진다면 로그를 취해 예측하십시오.

concerns:
  unequal_variance:
    problem: 관측값마다 산포가 크게 달라 일부 오차한계가 실제보다 좁습니다.
    next: 고르지 않은 분산을 반영하는 방법으로 다시 분석하십시오.
    for_predictions:
      problem: 대상에 따라 예측이 빗나가는 정도가 다른데, 예상 범위에는 이 점이 반영되어 있지 않습니다.
      next: 예상값은 예상 범위와 함께 제시하되, 범위의 양 끝은 근삿값으로 보십시오.
    sized:
      predictions:
        problem: 예상값이 높은 대상은 낮은 대상보다 오차가 약 {rise}배 크므로, 높은 쪽에는 여유를 더 두어야 합니다.
      problem: 예상값이 낮은 대상은 높은 대상보다 오차가 약 {fall}배 크므로, 낮은 쪽에는 여유를 더 두어야 합니다.
    all_high:
      rising:
        problem: 이번처럼 예상값이 높은 편이면 낮은 쪽보다 오차가 약 {rise}배 커서, 예상 범위가 실제보다 좁을 수 있습니다.
      falling:
        problem: 오차는 예상값이 낮은 쪽에서 약 {fall}배 큰데 이번은 높은 편이어서, 예상 범위가 필요보다 넓을 수 있습니다.
    all_low:
      rising:
        problem: 오차는 예상값이 높은 쪽에서 약 {rise}배 큰데 이번은 낮은 편이어서, 예상 범위가 필요보다 넓을 수 있습니다.
      falling:
        problem: 이번처럼 예상값이 낮은 편이면 높은 쪽보다 오차가 약 {fall}배 커서, 예상 범위가 실제보다 좁을 수 있습니다.

common:
  findings:
    unequal_variance: 이분산

plots:
  scale_location:
    title:
      fine: 분산이 뚜렷이 달라지지 않습니다
      inconclusive: 분산이 고른지 분명하지 않습니다
      not_assessed: 이 자료로는 분산이 고른지 알 수 없습니다
      flagged: 분산이 고르지 않습니다
      unequal_variance:
        slight: 분산이 조금 고르지 않습니다
        slight_flips: 분산이 조금 고르지 않습니다
    axis: √|표준화 잔차|
    look: 잔차의 크기는 어디서나 비슷해야 합니다.
    smoother: 선은 국소 평균입니다. {confidence:percent} 띠 안에 수평선을 그을 수 없다면 분산이 적합값에 따라 달라지는 것입니다.
