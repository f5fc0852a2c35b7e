"""The limits by which regreport judges, each with its reason or source.

One without a source is a judgement. benchmarks/simulation.py measures what they give together: how often
sound data raise an alarm, and how often a planted fault is found. The tolerances of arithmetic and the
constants of a published method are no judgements, and stand beside their code.
"""

# ---- Evidence ----------------------------------------------------------------------------------------------

# Ten or so tests run on every fit. At this level, sound data trip one in about 1 report in 20.
ALARM_P = 0.005
STRICT_P = 0.001  # for a search that tries several forms, or a test that other faults also trip
# where acting in vain costs little, as in widening an interval, and not acting costs much
PRECAUTION_P = 0.05
FEW_ROWS = 30  # The textbook small sample: tests find only large faults, and one row can decide a curve.
# With fewer, the residual SD is uncertain by over a fifth, and a passed test says little.
FEW_RESIDUAL_DF = 10
FEWEST_DF_FOR_TEST = 2  # With fewer, a standard error is a guess, and even a large effect is mostly missed.
ROWS_PER_COEFFICIENT = 3  # With fewer, a search for levels or for a robust fit finds mostly noise.

# ---- A change that matters ---------------------------------------------------------------------------------

MATERIAL_SHIFT = 1.0  # standard errors: less is within what the interval already admits
SERIOUS_SHIFT = 2.0  # standard errors: the new estimate lies outside the reported 95% interval
# classical standard errors: more than one row of a sound fit brings about, even in a small table
GROSS_SHIFT = 3.0
MATERIAL_CHANGE = 0.1  # of the estimate. With many rows, a standard error alone is too fine a measure.
MOSTLY_GONE = 0.5  # of the estimate. If more is left, a control has only cost precision.
MATERIAL_PATTERN = (
    0.05  # of the residual variance, in a bend, a step or seasons. Less widens no interval by 3%.
)
# of an estimate's variance by a control. The focus then follows it too closely for a test to tell them apart.
CONFOUNDED_INFLATION = 5.0
FEWEST_DF_LEFT = 3  # to another analysis. With fewer, hardly any estimate would survive it.
MATERIAL_WIDENING = 1.25  # of a standard error. Ignoring it leaves a 95% interval with 88% coverage.
BORDERLINE = 5  # An approximate p-value within this factor of α could be on the wrong side of it.

# ---- Staggered adoption ------------------------------------------------------------------------------------

# of the units whose focus changes. A few may drop it and take it up again; if more do, it is a switch.
MOST_SWITCHING = 0.1
# With so many that all adopt in its order, and not the other way, a column of any name is a time.
FEWEST_ADOPTERS_FOR_A_TIME = 10
MOST_LEADS = 5  # periods before adoption in its test. More leave little to compare with, and cost power.

# ---- Reading -----------------------------------------------------------------------------------------------

FEWEST_ROWS_OF_A_LEVEL = 3  # So many rows called Average, and not one to a block, make it a rating.
SUMMARISED_SHARE = (
    0.8  # of the rows lie in a block with such a row, if it is a summary: a few may lack theirs
)
FOOT_ROWS = 5  # A sheet has room for a few summaries below its table.
FEWEST_PARTS = 3  # of a total without a label. One row is the sum of two others too often.
SHARE_OF_SUMS = 0.1  # of that total's columns must add up. Among thousands, two do by chance.
TOTAL_OVER_LARGEST = 4  # if only one column adds up. Standards of 1, 2, 3, 4 and 10 do so too.
TELLING_SIZE = 100  # in units of the last place. Numbers of one or two digits often agree by chance.
OUTSIZE_LAST_ROW = (
    20  # times its neighbours, for a large table to be searched. A long tail seldom gives that.
)
MOST_TYPOS = 3  # distinct texts of another kind, such as O12 for 012. More are what the column holds.
MOST_LEVELS_WITH_UNITS = 10  # 5 mg, 10 mg and 20 mg may well be meant as levels. More are measurements.
FEWEST_VALUES_FOR_A_RANGE = 5  # A few doses say little about where others may lie,
FAR_FROM_FEW_VALUES = 5  # so beside them 999 is doubted only this many of their ranges away.
FEWEST_NAMES = (
    20  # A column needs more labels to be one of names. In a short one, levels seldom repeat either.
)
WHOLE_ROWS_IN_QUOTES = 2 / 3  # of a cell's lines. A comment starts in a whole row, and may list numbers.

# ---- A column's role ---------------------------------------------------------------------------------------

MOST_MISSING = 0.1  # of the rows. A column with more gaps cannot order or group the others.
MOST_IN_ONE_GROUP = 0.8  # of the rows. A value that more share is a default, such as "none", and no group.
REGULAR_SHARE = 0.7  # of group sizes, steps or consecutive numbers: a design shows through some losses
EVEN_STEP = 0.05  # A step within this share of the usual one is the same, as months are in days.
MOST_CODES_PER_ROW = 0.55  # Beyond about one value for two rows, most values stand alone and group nothing.
LATE_FIRST_ID = 10  # Ids that count from 1 may have lost their first few, but seldom so many.
LOWEST_CODE = 100  # Ids with gaps that start later have three digits or more, unlike ages and scores.
MOST_CORRELATION_OF_AXES = 0.5  # of a bare x and y. A map may lie aslant, but two sizes agree far more.
RUNS_PER_BAND = 1.2  # Bands of the response come in one run each along it, but for ties at their edges.
TAPER_PARTS = 5  # Counts and measurements grow rare in the outer fifth of their values; codes do not.
TAPER_SHARE = 0.5  # of the usual frequency, below which those values are rare
TAPER_RATIO = 3  # the same for too few values to have fifths: the commonest over the rarer end
FEWEST_KNOWN = (
    0.5  # of the rows have a value, or a control would leave a fit to other rows than the report's.
)
# of the variance in ranks that the focus and the response do not share. Rounding a copy leaves less.
NEAR_COPY = 0.04
SAME_SCALE = 1.25  # Two amounts seldom agree this closely in both mean and SD, unless they measure one thing.
# of the variance in ranks that a column with the response's scale or name does not share with it. Two
# measures of one thing share at least half (Fornell and Larcker 1981).
REMEASURED = 0.5
# of the variance in ranks that a column on any scale does not share with the response. A cause seldom
# reaches a correlation of 0.95, and a second measure often does.
FOLLOWS_RESPONSE = 0.1
# of a clear estimate, the other way. A second measure of the response overshoots zero by a tenth at most.
TURNED_ROUND = 0.25
NAMED_YEARS = (1500, 2200)  # wide, since the name already says that it is a time
FIRST_UNNAMED_YEAR = 1800  # narrower, since only the values say so
FEWEST_UNNAMED_YEARS = 12  # in an unbroken run. Fewer whole numbers can follow one another by chance.
CLOCK_RATE_TOLERANCE = 0.15  # A second clock's rate varies as months do, from 28 to 31 days.
CLOCK_STEPS_SHARE = 0.9  # of its steps keep that rate, which leaves room for gaps
MOST_CODE_LEVELS = 60  # A longer list of codes is seldom typed as a predictor, and is slow to try.
IDENTIFIER_SHARE = 0.9  # labels for each row, from which they name the rows and leave nothing to estimate
LEAST_DISTINCT_TIMES = 0.6  # for each row. With fewer, the rows are several series: two give one half.
SINGLE_STEPS_SHARE = 0.25  # of the intervals are the shortest, if it is the period and not an accident

# ---- Linearity ---------------------------------------------------------------------------------------------

NOTABLE_BEND = 0.15  # from which a bend that no one predictor accounts for is taken to concern them all
# of the residual sum of squares: one bend or row outweighs all the noise, and widens every interval by 40%
DOMINANT_SHARE = 0.5
# of the residual sum of squares, for a curve that never turns back to be serious. With less, the line still
# gives the direction of the link, and misses by no more than three times the noise.
OVERWHELMING_BEND = 0.9
# of the total sum of squares. A nearly exact line is not spoilt by a bend that dwarfs only its noise.
SERIOUS_BEND_OF_TOTAL = 0.03
SERIOUS_BEND_FOR_PREDICTION = 0.01  # the same for predictions, which bear less than an average slope does
# The same for any warning about a slope. The line then misses by under a twentieth of the spread.
TRIFLING_BEND = 0.002
NEGLIGIBLE_BEND = 1e-05  # of the total sum of squares. A remedy that leaves less has left only rounded data.
NAMED_BEND_SHARE = 0.5  # of the largest bend, from which a named predictor's bend is the more useful finding
TURNED_SHARE = 0.25  # of the rows on each side of a turn, from which no one slope describes them
MATERIAL_MISFIT = 0.2  # of the residual variance. More than for a bend, since a misfit names no remedy.
FEWEST_TIES = 5  # Fewer rows can tie by rounding, and are neither a measure of pure error nor a pile.
MISFIT_DF_PER_REPLICATE = 3  # With more, the rows that are repeated are too few to stand for the rest.
MATERIAL_CODING = 0.02  # of the residual variance. Low, since a slope along codes means nothing at all.
FEWEST_LEVELS_FOR_CURVE = 5  # A curve through fewer passes through nearly all of them, whatever their order.
MATERIAL_PILE = 0.05  # of the rows at a floor or cap. Fewer hardly flatten a slope.
LARGE_PILE = 0.1  # from which even a comparison of means understates the difference
PILE_RATIO = 3  # over the values next to it, which a smooth distribution would lead up to
VALUES_NEXT_TO_PILE = 3  # more than one, since a single value can be rare by chance
FEWEST_VALUES_FOR_PILE = 10  # With fewer it is a rating or a count, whose every value is a pile.
MATERIAL_CROSSING = 0.02  # of the fitted values beyond the limit, from which the line runs on through it

# ---- Heteroskedasticity ------------------------------------------------------------------------------------

MATERIAL_SD_RATIO = 1.5  # of residual SDs, from which one prediction interval is plainly wrong for both
FEWEST_ROWS_FOR_HC3 = 12  # With fewer, no test can tell that it is called for, and it only costs power.
DF_PER_EFFECTIVE_ROW = 2  # With these, HC3 holds its level where the spread grows with a skewed predictor.

# ---- Normality ---------------------------------------------------------------------------------------------

MATERIAL_SKEWNESS = 1.0  # Bulmer's (1979) limit of high skewness
MATERIAL_KURTOSIS = 3.0  # excess: that of Laplace's distribution
ROWS_FOR_AVERAGING = 100  # From here the estimates are close to normal, unless the errors are very skewed.
ROWS_PER_SQUARED_SKEWNESS = 25  # Cochran's (1977) rule for that case: n > 25 G₁²
MOST_STRAY_OUTLIERS = 2  # More rows than this are a tail of the distribution.
STRAY_OUTLIERS_SHARE = 0.9  # of the residuals' fourth powers, from which those rows alone fail the test
SHAPIRO_WILK_MOST_ROWS = 5_000  # the range of Royston's (1995) approximation

# ---- Dependence: groups ------------------------------------------------------------------------------------

FEWEST_GROUPS = 5  # Fewer leave too few degrees of freedom to estimate a variance from.
ENOUGH_GROUPS = 10  # Fewer are as likely the levels of a predictor that was left out.
FEW_CLUSTERS = 20  # The lower end of what Cameron and Miller (2015) call few.
MANY_CLUSTERS = 1_000  # With so many of a like size, CR2 and the jackknife agree.
SMALL_CLUSTER = 0.01  # of all leverage. If no cluster has more, they are of a like size.
JACKKNIFE_WIDENING = 1.1  # The jackknife is nearly always a little wider, for no fault of CR2.
SLIGHTEST_CORRELATION = 0.05  # of residuals, in a group or in time. Less is found in any large table.
MATERIAL_DESIGN_EFFECT = 1.25  # Kish's (1965) factor on a variance. Less widens an interval by under 12%.
# Enough if a predictor was given to whole groups, where even a slight likeness makes classical errors far too
# small. It is the customary level for pooling two mean squares (Winer 1971).
ASSIGNED_P = 0.25
FEWEST_ROWS_IN_REGION = 3  # of a map, on average. With fewer, many rows have no neighbour to resemble.
FEWEST_SAMPLED_OF_GROUP = 8  # rows. With fewer in a large table's excerpt, groups are sampled whole.
# of a slope must rest on a few groups, for their few degrees of freedom to be worth it
BETWEEN_SHARE_BY_DESIGN = 0.25
BETWEEN_SHARE = 0.6  # the same where neither name nor balance says that they are groups

# ---- Dependence: time --------------------------------------------------------------------------------------

MATERIAL_AUTOCORRELATION = 0.2  # It changes a mean's standard error by about a fifth.
UNDECLARED_AUTOCORRELATION = 0.3  # more, along an order that may mean nothing
FEWEST_DF_FOR_AUTOCORRELATION = 6  # With fewer, the predictors dictate how the residuals follow one another.
FEWEST_ROWS_FOR_AR = 12  # With fewer, a correlation of one half cannot be told from none.
ROWS_PER_LAG = 10  # Later lags rest on too few cycles.
MOST_AR_LAGS = 12  # a year of months
# The loss of restricted log-likelihood. A random walk then stays in the running nearly nine times in ten.
FITS_AS_WELL = 0.75
TREND_IN_MODEL = 0.7  # The share of time that the predictors explain. The logarithm of time explains 0.75.
SORTED_SHARE = 0.9  # of a column's steps go one way in a file sorted by it, though some rows are out of place
LARGE_TIME_PATTERN = 0.2  # Leaving this much out widens every interval by a tenth.
STEP_P = 0.00025  # 0.01 over some 40 dates, as steps at nearby dates are nearly the same test
RECENT_SHARE = 0.05  # of a series. A step that near the end concerns the present.
RECENT_ROWS = 6  # The end of a short series is at least this long.
FEWEST_CYCLES = 1.95  # years or weeks, for each season or weekday to come twice
LASTING = 0.85  # the persistence from which a series may never come back
RETURNS = 10  # A series that comes back this many times over has shown that it does.
WANDERING_PREDICTOR = 0.6  # the least autocorrelation that even a short random walk tends to show
ORDER_GAP = 1.5  # usual steps: nearer to two steps than to one

# ---- A lagged response beside fixed effects ----------------------------------------------------------------

LAG_AGREEMENT = 0.9  # of the pairs of rows. A yes/no column agrees in half of them by chance.
HARMFUL_BIAS = 0.7  # standard errors, at which a 95% interval misses the truth one time in nine
LONG_PANEL = 20  # periods. The bias is about (1 + ρ)/T, and so from here on under 0.1.

# ---- Dependence: copies of rows ----------------------------------------------------------------------------

MATERIAL_COPIES = 0.05  # of the rows. Fewer narrow an interval by under 3%.
FEWEST_REPEATED = 5  # kinds of row. Fewer can meet by chance in a small table.
COPIES_IN_ORDER = 0.5  # of the rows that come twice. Ties by chance do not come again in the same order.
COPIES_P = 0.0001  # strict, since the finding is serious
COPIES_SPIKE = 2.5  # times the count of repeated rows that the neighbouring counts allow
COPIES_ALLOWANCE = 1.5  # on that count in its test, since it is itself estimated
# times the ties of independent columns. Related columns tie far more often than those,
COPIES_BEYOND_CHANCE = 200
TIES_PER_COLUMN = 4  # but by no more than about this factor for each column.
DETAILED_SHARE = 0.5  # of the distinct rows have a value of their own, in a column too fine for ties
NEAR_MISS = 2.5  # steps of the finest column: rows that nearly tie
NEAR_MISSES_PER_COPY = 0.25  # Chance gives more near misses than ties, and copying gives none.

# ---- Collinearity ------------------------------------------------------------------------------------------

MATERIAL_INFLATION = 10**0.5  # of a standard error: the customary VIF of 10 (Marquardt 1970)
STRAYS = 0.025  # of a group at either end do not count as its range, so that one row makes no overlap

# ---- Influence ---------------------------------------------------------------------------------------------

OUTLIER_P = 0.01  # that any row of a sound fit lies this far out
ROWS_FOR_LOCAL_SCATTER = 50  # Ten in each fifth of the fitted values show how wide the scatter is there.
MATERIAL_OUTLIER = 0.03  # of the residual sum of squares in one row. Less changes no interval by 2%.
MATERIAL_RELIANCE = 0.25  # of a target's variance from one row: half of its standard error
DECIDING_RELIANCE = 0.5  # from which that row outweighs all the others
LARGE_COOKS_DISTANCE = 1.0  # Cook and Weisberg (1982)
ROWS_FOR_COOKS_DISTANCE = 10  # With fewer, a large one is the rule.
HIGH_LEVERAGE_RATIO = 2  # times the mean leverage (Hoaglin and Welsch 1978)
DOMINANT_LEVERAGE = 0.9  # The fit follows such a row's value almost one for one,
DOMINANT_LEVERAGE_RATIO = 2.2  # which is news only well above the mean leverage.
SOLE_LEVERAGE = 0.98  # From here a line's slope is that row's alone.
RARE_LEVEL_ROWS = 2  # With no more, a high leverage comes from the level and not from the row.
RARE_EVENTS = 0.2  # of the rows. If no more differ from the usual response, the influential rows are those.
ROWS_PER_ROW_LEFT_OUT = 100  # A conclusion should survive the loss of 1% of the rows.
FEWEST_ROWS_FOR_ROBUST_FIT = 15  # With fewer, half of the rows often lie on some line by chance.
FEWEST_RESPONSE_VALUES = 8  # The rarer values of a coarser response would all count as outliers,
LARGEST_TIE = 0.25  # as they would beside a value that more than this share of the rows have.
FAR_OUT = 3.5  # robust standard deviations (Iglewicz and Hoaglin 1993)
OUTLIER_GAP = 1.5  # A group's nearest row is this many times as far out as the rest. A long tail has no gap.
# of the rows. More are a second population, and near what the robust fit can bear.
LARGEST_OUTLIER_GROUP = 0.35
ALIKE_SHARE = 0.15  # of their distance from the fit. Rows that are only noisy scatter far more than this.
BEND_FITS_WORSE = 1.1  # A curve with this many times the residual SD of the rest does not explain a group.
WIDENING_F = 2  # A slope in the residuals' sizes is kept where it lowers Akaike's criterion.
BEYOND_NOISE = 1.35  # HC3 errors. Rows that are merely noisy move an estimate by about one.

# ---- Rows --------------------------------------------------------------------------------------------------

WORRYING_LOSS = 0.2  # of the rows. Sackett's rule for trials: losing more threatens their validity.
NOTABLE_LOSS = 0.1  # from which the lost rows may bias a result (Bennett 2001), and are set beside the rest
FEWEST_LOST = 5  # With fewer, the test of uneven loss is far from χ².
# residual SDs between the lost rows and the rest. If the lowest 1% to 50% of a normal distribution are lost,
# they lie about this many of the others' SDs below them.
FARTHEST_LOST = 2.5
UNDOING_LOSS_P = 0.1  # lenient, since a loss too small to be sure of can already make a clear answer

# ---- Page 1 ------------------------------------------------------------------------------------------------

SMALLEST_RESERVATION = 0.05  # of the rows, for an exception to be worth the reader's attention
WIDE_MISS = 0.25  # of the actual value. Predictions that miss by more on average are only a rough guide,
LITTLE_BETTER = 0.8  # as are those that miss by over this share of what a simple guess does.
# in coverage. It may be chance, but 95% ranges then missed over twice as often as they should.
FAR_SHORT = 0.08
FLATTERY = 0.1  # R² less R² on unseen rows, from which the first digit of R² misleads

# ---- The choice of words -----------------------------------------------------------------------------------

ABOUT_AS_STRONG = 1.1  # times a measured predictor. The multiple is too rough to tell a tenth apart.
OVERSHOOT = 1.5  # A running total of lags that peaks at this times its end loses a third again: it fades.
SLOW_START = 0.75  # of that total. If the first lag gives less, the difference builds up.

# ---- Comparisons -------------------------------------------------------------------------------------------

MOST_LEVELS_FOR_ALL_PAIRS = 12  # Their 66 pairs can still be read. More levels are each compared with one.
# of what a sum of two columns leaves of a third. If their product leaves less, it is that product, rounded.
PRODUCT_MISFIT = 0.01
CENTRED_PRODUCT_MISFIT = 0.001  # the same about free centres, with which any gentle curve comes close
TELLING_SHARE = 1e-4  # of an estimate's variance. A row with less is lost in a hundred times its own noise.

# ---- Prediction and calibration ----------------------------------------------------------------------------

TELLING_DISTINCT_ROWS = 0.75  # With a smaller share of distinct rows, one often equals another by chance.
MATERIAL_RESEMBLANCE = 0.2  # of the residuals in a group. Below it, its rows hardly give each other away.
MATERIAL_SHORTFALL = 0.05  # in coverage. A 95% interval then misses twice as often as it should.
TOLERATED_PERCENT_ERROR = 15.0  # of a standard that is read back: the limit of ICH M10 for chromatography
SERIOUS_PERCENT_ERROR = 25.0  # the widest that ICH M10 allows for any assay
# margins of error between the slope and zero. With fewer, Fieller's (1954) g exceeds about 0.1, and the usual
# interval of an amount that is read back is too narrow.
SLOPE_MARGINS = 3.0
# of a what-if's rows. Any rise takes the highest beyond the data; with more, the result is mostly a guess.
MOSTLY_OUTSIDE = 0.5

# ---- Forecasts ---------------------------------------------------------------------------------------------

FEWEST_PERIODS_PRESENT = (
    0.6  # Times that skip more, as codes and opening hours do, do not say what comes next.
)
MOST_TREND_MISFIT = 0.002  # 1 − r² with the periods' numbers. Dates keep to it, though months differ.
FEWEST_SPARE_ROWS = 4  # beyond the coefficients, before the first origin of a test
FEWEST_ORIGINS = 3  # One or two past forecasts may be lucky.
TESTED_SHARE_OF_HORIZON = 0.5  # A forecast that goes over twice as far as its tests has not been tried.
# times the benchmark's past miss. Two in five competition series lose to the best of three guesses in their
# few tests, and below this two in three of those still beat it in the periods that follow.
CLEAR_LOSS_TO_BENCHMARK = 1.5
ODD_LAST_PERIOD_P = 0.001  # Real series have heavy tails, so a laxer level would alarm often.
ROWS_TO_PROVE_RANGES = 200  # unseen ones. With fewer, 95% ranges that miss twice as often can pass.
FOLLOWS_TIME = 0.5  # of a predictor's variation. If trend and season give more, it will not stay put.
FAR_BEYOND_HISTORY = 0.25  # of a predictor's range. One that trends must pass its past values by a little.

# ---- Drift from a baseline ---------------------------------------------------------------------------------

MOST_REVISED = 0.5  # of the rows, matched by position. A file in which more differ may be another table.
SUDDEN_DRIFT = 3.3  # standard errors in one run: two-sided p = 0.001
SLIGHTEST_DRIFT = 0.1  # residual SDs, added to that standard error so that many rows cannot flag a trifle
CUSUM_ALLOWANCE = 0.5  # standard errors a run. It tunes Page's (1954) CUSUM to a shift of one,
CUSUM_LIMIT = 4.0  # which reaches this customary limit in about eight runs.
LARGEST_CUSUM_STEP = 3.5  # so that one wild run cannot raise it alone,
CUSUM_CEILING = 5.0  # and so that it falls quiet within a few runs once the rows behave again
LONGEST_STREAK = 9  # runs on one side: Nelson's (1984) second rule
SLIGHTEST_STREAK_STEP = 0.1  # standard errors. A run that is nearer to the model is on neither side.
RUNS_TO_BUILD_UP = 4  # A large shift takes the CUSUM that long, so it allows for errors that last as long.

# ---- Limits on the work of a check -------------------------------------------------------------------------

MOST_TARGETS = 8  # Each is refitted in every search.
MOST_UNUSED_COLUMNS = 60  # Each is read from the source. Those named like ids or times come first.
MOST_SQUARES_TRIED = 50  # Each is a further column in a pass.
MOST_COLUMNS_FOR_ROBUST_FIT = 50  # The work of its search grows with their cube.
# of a large table in many like clusters. CR2 holds a square of them for each cluster, and changes little.
MOST_COLUMNS_FOR_CR2 = 50
MOST_REPLICATE_GROUPS = 262_144  # Beyond about this many, a fixed sample of them bounds the memory.
