list:
  comma: ", "
  whole: "{first} and {last}"
  cut: "{first} and {count} more"
