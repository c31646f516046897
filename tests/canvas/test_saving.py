"""Formats, and places to save."""

import gzip
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from types import SimpleNamespace
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_pdf import PdfPages

import wvplots_py as wv
from tests.support import calibrated, saved

D = calibrated()


def roc(score="x"):
    return wv.ROCPlot(D, score, "y")


def references(svg):
    tree = ElementTree.fromstring(svg)
    used = {
        value.removeprefix("url(").strip("#)")
        for node in tree.iter()
        for key, value in node.items()
        if key.endswith(("href", "clip-path"))
    }
    assert used <= {node.get("id") for node in tree.iter()}
    return {name for name in used if not name.startswith("DejaVu")}  # equal glyphs may be shared


def test_two_svgs_share_no_id_and_each_finds_its_own():
    first = references(saved(wv.DoubleDensityPlot(D, "k", "y", threshold=2), "svg"))
    second = references(saved(roc(), "svg"))
    assert first
    assert second
    assert not first & second


@pytest.mark.parametrize("format", ["svgz", "eps", "ps", "pdf"])
def test_the_same_bytes_at_another_time(format, monkeypatch):
    first = saved(roc(), format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert saved(roc(), format) == first
    if format == "svgz":
        assert gzip.decompress(first) == saved(roc(), "svg")
        assert first[4:8] == bytes(4)


def test_eps_mixes_a_translucent_fill_and_leaves_the_figure_as_it_was(caplog):
    plot = roc()
    before = saved(plot)
    assert re.search(rb"\n0\.95 setgray\nfill", saved(plot, "eps"))
    assert "transparency" not in caplog.text
    assert saved(plot) == before


def test_eps_mixes_two_fills_where_they_overlap():
    plot = wv.DoubleDensityPlot(D, "x", "y")
    before, mixed = saved(plot), np.ones(3)
    for fill in plot.axes[0].collections:
        *color, alpha = fill.get_facecolor()[0]
        mixed = alpha * np.array(color) + (1 - alpha) * mixed
    painted = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) setrgbcolor", saved(plot, "eps"))
    assert np.abs(np.array(painted).astype(float) - mixed).max(axis=1).min() < 0.002
    assert saved(plot) == before


@pytest.mark.parametrize(
    "style", [{}, {"font.sans-serif": "STIXGeneral"}, {"text.hinting": "none"}]
)
def test_a_png_is_the_one_that_savefig_draws(style):
    saved(roc())  # whose texts are remembered
    with mpl.rc_context(style):
        plot, theirs = roc(), io.BytesIO()
        plot.figure.savefig(theirs, pil_kwargs={"compress_level": 3})
        assert saved(plot) == theirs.getvalue()


def test_eps_shows_many_points_on_the_background():
    eps = saved(wv.ScatterHist(calibrated(6000), "x", "x2"), "eps", dpi=50).decode()
    digits = re.search(r"colorimage\n([0-9a-f\n]+)\n", eps)[1]
    pixels = np.frombuffer(bytes.fromhex(digits), np.uint8)
    assert 0.2 < (pixels == 255).mean() < 0.8


def test_pdf_text_is_truetype_and_no_one_sees_a_changed_setting():
    seen = []

    class Witness(Artist):
        def draw(self, renderer):
            seen.append(mpl.rcParams["pdf.fonttype"])

    plot = roc()
    plot.figure.add_artist(Witness())
    content = saved(plot, "pdf")
    assert b"/FontFile2" in content
    assert b"/Type3" not in content
    assert seen == [3]
    assert b"/Type3" in saved(plot, "pdf", backend="pdf")


def test_pdf_follows_savefig_dpi():
    plot = wv.ScatterHist(calibrated(6000), "x", "x2")
    widths = []
    for dpi in (50, 100):
        with mpl.rc_context({"savefig.dpi": dpi}):
            widths.append(int(re.search(rb"/Width (\d+)", saved(plot, "pdf"))[1]))
    assert widths[1] == pytest.approx(2 * widths[0], abs=4)


def test_pdf_pages_and_open_files(tmp_path):
    with PdfPages(tmp_path / "all.pdf") as pages:
        roc().save(pages)
        roc("x2").save(pages)
        assert pages.get_pagecount() == 2
    assert plt.get_fignums() == []
    with (tmp_path / "a.svg").open("wb") as file:
        roc().save(file)
    assert (tmp_path / "a.svg").read_bytes() == saved(roc(), "svg")
    with pytest.raises(TypeError, match="binary mode"):
        roc().save(io.StringIO())


def test_an_open_temporary_file_can_be_read_back():
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        plot = roc().save(file.name)
        assert file.read() == saved(plot)


def test_links_and_permissions_hold(tmp_path):
    real = tmp_path / "real.png"
    real.write_bytes(bytes(10**6))
    real.chmod(0o600)
    (tmp_path / "soft.png").symlink_to("real.png")
    (tmp_path / "hard.png").hardlink_to(real)
    plot = roc().save(tmp_path / "soft.png")
    assert real.stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "hard.png").read_bytes() == saved(plot)


def test_a_read_only_file_is_refused(tmp_path):
    (tmp_path / "a.png").touch(0o444)
    if os.access(tmp_path / "a.png", os.W_OK):
        pytest.skip("this user may write any file")
    with pytest.raises(PermissionError):
        roc().save(tmp_path / "a.png")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_old_content_or_no_file(tmp_path):
    old = {"short": b"old", "long": b"old" * 1000}
    for name, content in old.items():
        (tmp_path / name).write_bytes(content)
    script = (
        "import resource, sys\n"
        "from wvplots_py.canvas.saving import write\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "for path in sys.argv[1:]:\n"
        "    try: write(path, bytes(5000))\n"
        "    except OSError: print('failed')\n"
    )
    paths = [tmp_path / name for name in [*old, "new"]]
    assert subprocess.check_output([sys.executable, "-c", script, *paths]).count(b"failed") == 3
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == old


def test_bad_paths_are_clear_errors(tmp_path):
    plot = roc()
    with pytest.raises(FileNotFoundError, match=r"folder .* does not exist"):
        plot.save(tmp_path / "nowhere" / "a.png")
    with pytest.raises(ValueError, match="suffix 'docx' is not one of"):
        plot.save(tmp_path / "a.docx")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def cairo(monkeypatch):
    """A stand-in for the cairo backend, whose writers take no metadata and no Pillow options."""

    class FigureCanvas(FigureCanvasBase):
        def print_png(self, file, *, bbox_inches_restore=None, **_):
            assert not {"metadata", "pil_kwargs"} & set(_)
            file.write(b"by cairo")

        print_pdf = print_svg = print_png

    module = SimpleNamespace(FigureCanvas=FigureCanvas)
    monkeypatch.setitem(sys.modules, "matplotlib.backends.backend_cairo", module)


@pytest.mark.usefixtures("cairo")
@pytest.mark.parametrize("format", ["png", "pdf", "svg"])
def test_another_backend_writes_the_file_each_time(format, monkeypatch):
    plot = roc()
    assert saved(plot, format, backend="cairo") == b"by cairo"
    monkeypatch.setattr(mpl, "get_backend", lambda **_: "GTK4Cairo")
    assert saved(plot, format) == b"by cairo"
    assert saved(plot, "jpg", dpi=20).startswith(b"\xff\xd8")  # which cairo does not write


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_pgf_code_keeps_its_dense_points_beside_it(tmp_path):
    with mpl.rc_context({"pgf.texsystem": "pdflatex"}):
        wv.ScatterBoxPlot(calibrated(6000), "g", "x").save(tmp_path / "points.pgf", dpi=30)
    assert "{points-img0.png}" in (tmp_path / "points.pgf").read_text()
    assert (tmp_path / "points-img0.png").read_bytes().startswith(b"\x89PNG")
