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
