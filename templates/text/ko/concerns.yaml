# What page 1 says of a finding, by its code: the `problem` in plain words, and the `next` step.
# A text `_in_detail`, or one under a variant of the finding, is preferred where the finding has its placeholders.
any:
  problem: "점검에서 문제가 나왔습니다: {finding}."
  next: 결정하기 전에 본문의 점검 결과를 읽어 보십시오.
curvature:
  problem: 자료는 곡선을 따르는데 모형이 이를 반영하지 못합니다.
  next: 곡선을 반영한 모형으로 다시 분석하십시오.
  problem_in_detail: "{name:과/와}의 관계는 곡선인데 모형은 직선입니다."
pre_trend:
  problem: 변화가 있기 전부터 집단 간 차이가 벌어지고 있었습니다.
  next: 이전 흐름이 비슷한 비교집단을 찾아보시기 바랍니다.
lack_of_fit:
  problem: 조건이 같은 관측값들이 같은 방향으로 어긋나, 모형이 놓친 양상이 있습니다.
  next: 다른 형태의 모형을 검토하십시오.
unequal_variance:
  problem: 관측값마다 흩어진 정도가 크게 달라 일부 오차 범위가 실제보다 좁습니다.
  next: 고르지 않은 분산을 반영하는 방법으로 다시 분석하십시오.
non_normal:
  problem: 오차가 한쪽으로 치우치거나 극단적이어서 오차 범위는 근삿값입니다.
  next: 제시된 것보다 오차 범위를 넉넉히 잡으십시오.
serial_correlation:
  problem: 앞 시점의 오차가 다음 시점으로 이어져 오차 범위가 부정확할 수 있습니다.
  next: 시계열에 맞는 방법으로 다시 분석하십시오.
  persistent:
    problem: 자료가 시간에 따라 길게 표류하여, 겉으로 보이는 관련성이 허상일 수 있습니다.
    next: 전기 대비 변화량으로 다시 분석하십시오.
  file_order:
    problem: 이웃한 행끼리 비슷하여 이 결과를 뒷받침할 정보가 부족할 수 있습니다.
    next: 행이 어떤 순서로 놓였는지 확인하여 반영하십시오.
  wandering:
    problem: 시계열이 일정한 방향 없이 떠돌아, 추세가 우연일 수 있습니다.
    next: 이 추세가 이어진다고 가정하지 마십시오.
collinearity:
  problem: 일부 설명변수가 함께 움직여 각각의 몫을 가리기 어렵습니다.
  next: 서로 겹치는 설명변수는 따로 보지 말고 함께 판단하십시오.
  problem_in_detail: "다른 설명변수와 많이 겹쳐 따로 해석하기 어렵습니다: {names}."
outlier:
  problem: "{counted:이/가} 나머지와 동떨어져 있습니다."
  next: 동떨어진 관측값이 바르게 기록되었는지 확인하십시오. 가장 먼 관측값은 보고서 본문에 나옵니다.
  next_in_detail: "{row:행}이 바르게 기록되었는지 확인하십시오."
outlier_group:
  problem: 특이한 관측값 여러 개가 결과를 한쪽으로 끌어당깁니다.
  next: 그 관측값들의 공통점과 분석 대상이 맞는지를 확인하십시오.
influential_row:
  problem: 결과가 극소수의 관측값에 크게 좌우됩니다.
  next: 그 관측값의 기록을 확인하고 비슷한 자료를 더 모으십시오.
  next_in_detail: "{row:행}의 기록과 분석 대상이 맞는지를 확인하십시오."
  sole:
    problem: 관측값 하나가 기울기를 혼자 결정합니다.
    next: "{name}의 다른 값에서도 자료를 모으십시오."
  rare_level:
    problem: "{name}의 일부 집단은 관측값이 하나뿐입니다."
    next: 자료를 더 모으기 전에는 그 집단에 대해 결론을 내리지 마십시오.
fragile_conclusion:
  problem: 일부 결론은 분석 방법에 따라 달라집니다.
  next: 그 결론은 자료를 더 모아 검증하십시오.
  problem_in_detail: "{name}에 관한 결론은 확고하지 않습니다."
unused_levels:
  problem: 비교 기준으로 정한 집단에 관측값이 없어 다른 집단을 기준으로 삼았습니다.
  next: 바뀐 기준 집단이 질문에 맞는지 확인하십시오.
missing_rows:
  problem: 관측값 {total}개 가운데 {count}개가 결측으로 빠졌으며, 나머지와 성격이 다를 수 있습니다.
  next: 값이 빠진 이유를 확인하십시오.
  comparison:
    problem: 비교 모형에만 필요한 값이 없어 관측값 {total}개 가운데 {count}개가 빠졌습니다.
    next: 이 관측값도 쓰도록 모형 비교 없이 한 번 더 분석하십시오.
aliased:
  problem: 모형의 일부는 이 자료로 추정할 수 없었습니다.
  next: 모형이 의도한 대로 설정되었는지 확인하십시오.
perfect_fit:
  problem: 오차가 전혀 없다면 대개 {outcome:이/가} 설명변수로 계산된 값이라는 뜻입니다.
  next: "{outcome:을/를} 어떻게 얻었는지 확인하십시오."
few_clusters:
  problem: 자료가 소수의 집단에서만 나와 오차 범위가 실제보다 좁을 수 있습니다.
  next: 오차 범위를 넉넉히 잡거나 더 많은 집단에서 자료를 모으십시오.
single_cluster:
  problem: 집단 하나에만 의존하는 비교가 있어 그 오차 범위가 지나치게 좁습니다.
  next: 비교하는 양쪽 모두 더 많은 집단에서 자료를 모으십시오.
undefined_errors:
  problem: 일부 결과는 관측값이 너무 적어 오차 범위를 구할 수 없습니다.
  next: 자료를 더 모으기 전에는 그 결과로 결론을 내리지 마십시오.
extrapolation:
  problem: 예측 {total}건 중 {count}건은 자료의 범위 밖이어서 같은 관계가 성립하지 않을 수 있습니다.
  next: 자료 범위 밖의 예측은 참고로만 쓰십시오.
unpredicted_rows:
  problem: 예측할 행 가운데 일부는 값이 빠져 예측하지 못했습니다.
  next: 그 예측이 필요하면 빠진 값을 채우십시오.
poor_coverage:
  problem: 새 관측값이 모형을 만든 자료와 다르게 움직입니다.
  next: 모형을 만든 기간 이후에 무엇이 달라졌는지 확인하십시오.
drift:
  lasting:
    above:
      problem: 최근 {runs}번의 실행에서 새 관측값이 모형보다 높은 쪽으로 치우쳤습니다.
    below:
      problem: 최근 {runs}번의 실행에서 새 관측값이 모형보다 낮은 쪽으로 치우쳤습니다.
  standing:
    problem: 최근 관측값이 모형에서 벗어났고, 그 뒤로 확인한 새 관측값이 없습니다.
  problem: 지난번 이후 추가된 관측값이 이전 모형에서 벗어납니다.
  next: 무엇이 달라졌는지, 모형에 반영해야 하는지 확인하십시오.
calibration_error:
  problem: 일부 표준시료의 역산값이 참값에서 크게 벗어납니다.
  next: 그 부근의 결과를 보고하기 전에 검량선을 다시 작성하십시오.
  problem_in_detail: 농도 {nominal:exact}인 표준시료의 역산 오차가 {error:percent}입니다.
unknown_out_of_range:
  problem: 일부 시료가 정량할 수 있는 범위를 벗어났습니다.
  next: 범위를 벗어난 시료는 희석하거나 농축하여 다시 측정하십시오.
uncertain_slope:
  problem: 검량선이 불확실하여 시료의 값을 읽기 어렵습니다.
  next: 표준시료를 더 넓은 범위에서 더 많이 측정하십시오.
clustered_rows:
  problem: 같은 집단의 관측값끼리 비슷하여 개수만큼의 정보를 담고 있지 않습니다.
  next: 자료를 수집한 단위대로 묶어 분석했는지 확인하십시오.
  problem_in_detail: "{column:이/가} 같은 관측값끼리 비슷하여 개수만큼의 정보를 담고 있지 않습니다."
between_groups:
  problem: 관련성이 집단 사이에서만 보이고 집단 안에서는 보이지 않습니다.
  next: 같은 집단 안에서만 비교하도록 다시 분석하십시오.
  problem_in_detail: 관련성이 {column} 사이에서만 보이고 같은 {column} 안에서는 보이지 않습니다.
shared_trend:
  problem: 시계열이 함께 추세를 보여, 무관한 것도 관련 있어 보일 수 있습니다.
  next: 전기 대비 변화량으로 다시 분석하십시오.
  trend:
    problem: "{outcome:과/와} {name:이/가} 모두 추세를 보여 관련 있어 보일 뿐입니다."
    next: 추세를 반영하여 다시 분석하십시오.
  possible_trend:
    problem: "{name:과/와}의 관련성을 시간의 흐름과 구별할 수 없습니다."
    next: "{name:이/가} 추세와 다르게 움직인 기간의 자료를 찾으십시오."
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
duplicate_rows:
  problem: 똑같은 행이 많아 결과가 실제보다 확실해 보입니다.
  next: 행이 중복된 이유를 확인하고 한 번씩만 넣어 다시 분석하십시오.
no_overlap:
  problem: 집단끼리 조건이 너무 달라 공정하게 비교할 수 없습니다.
  next: 집단 간에 조건이 비슷한 사례의 자료를 모으십시오.
  problem_in_detail: 두 집단은 {column}의 범위가 겹치지 않아 공정하게 비교할 수 없습니다.
bounded_response:
  problem: "{outcome}에 상한이나 하한이 있는데 직선 모형은 이를 반영하지 못합니다."
  next: 상한과 하한을 반영하는 분석 방법을 검토하십시오.
  below:
    problem: 일부 예측값이 {outcome}의 가능한 범위보다 낮습니다.
    next: 범위를 벗어난 예측값은 쓰지 마십시오.
  above:
    problem: 일부 예측값이 {outcome}의 가능한 범위보다 높습니다.
    next: 범위를 벗어난 예측값은 쓰지 마십시오.
coded_category:
  problem: 코드로 보이는 열을 수량으로 다루었습니다.
  next: 그 열을 범주형으로 바꾸어 다시 분석하십시오.
  problem_in_detail: "{column:은/는} 코드로 보이는데 수량으로 다루었습니다."
partly_labelled:
  problem: 일부 값에만 이름표가 있는 열을 숫자로 읽었습니다.
  next: 그 열이 수량인지 코드인지 확인하십시오.
marker_kept:
  problem: 결측을 뜻할 수도 있는 표기를 실제 값으로 읽었습니다.
  next: 그 표기가 결측을 뜻하는지 확인하십시오.
unlabelled_total:
  problem: 다른 행의 합과 같은 행을 합계로 보고 뺐습니다.
  next: 뺀 행이 합계가 맞는지 확인하십시오.
named_like_total:
  problem: 이름이 합계처럼 보이는 행을 자료에 포함했습니다.
  next: 그 행이 합계인지 확인하십시오.
