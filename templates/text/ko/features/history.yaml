history:
  # What `regreport history` writes.
  title: "실행 이력: {title}"
  runs: 실행별 결과
  news:
    failing:
      latest: 가장 최근 실행이 통과하지 못했습니다
      since: "{when}부터 계속 통과하지 못하고 있습니다"
    drifting:
      latest: 최근 관측값이 모형에서 벗어났습니다
      since: "{when}부터 새 관측값이 모형에서 벗어나고 있습니다"
    recovered:
      latest: 가장 최근 실행은 다시 통과했습니다
    eased:
      latest: 기준을 완화한 뒤 가장 최근 실행이 통과했습니다
      since: 기준을 완화한 뒤 {when}부터 통과하고 있습니다
    estimate: "{question}: 가장 최근 실행에서 {estimate}"
    miss: 최근 모형의 예측은 평균 {amount} 빗나갑니다
    worse: 최근 모형의 예측은 평균 {amount} 빗나가 단순 예측보다 못합니다
    leads: 가장 최근 실행에서 관련이 가장 큰 변수는 {names}입니다
    nothing_fails: 가장 최근 실행에는 미충족 항목이 없습니다
  when:
    first_run: 첫 실행
    day: "{month} {day}일"
    month: "{month}"
    year: "{year}년 {month}"
  overview:
    failing: "가장 최근 실행에서 통과하지 못한 대상: {names}"
    warned: "미충족 항목은 없지만 경고가 있는 대상: {names}"
    quiet: 최근 실행에는 미충족 항목이 없습니다
  streak: 전체 {total}번 가운데 {day}부터 최근 {count}번의 실행이 통과하지 못했습니다.
  departure:
    above: "{day} 실행부터 {outcome}의 새 관측값이 예상보다 평균 {amount} 컸습니다."
    below: "{day} 실행부터 {outcome}의 새 관측값이 예상보다 평균 {amount} 작았습니다."
  no_leader: 뚜렷하게 앞서는 변수가 없습니다
  largest:
    always: 모든 실행에서 {name}의 기여도가 가장 컸고, 지금은 {share}입니다.
    since: "{day}부터 {name}의 기여도가 가장 크며, 지금은 {share}입니다. 그 전에는 {earlier}의 기여도가 가장 컸습니다."
  miss_moved: 평균 오차는 {first}에 {old}, {last}에 {new}입니다.
  count: 실행은 모두 {count}번입니다.
  question: "{outcome}({comparison})"
  moved: "{question}의 차이 추정값은 {first}에 {old}, {last}에 {new}입니다."
  latest:
    warned: "가장 최근 실행({day})의 경고: {names}."
  tally:
    failed: 이전 실행 가운데 {count}번은 통과하지 못했습니다.
    drifted: 이전 실행 가운데 {count}번은 새 관측값이 모형에서 벗어났다고 경고했습니다.
    relaxed: 기준이 완화된 적이 {count}번 있습니다.
  columns:
    run: 실행
    answer: 추정값(신뢰구간)
    miss: 평균 오차
    leader: 관련이 가장 큰 변수
    changed: 바뀐 점
    group: 집단
    outcome: 결과 변수
    news: 최근 상황
  replaced: 같은 날 다시 실행하여 대체됨
  no_warning: 경고 없음
  change: "{name}: {old} → {new}"
  more_settings: 그 밖의 설정 {count}개
  software: "버전 변경: {names}"
  note: 최근 실행부터 실었으며 시각은 UTC입니다.
  same_question: 추정값은 모두 {question}의 차이입니다.
  dash: 줄표는 같은 값을 구하지 않은 실행을 뜻합니다.
  cut: 전체 {total}번 가운데 최근 {shown}번을 실었습니다. 전체는 history.html과 history.json에 있습니다.
  skipped:
    title: 건너뛴 파일
    intro: 파일 {count}개를 읽을 수 없어 해당 실행이 빠져 있습니다.

plots:
  history:
    title:
      answer: 실행별로 본 {question}의 차이 추정값
      criterion: "{name}: 실행 {total}번 가운데 {count}번 한계를 벗어났습니다"
      new_rows: 실행별 새 관측값이 직전 실행의 예상에서 벗어난 정도
      miss: 지금의 평균 오차는 {amount}입니다
      drivers: 지금은 {name}의 기여도가 가장 큽니다
    key:
      fine: 경고 없음
      warned: 경고
      failed: 미충족
      limit: 한계
      within: 한계 이내
      beyond: 한계 밖
      guess: 단순 예측
      config: 설정 변경
      software: 소프트웨어 변경
    axis: 차이
    excess_axis: 실제 − 예상
    miss_axis: 평균 오차
    share_axis: 기여도
    look: >-
      막대나 띠는 각 추정값의 신뢰구간입니다. 실행끼리 관측값이 대부분 겹치면 최근 관측값이 달라져도 추정값은 조금만 움직입니다.
      심각한 발견 사항이 있는 실행에는 추정값이 없습니다.
    look_criterion: 각 실행을 그 당시의 한계와 비교했습니다.
    look_new_rows: 달라진 것이 없다면 점이 0의 위아래에 고루 놓입니다. 0보다 위이면 실제 값이 예상보다 컸다는 뜻입니다.
    look_miss: 실행마다 추정에 쓰지 않은 관측값으로 시험했습니다. 단순 예측보다 오차가 작아야 모형을 쓸 가치가 있습니다.
    look_drivers: 선 하나가 변수 하나의 기여도입니다. 가까이 붙은 선끼리는 우연히 순서가 바뀔 수 있습니다.
