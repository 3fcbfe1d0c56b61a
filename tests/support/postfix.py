"""A private Postfix on loopback, set up by the manual's recipe. Its only way out is the sink."""

import os
import re
import shutil
import smtplib
import subprocess
from pathlib import Path

from tests.support.daemons import eventually, listening, open_folder, program, unavailable
from tests.support.sink import PATIENCE, free_port

_MANUAL = Path(__file__).parents[2] / "docs" / "mail-routes.md"
_PRIVATE = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file_prefixes = {folder}
maillog_file = {folder}/log
myhostname = mail.duet.test
mydestination =
mynetworks = 127.0.0.1/32
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
alias_maps =
alias_database =
relayhost = [127.0.0.1]:{sink}
smtp_dns_support_level = disabled
smtpd_peername_lookup = no
in_flow_delay = 0
"""
_SERVICES = """
127.0.0.1:{port} inet n - n - - smtpd
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
relay unix - - n - - smtp
showq unix n - n - - showq
error unix - - n - - error
retry unix - - n - - error
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix:
    def __init__(self, sink, listener_port):
        self._bin = Path(program("postfix", "postfix")).parent
        if os.getuid():
            unavailable("only root can start Postfix")
        self.folder, self.port = open_folder(), free_port()
        recipe = re.search(r"```\n# /etc/postfix/main.cf\n(.*?)```", _MANUAL.read_text(), re.S)[1]
        recipe = recipe.replace("duet.example.org", "duet.test").replace("2525", str(listener_port))
        self._config = self.folder / "etc"
        self._config.mkdir()
        (self.folder / "queue").mkdir()
        private = _PRIVATE.format(folder=self.folder, sink=sink.port)
        (self._config / "main.cf").write_text(private + recipe)
        (self._config / "master.cf").write_text(_SERVICES.format(port=self.port))
        for path in self._config.iterdir():
            os.utime(path, (0, 0))  # Postfix waits for a file that has just been written

    def __enter__(self):
        try:
            self._run("postfix", "start")
            eventually(lambda: listening(self.port))
        except BaseException:
            self.__exit__(True)
            raise
        return self

    def __exit__(self, failure, *_):
        self._run("postfix", "abort", check=False)
        if failure:
            print(self.log()[-4000:])
        shutil.rmtree(self.folder, ignore_errors=True)

    def log(self):
        path = self.folder / "log"
        return path.read_text() if path.exists() else ""

    def queued(self):
        return len(self._run("postqueue", "-j").splitlines())

    def flush(self):
        self._run("postqueue", "-f")

    def from_outside(self):
        """A connection from a loopback address that is not in `mynetworks`."""
        return smtplib.SMTP("127.0.0.1", self.port, "example.org", PATIENCE, ("127.0.0.2", 0))

    def deliver(self, message):
        with self.from_outside() as smtp:
            smtp.sendmail(message["From"], [message["To"]], message.as_bytes())

    def _run(self, name, *arguments, check=True):
        command = [self._bin / name, "-c", self._config, *arguments]
        return subprocess.run(command, check=check, capture_output=True, text=True).stdout
