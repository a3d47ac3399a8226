"""Reads README.md and docs/."""
import re

from harness import ROOT

PAGES = {path.name: path.read_text()
         for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXT = "\n".join(PAGES.values())
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def blocks(text, language):
    return [body for kind, body in FENCE.findall(text) if kind == language]


def spans(text):
    """What is set as code within the prose."""
    return re.findall(r"`([^`]+)`", FENCE.sub("", text))


def sections(text):
    return re.split(r"(?m)^## ", text)


def table(page, heading):
    """The rows of cells of the first table under a heading."""
    below = re.split(rf"(?m)^#+ {heading}\n", PAGES[page])[1]
    lines = re.search(r"(?m)(^\|.*\n)+", below)[0].splitlines()[2:]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]
