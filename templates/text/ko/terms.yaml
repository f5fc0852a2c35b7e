# Derived columns, lags, bands, splines and frequency weights.
derived: 자료에서 계산한 열
bands: 각 구간은 위쪽 경계를 포함하며, 첫 구간은 아래쪽 경계도 포함합니다.
spline: "{name:은/는} 매끄러운 곡선입니다. 매듭({knots})에서 3차식 조각을 잇고, 양 끝 바깥은 직선입니다. 계수 하나하나에는 뜻이 없으므로 그림의 곡선으로 해석합니다."
repeated: 원본의 {listed}개 행은 {weights} 값만큼 되풀이된 것으로 셌습니다. 아래의 행 수는 모두 되풀이한 뒤의 수입니다.

names:
  lag: "{time} 전 {variable}"
  lead: "{time} 후 {variable}"
  diff: "{variable} 변화"
  diff_over: "{time} 동안의 {variable} 변화"
  year: 연도
  quarter: 분기
  month: 월
  weekday: 요일
  part_of: "{variable}의 {part}"
  calendar: 달력상의 {part}

units:
  period: "{number}기"
  year: "{number}년"
  quarter: "{number}분기"
  month: "{number}개월"
  week: "{number}주"
  day: "{number}일"
  working_day: "{number}영업일"
  hour: "{number}시간"
  minute: "{number}분"

lags:
  run: "{first}~{last}"
  some: "{first}~{last} 가운데 일부"
  listed: "{first}, {last}"
  summed: 시차 {lags}의 합계
  passing: "{outcome:은/는} {variable}에 따라 한동안 달라지지만, 합계로는 차이가 뚜렷하지 않습니다"
  in_series: 시차·선행·차분은 {time} 기준 {period} 간격으로 구했습니다. 필요한 시점의 행이 없는 행은 제외했습니다.
  in_panel: 시차·선행·차분은 같은 {unit} 안에서 {time} 기준 {period} 간격으로 구했습니다. 필요한 시점의 행이 없는 행은 제외했습니다.

profile:
  caption: "{name}에 따른 시차별 차이"
  note: 하한과 상한은 누적 합계의 것입니다. 마지막 누적 합계가 이 분석의 답이며, 변화가 계속 유지될 때 나타나는 차이입니다.
