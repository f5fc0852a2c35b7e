trust:
  topics:
    collinearity:
      title: 다중공선성
      why: 설명변수끼리 상관이 높으면 반응변수가 어느 쪽을 따라 변하는지 가리기 어렵습니다. 예측에는 지장이 없어도 회귀계수의 신뢰구간은 넓어집니다.

checks:
  inflation:
    title: 분산팽창계수
    question: 다른 항과의 상관 때문에 신뢰구간이 얼마나 넓어지는가?
    legend: 여기의 R²은 한 항을 나머지 항에 회귀했을 때의 결정계수입니다. GVIF는 분산팽창계수(VIF)를 회귀계수가 df개인 항으로 확장한 것이고, f는 신뢰구간이 넓어지는 배수입니다. 거듭제곱이나 교호작용에 들어간 변수는 먼저 중심화합니다.
    meaning: 다중공선성이 가장 큰 항은 {term}이며, 그 신뢰구간은 설명변수끼리 무관할 때보다 {factor}배 넓습니다.
    caption: 항별 다중공선성(큰 순서)

findings:
  collinearity:
    one_term: 모형에 항이 하나뿐이어서 다중공선성은 문제가 되지 않습니다.
    none: 설명변수는 서로 구별할 수 있습니다. 다중공선성으로 신뢰구간이 넓어지는 정도는 최대 {factor}배입니다.
    built_in: 같은 변수로 만든 항({names})은 서로 상관이 높을 수밖에 없습니다. 회귀계수를 하나씩 해석하지 말고, 이들을 결합한 비교 결과를 보십시오.
    harmless: "{names:은/는} 다른 설명변수와 상관이 높습니다. 신뢰구간이 최대 {factor}배 넓어졌지만 여전히 0을 포함하지 않습니다."
    masking: "{names:은/는} 다른 설명변수와 상관이 너무 높아 서로 구별하기 어렵습니다. 신뢰구간이 최대 {factor}배 넓어졌으므로 p값이 크다고 중요하지 않은 변수라고 할 수 없습니다. 이 변수들을 묶어서 판단하거나, 서로 따로 변하는 자료를 더 모으십시오."
  no_overlap: "{name}의 두 집단은 {column}의 범위가 겹치지 않습니다({first}: {first_low}~{first_high}, {second}: {second_low}~{second_high}). {column:이/가} 같을 때의 비교는 자료에 없는 경우를 말하는 셈입니다. 비교할 수 있는 관측값을 모으거나 보정 없이 비교하십시오."

concerns:
  collinearity:
    problem: 일부 설명변수가 함께 움직여 서로 구별하기 어렵습니다.
    next: 서로 겹치는 설명변수는 따로 보지 말고 함께 판단하십시오.
    problem_in_detail: "다른 설명변수와 많이 겹쳐 따로 해석하기 어렵습니다: {names}."
  no_overlap:
    problem: 집단끼리 조건이 너무 달라 공정하게 비교할 수 없습니다.
    next: 집단 간에 조건이 비슷한 사례의 자료를 모으십시오.
    problem_in_detail: ‘{first}’, ‘{second}’ 두 집단은 {column}의 범위가 겹치지 않아 공정하게 비교할 수 없습니다.
    with_cutoff:
      problem: "{column}의 기준값에서 두 집단이 갈리므로, 이 수치는 그 지점에서의 차이입니다. {column:과/와}의 관계가 직선이 아니면 틀릴 수 있습니다."
      next: 기준값 근처의 사례에만 적용하고, 그 사례만으로 다시 확인하십시오.

common:
  findings:
    collinearity: 다중공선성
    no_overlap: 겹치지 않는 집단
