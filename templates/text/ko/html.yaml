# Links and controls of the page.
see: "{number}절 ‘{title}’ 참조"
see_lesson: 풀이 보기
evidence: 근거 보기
row: "{row}번 행"
save: CSV로 저장
unfold: 공식과 계산 과정 보기
font_note: >-
  이 보고서의 글꼴에 없는 문자가 있습니다. 그림과 PDF에서는 그런 문자를 {code} 같은 유니코드 번호로 표시합니다.
