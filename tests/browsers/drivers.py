"""Starts Firefox or WebKitGTK under Selenium, with a home folder of its own and no networking."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from typing import NamedTuple

from selenium import webdriver

from browsers.window import Window, eventually


class Device(NamedTuple):
    width: int
    height: int
    dark: bool
    has_mouse: bool


LAPTOP = Device(1366, 768, dark=False, has_mouse=True)
PHONE = Device(390, 780, dark=True, has_mouse=False)

# For each browser: the names that a program may have, and where it comes from.
PROGRAMS = {
    "firefox": {
        ("firefox-esr", "firefox"): "Debian's package firefox-esr",
        ("geckodriver",): "conda-forge's package geckodriver, or `cargo install geckodriver`",
    },
    "webkit": {
        ("WebKitWebDriver",): "Debian's package webkit2gtk-driver",
        ("Xvfb",): "Debian's package xvfb",
    },
}

QUIET_FIREFOX = {
    # With no names to look up, only 127.0.0.1 is left.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
}
COARSE_POINTER, FINE_POINTER_THAT_HOVERS = 1, 6

# MiniBrowser's toolbar would keep the window wider than a phone.
NARROW_TOOLBAR = "button, entry { min-width: 0; margin: 0; padding: 0; }"
ROOM_FOR_BARS = 100


def find(names):
    return next(filter(None, map(shutil.which, names)), None)


def missing(browser):
    return [
        f"{names[0]} is not on PATH. Install {source}."
        for names, source in PROGRAMS[browser].items()
        if not find(names)
    ]


def _environment(home):
    """Nothing of the user's desktop is read, or written to."""
    personal = ("XDG_", "DBUS_", "WAYLAND_", "GTK_", "GDK_")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(personal)}
    return kept | {"HOME": str(home)}


@contextmanager
def firefox(home, device):
    program, geckodriver = map(find, PROGRAMS["firefox"])
    pointer = FINE_POINTER_THAT_HOVERS if device.has_mouse else COARSE_POINTER
    preferences = QUIET_FIREFOX | {
        "browser.download.dir": str(home),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "layout.css.prefers-color-scheme.content-override": 0 if device.dark else 1,
        "ui.useOverlayScrollbars": int(not device.has_mouse),
        "ui.primaryPointerCapabilities": pointer,
        "ui.allPointerCapabilities": pointer,
    }
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    for name, value in preferences.items():
        options.set_preference(name, value)
    # Without this, a release ignores `services.settings.server`.
    env = _environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    # Given a driver's path, Selenium does not run its manager, which downloads and reports.
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver, env=env)) as driver:
        window = Window(driver, home)
        driver.script.add_javascript_error_handler(lambda entry: window.faults.append(entry.text))
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle,
            viewport={"width": device.width, "height": device.height},
        )
        yield window


@contextmanager
def _display(xvfb, device):
    """A screen that one window fills, since the focus goes to whatever is under the pointer."""
    size = f"{device.width}x{device.height + ROOM_FOR_BARS}x24"
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = screen.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            screen.terminate()


@contextmanager
def webkit(home, device):
    """WebKitGTK's MiniBrowser has a mouse at any size, and no updates or telemetry to turn off."""
    webkit_driver, xvfb = map(find, PROGRAMS["webkit"])
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    if device.dark:
        options.add_argument("--dark-mode")
    with _display(xvfb, device) as display:
        env = _environment(home) | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(webkit_driver, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            window = Window(driver, home)
            toolbar = window.run("return outerHeight - innerHeight")
            driver.set_window_size(device.width, device.height + toolbar)
            eventually(lambda: window.run("return innerWidth"), device.width)
            yield window


BROWSERS = {"firefox": firefox, "webkit": webkit}
