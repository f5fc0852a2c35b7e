# 자료를 읽으면서 처리한 내용.

# 파일 전체
encoding: "파일이 UTF-8이 아니어서 {encoding} 인코딩으로 읽었습니다. 이름이나 범주가 깨져 보이면 data.encoding을 지정하십시오."
sheet_chosen: "모형에 쓰인 열이 모두 있는 표가 하나뿐이어서 ‘{sheet}’ 시트를 읽었습니다."
title_rows: "열 이름은 {row:행}에 있습니다. 그 위의 글은 제목으로 보고 건너뛰었습니다."
units_row: "{row:행}은 각 열의 단위를 적은 행이어서 자료로 읽지 않았습니다."
header_row: "{row:행}은 각 열을 설명하는 행이어서 자료로 읽지 않았습니다."
row_names: "머리글과 각 행의 시작이 한 칸 어긋나 있어 열 이름을 각 행의 뒤쪽 셀에 맞추었습니다."
short_rows: "{row:행}부터 일부 행에 마지막 셀이 없습니다. 모형이 쓰지 않는 열이므로 해당 행을 그대로 사용했습니다."
footnotes: "{row:행}부터는 표 아래의 주석으로 보고 건너뛰었습니다."
hidden_rows: "시트에서 숨겨졌거나 필터로 가려진 행 {count}개(처음은 {row}행)도 다른 행과 똑같이 읽었습니다. 빼려면 data.where로 거른 뒤 이 경고를 accept에 적으십시오."
appearance_unseen: "이 형식의 통합 문서에서는 숨긴 행과 셀 서식을 알 수 없습니다. 모든 행을 읽었고, 5%로 보이는 셀은 0.05로 읽었습니다. 둘 다 확인하려면 .xlsx로 저장하십시오."
repeated_header: "{rows:행}은 열 이름이 반복된 행이어서 건너뛰었습니다."

# 합계
total_row: "{rows:행}은 ‘{column}’ 열의 값이 ‘{labels}’이고, 관측값이 아니라 다른 행을 집계한 값이어서 제외했습니다."
unlabelled_total: "{rows:행}은 다른 행을 집계한 값이어서 합계 행으로 보고 제외했습니다."

# 모든 열
name_matched: "파일에 {column:과/와} 표기가 똑같은 열이 없어 {header} 열을 사용했습니다."
merged_cells: "‘{column}’ 열에 병합된 셀이 있습니다. 병합된 범위의 모든 행에 같은 값을 사용했습니다."
declared_missing: "‘{column}’ 열에서 파일이 결측값으로 지정해 둔 값은 결측값으로 처리했습니다."
marker_missing: "‘{column}’ 열에서 {markers:으로/로} 적힌 셀 {count}개는 범주가 아니라 결측값으로 읽었습니다."
marker_kept: "‘{column}’ 열의 {marker:은/는} {like} 같은 코드와 함께 쓰여 하나의 범주로 두었습니다. 결측값을 뜻한다면 data.missing에 적으십시오."

# 숫자
decimal_comma: "‘{column}’ 열은 쉼표를 소수점으로 읽었습니다. 예를 들어 ‘1,5’는 1.5이고 ‘1.500’은 1500입니다."
thousands_comma: "‘{column}’ 열의 쉼표는 천 단위 구분 기호로 읽었습니다. 예를 들어 ‘1,500’은 1500입니다."
number_spelling: "‘{column}’ 열에서 공백, 구분 기호, 특수 부호가 들어간 숫자를 일반 숫자로 읽었습니다."
bracketed_negatives: "‘{column}’ 열에서 괄호 안의 숫자는 음수로 읽었습니다. 예를 들어 (12)는 −12입니다."
unit_removed: "‘{column}’ 열의 숫자에 붙은 ‘{unit}’ 표기는 단위로 보았습니다. 숫자의 크기는 바꾸지 않았습니다."
stored_fractions: "‘{column}’ 열은 시트에 백분율로 보이지만 소수로 저장되어 있어 5%를 0.05로 읽었습니다. 단위를 %로 지정하면 5로 읽습니다."
shown_percentages: "‘{column}’ 열은 시트에 백분율로 보이고 단위도 %이므로, 5%를 저장된 값 0.05가 아닌 5로 읽었습니다."
flags_removed: "‘{column}’ 열에서 숫자 뒤에 붙은 기호는 data.flags에 따라 무시했습니다."
durations: "‘{column}’ 열의 값은 걸린 시간으로 보고 초 단위로 읽었습니다."
truth_values: "‘{column}’ 열의 true는 1로, false는 0으로 읽었습니다."
scale: "‘{column}’ 열의 응답은 data.scales에 따라 숫자로 읽었습니다({places}). 응답 사이의 간격이 같다고 본 것입니다."
off_scale: "‘{column}’ 열에 data.scales의 목록에 없는 응답({labels})이 있어 범주로 읽었습니다. 숫자로 읽으려면 그 응답을 목록이나 data.missing에 추가하십시오."
leading_zeros: "‘{column}’ 열에 코드처럼 0으로 시작하는 값이 있지만 숫자로 읽었습니다. 코드라면 type을 category로 지정하십시오."

# 날짜
dates_dmy: "‘{column}’ 열의 날짜는 일, 월, 연 순서로만 해석할 수 있어 그 순서로 읽었습니다."
dates_mdy: "‘{column}’ 열의 날짜는 월, 일, 연 순서로만 해석할 수 있어 그 순서로 읽었습니다."
dates_ymd: "‘{column}’ 열의 날짜는 연, 월, 일 순서로만 해석할 수 있어 그 순서로 읽었습니다."
dates_spelt: ‘{column}’ 열은 날짜로 읽었습니다.
dates_in_digits: "‘{column}’ 열의 값은 숫자로 적은 날짜로 읽었습니다. 일반 숫자라면 type을 number로 지정하십시오."
serial_dates: "‘{column}’ 열의 값은 스프레드시트의 날짜 일련번호로 읽었습니다. 예를 들어 46023은 2026년 1월 1일입니다. 일반 숫자라면 type을 number로 지정하십시오."

# 범주
labels_merged: "‘{column}’ 열에서 {levels:과/와} 공백, 대소문자, 문자 형태만 다른 셀 {count}개를 같은 범주로 합쳤습니다."
value_labels: "‘{column}’ 열의 코드는 파일에 저장된 값 레이블로 바꾸었습니다."
partly_labelled: "‘{column}’ 열은 일부 값({labels})에만 레이블이 있어 모두 숫자로 읽었습니다. 그 값이 무응답을 뜻한다면 data.missing에 적으십시오."
