# The equation, and differences at stated values. {outcome} is a text under that key, and {inference} one under `inference`.
# With `higher` and `lower`, {amount} and the interval are sizes; with `unclear` they carry their signs.
equation: "{response} 예측값 = {terms}"
fixed_effects: 고정효과
units: "{number}단위"
one_unit_of: 1 {unit}
at: "{point}일 때:"
assumed: 모형식은 여기서 {response:이/가} {variable}에 따라 달라지지 않는다고 봅니다. 이는 추정 결과가 아니라 가정입니다.

outcome:
  average: 평균 {name}
  typical: "{name} 대푯값"

inference:
  test: "{confidence} 신뢰구간 {interval}, {p:p}"
  interval: "{confidence} 신뢰구간 {interval}"
  exact: 완전 적합이므로 신뢰구간 없음
  undefined: 신뢰구간은 구할 수 없음

step:
  higher: "{variable:이/가} {step} 증가할 때마다 {outcome:은/는} {amount} 증가하는 경향이 있습니다({inference})."
  lower: "{variable:이/가} {step} 증가할 때마다 {outcome:은/는} {amount} 감소하는 경향이 있습니다({inference})."
  unclear: "{variable:이/가} {step} 증가할 때 {outcome}의 변화는 {amount:으로/로} 추정되지만({inference}), 변화가 0일 가능성을 배제할 수 없습니다."
  untested: "{variable:이/가} {step} 증가할 때 {outcome}의 변화는 {amount:으로/로} 추정되지만({inference}), 정보가 부족하여 검정할 수 없습니다."
  none: 이 모형에서 {outcome:은/는} {variable}에 따라 달라지지 않습니다.

later:
  higher: "{variable:이/가} {step} 지날 때마다 {outcome:은/는} {amount} 증가하는 경향이 있습니다({inference})."
  lower: "{variable:이/가} {step} 지날 때마다 {outcome:은/는} {amount} 감소하는 경향이 있습니다({inference})."
  unclear: "{variable:이/가} {step} 지날 때 {outcome}의 변화는 {amount:으로/로} 추정되지만({inference}), 변화가 0일 가능성을 배제할 수 없습니다."
  untested: "{variable:이/가} {step} 지날 때 {outcome}의 변화는 {amount:으로/로} 추정되지만({inference}), 정보가 부족하여 검정할 수 없습니다."
  none: 이 모형에서 {outcome:은/는} {variable}에 따라 달라지지 않습니다.

one_percent:
  higher: "{variable:이/가} 1% 증가할 때 {outcome:은/는} {amount} 증가하는 경향이 있습니다({inference})."
  lower: "{variable:이/가} 1% 증가할 때 {outcome:은/는} {amount} 감소하는 경향이 있습니다({inference})."
  unclear: "{variable:이/가} 1% 증가할 때 {outcome}의 변화는 {amount:으로/로} 추정되지만({inference}), 변화가 0일 가능성을 배제할 수 없습니다."
  untested: "{variable:이/가} 1% 증가할 때 {outcome}의 변화는 {amount:으로/로} 추정되지만({inference}), 정보가 부족하여 검정할 수 없습니다."
  none: 이 모형에서 {outcome:은/는} {variable}에 따라 달라지지 않습니다.

local:
  higher: 이 지점 부근에서는 {variable:이/가} {step} 증가할 때마다 {outcome:이/가} {amount} 증가하는 경향이 있습니다({inference}).
  lower: 이 지점 부근에서는 {variable:이/가} {step} 증가할 때마다 {outcome:이/가} {amount} 감소하는 경향이 있습니다({inference}).
  unclear: 이 지점 부근에서 {outcome}의 변화는 {variable} {step}당 {amount:으로/로} 추정되지만({inference}), 변화가 0일 가능성을 배제할 수 없습니다.
  untested: 이 지점 부근에서 {outcome}의 변화는 {variable} {step}당 {amount:으로/로} 추정되지만({inference}), 정보가 부족하여 검정할 수 없습니다.
  none: 이 지점 부근에서 {variable}에 따른 {outcome}의 곡선은 평평합니다.

level:
  higher: "{level:은/는} {reference}보다 {outcome:이/가} {amount} 높습니다({inference})."
  lower: "{level:은/는} {reference}보다 {outcome:이/가} {amount} 낮습니다({inference})."
  unclear: "{level:은/는} {reference:과/와} {outcome:이/가} {amount} 차이 나지만({inference}), 차이가 0일 가능성을 배제할 수 없습니다."
  untested: "{level:은/는} {reference:과/와} {outcome:이/가} {amount} 차이 나지만({inference}), 정보가 부족하여 검정할 수 없습니다."
  none: 이 모형에서 {level:과/와} {reference}의 {outcome:은/는} 같습니다.

position:
  mean: "{stated}(평균)"
  low: "{stated}(낮은 값)"
  high: "{stated}(높은 값)"

segment:
  below: "{variable} ≤ {high}"
  above: "{variable} ≥ {low}"
  between: "{low} ≤ {variable} ≤ {high}"

turning:
  peak: 추정한 곡선은 {variable:이/가} 약 {value}일 때 정점에 이르며, 그 앞에서는 올라가고 그 뒤에서는 내려갑니다.
  trough: 추정한 곡선은 {variable:이/가} 약 {value}일 때 저점에 이르며, 그 앞에서는 내려가고 그 뒤에서는 올라갑니다.

unreadable:
  complex_form: 이 모형에서는 {response:과/와} {variable}의 관계를 숫자 하나로 나타낼 수 없습니다. 추정한 관계는 그림에서 볼 수 있습니다.
  not_separable: 이 자료에서 {variable:과/와} {response}의 관계는 다른 설명변수의 몫과 따로 떼어 낼 수 없습니다.
  empty_cells: "{variable}의 일부 비교는 필요한 수준 조합을 가진 행이 없어서 할 수 없습니다."

intercept:
  inside: 절편 {amount:은/는} 다른 항이 모두 0일 때의 {response} 평균입니다({inference}).
  inside_line: 절편 {amount:은/는} {predictor:이/가} 0일 때의 {response} 평균입니다({inference}).
  at_reference: 절편 {amount:은/는} 범주형 변수가 기준 수준이고 그 밖의 항은 모두 0일 때의 {response} 평균입니다({inference}).
  outside: 절편 {estimate:은/는} 다른 항이 모두 0일 때의 예측값입니다. 그 지점은 자료 범위 밖이므로, 절편은 회귀식의 높이를 정할 뿐 따로 해석하지 않습니다.
  outside_line: 절편 {estimate:은/는} {predictor:이/가} 0일 때의 예측값입니다. 그 지점은 자료 범위 밖이므로, 절편은 직선의 높이를 정할 뿐 따로 해석하지 않습니다.
  alone: "{response}의 평균은 {amount}입니다({inference})."
  absorbed: 고정효과가 절편을 대신하며, 그 값은 따로 싣지 않았습니다.
  absent: 모형식에서 절편을 뺐으므로, 모든 항이 0인 곳의 예측값은 0입니다.

same_slopes: 기울기는 서로 같을 수도 있습니다({p:p}).
periods:
  hour: 1시간
  day: 1일
  week: 1주
  month: 1개월
  year: 1년
