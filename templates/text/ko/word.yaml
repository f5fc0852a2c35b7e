# The Word file.
not_a_record: 이 문서는 분석 결과를 편집할 수 있게 만든 사본이며, 감사 기록이 아닙니다.
