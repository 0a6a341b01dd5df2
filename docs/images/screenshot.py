"""Makes chains.png from the default model's output: `python -m docs.images.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from arabic_coref import Resolver
from arabic_coref.render import html_page
from tests.render import chromium

HERE = Path(__file__).parent
document = Resolver.load().resolve((HERE.parent.parent / "fixtures/news.txt").read_text("utf-8"))

with TemporaryDirectory() as folder, chromium.start() as browser:
    page = Path(folder) / "chains.html"
    page.write_text("".join(html_page([document])), "utf-8")
    browser.get(page.as_uri())
    metrics = {"width": 960, "height": 800, "deviceScaleFactor": 2, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.execute_script("document.querySelector('.ac-entities li').focus()")
    browser.find_element("css selector", ".arabic-coref").screenshot(str(HERE / "chains.png"))
