"""The code in the guide and the C# page is that of examples which tests run."""
import re
import textwrap

import pytest

from harness import ROOT


def quotes(source, block):
    """Whether the block is whole lines of the source, at any one indent."""
    lines, size = source.splitlines(keepends=True), block.count("\n")
    return any(textwrap.dedent("".join(lines[i:i + size])) == block for i in range(len(lines)))


@pytest.mark.parametrize("page", ["guide.md", "csharp.md"])
def test_each_block_is_in_the_example_that_was_last_linked(page):
    text = (ROOT / "docs" / page).read_text()
    blocks = [block for block in re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)
              if block[1] != "sh"]
    assert blocks
    for block in blocks:
        example = re.findall(r"\]\(\.\./(examples/\S+\.\w+)\)", text[:block.start()])[-1]
        assert quotes((ROOT / example).read_text(), block[2]), f"not in {example}:\n{block[2]}"
