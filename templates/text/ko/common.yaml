list:
  comma: ", "
  whole: "{first}, {last}"
  cut: "{first} 외 {count}개"
