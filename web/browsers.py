"""The browsers that tests run in. Each function returns one, and the options for its pages."""

import os
import shutil
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Browser, Playwright

Launched = tuple[Browser, dict[str, Any]]
Settings = dict[str, str | float | bool]
Kind = Callable[[Playwright], Launched]

# With no GPU a frame costs by the pixel. The window is tall enough for the side panel with a section open.
SCALE = 0.5
CHROMIUM_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"]
CHROMIUM_FLAGS += [f"--force-device-scale-factor={SCALE}", "--window-size=900,1000"]


def chromium(playwright: Playwright) -> Launched:
    # A display that does not answer would cost it WebGL.
    environment: Settings = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS, env=environment)
    return browser, {"no_viewport": True, "permissions": ["clipboard-read", "clipboard-write"]}


def firefox(playwright: Playwright) -> Launched:
    """It has WebGL only on a display."""
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr")
    preferences: Settings = {
        "webgl.force-enabled": True,
        "dom.events.testing.asyncClipboard": True,
        "layout.css.devPixelsPerPx": str(SCALE),
    }
    browser = playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, headless=False, firefox_user_prefs=preferences
    )
    return browser, {"viewport": {"width": 900, "height": 900}, "device_scale_factor": SCALE}


def phone(playwright: Playwright) -> Launched:
    browser, _ = chromium(playwright)
    return browser, {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": SCALE,
        "has_touch": True,
        "is_mobile": True,
    }
