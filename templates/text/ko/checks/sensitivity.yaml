findings:
  means_differ: "로그 모형은 대푯값(기하평균)을 비교합니다. 그런데 {name}에 따라 산포도 달라서, 산술평균으로 보면 결과가 다릅니다. 로그 척도의 추정값은 대푯값으로는 {before}, 평균으로는 {after}입니다({p_after:p}). 비용이나 매출처럼 합계나 평균이 중요하다면 평균의 결과를 따르십시오."
  fragile_conclusion:
    errors: "{name}에 대한 결론이 표준오차의 종류에 따라 달라집니다. 현재는 {p_before:p}이지만 가정이 더 적은 {estimator} 표준오차로는 {p_after:p}입니다. 이 표준오차를 쓰십시오."
    effective_rows: "{name}의 추정값이 소수의 관측값에 크게 의존하여 표준오차 자체가 불확실합니다. 현재는 {p_before:p}이지만 이를 감안하면 {p_after:p}입니다. 결론을 잠정적으로 보고 비슷한 관측값을 더 모으십시오."
    rows: "{name}에 대한 결론이 영향력이 가장 큰 관측값 {count}개({rows:행})에 달려 있습니다. 이를 빼면 추정값은 {before}({p_before:p}) 대신 {after}({p_after:p})입니다. 원자료를 확인하고 결론은 잠정적으로 보십시오."
  outlier_group:
    moves: "관측값 {count}개가 함께 나머지에서 벗어나 있어, 하나씩 보는 진단에서는 서로를 가립니다({rows:행}). 이들을 빼면 {name}의 추정값이 {before}에서 {after:으로/로} 바뀝니다. 이들의 공통점이 무엇인지, 이 모형의 대상이 맞는지 확인하십시오."
    flips: "관측값 {count}개가 함께 나머지에서 벗어나 결론을 좌우합니다({rows:행}). 이들을 빼면 {name}의 추정값이 {before}에서 {after:으로/로} 바뀝니다. 이들의 공통점이 무엇인지, 이 모형의 대상이 맞는지 확인하십시오."
  shared_trend:
    trend: "{response:과/와} {name:이/가} 모두 {column}에 따라 추세를 보이며, 둘의 관련성은 이 추세에서만 나옵니다. 모형에 추세를 넣으면 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). 추세를 반영한 결과를 보십시오."
    moves: "{response:과/와} {name:이/가} 모두 {column}에 따른 추세를 보이며, 관련성의 상당 부분이 그 추세에서 옵니다. 모형에 추세를 넣으면 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). 추세를 반영한 결과를 보십시오."
    few_periods: "{response:과/와} {name:이/가} 모두 {column}에 따른 추세를 보이는데, 서로 무관한 시계열도 흔히 그렇습니다. 추세에서 벗어난 부분도 함께 움직이지만(추정값 {after}, {p_after:p}) 기간이 짧아 우연일 수 있습니다. 더 긴 기간이나 {name}의 방향이 바뀐 기간의 자료를 찾아보십시오."
    possible_trend: "{name:이/가} {column:과/와} 거의 함께 움직여, {response:과/와}의 관련성을 시간의 흐름과 구별할 수 없습니다. 모형에 추세를 넣으면 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). 추세와 다르게 움직인 기간의 자료를 찾아보십시오."
    wandering: "{response:과/와} {name:이/가} {column}에 따라 일정한 관계로 돌아오지 않고 제각기 움직입니다. 이런 시계열은 서로 무관해도 관련이 있어 보입니다(허구적 회귀). 전기 대비 변화량으로는 관련성이 확인되지 않습니다(추정값 {before}에서 {after}, {p_after:p}). 변화량으로 분석하십시오."
    hides: "{column}에 따른 추세가 {name:과/와}의 관련성을 가립니다. 추세를 반영하면 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). 추세를 반영한 결과를 보십시오."
  structural_break:
    moves:
      rises: "{when}부터 {response:이/가} 한 번에 약 {size}만큼 높아지는데 모형에는 반영되어 있지 않습니다. 이를 반영하면 {name}의 추정값이 {before}에서 {after:으로/로} 바뀝니다. 그때 무슨 일이 있었는지 확인하여 반영하십시오."
      falls: "{when}부터 {response:이/가} 한 번에 약 {size}만큼 낮아지는데 모형에는 반영되어 있지 않습니다. 이를 반영하면 {name}의 추정값이 {before}에서 {after:으로/로} 바뀝니다. 그때 무슨 일이 있었는지 확인하여 반영하십시오."
    stays:
      rises: "{when}부터 {response:이/가} 한 번에 약 {size}만큼 높아집니다. 주요 결과는 거의 달라지지 않지만 예측은 어긋납니다. 그때 무슨 일이 있었는지 확인하십시오."
      falls: "{when}부터 {response:이/가} 한 번에 약 {size}만큼 낮아집니다. 주요 결과는 거의 달라지지 않지만 예측은 어긋납니다. 그때 무슨 일이 있었는지 확인하십시오."
    recent:
      rises: "{when} 이후의 마지막 관측값 {count}개가 이전 패턴보다 약 {size}만큼 높아, 모형이 현재 상황에는 맞지 않을 수 있습니다. 무엇이 달라졌는지 확인하십시오."
      falls: "{when} 이후의 마지막 관측값 {count}개가 이전 패턴보다 약 {size}만큼 낮아, 모형이 현재 상황에는 맞지 않을 수 있습니다. 무엇이 달라졌는지 확인하십시오."
  seasonality:
    yearly: "{column} 기준으로 잔차에 1년 주기의 계절성이 있으며, 잔차 변동의 {share:percent|을/를} 차지합니다. 추정의 정밀도가 떨어지고 예측이 해마다 같은 계절에 어긋납니다. 모형에 계절을 넣으십시오."
    weekly: "{column} 기준으로 잔차에 요일별 패턴이 있으며, 잔차 변동의 {share:percent|을/를} 차지합니다. 추정의 정밀도가 떨어지고 예측이 매주 같은 요일에 어긋납니다. 모형에 요일을 넣으십시오."
    slight: "{column} 기준으로 잔차에 주기적인 패턴이 있으며, 잔차 변동의 {share:percent|을/를} 차지합니다. 이를 반영해도 주요 결과는 거의 달라지지 않습니다."
  coded_category: "{column:을/를} 수량으로 다루었지만 그 값 {count}개는 범주를 나타내는 코드로 보입니다. 값마다 따로 수준을 두면 잔차 변동의 {share:percent|이/가} 설명됩니다. 코드에 대한 기울기는 의미가 없으므로 범주형 변수로 다루십시오."
  between_groups:
    makes: "{name:과/와}의 관련성은 {column}별 차이에서 나오며, 그 차이에는 다른 원인이 있을 수 있습니다. {column} 값이 같은 관측값끼리만 비교하면 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). {name:이/가} 변할 때의 차이가 궁금하다면 이 추정값을 쓰십시오."
    hides: "{column}별 차이가 {name:과/와}의 관련성을 가립니다. {column} 값이 같은 관측값끼리만 비교하면 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). {name:이/가} 변할 때의 차이가 궁금하다면 이 추정값을 쓰십시오."
  omitted_column:
    reverses: 모형에 없는 {column:을/를} 보정하면 {name:과/와}의 관련성이 반대 방향이 됩니다. 추정값은 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). {column:이/가} 먼저 정해진 것이라면 모형에 넣고 그 결과를 보십시오. {name} 또는 {response}의 결과라면 넣지 말고 이 경고를 수용하십시오.
    shrinks: 모형에 없는 {column:을/를} 보정하면 {name:과/와}의 관련성이 절반 넘게 줄어듭니다. 추정값은 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). {column:이/가} 먼저 정해진 것이라면 모형에 넣고 그 결과를 보십시오. {name} 또는 {response}의 결과라면 넣지 말고 이 경고를 수용하십시오.
    removes: 모형에 없는 {column:을/를} 보정하면 {name:과/와}의 뚜렷한 관련성이 사라집니다. 추정값은 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). {column:이/가} 먼저 정해진 것이라면 모형에 넣고 그 결과를 보십시오. {name} 또는 {response}의 결과라면 넣지 말고 이 경고를 수용하십시오.
    grows: "모형에 없는 {column:이/가} 비슷한 관측값끼리 비교하면 {name:과/와}의 관련성이 두 배 이상 커집니다. 추정값은 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). {column:이/가} 먼저 정해진 값일 때에만 이쪽이 더 나은 추정값입니다."
    hides: "모형에 없는 {column:을/를} 보정하면 {name:과/와}의 관련성이 뚜렷해집니다. 추정값은 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). 다만 {column:이/가} 먼저 정해진 경우에만 이쪽이 더 나은 추정입니다."
  limited_search:
    columns: "모형에 쓰지 않은 열 가운데 {limit}개만 보정해 보았고 {count}개는 살펴보지 못했습니다. 그중에 결과를 바꾸는 열이 있을 수 있습니다. 관련 없는 열을 파일에서 빼면 나머지도 살펴봅니다."
    curves: "곡선 관계는 이름순으로 설명변수 {limit}개에서만 살펴보았고 {count}개는 살펴보지 못했습니다."
    targets: "추세, 집단, 곡선, 쓰지 않은 열은 설정에 나오는 처음 {limit}개 결과에서만 살펴보았고 {count}개는 살펴보지 못했습니다."
  curvature:
    moves: "{column:과/와}의 관계는 곡선인데 모형은 직선입니다. 곡선을 반영하면 {name}의 추정값이 {before}에서 {after:으로/로} 바뀝니다({p_after:p}). 곡선을 넣은 결과를 보십시오."

concerns:
  means_differ:
    problem: "{outcome:은/는} 평균으로 볼 때와 대푯값으로 볼 때 결과가 다릅니다."
    problem_in_detail: 평균으로 보면 결과가 다릅니다. 대푯값의 차이는 {reported}, 평균의 차이는 {adjusted}입니다.
    next: 합계가 중요하면 평균을, 보통의 경우가 중요하면 대푯값을 기준으로 판단하십시오.
  fragile_conclusion:
    problem: 일부 결론은 분석 방법에 따라 달라집니다.
    next: 그 결론은 자료를 더 모아 검증하십시오.
    problem_in_detail: "{name}에 관한 결론은 확고하지 않습니다."
  outlier_group:
    problem: "나머지와 동떨어진 {counted:이/가} 결과를 한쪽으로 끌어당깁니다."
    next: 그 관측값들의 공통점이 무엇인지, 분석 대상이 맞는지 확인하십시오.
    next_in_detail: 동떨어진 관측값(행 번호 {rows})의 공통점이 무엇인지, 분석 대상이 맞는지 확인하십시오.
    with_highest:
      problem: "{highest:이/가} 가장 큰 {counted:은/는} 나머지의 직선 경향을 따르지 않습니다."
      next: "{highest:이/가} 큰 구간에서 경향이 꺾이는 것이라면 곡선으로 다시 분석하고, 성격이 다른 사례라면 따로 다루십시오."
    with_lowest:
      problem: "{lowest:이/가} 가장 작은 {counted:은/는} 나머지의 직선 경향을 따르지 않습니다."
      next: "{lowest:이/가} 작은 구간에서 경향이 꺾이는 것이라면 곡선으로 다시 분석하고, 성격이 다른 사례라면 따로 다루십시오."
    with_column:
      next: "이 관측값들은 나머지와 {column:이/가} 다릅니다. 이를 모형에 넣거나 집단별로 나누어 다시 분석하십시오."
  shared_trend:
    problem: 시계열이 함께 추세를 보여, 무관한 것도 관련 있어 보일 수 있습니다.
    next: 전기 대비 변화량으로 다시 분석하십시오.
    trend:
      problem: "{outcome:과/와} {name:이/가} 모두 추세를 보여 관련 있어 보일 뿐입니다."
      next: 추세를 반영하여 다시 분석하십시오.
    moves:
      problem: "{outcome:과/와} {name:이/가} 모두 추세를 보여 관련성이 실제보다 커 보입니다."
      next: 추세를 반영해 다시 분석하십시오.
    few_periods:
      problem: "{outcome:과/와} {name:이/가} 모두 추세를 보이므로, 그것만으로도 관련 있어 보일 수 있습니다."
      next: "더 긴 기간이나 {name}의 방향이 바뀐 기간의 자료로 확인하십시오."
    possible_trend:
      problem: "{name:과/와}의 관련성을 시간의 흐름과 구별할 수 없습니다."
      next: "{name:이/가} 추세와 다르게 움직인 기간의 자료를 찾으십시오."
    hides:
      problem: "시간에 따른 추세가 {name:과/와}의 관련성을 가립니다."
      next: 추세를 반영하여 다시 분석하십시오.
  structural_break:
    recent:
      problem: 마지막 {counted:이/가} 이전의 양상에서 벗어납니다.
      next: "{when} 무렵에 무엇이 달라졌는지 확인하십시오."
    problem_in_detail: "{when}부터 수준이 한 번에 바뀌는데 모형에 반영되지 않았습니다."
    next_in_detail: "{when} 무렵에 무슨 일이 있었는지 확인하여 반영하십시오."
    problem: 도중에 양상이 바뀌어 한 모형으로 전체 기간을 설명하기 어렵습니다.
    next: 그 시점에 무슨 일이 있었는지 확인하고 전후를 나누어 분석하십시오.
  seasonality:
    problem: 모형에 반영되지 않은 계절성이 있습니다.
    next: 계절 요인을 넣어 다시 분석하십시오.
  coded_category:
    problem: 코드로 보이는 열을 수량으로 다루었습니다.
    next: 그 열을 범주형으로 바꾸어 다시 분석하십시오.
    problem_in_detail: "{column:은/는} 코드로 보이는데 수량으로 다루었습니다."
  between_groups:
    problem: 집단 사이의 관련성과 집단 안의 관련성이 다릅니다.
    next: 같은 집단 안에서만 비교하도록 다시 분석하십시오.
    next_in_detail: "{name:이/가} 바뀔 때의 변화를 알려면 {column:이/가} 같은 관측값끼리 비교한 수치를 쓰십시오."
    makes:
      problem: 관련성이 {column} 사이에서만 보이고 같은 {column} 안에서는 보이지 않습니다.
    hides:
      problem: 같은 {column} 안에서는 관련성이 보이지만 {column} 사이의 차이에 가려집니다.
      next_in_detail: "아직 어느 수치도 인용하지 말고, {column:과/와} 그 밖에 영향을 줄 만한 요인을 모형에 넣어 다시 분석하십시오."
  omitted_column:
    problem: "모형에 없는 {column:을/를} 보정하면 {name}에 관한 결론이 달라집니다."
    next: "{column:이/가} {outcome}보다 먼저 정해져 그 원인일 수 있다면 모형에 넣어 다시 분석하십시오. 또 다른 결과일 뿐이라면 넣지 않아도 됩니다."
    reverses:
      problem: 모형에 없는 {column:을/를} 보정하면 {name:과/와}의 관계가 반대로 나타납니다({reported} → {adjusted}).
    removes:
      problem: 모형에 없는 {column:을/를} 보정하면 {name:과/와}의 관련성이 뚜렷하지 않습니다({reported} → {adjusted}).
  curvature:
    moves:
      problem: "{column:과/와}의 관계가 곡선이며, 이를 반영하면 {name}의 추정값이 달라집니다."
      problem_in_detail: "{column:과/와}의 관계가 곡선이며, 이를 반영하면 {name}의 추정값이 달라집니다({reported} → {adjusted})."
      when_applied:
        problem: "{column:과/와}의 관계가 곡선이어서, 그 값에 따라 예측이 높거나 낮게 치우칩니다."

common:
  findings:
    fragile_conclusion: 불안정한 결론
    outlier_group: 이상값 집단
    shared_trend: 공통 추세
    structural_break: 구조 변화
    seasonality: 계절성
    coded_category: 수량으로 다룬 코드
    between_groups: 집단 사이에서만 보이는 관련성
    omitted_column: 모형에서 빠진 열
    means_differ: 평균과 대푯값의 결과 차이
    limited_search: 다 살펴보지 못한 항목
