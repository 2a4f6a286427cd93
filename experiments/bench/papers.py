"""The suite's rows as a table for a paper: a line for each method, and a column for each task."""

import itertools
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from simcore.inputs.files import start_of, write_text
from tablesim import __version__
from tablesim.experiments.bench import suite
from tablesim.experiments.bench.tasks import Row

MARK = "The tablesim suite"
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[*"},  # which would be taken for a part of \\
}


def _lines(rows: Sequence[Row], escaped: Callable[[str], str]) -> list[list[str]]:
    lines = {"": ["method", "seeds", *dict.fromkeys(row.task for row in rows)]}
    for row in rows:
        cell = f"{100 * row.win_rate:.1f} ({100 * row.low:.1f} to {100 * row.high:.1f})"
        seeds = "-" if row.method in suite.BUILT_IN else str(row.seeds)
        cell += ", by changed agents" * row.changed
        lines.setdefault(row.method, [row.method, seeds]).append(cell)
    return [list(map(escaped, line)) for line in lines.values()]


def _caption(rows: Sequence[Row]) -> str:
    tasks = [suite.TASKS[row.task] for row in rows]
    envs = " and ".join(sorted({task.env for task in tasks}))
    deals = " or ".join(f"{count:,}" for count in sorted({task.deals for task in tasks}))
    return (
        f"Games won, in percent, on {deals} deals of seed {suite.SEED}. A 95% interval covers the "
        f"deals, and the training seeds where there are several. tablesim {__version__}, {envs}."
    )


def _in_markdown(text: str) -> str:
    """An underscore within a word is plain text already."""
    return re.sub(r"[\\`*\[\]<>|&~$!]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def _in_latex(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))


def markdown(rows: Sequence[Row]) -> str:
    header, *lines = _lines(rows, _in_markdown)
    table = (f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *lines))
    return "\n".join([f"<!-- {MARK} -->", "", *table, "", _caption(rows), ""])


def latex(rows: Sequence[Row]) -> str:
    header, *lines = _lines(rows, _in_latex)
    return "\n".join(
        [
            f"% {MARK}. It needs booktabs; and for names in other than Latin letters, XeLaTeX.",
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_in_latex(_caption(rows))}}}",
            rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}",
            r"\toprule",
            " & ".join(header) + r" \\",
            r"\midrule",
            *(" & ".join(line) + r" \\" for line in lines),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
            "",
        ]
    )


def keep_tables(folder: Path, rows: Sequence[Row]) -> None:
    """They replace only tables whose methods and tasks they have too, and else get a number."""
    text = markdown(rows)
    for number in itertools.count(1):
        stem = "suite" if number == 1 else f"suite-{number}"
        md, tex = folder / f"{stem}.md", folder / f"{stem}.tex"
        are_ours = all(MARK.encode() in start_of(path) for path in (md, tex) if path.exists())
        old = md.read_text("utf-8", "replace") if are_ours and md.exists() else ""
        if are_ours and _headings(old) <= _headings(text):
            break
    write_text(md, text)
    write_text(tex, latex(rows))


def _headings(table: str) -> set[str]:
    """Of the columns and the lines of a table in Markdown."""
    lines = [line[2:-2].split(" | ") for line in table.split("\n") if line.startswith("| ")]
    return {cell for line in lines[:1] for cell in line} | {line[0] for line in lines}
