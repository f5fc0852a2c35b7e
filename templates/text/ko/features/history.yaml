history:
  # What `regreport history` writes.
  title: "실행 이력: {title}"
  runs: 실행별 결과
  count: 실행은 모두 {count}번입니다.
  question: "{outcome}({comparison})"
  moved: "{question}의 추정된 차이는 {first}에 {old}, {last}에 {new}입니다."
  latest:
    failed: "가장 최근 실행({day})에서 충족하지 못한 기준: {names}."
    warned: "가장 최근 실행({day})의 경고: {names}."
  tally:
    failed: 판정 기준을 충족하지 못한 실행은 {count}번입니다.
    drifted: 모형 이탈을 경고한 실행은 {count}번입니다.
    relaxed: 기준이 완화된 적이 {count}번 있습니다.
  columns:
    run: 실행
    answer: 추정값(신뢰구간)
    changed: 바뀐 점
  replaced: 같은 날 다시 실행하여 대체됨
  no_warning: 경고 없음
  change: "{name}: {old} → {new}"
  more_settings: 그 밖의 설정 {count}개
  software: "버전 변경: {names}"
  note: 최근 실행부터 실었으며 시각은 UTC입니다. 추정값은 모두 가장 최근 실행의 질문에 대한 것입니다.
  dash: 줄표는 그 비교를 하지 않은 실행을 뜻합니다.
  cut: 전체 {total}번 가운데 최근 {shown}번을 실었습니다. 전체는 history.html과 history.json에 있습니다.
  skipped:
    title: 건너뛴 파일
    intro: 파일 {count}개를 읽을 수 없어 해당 실행이 빠져 있습니다.

plots:
  history:
    title:
      answer: 실행별로 본 {question}의 추정된 차이
      fit: R²은 첫 실행에서 {first:share}, 가장 최근 실행에서 {last:share}입니다
    key:
      fine: 경고 없음
      warned: 경고
      failed: 미충족
      config: 설정 변경
      software: 소프트웨어 변경
    axis: 차이
    look: >-
      막대나 띠는 각 추정값의 신뢰구간입니다. 실행마다 관측값이 대부분 겹치므로 추정값은 크게 움직이지 않는 것이 보통입니다.
      파선은 설정, 점선은 소프트웨어가 바뀐 시점입니다. 심각한 발견 사항이 있는 실행에는 추정값이 없습니다.
    look_fit: R²이 떨어졌다면 모형이 설명하는 변동의 비율이 줄어든 것입니다.
