experiment:
  intro: "설정에 따르면 {variable:은/는} 무작위로 배정되었습니다. 그렇다면 집단 사이의 다른 차이는 우연뿐이므로, 뚜렷한 차이는 그 효과로 볼 수 있습니다."
  unclear_arm: "{level:은/는} {reference} 대비 {amount}(신뢰구간 {range})이지만, 이 차이는 우연일 수 있습니다."
  arms:
    caption: 배정 집단
    rows: 사용한 관측값
    lost: 결측으로 제외
    mean: "{outcome} 평균"
    typical: "{outcome} 대푯값"
    share: "{outcome}"
    unadjusted: 보정하기 전의 관측값입니다.
  balance:
    caption: 배정 집단별 다른 설명변수
    difference: 최대 차이(표준편차 단위)
    note: 가장 크게 차이 나는 두 집단의 차이를 집단 내 표준편차로 나눈 값입니다. 두 집단에 무작위로 배정하면 집단마다 관측값이 100개일 때 0.3, 1,000개일 때 0.1을 넘는 일이 드뭅니다. 결과는 이 변수들을 보정한 값입니다.

limits:
  randomized:
    lead: 인과관계라는 판단은 배정 방법에 달려 있습니다.
    text: 배정이 실제로 무작위였고 그대로 지켜졌는지는 자료로 알 수 없습니다. 처치의 어느 부분이 {outcome:을/를} 바꾸었는지도 알 수 없습니다. 다른 설명변수는 배정한 것이 아니므로 그 관련성을 원인으로 볼 수 없습니다.

findings:
  unbalanced_arms: 배정 집단 사이의 {column} 차이가 무작위 배정으로 보기에는 너무 큽니다({p:p}). 배정 방법과, 이 변수를 처치 전에 측정했는지 확인하십시오.

concerns:
  unbalanced_arms:
    problem: 배정 집단 사이의 {column} 차이가 무작위 배정으로 보기에는 너무 큽니다.
    next: 배정 방법과, {column:을/를} 처치 전에 측정했는지 확인하십시오.

common:
  sections:
    experiment: 무작위 실험
  findings:
    unbalanced_arms: 배정 집단의 불균형
