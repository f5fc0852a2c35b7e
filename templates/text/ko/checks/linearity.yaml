trust:
  topics:
    linearity:
      title: 선형성
      why: 실제 관계가 모형과 다르게 휘어 있으면 예측이 어떤 구간에서는 너무 높고 다른 구간에서는 너무 낮으며, 기울기도 잘못 해석하게 됩니다.

checks:
  reset:
    title: 램지 RESET 검정
    question: 곡선을 허용하면 모형이 우연 이상으로 좋아지는가?
    formula: F = {(SSE − SSE_1) / q // SSE_1 / df_1}
    arithmetic: (ss_gain / df) / (ss_left / df_left)
    legend: 적합값의 제곱과 세제곱을 q개의 항으로 추가하면 SSE가 SSE₁로 줄어듭니다. df₁은 그 자유도입니다.
    meaning: 모형의 형태가 맞을 때 F가 {statistic} 이상일 확률은 {chance}입니다. F는 이분산이나 자기상관이 있어도 커지므로, 판정은 강건한 검정과 휘어진 정도로 내립니다.
  lack_of_fit:
    title: 적합결여 검정
    question: 모형에서 벗어난 정도가 반복 측정값끼리의 차이보다 큰가?
    formula: F = {(SSE − SS_pure) / (m − k) // SS_pure / (n − m)}
    arithmetic: (ss_gain / df) / (ss_left / df_left)
    legend: 설명변수 값이 같은 관측값끼리 m개의 집단으로 묶습니다. 순수오차(pure error)는 집단 내 제곱합으로, 모형의 형태를 바꾸어도 줄지 않습니다.
    meaning: 모형의 형태가 맞을 때 F가 {statistic} 이상일 확률은 {chance}입니다. 순수오차의 자유도는 {df_left:exact}이며, 이 값이 작으면 F가 크게 흔들립니다.

findings:
  curvature:
    none: 잔차에 뚜렷한 곡선 형태는 없습니다(강건한 검정에서 {p:p}, {limit:exact} 미만이면 주의로 판정).
    few_rows: 곡선 항을 넣으면 잔차제곱합이 {share:percent} 줄지만, 관측값이 {count}개뿐이어서 우연일 수 있습니다.
    unconfirmed: 잔차 변동의 {share:percent}에 해당하는 곡선 관계의 조짐이 있지만, 이분산과 이상값을 감안한 검정에서는 확인되지 않습니다({p:p}, {limit:exact} 미만이면 주의로 판정).
    swings: "{name}에 따른 흐름이 직선에서 크게 벗어나 길게 오르내리며, 이것이 잔차 변동의 {share:percent}에 해당합니다. 곡선 관계일 수도 있고 우연일 수도 있습니다. 기울기 하나로는 나타낼 수 없으므로 시계열 그림을 보십시오."
    trifling: 잔차 변동의 {share:percent}에 해당하는 곡선이 있습니다. 다만 잔차 자체가 매우 작아 기울기에는 거의 영향이 없습니다.
    slight: 잔차가 조금 휘어 있지만, 곡선 항을 넣어도 잔차제곱합은 {share:percent} 줄어드는 데 그칩니다.
    along: 모형은 직선을 가정하지만 {name:과/와}의 관계는 곡선이며, 곡선 항을 넣으면 잔차제곱합이 {share:percent} 줄어듭니다. 기울기 하나로는 관계를 나타낼 수 없고 예측도 구간에 따라 높거나 낮게 치우칩니다. {name}의 곡선 항을 넣어 보십시오.
    overall: 잔차가 곡선을 그리며, 곡선 항을 넣으면 잔차제곱합이 {share:percent} 줄어듭니다. 예측이 구간에 따라 높거나 낮게 치우칩니다. 거듭제곱 항, 로그 변환, 교호작용을 검토하십시오.
    in_control: "{name:과/와}의 관계는 곡선이며, 곡선 항을 넣으면 잔차제곱합이 {share:percent} 줄어듭니다. {name}의 기울기를 따로 해석하지 마십시오."
    minor: 잔차가 완만한 곡선을 그리며(잔차 변동의 {share:percent}), 어느 한 설명변수만으로는 설명되지 않습니다. 주요 결과보다는 예측에 문제가 됩니다.
    logarithms: 몇몇 큰 값이 나머지의 경향을 가립니다. 직선은 변동의 {before:percent|을/를} 설명하지만, 두 변수에 로그를 취하면 그 변동의 {after:percent|을/를} 설명합니다. 로그를 취해 비율로 비교하십시오.
  lack_of_fit: 설명변수 값이 같은 관측값들이 함께 모형에서 벗어납니다({p:p}). 잔차 분산의 약 {share:percent|은/는} 적합결여에서 오므로 일부 값에서는 예측이 어긋납니다. 빠진 곡선 항이나 그 관측값들의 공통 요인이 있는지 확인하십시오.
  bounded_response:
    floor: "{response} 값의 {share:percent|이/가} 하한인 {limit}에 몰려 있습니다. 직선은 하한을 지나 계속 내려가므로 기울기가 나머지 관측값의 관계를 실제보다 작게 나타냅니다. 하한을 넘는지와 얼마나 넘는지를 나누어 분석하거나 중도절단 회귀를 쓰십시오."
    cap: "{response} 값의 {share:percent|이/가} 상한인 {limit}에 몰려 있습니다. 직선은 상한을 지나 계속 올라가므로 기울기가 나머지 관측값의 관계를 실제보다 작게 나타냅니다. 상한을 적용하기 전의 값을 구하거나 중도절단 회귀를 쓰십시오."
    censored: "{response:은/는} 기간으로, {column:은/는} 그 기간이 끝났는지를 나타내는 표시로 보입니다. 끝나지 않은 기간은 최소치일 뿐이어서 평균은 실제보다 작고, 차이는 어느 쪽으로든 틀릴 수 있습니다. Cox 회귀 같은 생존분석을 쓰거나, 모든 기간이 끝난 값이라면 이 점검 결과를 수용하십시오."
    slight: "{response} 값의 {share:percent|이/가} 한계값인 {limit}에 몰려 있습니다. 추정값은 이 관측값들과 나머지를 합친 평균입니다."
    below: 예측값 {count}개가 {response:이/가} 가질 수 있는 범위를 벗어납니다. 가장 많이 벗어난 값은 {value:으로/로} 하한인 {limit}보다 낮습니다. 그 범위에서는 직선이 맞지 않으므로 이 예측값은 쓰지 마십시오.
    above: 예측값 {count}개가 {response:이/가} 가질 수 있는 범위를 벗어납니다. 가장 많이 벗어난 값은 {value:으로/로} 상한인 {limit}보다 높습니다. 그 범위에서는 직선이 맞지 않으므로 이 예측값은 쓰지 마십시오.

concerns:
  curvature:
    problem: "자료가 곡선을 그리며 모형에서 벗어나므로, {outcome:이/가} 아주 높거나 낮은 경우에는 잘 맞지 않습니다."
    next: 곡선을 반영한 모형으로 다시 분석하십시오.
    problem_in_detail: "{name:과/와}의 관계는 곡선인데, 모형이 이를 충분히 반영하지 못합니다."
    with_bend:
      problem: "{name:과/와}의 관계는 직선이 아닌 곡선입니다. {bend}."
    bends:
      rise_slows: 처음에는 가파르게 오르다가 점차 완만해집니다
      rise_quickens: 처음에는 완만하다가 점차 가파르게 오릅니다
      fall_slows: 처음에는 가파르게 내려가다가 점차 완만해집니다
      fall_quickens: 처음에는 완만하다가 점차 가파르게 내려갑니다
      levels_after_rise: 처음에는 오르다가 그 뒤로는 거의 변하지 않습니다
      levels_after_fall: 처음에는 내려가다가 그 뒤로는 거의 변하지 않습니다
      rise_after_level: 처음에는 거의 변하지 않다가 그 뒤에 오릅니다
      fall_after_level: 처음에는 거의 변하지 않다가 그 뒤에 내려갑니다
      peak: 처음에는 오르다가 다시 내려갑니다
      trough: 처음에는 내려가다가 다시 오릅니다
    with_columns: &interaction
      problem: "{columns:은/는} 서로의 값에 따라 관련성이 달라지므로, 각각의 수치는 평균일 뿐입니다."
      next: "{columns}의 조합별로 나누어 다시 분석하십시오."
    swings:
      problem: "{outcome:은/는} 시간에 따라 달라졌지만, 직선 하나로는 나타낼 수 없습니다."
      next: 그림을 시기별로 살펴보고, 관심 있는 기간만 따로 분석하십시오.
  lack_of_fit:
    problem: 조건이 같은 관측값들이 같은 방향으로 어긋나, 모형이 놓친 양상이 있습니다.
    next: 다른 형태의 모형을 검토하십시오.
    with_columns: *interaction
  bounded_response:
    problem: "전체의 {share:percent|은/는} {subject} {limit}이며, 수치는 이들과 나머지를 합친 평균입니다."
    next: "이 수치는 값이 {limit}인 대상까지 포함한 평균으로 보십시오."
    floor:
      problem: "전체의 {share:percent|은/는} {subject} 최솟값인 {limit}입니다. 이런 하한 때문에 차이가 실제보다 작게 보일 수 있습니다."
    cap:
      problem: "전체의 {share:percent|은/는} {subject} 최댓값인 {limit}입니다. 이런 상한 때문에 차이가 실제보다 작게 보일 수 있습니다."
    censored:
      problem: "파일의 {column:으로/로} 보아, 일부 대상은 {outcome:을/를} 기록할 때 관찰이 끝나지 않았던 것 같습니다. 그렇다면 그 값은 최소치일 뿐이어서 결과가 왜곡됩니다."
      next: 그런 자료라면 이 수치를 인용하지 말고 생존분석으로 다시 분석하십시오.
    below:
      problem: 일부 예측값이 {outcome}의 가능한 범위보다 낮습니다.
      next: 범위를 벗어난 예측값은 쓰지 마십시오.
    above:
      problem: 일부 예측값이 {outcome}의 가능한 범위보다 높습니다.
      next: 범위를 벗어난 예측값은 쓰지 마십시오.

common:
  findings:
    curvature: 곡선 관계
    lack_of_fit: 적합결여
    bounded_response: 상한 또는 하한

plots:
  residuals:
    title:
      fine: "잔차 그림: 뚜렷하게 휜 모양이 없습니다"
      fine_but_uneven: "잔차 그림: 뚜렷하게 휘지는 않았지만 분산이 고르지 않습니다"
      fine_but_rows:
        one: "잔차 그림: 뚜렷하게 휘지는 않았지만 관측값 하나가 눈에 띕니다"
        other: "잔차 그림: 뚜렷하게 휘지는 않았지만 몇몇 관측값이 눈에 띕니다"
      inconclusive: "잔차 그림: 관측값이 적어 곡선 관계를 배제할 수 없습니다"
      not_assessed: "잔차 그림: 이 자료로는 곡선 관계를 알 수 없습니다"
      flagged: "잔차 그림: 모형이 놓친 패턴이 남아 있습니다"
      curvature:
        trifling: "잔차 그림: 휘어 있지만 잔차가 모두 매우 작습니다"
        slight: "잔차 그림: 조금 휘었지만 문제 될 정도는 아닙니다"
        minor: "잔차 그림: 완만하게 휘어 있습니다"
        in_control: "잔차 그림: 모형이 {name}의 곡선 관계를 놓치고 있습니다"
        along: "잔차 그림: 모형이 {name}의 곡선 관계를 놓치고 있습니다"
        any: "잔차 그림: 모형이 곡선 관계를 놓치고 있습니다"
      bounded_response:
        any: "잔차 그림: 반응변수가 한계에 닿는 곳에서 잔차가 잘려 있습니다"
      outlier_group:
        any: "잔차 그림: 한 무리의 관측값이 동떨어져 있습니다"
      lack_of_fit:
        any: "잔차 그림: 일부 값에서 모형이 맞지 않습니다"
    look: 잔차는 관측값이 적합값에서 벗어난 정도입니다. 곡선이나 깔때기 모양 없이 0을 중심으로 고르게 흩어져야 합니다.
    look_yes_no: 반응변수가 예/아니요이면 잔차는 언제나 두 줄로 놓이므로 그 평균만 살펴봅니다.
    smoother: 국소 평균은 우연으로도 0에서 벗어나므로, 띠가 0을 벗어난 곳만 휘었다고 봅니다.
    envelope: 파선은 잔차가 흩어진 폭을 나타내며, 분산이 큰 곳에서 넓어집니다.
    off_scale:
      one: 삼각형은 축의 범위를 크게 벗어난 관측값이며, 선을 그릴 때는 제외했습니다.
      other: 삼각형들은 축의 범위를 크게 벗어난 관측값이며, 선을 그릴 때는 제외했습니다.
  key:
    envelope: "관측값 {confidence:percent}의 범위"
