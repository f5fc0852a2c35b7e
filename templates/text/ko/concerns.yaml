# What page 1 says of a finding, by its code: the `problem` in plain words, and the `next` step.
# A text `_in_detail`, or one under a variant of the finding, is preferred where the finding has its placeholders.
any:
  problem: "점검에서 문제가 나왔습니다: {finding}."
  next: 결정하기 전에 본문의 점검 결과를 읽어 보십시오.
pre_trend:
  problem: 변화가 있기 전부터 집단 간 차이가 벌어지고 있었습니다.
  next: 이전 흐름이 비슷한 비교집단을 찾아보시기 바랍니다.
fragile_conclusion:
  problem: 일부 결론은 분석 방법에 따라 달라집니다.
  next: 그 결론은 자료를 더 모아 검증하십시오.
  problem_in_detail: "{name}에 관한 결론은 확고하지 않습니다."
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
