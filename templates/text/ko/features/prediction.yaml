summary:
  predicted:
    above: "{outcome:이/가} 모형의 예상보다 {gap} 높았습니다"
    below: "{outcome:이/가} 모형의 예상보다 {gap} 낮았습니다"
    averages: 비교한 {rows}의 실제 평균은 {actual}, 예상 평균은 {expected}입니다.
    typically: 비교한 {rows}의 대표적인 차이입니다.
    shifted: 우연으로 보기 어려운 차이입니다.
    chance: 이 정도 차이는 우연히도 생길 수 있습니다.
    outside:
      none: "{rows} 모두 예상 범위 안에 있습니다."
      some: "{rows} 가운데 {outside}건이 예상 범위를 벗어났습니다."
      all: 모두 예상 범위를 벗어났습니다.
    each_off_by: 개별 예측은 평균 {amount} 빗나갔습니다.
    model: "모형:"
    one: "{subject} 약 {amount:으로/로} 예상됩니다"
    cases: 대상 {count}건
    range: "{rows}의 {subject} 최저 {low}, 최고 {high:으로/로} 예상됩니다"
    ends: "{subject} 최저 {low}({lowest}), 최고 {high}({highest}) 안팎으로 예상됩니다"
    of_case: "{amount}({name})"
    along: "{subject} {variable:이/가} {lowest}일 때 약 {low}, {highest}일 때 약 {high:으로/로} 예상됩니다"
    each: "{subject} {each} 안팎으로 예상됩니다"
    alike: "{rows}의 {subject} 모두 약 {low:으로/로} 예상됩니다"
    off_by: "{outcome} 예측은 평균 {amount} 빗나갑니다"
    loses: 이 모형의 {outcome} 예측은 단순 예측보다 부정확합니다
    fitted:
      all: predictions.csv의 {rows:은/는} 모형 추정에 쓴 자료여서 새 자료보다 잘 맞습니다.
      some: 모형 추정에 쓴 {rows}도 파일에 들어 있어 predictions.csv에 따로 표시했습니다.
    unpredicted: "{rows:은/는} 예측하지 못했으며, 이유는 predictions.csv에 있습니다."
    head:
      case: 대상
      expected: 예상값
      range: 예상 범위
    dagger: † 자료에 비슷한 사례가 없습니다.
    dagger_named: † {names:이/가} 자료의 범위를 벗어납니다.
    case: 입력 조건.
    shared: "공통 조건: {point}."
    also: 이 밖에 {names}도 서로 다릅니다.
    rough: 입력한 조건만으로는 설명되지 않는 부분이 커서, 실제 값은 예상값과 많이 다를 수 있습니다.
    rough_next: 예상값은 출발점으로만 삼고, 자료에 없는 사정을 감안해 조정하십시오.
    in_file: 각각의 예측값과 예상 범위는 predictions.csv에 있습니다.
    in_line: "{outcome:은/는} 평균적으로 모형의 예상과 1% 이내로 일치했습니다"
  prediction:
    lead: "예측:"
    expected: "{point}일 때 약 {amount:으로/로} 예상됩니다."
    one_row: 예상 범위는 {low}~{high}입니다.
    mean: 같은 조건에서 평균은 {low}~{high:으로/로} 추정됩니다.
    beyond: 자료의 범위를 벗어난 예측입니다.

predictions:
  # Predictions for new rows.
  intro: 예측에는 두 가지 구간이 있습니다. 신뢰구간은 주어진 조건에서의 평균에 대한 것이고, 예측구간은 새 관측값 하나에 대한 것이어서 더 넓습니다.
  median_of_log: 모형이 예측하는 값은 {response}입니다. 이를 {outcome:으로/로} 되돌린 값은 평균이 아니라 중앙값(기하평균)입니다. 오차가 대칭이면 관측값의 절반이 이 값보다 크며, 평균은 이보다 높습니다.
  median: 모형이 예측하는 값은 {response}입니다. 이를 {outcome:으로/로} 되돌린 값은 평균이 아니라 중앙값으로, 오차가 대칭이면 관측값의 절반이 이 값보다 큽니다.
  dagger: †는 자료 범위를 벗어난 외삽(extrapolation)을 뜻하며, 이때 구간은 지나치게 좁을 수 있습니다.
  first_rows: 전체 {total}개 가운데 처음 {shown}개를 실었습니다.

  caption:
    mean: "{outcome}의 평균 예측"
    median: "{outcome}의 중앙값 예측"

  no_interval:
    perfect_fit: 완전 적합이므로 구간은 없습니다.
    weight_unknown: 예측구간에는 새 행의 가중치가 필요하며, 이를 알 수 없는 곳은 줄표로 나타냈습니다.

  file:
    title: 파일에 대한 예측
    rows: "{name}의 {count}개 행과 그 예측값은 predictions.csv에 있습니다."
    fitted: 그중 {count}개 행은 모형 추정에 쓴 자료이므로, 그 예측값으로는 모형을 검증할 수 없습니다.

  obstacle:
    caption: 예측하지 못한 행
    head: 이유
    missing: "{column} 값이 없습니다."
    unreadable: "{column} 값(“{cell}”)을 읽을 수 없습니다."
    undefined: 이 {column} 값에서는 식을 계산할 수 없습니다.
    new_level: "{column} 값(“{cell}”)이 추정에 쓴 자료에 없습니다."
    new_combination: 추정에 쓴 자료에 이런 값의 조합이 없습니다.

  accuracy:
    rmse: 개별 예측은 대체로 {rmse} 정도 빗나갑니다(표본 외 RMSE).
    relative: 이는 새 행들의 실제 값 평균의 {share:percent}에 해당합니다.
    with_share: "{amount}({share:percent})"
    above:
      one: 실제 값이 알려진 새 행 하나에서 실제 값은 예측값보다 {gap} 높습니다.
      other: 실제 값이 알려진 새 행 {count}개에서 실제 값은 예측값보다 평균 {gap} 높습니다.
    below:
      one: 실제 값이 알려진 새 행 하나에서 실제 값은 예측값보다 {gap} 낮습니다.
      other: 실제 값이 알려진 새 행 {count}개에서 실제 값은 예측값보다 평균 {gap} 낮습니다.
    level:
      one: 실제 값이 알려진 새 행 하나에서 예측값은 실제 값과 같습니다.
      other: 실제 값이 알려진 새 행 {count}개에서 예측값의 평균은 실제 값의 평균과 같습니다.
    coverage: 실제 값 {total}개 가운데 {count}개가 {confidence} 예측구간 안에 있습니다.
  outside: 관측 범위를 벗어난 변수는 {variables}입니다.
  lesson:
    title: 예측의 오차한계
    question: 참 평균과 새 관측값은 각각 예측값에서 얼마나 벗어날 수 있는가?
    legend: SE(ŷ)은 회귀식의 불확실성으로, 자료의 중심에서 멀수록 커집니다. s는 개별 관측값의 산포입니다.
    here: 첫 번째 {response} 예측값은 ŷ = {estimate}입니다.
    mean: 평균에 대한 오차한계는 {margin}이며, 자료를 더 모으면 줄어듭니다.
    row: 새 관측값 하나에 대한 오차한계는 {margin}이며, 개별 산포는 자료를 더 모아도 없어지지 않습니다.
    own_df: 두 오차한계의 t 값은 서로 다릅니다. 이 예측값의 자유도는 {df}이지만 산포 s는 모든 군집에서 측정하기 때문입니다.

findings:
  extrapolation: 예측 {total}건 중 {count}건은 자료의 범위를 벗어난 외삽(extrapolation)입니다. 범위 밖에서도 같은 관계가 이어진다는 보장이 없고 구간에도 그 위험은 반영되어 있지 않습니다. 참고용으로만 쓰십시오.
  unpredicted_rows:
    cells: "{file}의 {count}개 행은 {columns} 등의 값 때문에 예측하지 못했습니다. 행마다 그 이유를 predictions.csv에 적었습니다."
    combination: "{file}의 {count}개 행은 추정에 쓴 자료에 없는 값의 조합이어서 예측하지 못했습니다."
  unpredicted_totals: "{file}의 {count}개 행은 다른 행의 합계여서 예측하지 않았습니다. 합계가 필요하면 예측값을 더하면 됩니다."
  poor_coverage: "{file}의 실제 값 가운데 {confidence:percent} 예측구간에 든 것이 {coverage:percent}뿐이어서 이 모형은 새 자료에 맞지 않습니다. 무엇이 달라졌는지 확인하십시오."

concerns:
  extrapolation:
    problem: 예측 {total}건 중 {count}건은 자료의 범위 밖이어서 같은 관계가 성립하지 않을 수 있습니다.
    with_columns:
      problem: "예측 {total}건 중 {count}건은 {columns:이/가} 기존 자료의 범위를 벗어나 그만큼 불확실합니다."
    next: 자료 범위 밖의 예측은 참고로만 쓰십시오.
  unpredicted_rows:
    problem: 일부 행은 예측하지 못했습니다.
    next: 그 예측이 필요하면 predictions.csv에 표시된 값을 고치십시오.
  poor_coverage:
    problem: 새 관측값이 모형을 만든 자료와 다르게 움직입니다.
    next: 모형을 만든 기간 이후에 무엇이 달라졌는지 확인하십시오.

common:
  findings:
    extrapolation: 외삽
    unpredicted_rows: 예측하지 못한 행
    poor_coverage: 낮은 예측구간 포함률
  sections:
    predictions: 예측

plots:
  predicted:
    title:
      plain: "예상값과 실제값"
      along: "예상값은 {variable:이/가} {high}일 때 가장 높습니다"
      ends: "예상값은 {high:이/가} 가장 높고 {low:이/가} 가장 낮습니다"
      pair: "예상값은 {high:이/가} {low}보다 높습니다"
      close: 예상값끼리의 차이는 평균 오차보다 작습니다
      inside: 실제값이 모두 예상 범위 안에 있습니다
      above: "실제값 {total}개 중 {count}개가 예상 범위보다 높습니다"
      below: "실제값 {total}개 중 {count}개가 예상 범위보다 낮습니다"
      outside: "실제값 {total}개 중 {count}개가 예상 범위를 벗어납니다"
      high: "실제값 {total}개 중 {count}개가 예상값보다 높습니다"
      low: "실제값 {total}개 중 {count}개가 예상값보다 낮습니다"
      coverage: "실제값의 {share:percent|이/가} 예상 범위 안에 있습니다"
      asked: 기존 사례와 함께 본 예측값 {amount}
    look: 달라진 것이 없다면 실제값은 예상값의 위아래로 막대 안에 들어옵니다.
    look_forecast: 막대는 각 값이 나올 만한 범위입니다.
    look_scattered: 달라진 것이 없다면 점은 직선의 위아래에 고르게 놓입니다.
    look_asked: 회색 점은 기존 사례이며, 가로축은 모형의 예상값, 세로축은 실제값입니다.
    rows: 파일의 행 번호
  key:
    expected: 예상값
    expected_range: "{confidence:percent} 범위"
    actual: 실제값
    outside: 범위 밖 실제값
    as_expected: 예상과 일치
