"""Remakes the README's picture from the recorded answer to the main question.

Run `python docs/make_picture.py` in a clone. It needs Playwright, and Chromium on the PATH.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import workshop as w
from workshop_kit.display.marks import answer_page

PICTURE = Path(__file__).with_name("verified-answer.png")


def main() -> None:
    html = answer_page(w.ask(w.MAIN_QUESTION))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 1400}, device_scale_factor=1.2)
        page.set_content(html)
        page.add_style_tag(content="body { max-width: none }")  # as wide as a notebook
        page.add_style_tag(content=".ws { padding: 8px; font: 15px/1.55 Arial, sans-serif }")
        page.locator(".ws-mark").last.click()  # its popover covers the least of the answer
        page.locator(".ws").screenshot(path=PICTURE)
    print(f"Wrote {PICTURE}.")


if __name__ == "__main__":
    main()
