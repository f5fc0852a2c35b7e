title: 광고비와 매출액
author: 마케팅 분석팀
purpose: 가상 자료입니다. 온라인 광고비와 전단 광고비가 매장 매출액과 각각 어떤 관련이 있는지 살펴봅니다.
language: ko
data:
  path: data/advertising.xlsx
  id: 매장
variables:
  매출액: {unit: 만 원}
  온라인 광고비: {unit: 만 원}
  전단 광고비: {unit: 만 원}
  지역: {reference: 수도권}
model:
  formula: 매출액 ~ `온라인 광고비` + `전단 광고비` + 지역
  focus: [온라인 광고비, 전단 광고비]
predict:
  rows: [{온라인 광고비: 400, 전단 광고비: 100, 지역: 영남}]
report:
  row_noun: 매장
