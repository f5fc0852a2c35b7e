# What was done to the data while reading it.

# The file as a whole
encoding: "The file is not in UTF-8 and was read as {encoding}. If names or labels look wrong, set data.encoding."
sheet_chosen: "The sheet “{sheet}” was read, because no other sheet holds a table with the formula’s columns."
title_rows: "The column names are in row {row}. The text above them was taken for a title and skipped."
units_row: "Row {row} gives the columns their units, and was not read as data."
header_row: "Row {row} describes the columns, and was not read as data."
row_names: "The header and the rows start one cell apart, so the names were matched with the last cells of each row."
short_rows: "From row {row} on, some rows lack their last cells. The model uses none of those columns, so the rows were kept."
footnotes: "The text from row {row} on was taken for notes below the table and skipped."
repeated_header:
  one: "Row {rows} repeats the column names and was skipped."
  other: "Rows {rows} repeat the column names and were skipped."
hidden_rows:
  one: "Row {row} is hidden or filtered out in the sheet, but was read like any other. To leave it out, use data.where, and accept this warning."
  other: "{count} rows are hidden or filtered out in the sheet, from row {row} on, but were read like any others. To leave them out, use data.where, and accept this warning."
appearance_unseen: "In this kind of workbook, hidden rows and cell formats cannot be seen. Every row was read, and a cell shown as 5% was read as 0.05. Save it as .xlsx to have both checked."

# Totals
total_row:
  one: "Row {rows}, labelled {labels} in the column {column}, sums up other rows and is not an observation. It was left out."
  other: "Rows {rows}, labelled {labels} in the column {column}, sum up other rows and are not observations. They were left out."
unlabelled_total:
  one: "Row {rows} was taken for a total and left out."
  other: "Rows {rows} were taken for totals and left out."

# Any column
name_matched: "The file has no column spelt {column}, so its column {header} was used."
merged_cells: "The column {column} has merged cells. The value of each was used for all the rows that it covers."
declared_missing: "The file declares some values of {column} to mean “missing”. They were treated as missing."
marker_missing:
  one: "In {column}, one cell that says {markers} was read as missing, not as a category."
  other: "In {column}, {count} cells that say {markers} were read as missing, not as a category."
marker_kept: "In {column}, {marker} was kept as a category because it stands among codes such as {like}. If it means “missing”, list it under data.missing."

# Numbers
decimal_comma: "The numbers in {column} were read with a comma as the decimal mark: 1,5 is one and a half, and 1.500 is fifteen hundred."
thousands_comma: "The commas in {column} were read as thousands separators: 1,500 is fifteen hundred."
number_spelling: "Some numbers in {column} are written with spaces, separators or special signs. They were read as plain numbers."
bracketed_negatives: "Numbers in brackets in {column} were read as negative: (12) is −12."
unit_removed: "The numbers in {column} are written with {unit}, which was taken as their unit. Their size is unchanged."
stored_fractions: "The sheet shows {column} as percentages, and stores them as fractions: 5% was read as 0.05. With the unit %, it is read as 5."
shown_percentages: "The sheet shows {column} as percentages and its unit is %, so 5% was read as 5, not as the 0.05 that is stored."
flags_removed: "Marks after some numbers in {column} were ignored, as data.flags asks."
durations: "The values of {column} were read as lengths of time, in seconds."
truth_values: "In {column}, true was read as 1 and false as 0."
scale: "The answers in {column} were read as numbers, as data.scales asks: {places}. This takes the steps between them to be equal."
off_scale: "The answers in {column} were read as categories, because its list in data.scales lacks {labels}. To read them as numbers, add that to the list or to data.missing."
leading_zeros: "Some values of {column} begin with a zero, as codes do. They were read as numbers; if they are codes, set the type to category."

# Dates
dates_dmy: "The dates in {column} were read day first, the only order that fits them."
dates_mdy: "The dates in {column} were read month first, the only order that fits them."
dates_ymd: "The dates in {column} were read year first, the only order that fits them."
dates_spelt: The column {column} was read as dates.
dates_in_digits: "The values of {column} were read as dates written in digits. If they are ordinary numbers, set the type to number."
serial_dates: "The values of {column} were read as a spreadsheet’s day numbers, in which 46023 is 1 January 2026. If they are ordinary numbers, set the type to number."

# Labels
labels_merged:
  one: "In {column}, one cell differs from {levels} only in spaces, letter case or the form of its characters, and was counted with it."
  other: "In {column}, {count} cells differ from {levels} only in spaces, letter case or the form of their characters, and were counted with the usual spelling."
value_labels: "The codes in {column} were replaced by the labels that the file gives them."
partly_labelled: "The file gives labels to only some values of {column} ({labels}), so all were read as numbers. If those values mean “no answer”, list them under data.missing."
