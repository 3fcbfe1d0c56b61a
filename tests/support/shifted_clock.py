"""Moves the wall clock of a server's process while it runs, and leaves its monotonic clock be."""

_ON_STARTUP = """
import pathlib, threading, time
import time_machine

def follow(file=pathlib.Path(__file__).with_name("shift"), traveller=None):
    shifted = 0.0
    while True:
        if (wanted := float(file.read_text())) != shifted:
            traveller.shift(wanted - shifted)
            shifted = wanted
        time.sleep(0.02)

traveller = time_machine.travel(time.time()).start()
threading.Thread(target=follow, kwargs={"traveller": traveller}, daemon=True).start()
"""


class ShiftedClock:
    def __init__(self, folder):
        self._folder = folder / "clock"
        self._folder.mkdir()
        (self._folder / "sitecustomize.py").write_text(_ON_STARTUP)
        self.settings = {"PYTHONPATH": str(self._folder)}
        (self._folder / "shift").write_text("0")

    def set(self, ahead):
        (self._folder / "next").write_text(str(ahead.total_seconds()))
        (self._folder / "next").replace(self._folder / "shift")
