# The headline and the sentences under it.
subject: "{name:이/가}"
mean_subject: "{name:이/가} 평균"

# Of a report whose config gives none.
title:
  link: "{variable:과/와} {outcome}의 관계"
  levels: "{variable}에 따른 {outcome} 차이"
  trend: "{outcome}의 추이"
  drivers: "{outcome:과/와} 관련된 요인"
  predict: "{outcome} 예측"
  forecast: "{outcome} 전망"
  calibration: "{variable}에 대한 {outcome} 검량선"
  average: "{outcome}의 평균"

quoted: ‘{text}’
other_column: ‘{text}’ 값
qualified:
  on_average: "{statement}"
  adjusted: 다른 조건이 같을 때, {statement}
  overall: 전체적으로 {statement}
but_not_beside: 다만 {column:이/가} 비슷한 것끼리 비교하면 관련성이 뚜렷하지 않습니다.
resized:
  headline: "{statement}(크기는 불확실)"
  alternative: "{analysis} 약 {amount}입니다."
doubled:
  higher: "{variable:이/가} 두 배로 늘 때마다 {outcome:은/는} 약 {amount} 증가하는 셈입니다."
  lower: "{variable:이/가} 두 배로 늘 때마다 {outcome:은/는} 약 {amount} 감소하는 셈입니다."

outcome:
  rate: "{name} 비율"
  quoted_rate: ‘{name}’ 비율
  share: "{name} ‘{event}’ 비율"
  that: "{cases} 가운데 {name} 비율"
  being: "{cases} 가운데 {name} 비율"
  counted: "{name}"
  root: "{name}의 제곱근"

group:
  arm: "{name} 집단"
  numbered: "{variable} {level}"
  flag: "{variable} ‘{level}’ 집단"
flag_control: "{name} 여부"
comparable_group: 조건이 같은 {group}

# The step of a number.
one: 1 {unit}

period:
  hour: {one: 시간당, other: "{number}시간마다"}
  day: {one: 하루에, other: "{number}일마다"}
  week: {one: 매주, other: "{number}주마다"}
  month: {one: 매달, other: "{number}개월마다"}
  year: {one: 해마다, other: "{number}년마다"}

per:
  hour: {one: 1시간당, other: "{number}시간당"}
  day: {one: 1일당, other: "{number}일당"}
  week: {one: 1주당, other: "{number}주당"}
  month: {one: 1개월당, other: "{number}개월당"}
  year: {one: 1년당, other: "{number}년당"}

verb:
  higher: "{level:은/는} {others}보다 약 {amount} 더 {verb}"
  lower: "{level:은/는} {others}보다 약 {amount} 덜 {verb}"
level:
  higher: "{level:은/는} {reference}보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{level:은/는} {reference}보다 {subject} 약 {amount} 더 {subject:낮습니다}"
comparable:
  higher: "{level:은/는} 조건이 같은 {reference}보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{level:은/는} 조건이 같은 {reference}보다 {subject} 약 {amount} 더 {subject:낮습니다}"
having:
  higher: "{flag:이/가} 있는 집단은 없는 집단보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{flag:이/가} 있는 집단은 없는 집단보다 {subject} 약 {amount} 더 {subject:낮습니다}"
being:
  higher: "‘{flag}’에 해당하는 집단은 그렇지 않은 집단보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "‘{flag}’에 해당하는 집단은 그렇지 않은 집단보다 {subject} 약 {amount} 더 {subject:낮습니다}"
being_comparable:
  higher: "‘{flag}’에 해당하면 그렇지 않은 경우보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "‘{flag}’에 해당하면 그렇지 않은 경우보다 {subject} 약 {amount} 더 {subject:낮습니다}"
groups:
  higher: "{level} 집단은 {reference} 집단보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{level} 집단은 {reference} 집단보다 {subject} 약 {amount} 더 {subject:낮습니다}"
in_year:
  higher: "{level}년에는 {reference}년보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{level}년에는 {reference}년보다 {subject} 약 {amount} 더 {subject:낮습니다}"
coded:
  higher: "{variable:이/가} {level}인 경우는 {reference}인 경우보다 {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{variable:이/가} {level}인 경우는 {reference}인 경우보다 {subject} 약 {amount} 더 {subject:낮습니다}"
step:
  higher: "{variable:이/가} {step} 증가할 때마다 {subject} 평균 약 {amount} 증가합니다"
  lower: "{variable:이/가} {step} 증가할 때마다 {subject} 평균 약 {amount} 감소합니다"
rise:
  higher: "{variable:이/가} {step} 증가할 때마다 {subject} 평균 약 {amount} 증가합니다"
  lower: "{variable:이/가} {step} 증가할 때마다 {subject} 평균 약 {amount} 감소합니다"
increase:
  higher: "{variable:이/가} {step}단위 증가할 때마다 {subject} 평균 약 {amount} 증가합니다"
  lower: "{variable:이/가} {step}단위 증가할 때마다 {subject} 평균 약 {amount} 감소합니다"
count:
  higher: "{step} 더 많으면 {subject} 평균 약 {amount} 더 {subject:높습니다}"
  lower: "{step} 더 많으면 {subject} 평균 약 {amount} 더 {subject:낮습니다}"
scale_step:
  higher: "{variable:이/가} 척도에서 한 단계 높으면 {subject} 평균 약 {amount} 더 {subject:높습니다}"
  lower: "{variable:이/가} 척도에서 한 단계 높으면 {subject} 평균 약 {amount} 더 {subject:낮습니다}"
one_percent:
  higher: "{variable:이/가} 1% 증가할 때마다 {subject} 평균 약 {amount} 증가합니다"
  lower: "{variable:이/가} 1% 증가할 때마다 {subject} 평균 약 {amount} 감소합니다"
trend:
  higher: "{outcome:은/는} {period} 약 {amount}씩 증가했습니다"
  lower: "{outcome:은/는} {period} 약 {amount}씩 감소했습니다"
double:
  higher: "{level}의 {outcome:은/는} {reference}에 비해 약 {amount} 높아졌습니다({before} → {after})"
  lower: "{level}의 {outcome:은/는} {reference}에 비해 약 {amount} 낮아졌습니다({before} → {after})"
interaction:
  clear: "{variable:과/와} {outcome}의 관계는 {others}에 따라 달라집니다"
  size: 그 차이는 {amount:으로/로} 추정됩니다({comparisons}).
  unclear: 그 크기가 {others}에 따라 달라진다는 뚜렷한 근거는 없습니다.
term:
  clear: "{subject} {variable:과/와} 관련이 있으며, 그 계수는 약 {amount}입니다"
curve: "{outcome:은/는} {variable}에 따라 직선이 아닌 곡선 모양으로 달라집니다"
shaped_curve: "{outcome:은/는} {variable}에 따라 {bend}"

times: "{statement}(약 {times}배)"
placed: "{statement}({place})"
place:
  averaged: 전체 평균
  between: "{low} ~ {high} 구간"
  above: "{value} 이상 구간"
  below: "{value} 이하 구간"

unclear:
  pair: "{level:과/와} {reference}의 {outcome} 차이는 뚜렷하지 않습니다"
  levels: "{variable}에 따른 {outcome} 차이는 뚜렷하지 않습니다"
  link: "{variable:과/와} {outcome}의 관련성은 뚜렷하지 않습니다"
  trend: "{outcome}의 추세는 뚜렷하지 않습니다"
  double: "{level:과/와} {reference}의 {outcome} 변화가 서로 다르다는 뚜렷한 근거는 없습니다"
  interaction: "{variable:과/와} {outcome}의 관계가 {others}에 따라 달라진다는 뚜렷한 근거는 없습니다"
  adjusted: 다른 변수를 보정하면 {statement}
  any: "{outcome:과/와} 뚜렷이 관련된 설명변수를 꼽을 수 없습니다"
best_estimate: 추정값만 보면 {statement}.
straight_line: 직선으로 어림하면 {statement}.
no_one_slope: 오르는 구간과 내리는 구간이 상쇄되므로, 기울기 하나로는 나타낼 수 없습니다.
untested: "독립적인 정보가 부족하여 {variable:과/와} {outcome}의 관련성은 검정할 수 없습니다"
fragile: "잠정 결과: {statement}"
unreliable: 믿을 만한 답을 낼 수 없습니다. {problem}

# Where another analysis, whose opening words are in survival.yaml, gives another conclusion.
reversal:
  rows: "{rows:이/가} {link}에 대한 결론을 좌우합니다"
  reverses: "{analysis} {link:이/가} 반대로 나타납니다"
  removes: "{analysis} {link:은/는} 뚜렷하지 않습니다"
  reveals: "{analysis} {link:이/가} 뚜렷해집니다"
  jump:
    rises: "{outcome:은/는} {when} 무렵 한 차례 올랐으며, 그 밖에 뚜렷한 추세는 없습니다"
    falls: "{outcome:은/는} {when} 무렵 한 차례 떨어졌으며, 그 밖에 뚜렷한 추세는 없습니다"
  by_column: "{column:을/를} 보정하면 {link:이/가} 반대로 나타납니다"
  with_all_rows: 자료를 모두 쓰면, {statement}.
  at_face_value: 그대로 비교하면, {statement}.
  higher: "{analysis} {subject} 약 {amount} 더 {subject:높습니다}"
  lower: "{analysis} {subject} 약 {amount} 더 {subject:낮습니다}"
  restated: "{analysis} {statement}"
  same: "{analysis} 추정값은 같습니다"
  as_given: 이를 감안하지 않으면 신뢰구간({range})이 너무 넓어 판단할 수 없습니다.
  with_range: "{estimate}(신뢰구간 {low} ~ {high})."
  without_range: "{estimate}."
  chart:
    rows: 이 결과는 관측값 {count}개에 좌우됩니다
    jump: 직선은 {when} 무렵의 변화를 담지 못합니다
    face_value: 그대로 비교하면
    reverses: 두 분석의 방향이 서로 반대입니다
    removes: 그대로 비교할 때에만 관련성이 뚜렷합니다
    reveals: 그대로 비교하면 관련성이 가려집니다
    sharpens: 추정값은 그대로이고 신뢰구간만 좁아집니다
  unclear: "{estimate}. 이때 신뢰구간은 0을 포함합니다."

withheld:
  link: 이 분석으로는 {variable}에 따라 {outcome:이/가} 어떻게 달라지는지 말할 수 없습니다.
  any: 이 분석에서 나온 {outcome} 수치는 사용하면 안 됩니다.

unanswered:
  single_row: "{variable}에 따른 비교는 관측값 하나에 의존하므로 답을 낼 수 없습니다"
  not_separable: 이 자료로는 {variable}의 몫을 다른 설명변수와 구분할 수 없어 답을 낼 수 없습니다
  any: "{outcome:과/와} 설명변수의 관계를 숫자 하나로 요약할 수 없습니다"

average:
  mean: "{subject} 평균 약 {amount}입니다"
  typical: "{subject} 대체로 약 {amount}입니다"

range:
  one_way: "{confidence} 신뢰구간은 {low} ~ {high}입니다."
  both_ways: "{confidence} 신뢰구간({low} ~ {high})은 0을 포함합니다."
  exact: 모형이 모든 관측값에 정확히 들어맞아 오차한계가 없습니다.
  untested: "{confidence} 신뢰구간은 {low} ~ {high}이지만, 이 구간 자체도 매우 불확실합니다."
  undefined: 오차한계는 구할 수 없습니다.

means:
  average: 평균은 {level}({group}), {reference}({other})입니다.
  typical: 대푯값은 {level}({group}), {reference}({other})입니다.
  shares: 비율은 {level}({group}), {reference}({other})입니다.
  having: {level: 있음, reference: 없음}
  being: {level: "{flag} 해당", reference: 비해당}
is_double: 두 집단의 변화량을 비교한 값입니다(이중차분).
widest_of_all: 모든 쌍을 비교했을 때 이 둘의 차이가 가장 큽니다.
ends: "{outcome:은/는} {variable}에 따라 다르며, {highest}에서 가장 높고 {lowest}에서 가장 낮습니다"
differs: "{outcome:은/는} {variable}에 따라 차이가 있습니다"
clearest_pair: 근거가 가장 확실한 차이를 보면, {statement}.
best_established: 모든 쌍을 비교했을 때 이 둘의 차이가 가장 뚜렷합니다.
closest_pair: 모든 쌍 가운데 그나마 차이의 근거가 가장 강한 쌍입니다.

turn:
  peak: 추정한 곡선은 {subject} 약 {value}일 때 가장 높습니다.
  trough: 추정한 곡선은 {subject} 약 {value}일 때 가장 낮습니다.

adjusted:
  named: "{names:을/를} 보정한 결과입니다."
  many: 다른 설명변수 {count}개를 보정한 결과입니다.
unadjusted:
  same: 보정 전에도 같습니다.
  none: 보정 전에는 차이가 거의 없습니다.
  same_way: 보정하기 전에는 {amount}입니다.
  clear: 보정하기 전에는 {amount}의 뚜렷한 차이가 있습니다.
  unclear: 보정하기 전에는 {amount:으로/로}, 차이가 뚜렷하지 않았습니다.
  other_way: 보정하기 전에는 방향이 반대였습니다({amount}).

picked:
  strongest: 설명변수 {count}개 가운데 관련성이 가장 강한 것을 골랐습니다.
  by_chance: 다만 설명변수가 {count}개이면 이 정도 관련성은 우연히도 나타납니다.

proportion:
  falls: "{variable:이/가} 클수록 그에 대한 {outcome}의 비중은 작아집니다."
  rises: "{variable:이/가} 클수록 그에 대한 {outcome}의 비중은 커집니다."
  kept: "{outcome:이/가} {variable}에 비례할 가능성을 배제할 수 없습니다."
claim:
  has_value: "{names}의 계수가 {value:이라는/라는}"
  sum: "{names}의 계수를 더하면 {value:이라는/라는}"
  all_zero: "{names}의 계수가 모두 0이라는"
  all_equal: "{names}의 계수가 서로 같다는"
stated:
  rejected: "{claim} 가설은 자료와 맞지 않습니다."
  kept: "{claim} 가설은 자료와 어긋나지 않습니다."
hypothesis:
  rejected: 설정한 {number}번 가설은 자료와 맞지 않습니다.
  kept: 설정한 {number}번 가설은 자료와 어긋나지 않습니다.
  untested: 설정한 {number}번 가설은 검정할 수 없습니다.
undecided: "{link:은/는} 아직 단정할 수 없습니다"
may_be_chance: "{variable:과/와} {outcome}의 관계가 자료에 나타나기는 하지만, 우연일 수 있습니다"
may_be_swing: "{statement}. 다만 지속적인 추세가 아니라 긴 오르내림의 일부일 수 있습니다"
both_drift: 둘 다 시간에 따라 서서히 변하며, 이런 시계열은 실제로 무관해도 관련 있어 보이곤 합니다.
few_groups: "관측값이 {column}에 따라 {count}개 집단으로 묶여 있어, 서로 독립인 사례는 그만큼 적습니다."
borderline: "{link:은/는} 근거가 충분하지 않아 단정하기 어렵습니다"
link:
  between: "{variable:과/와} {outcome}의 관계"
  trend: "{outcome}의 추세"
