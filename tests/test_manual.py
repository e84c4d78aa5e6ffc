"""The manual's examples run as doctests; this checks what they cannot."""

import re
from pathlib import Path

import pytest

import rollwise
import rollwise.blackjack

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("module", [rollwise, rollwise.blackjack])
def test_the_reference_lists_every_public_name_with_its_members(module):
    sections = re.split(r"^## ", (ROOT / "docs/api.md").read_text("utf-8"), flags=re.MULTILINE)
    (section,) = (text for text in sections if f"`{module.__name__}`" in text.splitlines()[0])
    rows = [line.split("|")[1:3] for line in section.splitlines() if line.startswith("| `")]
    listed = {
        name: set(re.findall(r"`(\w+)", members))
        for names, members in rows
        for name in re.findall(r"`(\w+)", names)
    }
    public = {name for name in module.__all__ if name[0] != "_"} - {"blackjack"}
    assert set(listed) == public
    inherited = {"keys", "values", "items", "get"}
    for name in public:
        if isinstance(kind := getattr(module, name), type):
            members = {member for member in vars(kind) if member[0] != "_"}
            assert members - inherited <= listed[name], name
            if not hasattr(kind, "__dataclass_fields__") and not kind.__dictoffset__:
                assert listed[name] - {"None"} <= {*dir(kind), "rules"}, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
