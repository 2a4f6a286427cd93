"""The `tablesim` command."""

import atexit
import functools
import gc
import os
import pkgutil
import sys
import warnings
from typing import Annotated, NoReturn

import typer

from simcore.inputs.errors import InputError
from tablesim import __version__
from tablesim.cli import commands, common
from tablesim.cli.watchdog import INTERRUPTED, ending_soon_after_ctrl_c

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _module in pkgutil.iter_modules(commands.__path__):
    _command = pkgutil.resolve_name(f"{commands.__name__}.{_module.name}:{_module.name}")
    app.command()(common.with_deck(_command))


@app.callback(invoke_without_command=True)
def tablesim(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A research simulator for tabletop games."""
    if version or context.invoked_subcommand is None:
        print(__version__ if version else context.get_help())
        raise typer.Exit


def main() -> NoReturn:
    """A user's mistake is one line on standard error, and exit status 2."""
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    atexit.register(gc.freeze)  # nor is there any point in collecting it at the end
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # for ♠ and Chinese
    try:
        with ending_soon_after_ctrl_c(), warnings.catch_warnings():
            warnings.showwarning = functools.partial(_warn, set())
            status = app(standalone_mode=False, prog_name="tablesim")
        sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except typer.TyperException as error:
        _fail(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except BrokenPipeError:
        # Or Python complains at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    except OSError as error:
        _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}")
    sys.exit(status or 0)


def _warn(said: set[str], message: object, *place: object) -> None:
    """On one line, and once, however many variants or threads meet it."""
    if (text := _one_line(str(message))) not in said:
        said.add(text)
        print(f"tablesim: warning: {text}", file=sys.stderr)


def _fail(message: str) -> NoReturn:
    print(f"tablesim: {_one_line(message)}", file=sys.stderr)
    sys.exit(2)


def _one_line(message: str) -> str:
    """It may quote a file, whose control characters must not reach the terminal."""
    from simcore.display.language import printable  # a run without a mistake loads no text

    return printable(" ".join(message.split()))
