"""What a legend says. Its entries are real labels of real artists, so matplotlib finds them too."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from wvplots_py.canvas.legend.obstacles import is_guide

Handle = Artist | tuple[Artist, ...]
_HIDDEN = "_nolegend_"
_NUMBER = re.compile(r"(?<== )[^\s,]+(?:,\d+)*")


@dataclass(eq=False)
class Key:
    """One entry: what it shows, what it says, and the artists that carry its label."""

    handle: Handle
    original: str
    carriers: list[Artist]
    #: Whether it is shown even while its series is the only one.
    alone: bool
    #: Its words as typed, and then ever shorter forms of them.
    forms: Sequence[str] = ()
    #: Its forms once a later call has added a series.
    joined: Sequence[str] = ()

    @property
    def typed(self) -> str:
        return self.forms[0]

    def write(self, forms: Sequence[str]) -> None:
        self.forms = forms
        for artist in self.carriers:
            artist.set_label(_as_label(self.typed))


class Keys:
    """The entries of the legend on `panel`, with any that the user adds to `sources`."""

    def __init__(self, panel: Axes, sources: Sequence[Axes]) -> None:
        self.panel, self.sources = panel, sources
        self.own: list[Key] = []

    def add(self, handle: Handle, forms: Sequence[str], *, alone: bool = True) -> None:
        """Add an entry, once however often it is given."""
        text = forms[0]
        if any(key.original == text for key in self.own):
            return
        for key in self.own:
            if key.handle is handle and not key.alone:
                key.alone, key.joined, key.original = True, key.forms, text
                key.write(forms)
                return
        parts = handle if isinstance(handle, tuple) else (handle,)
        artist = next((part for part in parts if part.axes is not None), parts[0])
        taken = any(artist in key.carriers for key in self.own)
        carriers = [] if artist.axes is None or taken else [artist]
        if artist.axes is not self.panel or taken:
            carriers.append(self.panel.add_artist(_stand_in(artist)))
        if artist.axes is None and not isinstance(handle, tuple):
            handle = carriers[0]
        self.own.append(Key(handle, text, carriers, alone))
        self.own[-1].write(forms)

    def join(self) -> None:
        """Name every series, before the other entries, now that several calls have drawn here."""
        series = [key for key in self.own if key.joined or not key.alone]
        for key in series:
            if key.joined and key.typed == key.original:
                key.original = key.joined[0]
                key.write(key.joined)
            key.alone, key.joined = True, key.forms
        self.own = [*series, *(key for key in self.own if key not in series)]

    def entries(self, *, asked_for: bool) -> list[tuple[Handle, str, bool]]:
        """Each handle and text as they now are, and whether the text is ours, to show as typed."""
        carriers = {id(artist) for key in self.own for artist in key.carriers}
        added = {
            label: (handle, label, False)
            for panel in self.sources
            for handle, label in zip(*panel.get_legend_handles_labels(), strict=True)
            if id(handle) not in carriers
        }
        keys = self.own if added else [key for key in self.own if key.alone]
        found = []
        for key in keys or (self.own if asked_for else []):
            label = str(key.carriers[0].get_label())
            is_ours = label == _as_label(key.typed)
            if key.carriers[0].axes is not None and not label.startswith("_"):
                found.append((key.handle, key.typed if is_ours else label, is_ours))
        return [*found, *added.values()]

    def rename(self, names: Mapping[Any, str]) -> None:
        """Replace the series' names, keeping their numbers."""
        for key in self.own:
            for name in sorted(names, key=lambda name: -len(str(name))):
                rests = [_after_name(text, str(name)) for text in (key.original, key.typed)]
                if rest := [rest for rest in rests if rest is not None]:
                    is_whole = key.typed.endswith(rest[0])
                    forms = key.forms if is_whole else [key.original]
                    old = len(forms[0]) - len(rest[0])
                    key.write([f"{names[name]}{form[old:]}" for form in forms])
                    break

    def wording(self, text: str, form: int) -> str:
        """One of the shorter forms of an entry's text, as far as it has them."""
        forms = next((key.forms for key in self.own if key.typed == text), [text])
        return forms[min(form, len(forms) - 1)]


def rename_keys(legends: Sequence[Keys], labels: Mapping[Any, str] | Sequence[str]) -> None:
    """Give some series new names, or every entry of each legend a new text."""
    texts = list(dict.fromkeys(key.typed for keys in legends for key in keys.own))
    if isinstance(labels, Mapping):
        known = [text for keys in legends for k in keys.own for text in (k.original, k.typed)]
        for name in labels:
            if all(_after_name(text, str(name)) is None for text in known):
                raise ValueError(f"The legend has no series {name!r}; its entries are {texts}.")
        for keys in legends:
            keys.rename(labels)
        return
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise TypeError(f"labels must be a dict of new names or a list of texts; got {labels!r}.")
    filled, labels = [keys.own for keys in legends if keys.own], list(labels)
    if {len(own) for own in filled} != {len(labels)}:
        raise ValueError(f"labels needs one text for each of {texts}; got {labels}.")
    for own in filled:
        for key, text in zip(own, labels, strict=True):
            key.write([str(text)])


def merged_wordings(legends: Sequence[Keys]) -> dict[str, str]:
    """New words for the first legend's entries that list the numbers of all, in their order.

    There are none unless the legends' shortest wordings differ only in their numbers.
    """
    numbers: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for key in (key for keys in legends for key in keys.own):
        numbers[tuple(_NUMBER.split(key.forms[-1]))].append(_NUMBER.findall(key.forms[-1]))
    wordings = {}
    for key in legends[0].own:
        words = tuple(_NUMBER.split(key.forms[-1]))
        if len(numbers[words]) == len(legends):
            lists = [", ".join(values) for values in zip(*numbers.pop(words), strict=True)]
            wordings[key.typed] = "".join(a + b for a, b in zip(words, [*lists, ""], strict=True))
        elif len(numbers[words]) == 1:
            del numbers[words]  # an entry for the whole plot
    return {} if numbers else wordings


def hide_the_rest(artists: Iterable[Artist]) -> None:
    """Leave only a panel's series for ``legend(names)``, which names artists in their order."""
    marks = list(artists)
    labelled = [a for a in marks if a.get_label() and not str(a.get_label()).startswith("_")]
    lines = [a for a in marks if isinstance(a, Line2D) and not is_guide(a)]
    series = set(labelled or lines or [a for a in marks if isinstance(a, Collection)])
    for artist in marks:
        if artist not in series:
            artist.set_label(_HIDDEN)


def _after_name(text: str, name: str) -> str | None:
    """The rest of an entry that starts with `name`, "column: name" or "Ranked by name"."""
    match = re.match(rf"(?:[^:,]*(?::| =| by) )??{re.escape(name)}(?=$|[,:\n]| [(·])", text)
    return match and text[match.end() :]


def _as_label(text: str) -> str:
    """matplotlib reads dollars as maths, and skips a label that starts with an underscore."""
    escaped = text.replace("$", r"\$")
    return f"\N{ZERO WIDTH SPACE}{escaped}" if text.startswith("_") else escaped


def _stand_in(artist: Any) -> Artist:
    """An empty artist with the same look."""
    twin: Artist
    if isinstance(artist, Line2D | Patch):
        twin = Line2D([], []) if isinstance(artist, Line2D) else Polygon(np.empty((0, 2)))
        twin.update_from(artist)
    elif isinstance(artist, PolyCollection):
        face = np.reshape(artist.get_facecolor(), (-1, 4))[0]
        twin = Polygon(np.empty((0, 2)), facecolor=face, hatch=artist.get_hatch(), linewidth=0)
    else:
        shades = [*artist.get_facecolor(), *artist.get_edgecolor()]
        twin = Line2D([], [], color=shades[0], marker="o", linestyle="")
    twin.set_in_layout(False)
    return twin
