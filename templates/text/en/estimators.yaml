# Each kind of standard errors, under its name in a config and in results.json. An entry here makes the name valid.
#   needs       what a config must declare beside it, if anything: order, cluster (one column) or clusters (one or two)
#   r_code      R that gives the covariance matrix of `fit`; the longer ones are in report/r_code/standard_errors.py
#   label       its short name in a table
#   name        as it stands in a sentence
#   allows      what it is for, in the table of sensitivity checks
#   degrees     the formula of its degrees of freedom
#   title, question, formula, legend, meaning   its lesson, which follows that of the classical standard error
#   arithmetic  the standard error in terms of c and m; leave it out if it has no such form
# `name` and the lesson’s sentences may use the stored model.covariance_facts.
# `needs`, `r_code`, `degrees`, `formula` and `arithmetic` are the same in every language. A formula may have several lines,
# and [w] in it stands for the weight, if the fit has one.
classical:
  label: Classical
  name: classical standard errors
  allows: for independent errors of equal spread
  degrees: n − k

HC0:
  r_code: sandwich::vcovHC(fit, type = "HC0")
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
  r_code: sandwich::vcovHC(fit, type = "HC1")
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
  r_code: sandwich::vcovHC(fit, type = "HC2")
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
  r_code: sandwich::vcovHC(fit, type = "HC3")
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
  needs: clusters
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
  needs: order
  label: HAC
  name: Newey–West (HAC) standard errors up to lag {lags}
  allows: for related neighbours in time
  degrees: n − k
  title: The Newey–West standard error
  question: How much would the estimate vary if each error resembles those just before it?
  formula: "SE(b) = c √M,\u2003u = [w]d e\nM = {n // n − k} (Σ u_t^2 + 2 Σ_j (1 − {j // L + 1}) Σ_t u_t u_{t−j})"
  arithmetic: *sandwich
  legend: "t counts the rows in time order, and j the lags from 1 to L = {lags}. e is a row’s residual, d the part of its x that the other terms cannot predict (for a straight line, x − x̄), and c is as above."
  meaning: It allows for uneven spread, and for errors that are related up to a lag of {lags}.

CR2:
  needs: cluster
  label: CR2
  name: bias-reduced (CR2) standard errors clustered by {cluster} ({clusters} clusters)
  allows: for related rows within a cluster, even with few or unlike clusters
  degrees: (Σ λ)^2 / Σ λ^2
  title: The bias-reduced clustered standard error
  question: How much would the estimate vary if rows of the same cluster are alike, and some clusters count for more than others?
  formula: "SE(b) = c √M,\u2003M = Σ U^2,\u2003u = [w]d a,\u2003a = (I − H_g)^{−1/2} e"
  arithmetic: *sandwich
  legend: "U is the sum of u within a cluster. A cluster g pulls the fit towards itself, which shrinks its residuals e; a undoes that, from the cluster’s leverages H. d is the part of a row’s x that the other terms cannot predict, and c is as above. The degrees of freedom are Satterthwaite’s, where each λ is an independent part of M."
  meaning: It counts the {clusters} clusters, not the rows, as the independent pieces of evidence, and fewer still where a few of them carry the estimate.

CR3:
  needs: cluster
  label: Cluster jackknife
  name: jackknife (CR3) standard errors clustered by {cluster} ({clusters} clusters)
  allows: for related rows within clusters of very unlike sizes
  degrees: (Σ λ)^2 / Σ λ^2
  title: The cluster jackknife
  question: How much does the estimate move when one cluster at a time is left out?
  formula: "SE(b) = c √M,\u2003M = {G − 1 // G} Σ ({b_g − b // c})^2"
  arithmetic: *sandwich
  legend: "g counts the G clusters, b with a g is the estimate without that cluster, and c is as above. The degrees of freedom are Satterthwaite’s, where each λ is an independent part of M."
  meaning: It counts the {clusters} clusters, not the rows, as the independent pieces of evidence, and stays wide enough when one of them holds much of the data.

CR3A:
  needs: cluster
  label: Approximate cluster jackknife
  name: approximate jackknife (CR3A) standard errors clustered by {cluster} ({clusters} clusters)
  allows: for related rows within clusters, beside fixed effects with very many levels
  degrees: (Σ λ)^2 / Σ λ^2
  title: The approximate cluster jackknife
  question: How much does the estimate move when one cluster at a time is left out?
  formula: "SE(b) = c √M,\u2003M = {G − 1 // G} Σ ({b_g − b // c})^2"
  arithmetic: *sandwich
  legend: "g counts the G clusters, b with a g is the estimate without that cluster, and c is as above. The model is fitted again without each cluster that carries much of an estimate; for the others, each fixed effect is corrected once. The degrees of freedom are a cautious form of Satterthwaite’s, where each λ is an independent part of M."
  meaning: It counts the {clusters} clusters, not the rows, as the independent pieces of evidence. It takes the place of CR2 and CR3 where the fixed effects have too many levels to work those out exactly, and tends to be a little wider than CR2.

AR:
  needs: order
  label: AR
  name: autoregressive (AR) standard errors in the order of {order_by}
  allows: for errors that carry over strongly in time
  degrees: (n − k) / V
  title: The autoregressive standard error
  question: How much would the estimate vary if each error carries over into those that follow?
  formula: "SE(b) = c √M,\u2003M = Σ ({a_t z_t // 1 − h_t})^2\nz_t = e_t − Σ φ_j e_{t−j},\u2003a_t = [w]d_t + Σ φ_j a_{t+j}"
  arithmetic: *sandwich
  legend: "t counts the rows in time order, and j the lags, up to {lags}. φ is the share of an earlier residual e that carries over, z the new shock, and a that shock’s weight in the estimate through all the rows that it reaches. d is the part of a row’s x that the other terms cannot predict, h its leverage, and c is as above. V is the factor by which the carry-over raises the estimate’s variance."
  meaning: Here the shares of earlier errors that carry over add up to {persistence:share}. At 0 the errors would be independent, and at 1 a shock would never fade.

# Why the rule `auto` took them, by model.covariance_reason.
chosen:
  nothing_found: No kind of standard errors was declared. The residuals show no uneven spread, no groups and no link over time that would call for another, so the classical ones are used.
  uneven_spread: No kind of standard errors was declared. The spread of the residuals looks uneven, so the report uses {errors}.
  sampling_weights: No kind of standard errors was declared. Sampling weights say how many people or things a row stands for, not how precise it is, so the report uses {errors}.
  few_rows_decide: No kind of standard errors was declared. A few rows weigh so much in some estimate that the classical errors would be too small, so the report uses {errors}.
  declared_groups: The rows were declared to come in groups, so the report uses {errors}.
  groups: No kind of standard errors was declared. Rows of the same group look alike, so the report uses {errors}.
  regions: No kind of standard errors was declared. Rows close together on the map look alike, so it is cut into {clusters} regions at the medians of {east} and {north}, and the report uses {errors}.
  serial_correlation: No kind of standard errors was declared. Residuals follow on from earlier ones in time, so the report uses {errors}.

# For the terminal: how a config declares what `auto` found.
declare:
  by_key: "{column} was allowed for without being declared. To declare it: {line}"
  by_parts: "{column} and {then_by} were allowed for without being declared. To declare them, give one column of dates as data.order_by."
  by_regions: "{east} and {north} were allowed for without being declared. To declare regions of your own, give a column that names them as model.cluster."
