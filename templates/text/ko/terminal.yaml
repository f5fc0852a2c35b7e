# What follows page 1 in the terminal.
for_the_analyst: 분석 담당자 참고 사항
same: "{columns}도 마찬가지입니다."
similar: "{columns}에 대한 비슷한 참고 사항은 보고서에 있습니다."
