"""The description of each parameter that many functions share, once."""

#: In numpydoc's form. A function's own entry for a parameter takes the place of the one here.
DESCRIPTIONS = """
frame
    A pandas, polars or pyarrow table, or a mapping of names to arrays. Leave it out if the columns
    are given as arrays. Rows with a missing value are left out, with a warning.
xvar
    The column on the x axis: its name, or its values as an array or Series.
yvar
    The column on the y axis: its name, or its values as an array or Series.
title
    The title. None gives a usual one, and ``""`` none.
palette
    A matplotlib or seaborn palette's name, a list of colours, a mapping of labels to colours, or
    None for the style's colour cycle.
bounds
    Limits that densities are reflected at and bins stay within: (low, high), or ``"auto"`` for
    (0, 1) when every value lies there. None gives WVPlots' picture.
horizontal
    Lay the plot on its side, with the first category at the top. This suits long names.
stem
    Draw a line from zero to each dot.
point_color
    The colour of the points.
point_alpha
    The opacity of the points, from 0 to 1.
smoothing_color
    The colour of the fitted curve.
adjust_x
    The bandwidth of the density of x, as a multiple of Silverman's rule of thumb.
adjust_y
    The bandwidth of the density of y, as a multiple of Silverman's rule of thumb.
annot_size
    The size of the legend's text, in millimetres.
mean_color
    The colour of the line at the mean.
sd_color
    The colour of the lines at the mean ± sd, or None to leave them out.
shading
    The colour of the shaded region and of its note.
annotate_area
    Write the share of the rows by the shaded region.
pt_alpha
    The opacity of the points, from 0 to 1.
pt_color
    The colour of the points.
box_color
    The colour of the boxes' lines.
box_fill
    The colour of the boxes' insides.
discount_rate
    Also draw the validation value made worse by this multiple of training's lead over it.
draw_ribbon
    Shade between the two curves wherever training is better than validation.
val_color
    The colour of the validation curve.
train_color
    The colour of the training curve.
pick_color
    The colour of the line at the best epoch.
ax
    An Axes, Figure or SubFigure to draw in, instead of a new figure.
figsize
    The new figure's (width, height) in inches. Text, lines and the legend are fitted to it.
"""

#: For functions that judge a score against a truth, these come before `DESCRIPTIONS`.
CLASSIFIER_DESCRIPTIONS = """
frame
    A pandas, polars or pyarrow table, a mapping of names to arrays, or a lazy frame (polars,
    DuckDB, Dask, Spark). Leave it out if the columns are given as arrays. A `Sweep`, or a mapping
    of names to sweeps, stands in for the frame and its columns. Rows with a missing value are left
    out, with a warning.
xvar
    The score: a column's name, or an array or Series. For several scores, a list of these, or a
    mapping from the names to show. A model of several classes is a matrix or a frame with a column
    for each class, or columns that are named for their classes, or its predicted labels.
xvars
    The scores: a list of columns or arrays, or a mapping from the names to show.
xvar1
    The first score: a column's name, or an array or Series.
xvar2
    The second score: a column's name, or an array or Series.
truth_var
    The true class or amount of each row: a column's name, or an array or Series.
truth_target
    The positive class; every other label is negative. Not needed for bool, 0/1 or -1/1.
outcome
    Whether the truth is ``"classes"`` or ``"amounts"``. Without this or `truth_target`, over 20
    distinct numbers are amounts, and from 3 to 20 are an error.
classes
    The class of each column of scores, in order, such as ``model.classes_``; not needed if they
    are 0, 1, 2 and so on. For predicted labels, the order of the classes.
by
    A column of segments, or a list of columns. Each segment gets its own curve or panel, and its
    own numbers.
folds
    A column of cross-validation folds. The AUC is then the mean over folds, and curves are
    averaged. For repeated folds, a list of columns: those that name the repeat, then the fold.
weights
    A column of sampling weights. Rescaling them changes no rate and no interval.
counts
    A column that says how many cases each row stands for.
cluster
    A column that marks the rows of one patient or customer, so that intervals allow for them.
prevalence
    The positive class's share of the population, if the rows were sampled by class.
direction
    ``"higher"`` calls a row positive when score >= threshold, and ``"lower"`` when <=. A mapping
    gives each score its own; those it leaves out are ``"higher"``.
level
    The confidence level of the intervals: by default 0.95, or that of a sweep that is passed.
interval
    ``"wald"`` gives the published large-sample intervals, such as pROC's. For the AUC, ``"logit"``
    is steadier with few cases, and ``"auto"``, the default, chooses between them.
metrics
    The name of a metric, such as ``"auc"``, or a list of them; by default the usual ones that
    apply. An unknown name's error lists them all.
baseline
    The segment that ``psi`` compares each other one with; by default the first.
xscale
    The x axis, which stays in its own units. For scores it is ``"linear"``, ``"log"``, ``"logit"``
    or ``"auto"``: linear, unless most rows would then share a sliver of it. For a ROC curve,
    ``"log"`` spreads out the small false positive rates.
partial_fpr
    Shade and state the partial AUC over this (low, high) range of the false positive rate.
partial_tpr
    Shade and state the partial AUC over this (low, high) range of the true positive rate.
band
    Shade a pointwise confidence band around each curve.
large_count
    A curve of over three times this many corners is drawn with twice this many.
model_color
    The colour of a lone score's curve.
wizard_color
    The colour of the best possible curve, or None to leave it out.
shadow_color
    The colour of the area between a lone curve and the diagonal.
estimate_sig
    Test the Gini against chance: by Mann-Whitney for two classes, and otherwise by shuffling.
nrep
    The number of seeded shuffles, where the test uses them.
threshold
    A cutoff to mark and count at: a number, a grade, what `Sweep.choose` returned, or a function
    from a score's sweep of all rows to one of these. A list gives several cutoffs, and a mapping
    gives each score its own.
cost_fp
    What a false positive costs: a number, or a column of each row's cost. With `cost_fn` it gives
    the metrics ``cost`` and ``saving`` and, without `threshold`, the threshold of least cost.
cost_fn
    What a false negative costs: a number, or a column of each row's cost.
annotate
    The metrics to state on the figure, by name: any that `metrics_table` takes, or ``[]`` for
    none. By default, the AUC and the one or two that the plot is about.
palette
    The colours of the scores, segments or classes: a matplotlib or seaborn palette's name, a list
    of colours, a mapping of labels to colours, or None for the style's colour cycle.
"""

#: Ends the account of what a classifier plot returns.
CLASSIFIER_RESULT = """\
    As on every classifier plot, ``stats`` also has ``auc``, ``auc_low``, ``auc_high``, ``n``,
    ``n_positive``, ``n_negative``, ``n_missing`` and ``positive_class``. Thresholds add the list
    ``operating_points``, and a single one is also ``operating_point``. `folds` adds ``fold_aucs``.
    With `by`, ``segments`` has each segment's own ``stats``, and the rest are of all rows. With
    several scores, ``models`` has each score's own, and numbers that differ are lists. ``data``
    then starts with ``segment`` and ``model``."""
