"""Reads displays and presses a table's buttons as the page would, without a browser."""

import functools
import time

from bs4 import BeautifulSoup

AWKWARD_NAME = "<b>[red]$x$"


@functools.lru_cache(maxsize=2)
def parse(html):
    page = BeautifulSoup(html, "html.parser")
    for style in page("style"):
        style.decompose()
    return page


def drawn(thing):
    return parse(thing._repr_html_())


def text(element):
    return " ".join(element.get_text().split())


def rows(element):
    return [[text(cell) for cell in row(["th", "td"])] for row in element("tr")]


class Page:
    def __init__(self, widget):
        self.widget = widget

    @property
    def frame(self):
        return self.widget.get_state()["_frame"]

    def find(self, selector):
        return parse(self.frame["html"]).select(selector)

    def text(self, selector):
        return " ".join(map(text, self.find(selector)))

    def send(self, action, value="", text="", moment=None):
        moment = self.frame["moment"] if moment is None else moment
        message = {"action": action, "value": value, "text": text, "moment": moment}
        self.widget._handle_custom_msg(message, [])

    def click(self, selector):
        button = self.find(selector)[0]
        self.send(button["data-action"], button.get("data-value", ""))

    def type(self, label, text):
        (field,) = (field for field in self.find("input") if field["aria-label"] == label)
        self.send(field["data-action"], field["data-value"], text)

    def press(self, keys):
        for key in keys:
            self.click(f'[aria-keyshortcuts="{key}"]')

    def settle(self):
        """Lets bots move and background work end."""
        deadline = time.monotonic() + 60
        while self.frame["pause"] is not None:
            assert time.monotonic() < deadline
            time.sleep(self.frame["pause"] / 20)
            self.send("advance")
