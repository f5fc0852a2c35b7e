# The rows and variables.
more_variables: 이 밖의 변수 {count}개는 results.json에 정리되어 있습니다.

source:
  all: 자료의 출처는 {source}입니다. {read}개 행을 모두 사용했습니다.
  some: 자료의 출처는 {source}입니다. 읽은 {read}개 행 가운데 {n}개를 사용했으며, 이 보고서의 통계량은 모두 사용한 행에 대한 것입니다.

row_names:
  id: 각 행은 “{column}” 열의 값으로 구분합니다.
  number: 행 번호는 머리글 행까지 포함하여 센 원본의 번호입니다.
  position: 행 번호는 1부터 차례로 센 것입니다.

left_out:
  lead: "제외한 행:"
  reason: "{reason} {count}개"

dropped:
  total_row: "다른 행의 합계인 행"
  excluded: 설정에서 제외하도록 지정한 행
  where: "조건 {condition}에 맞지 않는 행"
  where_undecided: "결측값 때문에 조건 {condition:을/를} 판단할 수 없는 행"
  lag: "시차·선행·차분에 필요한 시점이 없는 행"
  missing: "{column} 값이 없는 행"
  zero_weight: "가중치가 0인 행"
  singleton: "고정효과의 그 수준에서 유일한 행"

lost:
  intro: 결측값(missing value) 때문에 빠진 행이 많습니다. 빠진 행이 사용한 행과 많이 다를수록 결과를 전체에 적용하기 어렵습니다.
  caption: 사용한 행과 빠진 행의 비교
  mean: "{variable} 평균"
  share: "{variable:이/가} {level}인 비율"

numbers:
  caption: 수치형 변수
  note: 표준편차는 값이 평균에서 보통 얼마나 떨어져 있는지를 나타냅니다.
  unweighted: 이 절의 통계량에는 가중치를 반영하지 않았습니다.
  date: 모형에서 {variable:은/는} {origin}부터 센 날수이며, 표준편차의 단위도 일입니다.

categories:
  caption: 범주형 변수

correlation:
  with_first: r은 {first:과/와}의 상관계수로, −1(내려가는 직선)에서 1(올라가는 직선) 사이의 값입니다.
response: "{variable}, 반응변수"
