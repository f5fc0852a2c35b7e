trust:
  topics:
    normality:
      title: 정규성
      why: 정규성은 표본이 작을 때의 검정과 예측구간에 중요합니다. 표본이 크면 회귀계수의 신뢰구간은 정규성이 없어도 잘 맞습니다.

checks:
  shapiro_wilk:
    title: 샤피로–윌크 검정
    question: 크기순으로 놓은 잔차가 정규분포에서 기대되는 값과 맞는가?
    formula: W = {(Σ a_i e_{(i)})^2 // Σ (e − ē)^2}
    arithmetic: ordered_square / ss
    legend: 크기순으로 놓은 잔차에 순위와 n으로 정해지는 상수 a를 곱합니다(Shapiro–Wilk).
    meaning: 완전히 맞으면 W는 1입니다. 오차가 정규분포를 따를 때 W가 {statistic:share} 이하일 확률은 {chance}입니다.
  jarque_bera:
    title: 자크–베라 검정
    question: 잔차의 분포가 한쪽으로 치우쳤거나 꼬리가 너무 두껍거나 얇은가?
    formula: JB = {n // 6} (S^2 + K^2 / 4)
    arithmetic: n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
    legend: S는 치우침을 재는 왜도(skewness), K는 꼬리의 두께를 재는 초과첨도(excess kurtosis)이며 정규분포에서는 둘 다 0입니다.
    meaning: 오차가 정규분포를 따를 때 JB가 {statistic} 이상일 확률은 대표본 근사로 {chance}입니다.

findings:
  non_normal:
    none: 잔차가 정규분포에서 벗어난다는 뚜렷한 증거는 없습니다.
    weak: 잔차가 정규분포와 조금 다를 수 있으나 조치할 정도는 아닙니다.
    slight: 잔차가 정규분포에서 조금 벗어납니다(왜도 {skewness}, 초과첨도 {kurtosis}). 회귀계수의 신뢰구간에 문제가 될 정도는 아닙니다.
    outliers: 정규성이 기각된 것은 잔차의 전체 모양보다는 이상값 한두 개 때문입니다. 해당 관측값의 원자료를 확인하십시오.
    few_rows: 잔차가 정규분포에서 크게 벗어나고(왜도 {skewness}, 초과첨도 {kurtosis}), 관측값 {count}개로는 정규근사를 기대하기 어렵습니다. 신뢰구간과 p값은 근삿값으로 보십시오.
    predictions: 잔차가 정규분포에서 크게 벗어납니다(왜도 {skewness}, 초과첨도 {kurtosis}). 관측값이 {count}개이므로 회귀계수의 신뢰구간은 유효하지만, 개별 값에 대한 구간은 대략적인 범위로만 보십시오.
    many_rows: 잔차가 정규분포에서 크게 벗어납니다(왜도 {skewness}, 초과첨도 {kurtosis}). 관측값이 {count}개이므로 회귀계수의 신뢰구간은 유효하지만, 개별 값의 예측구간은 맞지 않을 수 있습니다.
    far_from_borderline: 잔차가 정규분포에서 크게 벗어나므로(왜도 {skewness}, 초과첨도 {kurtosis}) 관측값 {count}개로 구한 p값은 근삿값입니다. 다만 주요 결과의 p값이 유의수준에서 멀어 결론이 바뀔 정도는 아닙니다.

concerns:
  non_normal:
    problem: 유난히 튀거나 한쪽으로 치우친 값이 있어 신뢰구간은 대략적인 값입니다.
    next: 극단적인 값이 바르게 기록되었는지 확인하고, 구간은 근삿값으로 보십시오.
    of_past_cases:
      problem: 기존 사례 가운데 유난히 높거나 낮은 것이 있어 예상 범위는 대략적입니다.
      next: 예상값은 범위와 함께 쓰고, 빗나갔을 때 손실이 큰 경우에는 여유를 더 두십시오.

common:
  findings:
    non_normal: 정규성 위배

plots:
  quantiles:
    title:
      fine: "정규 Q-Q 그림: 잔차가 정규분포에 가깝습니다"
      inconclusive: "정규 Q-Q 그림: 관측값이 적어 정규성을 판단하기 어렵습니다"
      not_assessed: "정규 Q-Q 그림: 이 자료로는 정규성을 판단할 수 없습니다"
      flagged: "정규 Q-Q 그림: 잔차가 정규분포를 따르지 않습니다"
      heavy_tails: "정규 Q-Q 그림: 잔차의 꼬리가 정규분포보다 두껍습니다"
      skewed_up: "정규 Q-Q 그림: 잔차의 분포는 위쪽 꼬리가 깁니다"
      skewed_down: "정규 Q-Q 그림: 잔차의 분포는 아래쪽 꼬리가 깁니다"
      non_normal:
        slight: "정규 Q-Q 그림: 잔차가 정규분포에서 조금 벗어납니다"
        outliers: "정규 Q-Q 그림: 이상값 한두 개가 직선에서 벗어납니다"
    axis: 정규분포의 이론적 분위수
    look: >-
      잔차를 크기순으로 놓고 정규분포에서 기대되는 값과 비교합니다. 정규분포를 따르면 점이 두 사분위수를 지나는 직선을 따라
      놓이고 대부분 {confidence:percent} 띠 안에 들어옵니다. 활 모양은 분포가 치우쳤음을, S자 모양은 꼬리가 두껍거나 얇음을
      뜻합니다.
    outside: 주황색 점은 띠를 벗어난 점입니다.
    outside_by_chance: 주황색 점은 띠를 벗어난 점이며, 일부는 우연으로도 벗어납니다.
  key:
    normal: 정규분포
