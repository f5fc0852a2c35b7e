trust:
  topics:
    independence:
      title: 독립성
      why: 오차가 서로 상관되어 있으면 관측값의 수에 비해 정보가 적으므로, 고전적 신뢰구간이 대개 너무 좁게 나옵니다.

checks:
  breusch_godfrey:
    title: 브로이슈–고드프리 검정
    question: 바로 앞의 잔차로 다음 잔차를 예측할 수 있는가?
    formula: BG = n × R^2_aux
    arithmetic: n * r_squared
    legend: 여기의 R²은 잔차를 바로 앞의 잔차와 설명변수에 회귀한 보조회귀의 결정계수입니다. BG(Breusch–Godfrey)는 χ² 분포와 비교합니다.
    meaning: 잔차의 1차 자기상관계수는 {autocorrelation:share}입니다. 오차가 독립일 때 BG가 {statistic} 이상일 확률은 {chance}입니다.

findings:
  serial_correlation:
    none: "{column} 순서로 보았을 때 잔차에 뚜렷한 자기상관은 없습니다(자기상관계수 {correlation:share})."
    weak: "{column} 순서로 보았을 때 잔차에 자기상관의 조짐이 있지만(자기상관계수 {correlation:share}) 조치할 정도는 아닙니다."
    slight: "{column} 순서로 보았을 때 잔차에 자기상관이 있습니다(자기상관계수 {correlation:share}). 주요 결과의 신뢰구간은 이를 감안해도 대체로 충분히 넓습니다."
    later_slight: "{column} 순서로 보았을 때 이웃한 잔차 사이에는 상관이 없지만 시차 {lag}에서 자기상관이 있습니다(자기상관계수 {correlation:share}). 주요 결과의 신뢰구간은 이를 감안해도 대체로 충분히 넓습니다."
    precaution: "{column} 순서로 보았을 때 잔차에 자기상관의 조짐이 있습니다(자기상관계수 {correlation:share}). 만일에 대비해 표준오차에 반영했습니다."
    allowed_for: "{column} 순서로 보았을 때 잔차에 자기상관이 있어(자기상관계수 {correlation:share}) 관측값의 수에 비해 정보가 적습니다. 표준오차는 이를 반영했습니다."
    later_allowed_for: "{column} 순서로 보았을 때 이웃한 잔차 사이에는 상관이 없지만 시차 {lag}에서 자기상관이 있습니다(자기상관계수 {correlation:share}). 표준오차는 이를 반영했습니다."
    ignored: "{column} 순서로 보았을 때 잔차에 자기상관이 있습니다(자기상관계수 {correlation:share}). 표준오차가 이를 충분히 반영하지 못하며, 반영하면 {name}의 표준오차는 약 {factor}배가 됩니다. 자기상관을 반영한 표준오차를 쓰십시오."
    later_ignored: "{column} 순서로 보았을 때 이웃한 잔차 사이에는 상관이 없지만 시차 {lag}에서 자기상관이 있습니다(자기상관계수 {correlation:share}). 반영하면 {name}의 표준오차는 약 {factor}배가 됩니다. 이를 반영한 표준오차를 쓰고, 그 길이의 주기가 있는지 확인하십시오."
    file_order: "시간을 나타내는 열은 없지만 파일의 행 순서로 보면 잔차에 자기상관이 있습니다(자기상관계수 {correlation:share}). 이웃한 행이 시간이나 장소에서 가깝다면 {name}에 대한 결론은 유지되지 않습니다. 행의 순서나 집단을 나타내는 열을 지정하십시오."
    file_order_widens: "시간을 나타내는 열은 없지만 파일의 행 순서로 보면 잔차에 자기상관이 있습니다(자기상관계수 {correlation:share}). 이웃한 행이 시간이나 장소에서 가깝다면 {name}의 표준오차는 {factor}배가 되어야 합니다. 행의 순서나 집단을 나타내는 열을 지정하십시오."
    periods: "같은 {column}의 관측값이 공유하는 오차가 다음 시점으로 이어집니다(자기상관계수 {correlation:share}). 표준오차에는 반영되어 있지 않으며, 반영하면 {name}에 대한 결론은 유지되지 않습니다. 시점별 효과를 넣거나 시점별 평균을 하나의 시계열로 분석하십시오."
  clustered_rows:
    none: "다음 열의 값이 같은 관측값끼리 문제가 될 만큼 닮지는 않았습니다: {columns}."
    declared: "{columns} 값이 같은 관측값 사이의 상관은 표준오차에 반영되어 있습니다."
    allowed_for: "{column} 값이 같은 관측값끼리 닮아 있어(급내상관계수 {correlation:share}) 서로 독립인 관측값이라기보다 군집 {count}개로 보아야 합니다. 이를 반영하여 {column}별 군집 표준오차를 썼습니다."
    precaution: "{column} 값이 같은 관측값끼리 닮았을 수 있고(급내상관계수 {correlation:share}), 이를 무시하면 신뢰구간이 크게 좁아질 수 있습니다. 만일에 대비해 {column}별 군집 표준오차(군집 {count}개)를 썼습니다."
    within_effect: "모형에 {column}별 효과가 있지만 그 안에서도 잔차가 함께 움직입니다. 이를 반영하여 {column}별 군집 표준오차(군집 {count}개)를 썼습니다."
    slight: "{column} 값이 같은 관측값끼리 닮아 있습니다. 이를 반영해도 주요 결과의 신뢰구간은 거의 넓어지지 않습니다."
    kinds: "{column} 값이 같은 관측값끼리 닮아 있습니다. 다만 이 관계가 몇 안 되는 그 집단들 사이의 차이에서 나온 것은 아니어서 군집 표준오차는 쓰지 않았습니다."
    ignored: "{column} 값이 같은 관측값끼리 닮아 있어 서로 독립인 관측값이라기보다 군집 {count}개로 보아야 합니다. 표준오차가 이를 무시하고 있으며, 반영하면 {name}의 표준오차는 약 {factor}배가 됩니다. {column}별 군집 표준오차를 쓰십시오."
    regions: "{column:과/와} {north:으로/로} 보아 가까이 있는 관측값끼리 닮아 있어 서로 독립인 관측값이라기보다 몇 개의 권역으로 보아야 합니다. 이를 반영하여 지도를 {count}개 권역으로 나눈 군집 표준오차를 썼습니다."
    regions_slight: "{column:과/와} {north:으로/로} 보아 가까이 있는 관측값끼리 닮아 있습니다. 이를 반영해도 주요 결과의 신뢰구간은 거의 넓어지지 않습니다."
    regions_ignored: "{column:과/와} {north:으로/로} 보아 가까이 있는 관측값끼리 닮아 있습니다. 표준오차가 이를 무시하고 있으며, 반영하면 {name}의 표준오차는 약 {factor}배가 됩니다. 권역별 군집 표준오차를 쓰십시오."
  duplicate_rows: "전체 {total}행 중 {count}행({share:percent})이 다른 행과 완전히 같습니다. 우연으로 보기에는 너무 많습니다. 중복된 행은 정보를 더하지 않으므로 신뢰구간은 적어도 {factor}배 넓어야 합니다. 자료를 두 번 이어 붙였거나 결합 과정에서 행이 늘었는지 확인하십시오."

concerns:
  serial_correlation:
    problem: 가까운 시점끼리는 결과도 비슷하여, 신뢰구간이 실제보다 좁을 수 있습니다.
    next: 시계열에 맞는 방법으로 다시 분석하십시오.
    file_order:
      problem: 파일에서 이웃한 행끼리 결과가 비슷합니다. 시간이나 장소가 가까워서라면 실제 신뢰구간은 더 넓고, 0을 포함할 수도 있습니다.
      next: 파일이 시간이나 장소 순서라면, 그 순서를 나타내는 열을 넣어 다시 분석하십시오.
    file_order_widens:
      problem: 시계열처럼 파일에서 이웃한 행끼리 비슷하여, 신뢰구간이 실제보다 훨씬 좁을 수 있습니다.
      next: 파일이 시간이나 장소 순서라면, 그 순서를 나타내는 열을 넣어 다시 분석하십시오.
  clustered_rows:
    problem: 같은 집단의 관측값끼리 비슷하여 개수만큼의 정보를 담고 있지 않습니다.
    next: 자료를 수집한 단위대로 묶어 분석했는지 확인하십시오.
    problem_in_detail: "{column:이/가} 같은 관측값끼리 비슷하여 개수만큼의 정보를 담고 있지 않습니다."
    regions_ignored:
      problem: 가까운 곳끼리 비슷하여 개수만큼의 정보를 담고 있지 않습니다.
      next: 가까운 곳을 권역으로 묶어 다시 분석하십시오.
  duplicate_rows:
    problem: 똑같은 행이 많아 결과가 실제보다 확실해 보입니다.
    next: 행이 중복된 이유를 확인하고 한 번씩만 넣어 다시 분석하십시오.

common:
  findings:
    serial_correlation: 자기상관
    clustered_rows: 군집된 관측값
    duplicate_rows: 중복된 행

plots:
  in_order:
    title:
      fine: 시간 순서로 본 잔차에 뚜렷한 패턴이 없습니다
      inconclusive: 관측값이 적어 이웃한 잔차의 상관을 알기 어렵습니다
      not_assessed: 시간 순서로 본 잔차의 패턴은 검정할 수 없었습니다
      serial_correlation:
        slight: 이웃한 잔차 사이에 약한 상관이 있습니다
        later_slight: 몇 시점 떨어진 잔차 사이에 약한 상관이 있습니다
        precaution: 이웃한 잔차 사이에 상관이 있을 수 있습니다
        later_ignored: 잔차가 주기적으로 되풀이됩니다
        later_allowed_for: 잔차가 주기적으로 되풀이됩니다
        any: 이웃한 잔차 사이에 상관이 있습니다
      structural_break: 잔차의 수준이 한 시점에서 바뀝니다
      seasonality: 잔차에 계절이나 요일에 따른 패턴이 있습니다
    axis: "{order} 순서"
    look: >-
      서로 독립인 잔차는 0의 위아래를 불규칙하게 오갑니다. 한쪽에 오래 머물거나 물결 또는 규칙적인 지그재그를 그린다면
      이웃한 잔차끼리 상관이 있는 것입니다.
