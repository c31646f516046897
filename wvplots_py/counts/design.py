"""How a sample was drawn, as far as that changes its intervals but not its estimates."""

from typing import Literal, NamedTuple, get_args

Interval = Literal["auto", "wald", "logit"]
INTERVALS = get_args(Interval)


class Design(NamedTuple):
    """What a variance must allow for, beside the weights and clusters that the tallies hold."""

    #: ``"wald"`` asks for the published large-sample formulas, with no small-sample correction.
    interval: Interval = "auto"
    #: The number of cross-validation folds, over all repeats; 0 without folds.
    folds: int = 0
    #: How many times the cross-validation was repeated, and so how often each case occurs.
    repeats: int = 1
    #: Whether the classes' shares were given, and so have no sampling error.
    fixed_prevalence: bool = False
    #: Whether weights are exposures, so that a heavy row varies less than a light one.
    exposure: bool = False

    @property
    def is_wald(self) -> bool:
        return self.interval == "wald"

    @property
    def refitting(self) -> float:
        """How many times a variance grows because the folds' models share their training rows.

        Nadeau and Bengio (2003), Machine Learning 52, 239-281.
        """
        folds = self.folds / self.repeats
        return 1.0 if self.is_wald or folds < 2 else 1 + folds / (folds - 1)
