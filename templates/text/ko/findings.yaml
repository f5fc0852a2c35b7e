# Findings, and the verdicts on the assumptions. The first key is the finding’s code.
# A finding says what was seen, what follows from it, and what to do. It holds no config key: its suggestion does.
little_power:
  mild: 관측값이 {count}개뿐이어서 가정에서 크게 벗어난 경우만 찾아낼 수 있습니다.
  severe: 관측값이 {count}개(잔차 자유도 {df})뿐이어서 검정력이 낮고, 실제로 문제가 있어도 대부분 놓칩니다.
not_assessed:
  explained: 이 점에서도 잔차가 이상해 보이지만 다른 발견 사항으로 설명됩니다. 그 문제를 해결한 뒤에 다시 판단하시기 바랍니다.
  perfect_fit: 모형이 모든 관측값과 정확히 일치하므로 살펴볼 잔차가 없습니다.
  too_few_rows: 관측값이 너무 적어 잔차의 패턴을 볼 수 없습니다.
  no_predictors: 모형에 점검할 설명변수가 없습니다.
  no_declared_order: 자료의 시간 순서를 알 수 없어 오차의 자기상관은 확인하지 못했습니다. 관측값이 서로 독립인지는 자료를 수집한 방식을 보고 판단해야 합니다.
  tied_order: 시점이 같은 관측값이 있어 검정할 순서가 하나로 정해지지 않습니다.
  saturated_model: 설명변수가 취하는 값의 종류가 너무 적어 곡선 관계가 있어도 알 수 없습니다.
  equal_residuals: 잔차의 크기가 모두 같아 검정할 패턴이 없습니다.
  leverage_one: 곡선 관계가 있더라도 관측값 하나에 달려 있어 그 관측값의 오차와 구별할 수 없습니다.

fragile_conclusion:
  errors: "{name}에 대한 결론이 표준오차의 종류에 따라 달라집니다. 현재는 {p_before:p}이지만 가정이 더 적은 {estimator} 표준오차로는 {p_after:p}입니다. 이쪽을 따르시기 바랍니다."
  effective_rows: "{name}의 추정값이 소수의 관측값에 크게 의존하여 표준오차 자체가 불확실합니다. 현재는 {p_before:p}이지만 이를 감안하면 {p_after:p}입니다. 결론을 잠정적으로 보고 비슷한 관측값을 더 모으시기 바랍니다."
  rows: "{name}에 대한 결론이 영향력이 가장 큰 관측값 {count}개({rows:행})에 달려 있습니다. 이를 빼면 추정값이 {before}({p_before:p})에서 {after}({p_after:p})까지 움직입니다. 원자료를 확인하고 결론은 잠정적으로 보시기 바랍니다."

pre_trend: "기준 시점({reference}) 이전에도 우연으로 보기 어려운 차이가 이미 있었습니다({p:p}). 이후의 차이가 그 흐름의 연장일 수 있으므로 사건만의 결과로 보아서는 안 되며, 이전 흐름이 비슷한 비교집단을 찾아보시기 바랍니다."

extrapolation: 예측 {total}건 중 {count}건은 자료의 범위를 벗어난 외삽(extrapolation)입니다. 범위 밖에서도 같은 관계가 이어진다는 보장이 없고 구간에도 그 위험은 반영되어 있지 않습니다. 참고용으로만 쓰시기 바랍니다.
unpredicted_rows: "{file}의 {count}개 행은 설명변수 값이 없어 예측하지 못했습니다. 값을 채우면 예측할 수 있습니다."
poor_coverage: "{file}의 실제 값 가운데 {confidence:percent} 예측구간에 든 것이 {coverage:percent}뿐이어서 이 모형은 새 자료에 맞지 않습니다. 무엇이 달라졌는지 확인하시기 바랍니다."
calibration_error:
  one: 표준물질 1개의 역산값이 {tolerance:percent} 넘게 벗어납니다({row:행}, 명목값 {nominal:exact}, 오차 {error:percent}). R²이 높아도 이 농도 부근의 결과는 믿기 어렵습니다. 해당 표준물질과 가중치, 검량 범위를 확인하시기 바랍니다.
  other: 표준물질 {count}개의 역산값이 {tolerance:percent} 넘게 벗어납니다(가장 큰 것은 {row:행}, 명목값 {nominal:exact}, 오차 {error:percent}). R²이 높아도 이 농도 부근의 결과는 믿기 어렵습니다. 해당 표준물질과 가중치, 검량 범위를 확인하시기 바랍니다.
unknown_out_of_range: "{names:은/는} 정량한계보다 낮거나 검량 범위를 벗어납니다. 측정값으로 보고하지 말고 범위 안에서 다시 측정하시기 바랍니다."
uncertain_slope: 검량선의 기울기가 너무 불확실하여 역산값을 믿기 어렵고 시료의 구간도 너무 좁습니다. 더 넓은 범위에서 표준물질을 더 측정하시기 바랍니다.
unpredicted_totals: "{file}의 {count}개 행은 다른 행의 합계여서 예측하지 않았습니다. 합계가 필요하면 예측값을 더하면 됩니다."

drift:
  sudden:
    above: 기준 실행 이후 추가된 관측값이 그 모형의 예상보다 높고, 그 차이는 우연으로 보기 어렵습니다. 모형이 현재 상황을 더는 설명하지 못할 수 있습니다. 기록 과정을 점검하고 무엇이 달라졌는지 확인하십시오.
    below: 기준 실행 이후 추가된 관측값이 그 모형의 예상보다 낮고, 그 차이는 우연으로 보기 어렵습니다. 모형이 현재 상황을 더는 설명하지 못할 수 있습니다. 기록 과정을 점검하고 무엇이 달라졌는지 확인하십시오.
  lasting:
    above: 최근 {runs}번의 실행에서 새 관측값이 예상보다 높은 쪽으로 치우쳤고, 누적된 차이는 우연으로 보기 어렵습니다. 지금의 회귀식에는 서로 다른 두 상황이 섞여 있습니다. 무엇이 달라졌는지 확인해 모형에 반영하십시오.
    below: 최근 {runs}번의 실행에서 새 관측값이 예상보다 낮은 쪽으로 치우쳤고, 누적된 차이는 우연으로 보기 어렵습니다. 지금의 회귀식에는 서로 다른 두 상황이 섞여 있습니다. 무엇이 달라졌는지 확인해 모형에 반영하십시오.
  scatter: 추가된 관측값에 대한 기준 모형의 오차가 예상되는 크기의 {factor}배입니다. 관계가 달라졌거나 자료의 잡음이 커졌을 수 있습니다. 기록 과정을 점검하고 무엇이 달라졌는지 확인하십시오.
  standing: 기준 실행에서 새 관측값이 모형을 벗어났고, 그 뒤로 확인할 수 있는 새 관측값이 없었습니다. 새 관측값이 모형에 맞거나 모형을 바꿀 때까지 이 경고는 유지됩니다. 원인을 확인하십시오.
