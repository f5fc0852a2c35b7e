# Links and controls of the page.
see: "See section {number}, {title}"
see_lesson: See the working
evidence: Details
row: "Row {row}"
save: Save as CSV
unfold: Show the formula and this run’s numbers
font_note: >-
  The fonts of this report lack some characters of its text. The plots and the PDF show each of those by its
  Unicode number, such as {code}.
