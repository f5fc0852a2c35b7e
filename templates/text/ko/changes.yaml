# What differs from an earlier run.
other_response: 반응변수가 달라졌으므로 추정값과 R²은 나열만 하고 비교하지 않습니다.
furthest:
  one: "{name}의 회귀계수는 {old}에서 {new:으로/로} 표준오차의 {distance}배만큼 달라졌습니다."
  other: 기울기 가운데 가장 많이 움직인 것은 {name:으로/로}, {old}에서 {new:으로/로} 표준오차의 {distance}배만큼 달라졌습니다.
intercept: 절편은 {old}에서 {new:으로/로} 표준오차의 {distance}배만큼 달라졌습니다.
settings: 달라진 설정은 {keys}입니다.
software: "{name}의 버전이 {old}에서 {new:으로/로} 바뀌었습니다."
absent: 없음
baseline: 기준 실행의 검증 코드는 {fingerprint}입니다.
flips_caption: 판정이 바뀐 항목
coefficients_caption: 회귀계수의 변화
coefficients_note: 변화의 크기는 기준 실행의 표준오차로 쟀습니다.
dash: 줄표는 한쪽 실행에 없는 회귀계수나 잴 수 없는 변화를 뜻합니다.
largest: 전체 {total}개 가운데 변화가 큰 {shown}개를 실었습니다.

inputs:
  nothing: 자료, 설정, 소프트웨어가 모두 기준 실행과 같습니다.
  data: 기준 실행 이후 자료가 바뀌었고, 설정과 소프트웨어는 그대로입니다.
  config: 기준 실행 이후 설정이 바뀌었고, 자료와 소프트웨어는 그대로입니다.
  software: 기준 실행 이후 소프트웨어가 바뀌었고, 자료와 설정은 그대로입니다.
  data_config: 기준 실행 이후 자료와 설정이 바뀌었고, 소프트웨어는 그대로입니다.
  data_software: 기준 실행 이후 자료와 소프트웨어가 바뀌었고, 설정은 그대로입니다.
  config_software: 기준 실행 이후 설정과 소프트웨어가 바뀌었고, 자료는 그대로입니다.
  data_config_software: 기준 실행 이후 자료, 설정, 소프트웨어가 모두 바뀌었습니다.

flipped:
  conclusions: 결론 {count}건이 바뀌었습니다.
  findings: 발견 사항 {count}건이 새로 생기거나 없어지거나 등급이 바뀌었습니다.
  criteria: 결과가 바뀌었거나 추가 또는 삭제된 판정 기준은 {count}개입니다.
  none: 결론, 발견 사항, 판정 기준의 결과는 바뀌지 않았습니다.
  none_compared: 발견 사항과 판정 기준의 결과는 바뀌지 않았습니다.

rows:
  same: 두 실행 모두 {new}개 행을 사용했습니다.
  changed: 사용한 행은 {old}개에서 {new}개로 바뀌었습니다.

r_squared:
  same: R²은 두 실행 모두 {new}입니다.
  changed: R²은 {old}에서 {new:으로/로} 바뀌었습니다.
  not_comparable: R²은 이전 반응변수에서 {old}, 새 반응변수에서 {new}입니다.

kinds:
  criterion: 판정 기준
  finding: 발견 사항
  conclusion: 결론

signs:
  positive: 뚜렷한 양수
  negative: 뚜렷한 음수
  unclear: 0일 가능성을 배제할 수 없음
