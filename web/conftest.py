import functools

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def launch():
    with sync_playwright() as playwright:
        yield functools.cache(lambda kind: kind(playwright))
