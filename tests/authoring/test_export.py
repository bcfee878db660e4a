import os
import shutil

import pytest
from helpers import NOTEBOOKS, workshop


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "clé USB"
    workshop("export", folder)
    return folder


@pytest.fixture
def page():
    browser = (
        os.environ.get("TEST_BROWSER") or shutil.which("chromium") or shutil.which("google-chrome")
    )
    if not browser:
        pytest.skip("no Chromium on PATH, and TEST_BROWSER is not set")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        opened = playwright.chromium.launch(executable_path=browser)
        yield opened.new_context(offline=True, has_touch=True).new_page()


@pytest.mark.slow
def test_every_page_opens_offline_with_its_links_and_pictures(site, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    for path in site.glob("*.html"):
        page.goto(path.as_uri())
        links = page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))")
        assert [
            x for x in links if not x.startswith(("https:", "#")) and not (site / x).exists()
        ] == []
        assert page.eval_on_selector_all("img", "all => all.every(i => i.naturalWidth && i.alt)")
    assert {url.split(":")[0] for url in requested} <= {"file", "data"}


def test_the_keyboard_reaches_a_lesson_and_a_popover(site, page):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reached {selector}")

    page.goto((site / "index.html").as_uri())
    tab_to(f'a[href="{NOTEBOOKS[5].stem}.html"]')
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.locator(".ws-pop:visible").count() == 0
    tab_to(".ws-verified")
    assert "Record:" in page.locator(".ws-pop:visible").inner_text()


@pytest.mark.parametrize("action", ["hover", "tap"])
def test_a_pointer_opens_a_popover(site, page, action):
    page.goto((site / f"{NOTEBOOKS[5].stem}.html").as_uri())
    getattr(page.locator(".ws-flagged").first, action)()
    assert "Why:" in page.locator(".ws-pop:visible").inner_text()


@pytest.mark.slow
def test_export_does_not_overwrite_someone_elses_page(site, tmp_path):
    workshop("export", site)
    (tmp_path / "index.html").write_text("mine")
    assert workshop("export", tmp_path, check=False).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
