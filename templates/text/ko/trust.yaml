# Section 6. The verdicts themselves are in findings.yaml.
intro: 교과서적인 신뢰구간과 검정은 모형의 형태가 맞고, 오차가 등분산이며 정규분포를 따르고 서로 독립이라고 가정합니다. 이를 완벽히 만족하는 데이터는 없으므로, 각 판정은 p값만 보지 않고 가정에서 벗어난 정도와 그 때문에 결론이 달라지는지를 함께 따집니다.
caption: 점검 결과 한눈에 보기
other_findings: 그 밖의 발견 사항

topics:
  linearity:
    title: 선형성
    name: 선형성
    asks: 모형의 형태가 맞습니까?
    why: 선형성(linearity)이 깨지면, 곧 실제 관계가 모형과 다르게 휘어 있으면 어떤 구간에서는 예측이 너무 높고 다른 구간에서는 너무 낮아져 기울기를 잘못 읽게 됩니다.
  equal_variance:
    title: 등분산성
    name: 등분산성
    asks: 흩어진 정도가 어디서나 비슷합니까?
    why: 등분산성(equal variance)이 깨져도 추정값이 치우치지는 않지만, 고전적 표준오차가 너무 작거나 커지고 예측구간도 너무 좁거나 넓어질 수 있습니다.
  normality:
    title: 정규성
    name: 정규성
    asks: 오차가 종 모양의 분포를 따릅니까?
    why: 정규성(normality)은 행이 적을 때의 검정에 중요하고, 예측구간에는 언제나 중요합니다. 행이 많으면 회귀계수의 신뢰구간은 정규성이 없어도 잘 맞습니다.
  independence:
    title: 독립성
    name: 독립성
    asks: 각 행의 오차가 앞 행의 오차와 무관합니까?
    why: 독립성(independence)이 깨져 오차가 함께 움직이면 행의 수에 비해 정보가 적으므로, 고전적 신뢰구간이 대개 너무 좁게 나옵니다.
  collinearity:
    title: 다중공선성
    name: 다중공선성
    asks: 설명변수들을 서로 구별할 수 있습니까?
    why: 설명변수들이 함께 움직이는 다중공선성(collinearity)이 있으면 반응변수가 어느 쪽을 따라가는지 데이터로 가리기 어렵습니다. 예측은 괜찮더라도 각 회귀계수의 신뢰구간은 넓어집니다.
  influence:
    title: 영향력이 큰 행
    name: 영향력이 큰 행
    asks: 몇몇 행이 결과를 좌우합니까?
    why: 최소제곱법은 빗나간 거리를 제곱하므로, 설명변수 값이 특이하면서 나머지와 동떨어진 행 하나가 적합 결과 전체를 끌어당길 수 있습니다.
