# What page 1 says of a finding, by its code: the `problem` in plain words, and the `next` step.
# A text `_in_detail`, or one under a variant of the finding, is preferred where the finding has its placeholders.
any:
  problem: "점검에서 문제가 나왔습니다: {finding}."
  next: 결정하기 전에 본문의 점검 결과를 읽어 보십시오.
partly_labelled:
  problem: 일부 값에만 이름표가 있는 열을 숫자로 읽었습니다.
  next: 그 열이 수량인지 코드인지 확인하십시오.
hidden_rows:
  problem: 시트에서 숨겨졌거나 필터로 가려진 행도 함께 읽었습니다.
  next: 숨겨진 행이 분석에 들어가야 하는지 확인하십시오.
marker_kept:
  problem: 결측을 뜻할 수도 있는 표기를 실제 값으로 읽었습니다.
  next: 그 표기가 결측을 뜻하는지 확인하십시오.
