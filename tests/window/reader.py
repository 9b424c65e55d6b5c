"""A screen reader's view of the lab, through AT-SPI. Its arguments are the command that opens the lab."""

import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

heard = []


def wait(what, attempt):
    deadline = time.monotonic() + 90
    while not (found := attempt()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        while GLib.MainContext.default().iteration(False):
            pass
        time.sleep(0.2)
    return found


def find(name):
    desktop = pyatspi.Registry.getDesktop(0)
    return wait(name, lambda: pyatspi.findDescendant(desktop, lambda node: node and node.name.startswith(name)))


switch_on = "--dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set string:org.a11y.Status"
for switch in ("IsEnabled", "ScreenReaderEnabled"):
    command = f"dbus-send --session --print-reply {switch_on} string:{switch} variant:boolean:true"
    subprocess.run(command.split(), check=True)
pyatspi.Registry.registerEventListener(lambda event: heard.append(event.any_data), "object:announcement")

with subprocess.Popen(sys.argv[1:]) as game:
    try:
        assert find("algorithm").getRoleName() == "combo box"
        find("A path of cost")
        find("Back").queryAction().doAction(0)
        wait("the step", lambda: any(words.startswith("Step 540 closes") for words in heard))
    finally:
        game.kill()
