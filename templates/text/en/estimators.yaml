# Each kind of standard errors, under its name in results.json. The report needs nothing else to teach one.
#   label       its short name in a table
#   name        as it stands in a sentence
#   allows      what it is for, in the table of sensitivity checks
#   degrees     the formula of its degrees of freedom
#   title, question, formula, legend, meaning   its lesson, which follows that of the classical standard error
#   arithmetic  the standard error in terms of c and m; leave it out if it has no such form
# `name` and the lesson’s sentences may use the stored model.covariance_facts.
# `degrees`, `formula` and `arithmetic` are the same in every language. A formula may have several lines,
# and [w] in it stands for the weight, if the fit has one.
classical:
  label: Classical
  name: classical standard errors
  allows: for independent errors of equal spread
  degrees: n − k

HC0:
  label: HC0
  name: robust (HC0) standard errors
  allows: &spread for uneven spread
  degrees: n − k
  title: &robust The robust standard error
  question: &spread_question How much would the estimate vary if the scatter is not the same everywhere?
  formula: "SE(b) = c √M,\u2003M = Σ u^2,\u2003u = [w]d e"
  arithmetic: &sandwich c * sqrt(m)
  legend: "This “sandwich” form uses each row’s own residual e in place of one s for all. d is the part of the row’s x that the other terms cannot predict (for a straight line, x − x̄), and c is as above."
  meaning: &spread_meaning It stays valid when some rows scatter more than others.

HC1:
  label: HC1
  name: robust (HC1) standard errors
  allows: *spread
  degrees: n − k
  title: *robust
  question: *spread_question
  formula: "SE(b) = c √M,\u2003M = {n // n − k} Σ u^2,\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: "This “sandwich” form uses each row’s own residual e in place of one s for all. d is the part of the row’s x that the other terms cannot predict (for a straight line, x − x̄), and c is as above. M is scaled up because residuals run a little small."
  meaning: *spread_meaning

HC2:
  label: HC2
  name: robust (HC2) standard errors
  allows: *spread
  degrees: n − k
  title: *robust
  question: *spread_question
  formula: "SE(b) = c √M,\u2003M = Σ {u^2 // 1 − h},\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: &leverage_legend "This “sandwich” form uses each row’s own residual e in place of one s for all. d is the part of the row’s x that the other terms cannot predict (for a straight line, x − x̄), and c is as above. A row’s leverage h shrinks its residual, and the divisor makes up for that."
  meaning: *spread_meaning

HC3:
  label: HC3
  name: robust (HC3) standard errors
  allows: *spread
  degrees: n − k
  title: *robust
  question: *spread_question
  formula: "SE(b) = c √M,\u2003M = Σ {u^2 // (1 − h)^2},\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: *leverage_legend
  meaning: *spread_meaning

cluster:
  label: Clustered
  name: standard errors clustered by {cluster} ({clusters} clusters)
  allows: for related rows within a cluster
  degrees: G − 1
  title: The clustered standard error
  question: How much would the estimate vary if rows of the same cluster are alike?
  formula: "SE(b) = c √M,\u2003M = {G // G − 1} × {n − 1 // n − k} Σ U^2,\u2003u = [w]d e"
  arithmetic: *sandwich
  legend: "U is the sum of u within one of the G clusters. e is a row’s residual, d the part of its x that the other terms cannot predict (for a straight line, x − x̄), and c is as above."
  meaning: It counts the {clusters} clusters, not the rows, as the independent pieces of evidence.

HAC:
  label: HAC
  name: Newey–West (HAC) standard errors up to lag {lags}
  allows: for related neighbours in time
  degrees: n − k
  title: The Newey–West standard error
  question: How much would the estimate vary if each error resembles those just before it?
  formula: "SE(b) = c √M,\u2003u = [w]d e\nM = {n // n − k} (Σ u_t^2 + 2 Σ_j (1 − {j // L + 1}) Σ_t u_t u_{t−j})"
  arithmetic: *sandwich
  legend: "t counts the rows in time order, and j the lags from 1 to L = {lags}. e is a row’s residual, d the part of its x that the other terms cannot predict (for a straight line, x − x̄), and c is as above."
  meaning: It allows for uneven spread, and for errors that are related up to L rows apart.
