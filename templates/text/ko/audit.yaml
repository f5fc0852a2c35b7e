# The audit record.
intro: 검증 코드는 자료, 설정, 결과로 만든 해시값이며 PDF의 모든 쪽에 찍혀 있습니다. PDF와 자료가 있으면 “regreport verify” 명령으로 분석을 다시 수행하여 각 쪽의 내용과 대조할 수 있습니다.
exclusions: 지정하여 제외한 행
exclusions_by_reason: 제외한 {total}건을 사유별로 묶어 많은 것부터 실었습니다.

entries:
  fingerprint: 검증 코드
  run_time: 실행 시각(UTC)
  data: 자료
  data_hash: 자료 SHA-256
  reading: 읽은 방식
  config_hash: 설정 SHA-256
  config_file_hash: 설정 파일 SHA-256
  predicted: 예측 대상 파일
  predicted_hash: 예측 파일 SHA-256
  software: 소프트웨어

config:
  title: 설정
  intro: 명령줄 옵션까지 반영한 설정(기본값은 생략)을 config.yaml로 PDF에 첨부했습니다.
  cut: 긴 목록은 처음 {shown}개만 실었습니다. 전체 목록은 PDF에 첨부된 results.json과 config.yaml에 있습니다.

r_code:
  title: R로 재현하기
  intro: 따로 검증할 수 있도록 R 스크립트({name})를 PDF에 첨부했습니다.

sign_off:
  name: 성명
  signature: 서명
  date: 날짜
