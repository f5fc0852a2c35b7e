# The assumptions. The verdicts themselves are in findings.yaml.
intro: 고전적인 신뢰구간과 검정은 모형의 형태가 맞고 오차가 등분산성, 정규성, 독립성을 만족한다고 가정합니다. 이를 완벽히 만족하는 자료는 없으므로, p값만 보지 않고 가정에서 벗어난 정도와 결론이 달라지는지를 함께 따져 판정합니다.
caption: 회귀진단 결과
other_findings: 그 밖의 발견 사항

topics:
  linearity:
    title: 선형성
    asks: 모형의 형태가 맞는가?
    why: 실제 관계가 모형과 다르게 휘어 있으면 예측이 어떤 구간에서는 너무 높고 다른 구간에서는 너무 낮으며, 기울기도 잘못 해석하게 됩니다.
  equal_variance:
    title: 등분산성
    asks: 오차의 분산이 어디서나 비슷한가?
    why: 이분산이 있어도 추정값이 편향되지는 않지만, 고전적 신뢰구간과 예측구간이 너무 좁거나 넓어질 수 있습니다.
  normality:
    title: 정규성
    asks: 오차가 정규분포를 따르는가?
    why: 정규성은 표본이 작을 때의 검정과 예측구간에 중요합니다. 표본이 크면 회귀계수의 신뢰구간은 정규성이 없어도 잘 맞습니다.
  independence:
    title: 독립성
    asks: 오차가 서로 독립인가?
    why: 오차가 서로 상관되어 있으면 관측값의 수에 비해 정보가 적으므로, 고전적 신뢰구간이 대개 너무 좁게 나옵니다.
  collinearity:
    title: 다중공선성
    asks: 설명변수의 몫을 서로 구별할 수 있는가?
    why: 설명변수끼리 상관이 높으면 반응변수가 어느 쪽을 따라 변하는지 가리기 어렵습니다. 예측에는 지장이 없어도 회귀계수의 신뢰구간은 넓어집니다.
  influence:
    title: 영향점
    asks: 몇몇 관측값이 결과를 좌우하는가?
    why: 최소제곱법은 잔차를 제곱하므로, 설명변수 값이 특이하면서 나머지와 동떨어진 관측값 하나가 회귀식 전체를 끌어당길 수 있습니다.
other_factors: 나머지 항은 {factors}입니다.
factor: "{term} {factor}배"
