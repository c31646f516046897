"""What a legend says. Its entries are real labels of real artists, so matplotlib finds them too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from wvplots_py.canvas.artists.labels import Label
from wvplots_py.canvas.facts import Fact, line_of
from wvplots_py.canvas.layout.wrapping import set_wordings
from wvplots_py.canvas.legend.obstacles import is_guide
from wvplots_py.canvas.text import show_as_typed

Handle = Artist | tuple[Artist, ...]
_HIDDEN = "_nolegend_"


class LegendEntry(NamedTuple):
    """One row of a legend."""

    handle: Handle
    name: str
    facts: Sequence[Fact] = ()
    #: False for words that the user set through matplotlib, in which it may read maths.
    is_typed: bool = True


@dataclass(eq=False)
class Key:
    """A series or a mark that a legend names, with the numbers for its row of the table."""

    handle: Handle
    name: str
    facts: Sequence[Fact] = ()
    #: Whether the subtitle states its facts, so that it needs no row until another series joins it.
    is_lone: bool = False
    #: Its name on the data, which takes the place of its row wherever all such labels fit.
    label: Label | None = None

    def __post_init__(self) -> None:
        self.original_name = self.name
        #: The artists whose matplotlib label it sets.
        self.artists: list[Artist] = []

    @property
    def text(self) -> str:
        """Its name and numbers on one line, as ``ax.legend()`` shows them."""
        return f"{self.name}: {line_of(self.facts)}" if self.facts else self.name

    @property
    def text_on_data(self) -> str:
        """Such as "Yes (n = 109)"."""
        return f"{self.name} ({line_of(self.facts, ', ')})" if self.facts else self.name

    def write(self, name: str, facts: Sequence[Fact]) -> None:
        """Set its words, and the labels of its artists."""
        self.name, self.facts = name, facts
        for artist in self.artists:
            artist.set_label(_as_label(self.text))
        if self.label is not None:
            set_wordings(self.label, [self.text_on_data])
            show_as_typed([self.label], quietly=True)


class Keys:
    """The keys of the legend on `panel`, and what the user labels on `sources`."""

    def __init__(self, panel: Axes, sources: Sequence[Axes], panel_name: str = "") -> None:
        self.panel, self.sources, self.panel_name = panel, sources, panel_name
        self.own: list[Key] = []
        #: The panels in which matplotlib must find every key's label.
        self.labelled_panels = [panel]
        #: Whether a later call has added a series.
        self.is_joined = False

    def add(self, key: Key) -> bool:
        """Add a key, unless it repeats one. Return whether it did."""
        if any((other.original_name, other.facts) == (key.name, key.facts) for other in self.own):
            return False
        parts = key.handle if isinstance(key.handle, tuple) else (key.handle,)
        artist = next((part for part in parts if part.axes is not None), parts[0])
        is_taken = any(artist in other.artists for other in self.own)
        key.artists = [] if artist.axes is None or is_taken else [artist]
        for panel in self.labelled_panels:
            if artist.axes is not panel or is_taken:
                key.artists.append(panel.add_artist(_stand_in(artist)))
        if artist.axes is None and not isinstance(key.handle, tuple):
            key.handle = key.artists[0]
        key.write(key.name, key.facts)
        self.own.append(key)
        return True

    def entries(self, *, every_key: bool) -> list[tuple[LegendEntry, Key | None]]:
        """The rows as they now are, each with its key: series with numbers first, the user's last.

        A lone series has a row only beside another, or if `every_key` is wanted and none has one.
        """
        ours = {id(artist) for key in self.own for artist in key.artists}
        added = {
            label: (LegendEntry(handle, label, is_typed=False), None)
            for panel in self.sources
            for handle, label in zip(*panel.get_legend_handles_labels(), strict=True)
            if id(handle) not in ours
        }
        has_others = self.is_joined or bool(added)
        keys = [key for key in self.own if has_others or not key.is_lone]
        found: list[tuple[LegendEntry, Key | None]] = []
        for key in keys or (self.own if every_key else []):
            label = str(key.artists[0].get_label())
            if key.artists[0].axes is None or label.startswith("_"):
                continue
            if label == _as_label(key.text):
                found.append((LegendEntry(key.handle, key.name, key.facts), key))
            else:
                found.append((LegendEntry(key.handle, label, is_typed=False), None))
        return [*sorted(found, key=lambda pair: not pair[0].facts), *added.values()]


def rename_keys(legends: Sequence[Keys], labels: Mapping[Any, str] | Sequence[str]) -> None:
    """Give some series new names, or every entry of each legend a new text with no numbers."""
    every = [key for keys in legends for key in keys.own]
    names = list(dict.fromkeys(key.name for key in every))
    if isinstance(labels, Mapping):
        found = {
            old: [key for key in every if str(old) in (key.original_name, key.name)]
            for old in labels
        }
        if unknown := [old for old, keys in found.items() if not keys]:
            raise ValueError(f"The legend has no series {unknown[0]!r}; its entries are {names}.")
        for old, keys in found.items():
            for key in keys:
                key.write(str(labels[old]), key.facts)
        return
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise TypeError(f"labels must be a dict of new names or a list of texts; got {labels!r}.")
    texts = [str(text) for text in labels]
    shown = [[key for _, key in keys.entries(every_key=True) if key] for keys in legends]
    if {len(keys) for keys in shown if keys} != {len(texts)}:
        raise ValueError(f"labels needs one text for each of {names}; got {texts}.")
    for keys in filter(None, shown):
        for key, text in zip(keys, texts, strict=True):
            key.write(text, ())


def hide_the_rest(artists: Iterable[Artist]) -> None:
    """Leave only a panel's series for ``legend(names)``, which names artists in their order."""
    marks = list(artists)
    labelled = [a for a in marks if a.get_label() and not str(a.get_label()).startswith("_")]
    lines = [a for a in marks if isinstance(a, Line2D) and not is_guide(a)]
    series = set(labelled or lines or [a for a in marks if isinstance(a, Collection)])
    for artist in marks:
        if artist not in series:
            artist.set_label(_HIDDEN)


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
