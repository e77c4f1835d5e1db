"""Spelling and layout that several targets share."""

import re
import subprocess
import textwrap

from kinds import ROOT, Value

Files = dict[str, str]

NOTICE = "Generated from settings/declared by settings/generate. Don't edit it."
CPP_NOTICE = f"// {NOTICE}\n// clang-format off\n"
WIDTH = 120


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in re.split(r"[._]", name))


def snake(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def title(name: str) -> str:
    return " ".join(word.capitalize() for word in re.split(r"[._]", name))


def constant(choice: str, word: str) -> str:
    """Gives the name that an option has in the C header."""
    return f"SPLINELAY_{snake(choice)}_{word.replace('.', '_')}".upper()


def sentences(*texts: str) -> str:
    return " ".join(text for text in texts if text)


def comment(text: str, mark: str, indent: int = 0) -> str:
    lines = textwrap.wrap(text, WIDTH - indent - len(mark) - 1, break_on_hyphens=False)
    return "".join(f"{' ' * indent}{mark} {line}\n" for line in lines)


def number(value: Value) -> str:
    """Spells a number for people."""
    assert isinstance(value, int | float)
    return f"{int(value):,}" if value == int(value) else f"{value:g}"


def real(value: Value) -> str:
    """Spells a floating-point number for Rust and C++."""
    assert isinstance(value, int | float)
    return repr(float(value))


def parts(value: Value) -> list[Value]:
    assert isinstance(value, list)
    return value


def rust(code: str) -> str:
    command = ["rustfmt", "--edition", "2024"]
    return subprocess.run(
        command, input=f"// {NOTICE}\n\n{code}", cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def with_regions(path: str, regions: dict[str, str]) -> Files:
    """Fills the parts of a hand-written file that lie between its `generated: NAME` and `end generated` lines."""
    text = (ROOT / path).read_text(encoding="utf-8")
    for name, body in regions.items():
        found = re.search(rf"generated: {re.escape(name)}(?: -->)?\n(.*?)^[^\n]*end generated", text, re.S | re.M)
        assert found, f"{path} has no region for {name}"
        text = text[: found.start(1)] + body + text[found.end(1) :]
    return {path: text}
