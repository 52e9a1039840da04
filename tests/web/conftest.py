import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.reports.test_browser import OFFLINE


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which(playwright.chromium.executable_path) or shutil.which("chromium")
        assert path, "These tests need Chromium. Run `make browser`."
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)
