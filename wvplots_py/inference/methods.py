"""What each name in a ``method`` column stands for, with its source."""

_METHODS = {
    "Wald": "the estimate plus or minus its standard errors",
    "Wilson": "Wilson's (1927) score interval",
    "log": "the delta method on the log scale",
    "logit": "the delta method on the logit scale",
    "Fisher's z": "the delta method on the scale of Fisher's z",
    "Hall": (
        "Hall's (1992) correction for skewness, which wvplots_py joins to Student's t on "
        "Satterthwaite's (1946) degrees of freedom"
    ),
    "Satterthwaite": (
        "Student's t, to which wvplots_py gives Satterthwaite's (1946) degrees of freedom for the "
        "amounts or their squared errors"
    ),
    "sandwich": "the regression's sandwich variance",
    "DeLong": "the variance of DeLong, DeLong and Clarke-Pearson (1988)",
    "Obuchowski": "Obuchowski's (1997) variance for clusters",
    "LeDell": "the cross-validated variance of LeDell, Petersen and van der Laan (2015)",
    "wvplots_py logit": (
        "wvplots_py's own small-sample method: the logit scale, Student's t, and DeLong's variance "
        "drawn towards the model of Hanley and McNeil (1982)"
    ),
    "Newcombe score": "Newcombe's (2006) score interval for an AUC",
    "Newcombe": "Newcombe's (1998) combination of two Wilson intervals",
    "Mercaldo": "the logit interval of Mercaldo, Lau and Zhou (2007)",
    "Simel": "the log interval of Simel, Samsa and Matchar (1991)",
    "Boyd": "the logit interval of Boyd, Eng and Page (2013)",
    "Debray": "the log interval of Debray and others (2017)",
    "Woolf": "Woolf's (1955) log interval",
    "noncentral chi-squared": "the noncentral chi-squared distribution, inverted",
    "bootstrap": "a stratified bootstrap variance",
    "paired t": "a paired t test on each row's influence",
    "Zou–Donner": "Zou and Donner's (2008) combination of the two estimates' own intervals",
    "Welch's t": "Welch's t test on each row's influence",
    "cluster jackknife": (
        "with the delete-one-cluster jackknife, computed from the influence function, and "
        "Student's t"
    ),
    "linearised over clusters": "with the linearised variance over clusters",
    "pooled floor": "with at least the two samples' pooled variance (wvplots_py's own rule)",
    "Kish floor": (
        "with at least Kish's variance where the weights seem unrelated to the estimate "
        "(wvplots_py's own rule)"
    ),
    "Nadeau–Bengio": "with Nadeau and Bengio's (2003) correction for refitted folds",
    "unseen case": "widened for one more case at the top of the ranking (wvplots_py's own rule)",
    "small class": "widened for one more error in the smallest class (wvplots_py's own rule)",
    "bias allowance": "widened for the estimate's bias in a sample (wvplots_py's own rule)",
    "estimated cutoff": (
        "widened for the threshold having been set on the same rows, by Zou and Donner's (2008) "
        "recovery of variances"
    ),
}


def describe(method: str) -> str:
    """A `method`, which is one or more names, as a phrase that can follow "The interval uses"."""
    return ", ".join(_METHODS[name] for name in method.split(", ") if name)
