# What follows page 1 in the terminal.
for_the_analyst: 분석 담당자 참고 사항
same: "{columns}도 마찬가지입니다."
similar: "{columns}에 대한 비슷한 참고 사항은 보고서에 있습니다."
paste:
  intro: 설정하려면 해당하는 줄을 설정 파일에 붙여 넣으십시오. 영어 대문자로 쓴 말은 실제 값으로 바꿉니다.
  below: "{line}번째 줄({heading}:) 아래에, 앞의 공백까지 그대로:"
  in_braces: "{line}번째 줄에서 {heading}의 여는 중괄호 바로 뒤에:"
  at_end: "파일 맨 끝에, 앞의 공백까지 그대로:"
