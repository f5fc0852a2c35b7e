forecast:
  # The coming periods of a series.
  headline:
    last: "{span} {subject} 약 {amount:으로/로} 예측됩니다"
    total: "{span} {subject} 합계 약 {amount:으로/로} 예측됩니다"
    average: "{span} {subject} 평균 약 {amount:으로/로} 예측됩니다"
    flow: "{span} {subject} {each} 약 {amount:으로/로} 예측됩니다"
  span:
    one_period: "{first}"
    periods: "{first}부터 {last}까지"
    weeks: "{first} 주부터 {last} 주까지"
  each:
    period: 기간당 평균
    year: 연평균
    quarter: 분기 평균
    month: 월평균
    week: 주평균
    day: 하루 평균
    working_day: 영업일 평균
    hour: 시간당 평균
    minute: 분당 평균
  single:
    period: 기간별
    year: 연도별
    quarter: 분기별
    month: 월별
    week: 주별
    day: 일별
    working_day: 일별
    hour: 시간별
    minute: 분 단위
  time:
    numbered: "{name} {number}"
    year: "{year}년"
    quarter: "{year}년 {quarter}분기"
    month: "{year}년 {month}"
    day: "{year}년 {month} {day}일"
    moment: "{year}년 {month} {day}일 {clock}"
    weekday: "{month} {day}일({weekday})"
  likely: 예상 범위는 {low}~{high}입니다.
  total: "{span}의 합계는 약 {amount}({low}~{high})입니다."
  earlier:
    year_before: 전년 같은 기간
    just_before:
      one: 직전 기간
      other: 최근 {duration}
    above: 예측값은 {when}보다 {percent} 많습니다.
    below: 예측값은 {when}보다 {percent} 적습니다.
    level: 예측값은 {when} 수준과 거의 같습니다.
    plain: "{when}에는 {amount} 수준이었습니다."
    despite_rise: 장기 추세는 오름세이지만, 예측은 최근 실적을 더 크게 반영했습니다.
    despite_fall: 장기 추세는 내림세이지만, 예측은 최근 실적을 더 크게 반영했습니다.
    latest: 가장 최근인 {time}의 값은 {amount}입니다.
    average: "{when}의 평균은 {amount} 수준이었습니다."
  miss: 과거 자료로 시험해 보면 {period} 예측은 평균 {amount} 빗나갔습니다.
  given: "{names:은/는} 입력한 값대로 된다고 가정했습니다."
  given_are_certain: 예상 범위와 과거 자료 시험은 이 값들을 안다고 전제합니다. 이 값들도 추정값이라면 예측은 보이는 것보다 불확실합니다.
  intro: 예측은 시계열의 현재 수준에서 출발해 모형식의 패턴을 이어 갑니다. 패턴에서 벗어난 정도가 지속될 가능성과 기울기·계절성이 바뀔 가능성을 과거에 나타난 만큼 반영합니다. 따라서 회귀식을 그대로 연장한 것과 다르며, 예상 범위는 대체로 먼 기간일수록 넓어집니다.
  table:
    caption: "{outcome} 예측"
    period: 기간
    estimate: 예측값
    likely: 예상 범위
    interval: "{confidence} 예측구간"
    total: "{count}개 기간 합계"
    average: "{count}개 기간 평균"
    ends: 전체 {total}개 기간 가운데 처음과 마지막 {shown}개씩입니다. 전체는 predictions.csv에 있습니다.
    first: 전체 {total}개 기간 가운데 처음 {shown}개를 실었습니다.
    file: 반올림하지 않은 값은 predictions.csv에 있습니다.
    medians:
      total: 각 값은 실제 값이 그보다 클 확률과 작을 확률이 같은 중앙값입니다. 위쪽으로 더 크게 빗나갈 수 있으므로 합계는 기간별 값을 더한 것보다 클 수 있습니다.
      average: 각 값은 실제 값이 그보다 클 확률과 작을 확률이 같은 중앙값입니다. 위쪽으로 더 크게 빗나갈 수 있으므로 평균은 기간별 값의 평균보다 클 수 있습니다.
    sum: 합계는 따로 예측한 값이어서 기간별 값을 더한 것과 조금 다를 수 있습니다.
  criteria:
    total: 예측 합계
    average: 예측 평균
    period: "{time} 예측값"
    estimate: "{figure}"
    low: "{figure}의 하한"
    high: "{figure}의 상한"
  past_totals: 과거 {count}개 시점에서 같은 방법으로 예측해 보면 {duration} 합계는 평균 {amount} 빗나갔습니다.
  revision:
    same: 두 실행이 함께 예측한 {count}개 기간의 평균 예측값은 {new:으로/로} 그대로입니다.
    moved: 두 실행이 함께 예측한 {count}개 기간의 평균 예측값은 {old}에서 {new:으로/로} 바뀌었습니다.
  since:
    miss: 그 뒤 실제 값이 나온 {count}개 기간에서 지난번 예측은 평균 {amount} 빗나갔습니다.
    inside:
      all: 실제 값은 모두 예상 범위 안에 있었습니다.
      some: 그중 {inside}개가 예상 범위 안에 있었습니다.
      none: 실제 값은 모두 예상 범위를 벗어났습니다.
  lesson:
    title: 예측값과 예상 범위
    question: 다가올 기간의 값은 얼마쯤이며, 거기서 얼마나 벗어날 수 있는가?
    legend: f는 모형식으로 계산한 그 기간의 값이고, c는 과거에 모형식에서 벗어난 정도 가운데 앞으로도 남을 것으로 보이는 부분입니다. 둘 다 여러 최소제곱 추정의 가중평균입니다. 각 추정은 벗어난 정도가 얼마나 오래가는지, 추세와 계절성을 얼마나 믿는지가 서로 다르며, 과거의 각 기간을 그 이전 자료로 잘 맞힌 것일수록 가중치가 큽니다. SE에는 앞으로 생길 우연한 변동, 계수의 불확실성, 추정들 사이의 차이가 모두 들어 있습니다.
    here: 첫 기간({time})의 {response} 값은 다음과 같습니다.
    plain: 따라서 예측값은 약 {amount}, 예상 범위는 {low}~{high}입니다.
    converted: 원래 단위로 되돌리면 예측값은 약 {amount}, 예상 범위는 {low}~{high}입니다.
    caution: 이 범위에는 과거에 있었던 정도의 변동만 반영되어 있습니다. 가격, 제도, 경쟁 상황의 변화처럼 새로운 일은 반영되어 있지 않습니다.

findings:
  forecast_last_period:
    low: 마지막 기간의 값({actual})이 그 이전 자료로 예상한 값({expected})보다 훨씬 낮은데, 예측은 이 값에서 출발합니다. 집계가 끝나지 않았거나 일회성이라면 그 기간을 제외하십시오. 실제로 떨어진 것이라면 예상 범위가 지나치게 좁을 수 있습니다.
    high: 마지막 기간의 값({actual})이 그 이전 자료로 예상한 값({expected})보다 훨씬 높은데, 예측은 이 값에서 출발합니다. 입력 오류이거나 일회성이라면 값을 고치거나 그 기간을 제외하십시오. 실제로 오른 것이라면 예상 범위가 지나치게 좁을 수 있습니다.
  forecast_untested:
    at_all: 과거 자료가 짧아 예측을 시험해 볼 수 없으므로 얼마나 빗나갈지 알 수 없습니다. 이전 기간의 자료를 더하거나 모형식을 단순하게 하십시오.
    so_far: "{asked}개 기간 앞까지 예측하지만, 과거 자료로는 {count}개 기간 앞까지만 시험할 수 있었습니다. 그 뒤의 기간은 더 크게 빗나갈 수 있습니다. 이전 기간의 자료를 더하거나 예측 기간을 줄이십시오."
  forecast_below_zero: 과거에는 음수가 없었는데 예측값이나 예상 범위가 0 아래로 내려갑니다. 음수가 될 수 없는 값이라면 로그를, 0이 있다면 제곱근을 씌워 모형을 세우십시오.
  forecast_held_constant: "{names:은/는} 지금까지 계절이나 추세에 따라 움직였는데, 앞으로의 모든 기간에 같은 값이 입력되었습니다. 기간마다 값을 입력하거나 모형식에서 빼십시오."

concerns:
  forecast_last_period:
    next: 가장 최근 값이 집계가 덜 되었거나 일회성이라면, 그 값을 빼고 다시 예측하십시오.
    low:
      problem: 가장 최근 값이 이례적으로 낮은데, 예측은 이 값에서 출발합니다.
    high:
      problem: 가장 최근 값이 이례적으로 높은데, 예측은 이 값에서 출발합니다.
  forecast_untested:
    problem: 과거 자료가 짧아 이만큼 먼 기간의 예측은 시험해 보지 못했습니다.
    next: 자료가 더 쌓일 때까지 먼 기간의 예측은 참고로만 쓰십시오.
  forecast_below_zero:
    problem: 과거에는 음수가 없었는데 예측값이 0 아래로 내려갑니다.
    next: 음수가 될 수 없는 값이라면 로그 척도로 예측하십시오.
  forecast_held_constant:
    problem: "{names:은/는} 지금까지 계절이나 추세에 따라 움직였는데, 예측에서는 한 값으로 고정했습니다."
    next: 실제로 그 값에 머물 것이 아니라면 기간마다 {names}의 값을 입력하거나 이를 빼고 예측하십시오.

common:
  findings:
    forecast_last_period: 이례적인 마지막 기간
    forecast_untested: 시험하지 못한 예측
    forecast_below_zero: 음수인 예측
    forecast_held_constant: 고정된 설명변수
  sections:
    forecast: 앞으로의 예측

plots:
  forecast:
    title:
      plain: "{outcome}의 추이와 {last}까지의 예측"
    look: 앞으로의 값은 절반쯤이 안쪽 띠 안에, {confidence:percent|이/가} 바깥 띠까지 합친 범위 안에 들 것으로 봅니다.
    key:
      past: 실제값
      estimate: 예측값
      inner: 50% 범위
      outer: "{confidence} 범위"
    gaps: 점선 구간은 분석에서 제외한 기간입니다.
