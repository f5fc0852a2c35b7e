findings:
  missing_rows:
    comparison: "비교 모형({models})에만 필요한 변수({columns})의 값이 없어 관측값 {total}개 가운데 {count}개({share:percent})는 주 모형에서도 제외했습니다. 모든 모형을 같은 관측값으로 추정하기 때문입니다. 이 관측값도 쓰려면 그 비교를 빼고 한 번 더 분석하십시오."
    few:
      one: "{columns}에 결측값이 있어 {total}개 행 중 1개를 제외했습니다. 값을 찾을 수 있으면 채워 넣으십시오."
      other: "{columns}에 결측값이 있어 {total}개 행 중 {count}개({share:percent})를 제외했습니다. 제외된 행이 나머지와 다를 때만 문제가 되므로 결측 사유를 확인하십시오."
    many:
      one: "{columns}에 결측값이 있어 {total}개 행 중 1개({share:percent})를 제외했으므로 결과는 값이 모두 있는 행에만 해당합니다. 값을 찾을 수 있으면 채워 넣으십시오."
      other: "{columns}에 결측값이 있어 {total}개 행 중 {count}개({share:percent})를 제외했습니다. 제외된 행에는 결과가 맞지 않을 수 있습니다. 결측 사유를 확인하십시오."
  uneven_loss:
    groups:
      higher: "{response}의 결측 비율이 {name} ‘{level}’ 집단은 {most:percent}, ‘{other}’ 집단은 {fewest:percent}입니다({p:p}). 빠진 행이 조건이 같은 나머지 행보다 모형의 척도로 평균 {gap}(잔차 표준오차의 {sds}배)만큼 높았다면 결론이 달라집니다. 결측 사유를 확인하십시오."
      lower: "{response}의 결측 비율이 {name} ‘{level}’ 집단은 {most:percent}, ‘{other}’ 집단은 {fewest:percent}입니다({p:p}). 빠진 행이 조건이 같은 나머지 행보다 모형의 척도로 평균 {gap}(잔차 표준오차의 {sds}배)만큼 낮았다면 결론이 달라집니다. 결측 사유를 확인하십시오."
    values:
      higher: "{total}개 행 중 {count}개에 {response} 값이 없고, 그 비율이 {name}의 값에 따라 다릅니다({p:p}). 빠진 행이 조건이 같은 나머지 행보다 모형의 척도로 평균 {gap}(잔차 표준오차의 {sds}배)만큼 높았다면 결론이 달라집니다. 결측 사유를 확인하십시오."
      lower: "{total}개 행 중 {count}개에 {response} 값이 없고, 그 비율이 {name}의 값에 따라 다릅니다({p:p}). 빠진 행이 조건이 같은 나머지 행보다 모형의 척도로 평균 {gap}(잔차 표준오차의 {sds}배)만큼 낮았다면 결론이 달라집니다. 결측 사유를 확인하십시오."
    size: "{total}개 행 중 {count}개에 {response} 값이 없고, 그 비율이 {name}의 값에 따라 다릅니다({p:p}). 결론은 바뀌지 않지만 차이의 크기는 달라질 수 있습니다. 결측 사유를 확인하십시오."
    slight: "{total}개 행 중 {count}개에 {response} 값이 없고, 그 비율이 {name}의 값에 따라 다릅니다({p:p}). 다만 그 값들이 나머지와 크게 다르더라도 결론과 추정값의 대부분은 유지됩니다."
  where_undecided: 행 선택 조건에 필요한 {column} 값이 없어 {count}개 행을 제외했습니다. 분석 대상이라면 값을 채워 넣으십시오.
  zero_weight: "{column}에서 구한 가중치가 0인 {count}개 행을 제외했습니다. 의도한 것인지 확인하십시오."
  unmatched_label: 행 선택 조건에 적힌 “{label}” 값이 {column}에 없어 의도와 다른 행이 선택되었을 수 있습니다. 표기를 확인하십시오.
  date_as_days: "{column:은/는} 날짜이므로 {origin}부터 지난 일수로 바꾸어 모형에 넣었습니다. 회귀계수는 하루당 변화량으로 읽으십시오."
  order_gaps:
    one: "{column}에 빈 구간이 한 곳({row:행} 다음) 있습니다. 그 앞뒤의 행을 이웃한 것으로 처리했으므로 빠진 자료가 없는지 확인하십시오."
    other: "{column}에 빈 구간이 {count}곳(처음은 {row:행} 다음) 있습니다. 그 앞뒤의 행을 이웃한 것으로 처리했으므로 빠진 자료가 없는지 확인하십시오."
  unused_levels: "{column}의 수준 {levels:은/는} 이번 분석에 관측값이 없어 회귀계수가 없습니다. 나머지 수준은 {reference:을/를} 기준으로 읽으십시오."
  aliased:
    absorbed: "{names:은/는} 고정효과와 다른 항으로 정확히 정해지는 값이어서 회귀계수가 따로 없습니다. 분석에는 이미 반영되어 있습니다."
    one_level: "{column:은/는} 사용한 모든 행에서 값이 {level}뿐이어서 회귀계수가 없습니다. 수준을 비교하려면 값이 다른 행을 포함하십시오."
    empty: "{names:은/는} 사용한 모든 행에서 0이어서 회귀계수가 없습니다. 추정하려면 여기에 해당하는 관측값을 모으십시오."
    redundant:
      one: "{names:은/는} {others}에서 정확히 계산되는 값이어서 모형에서 뺐고, 그 몫은 남은 회귀계수에 들어 있습니다. 모형식에 같은 내용이 두 번 들어가지 않았는지 확인하십시오."
      other: "{names:은/는} {others}에서 정확히 계산되는 값이어서 모형에서 뺐고, 그 몫은 남은 회귀계수에 들어 있습니다. 모형식에 같은 내용이 두 번 들어가지 않았는지 확인하십시오."
  perfect_fit: 모형이 모든 관측값과 정확히 일치하는 완전 적합(perfect fit)이어서 검정과 구간을 구할 수 없습니다. {response:이/가} 설명변수로 계산한 값이 아닌지 확인하십시오.
  no_intercept: 절편(intercept)이 없는 모형이어서 R²을 0을 기준으로 계산했고, 이 값은 대개 훨씬 높게 나옵니다. 절편이 있는 모형의 R²과 비교하지 마십시오.
  binary_response: 반응변수가 예/아니요의 두 값뿐이므로 적합값은 확률을 뜻하며, 0과 1 사이를 벗어날 수도 있습니다. 예측구간은 의미가 없으며, 차이는 %포인트로 읽으십시오.
  few_clusters: "{column}의 군집이 {count}개뿐이어서 신뢰구간이 너무 좁을 수 있습니다. 경계선에 있는 결과는 불확실하다고 보거나 군집을 더 모으십시오."
  single_cluster: "{names:은/는} 각각 {column}의 군집 하나에만 속해 있어 군집 표준오차가 실제보다 훨씬 작게 나옵니다. 이 수준이 들어간 비교의 신뢰구간과 p값에 의존하지 마십시오."
  undefined_errors: "{names:은/는} 해당하는 관측값이나 군집이 너무 적어 표준오차를 구할 수 없고 검정과 신뢰구간도 없습니다. 자료를 더 모으거나 드문 수준끼리 합치십시오."

concerns:
  missing_rows:
    problem: "{all_rows} 가운데 {so_many:은/는} {columns}에 빠진 값이 있어 제외했으며, 나머지와 성격이 다를 수 있습니다."
    next: 값이 빠진 이유를 확인하십시오.
    comparison:
      problem: 비교 모형에만 필요한 값이 없어 관측값 {total}개 가운데 {count}개는 제외했습니다.
      next: 이 관측값도 쓰도록 모형 비교 없이 한 번 더 분석하십시오.
  uneven_loss:
    problem: "{all_rows} 가운데 {so_many:은/는} {subject} 빠져 있고, 그 비율이 {name}에 따라 다릅니다. 따라서 차이의 크기가 달라질 수 있습니다."
    next: 값이 빠진 이유를 확인하고, 가능하면 일부라도 찾아 채우십시오.
    groups:
      higher:
        problem: "{subject} 빠진 비율이 {name} ‘{level}’ 집단은 {most:percent}, ‘{other}’ 집단은 {fewest:percent}입니다. 빠진 관측값이 나머지보다 평균 {difference} 높았다면 결론이 달라집니다."
      lower:
        problem: "{subject} 빠진 비율이 {name} ‘{level}’ 집단은 {most:percent}, ‘{other}’ 집단은 {fewest:percent}입니다. 빠진 관측값이 나머지보다 평균 {difference} 낮았다면 결론이 달라집니다."
    values:
      higher:
        problem: "{all_rows} 가운데 {so_many:은/는} {subject} 빠져 있고, 그 비율이 {name}에 따라 다릅니다. 빠진 관측값이 나머지보다 평균 {difference} 높았다면 결론이 달라집니다."
      lower:
        problem: "{all_rows} 가운데 {so_many:은/는} {subject} 빠져 있고, 그 비율이 {name}에 따라 다릅니다. 빠진 관측값이 나머지보다 평균 {difference} 낮았다면 결론이 달라집니다."
  unused_levels:
    problem: 비교 기준으로 정한 집단에 관측값이 없어 다른 집단을 기준으로 삼았습니다.
    next: 바뀐 기준 집단이 질문에 맞는지 확인하십시오.
  aliased:
    problem: 모형의 일부는 이 자료로 추정할 수 없었습니다.
    next: 모형이 의도한 대로 설정되었는지 확인하십시오.
  perfect_fit:
    problem: 오차가 전혀 없다면 대개 {outcome:이/가} 설명변수로 계산된 값이라는 뜻입니다.
    next: "{outcome:을/를} 어떻게 얻었는지 확인하십시오."
  few_clusters:
    problem: 자료가 소수의 집단에서만 나와 오차한계가 실제보다 작을 수 있습니다.
    next: 오차한계를 넉넉히 잡거나 더 많은 집단에서 자료를 모으십시오.
  single_cluster:
    problem: 집단 하나에만 의존하는 비교가 있어 그 오차한계가 지나치게 작습니다.
    next: 비교하는 양쪽 모두 더 많은 집단에서 자료를 모으십시오.
  undefined_errors:
    problem: 일부 결과는 관측값이 너무 적어 오차한계를 구할 수 없습니다.
    next: 자료를 더 모으기 전에는 그 결과로 결론을 내리지 마십시오.

common:
  findings:
    missing_rows: 결측값으로 빠진 행
    uneven_loss: 한쪽에 몰린 결측
    unused_levels: 관측값이 없는 기준 수준
    aliased: 제외된 항
    perfect_fit: 완전 적합
    few_clusters: 적은 군집 수
    single_cluster: 한 군집에 의존하는 비교
    undefined_errors: 정의되지 않는 표준오차
