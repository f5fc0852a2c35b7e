summary:
  drift:
    since:
      above: "{when}부터 {outcome:이/가} 예상보다 높습니다"
      below: "{when}부터 {outcome:이/가} 예상보다 낮습니다"
    model: 현재 모형.
    step:
      above: 마지막 {rows}의 값은 이전의 양상보다 약 {size} 높습니다.
      below: 마지막 {rows}의 값은 이전의 양상보다 약 {size} 낮습니다.

findings:
  drift:
    sudden:
      above: 기준 실행 이후 추가된 관측값이 그 모형의 예상보다 높고, 그 차이는 우연으로 보기 어렵습니다. 모형이 현재 상황을 더는 설명하지 못할 수 있습니다. 기록 과정을 점검하고 무엇이 달라졌는지 확인하십시오.
      below: 기준 실행 이후 추가된 관측값이 그 모형의 예상보다 낮고, 그 차이는 우연으로 보기 어렵습니다. 모형이 현재 상황을 더는 설명하지 못할 수 있습니다. 기록 과정을 점검하고 무엇이 달라졌는지 확인하십시오.
    lasting:
      above: 최근 여러 번의 실행에서 새 관측값이 예상보다 높은 쪽으로 치우쳤고, 누적된 차이는 우연으로 보기 어렵습니다. 지금의 회귀식에는 서로 다른 두 상황이 섞여 있습니다. 무엇이 달라졌는지 확인해 모형에 반영하십시오.
      below: 최근 여러 번의 실행에서 새 관측값이 예상보다 낮은 쪽으로 치우쳤고, 누적된 차이는 우연으로 보기 어렵습니다. 지금의 회귀식에는 서로 다른 두 상황이 섞여 있습니다. 무엇이 달라졌는지 확인해 모형에 반영하십시오.
    scatter: 추가된 관측값에 대한 기준 모형의 오차가 예상되는 크기의 {factor}배입니다. 관계가 달라졌거나 자료의 산포가 커졌을 수 있습니다. 기록 과정을 점검하고 무엇이 달라졌는지 확인하십시오.
    standing: 기준 실행에서 새 관측값이 모형을 벗어났고, 그 뒤로 확인할 수 있는 새 관측값이 없었습니다. 새 관측값이 모형에 맞거나 모형을 바꿀 때까지 이 경고는 유지됩니다. 무슨 일이 있었는지 확인하십시오.

concerns:
  drift:
    lasting:
      above:
        problem: 최근 {runs}번의 실행에서 {outcome:이/가} 예상보다 높게 나왔습니다.
      below:
        problem: 최근 {runs}번의 실행에서 {outcome:이/가} 예상보다 낮게 나왔습니다.
    sudden:
      above:
        problem: 지난 보고서 이후 {outcome:이/가} 예상보다 높게 나왔습니다.
      below:
        problem: 지난 보고서 이후 {outcome:이/가} 예상보다 낮게 나왔습니다.
    standing:
      problem: 최근 관측값이 모형에서 벗어났고, 그 뒤로 확인한 새 관측값이 없습니다.
    problem: 지난번 이후 추가된 관측값이 이전 모형에서 벗어납니다.
    next: 무엇이 달라졌는지, 모형에 반영해야 하는지 확인하십시오.

common:
  findings:
    drift: 새 관측값의 모형 이탈

plots:
  new_rows:
    title:
      plain: 새 관측값과 이전 모형의 예상값
      lasting_above: 새 관측값이 모형의 예상보다 높은 쪽으로 치우쳐 있습니다
      lasting_below: 새 관측값이 모형의 예상보다 낮은 쪽으로 치우쳐 있습니다
      single_inside: 새 관측값은 예상 범위 안에 있습니다
      single_above: 새 관측값은 예상 범위보다 높습니다
      single_below: 새 관측값은 예상 범위보다 낮습니다
      inside: "새 관측값 {total}개가 모두 예상 범위 안에 있습니다"
      above: "새 관측값 {total}개 중 {count}개가 예상 범위보다 높습니다"
      below: "새 관측값 {total}개 중 {count}개가 예상 범위보다 낮습니다"
      outside: "새 관측값 {total}개 중 {count}개가 예상 범위를 벗어납니다"
    key:
      since: 변화 이후
      earlier: 기존 관측값
      new: 새 관측값
      outside: 범위 밖 새 관측값
    axis: 행
    miss_axis: "{label}: 실제값 − 예상값"
    look: 달라진 것이 없다면 새 관측값은 막대 안에서 예상값의 위아래에 고르게 놓입니다.
    look_plain: 달라진 것이 없다면 새 관측값의 평균은 예상값과 비슷합니다.
