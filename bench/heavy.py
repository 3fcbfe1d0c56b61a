"""How long another player's move takes while the server is dealing with a hostile mail."""

import smtplib
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from bench import timing
from bench.sink import Sink
from tests.support.heavy_mail import HEAVY, around
from tests.support.mail import Mail
from tests.support.server import Server


def longest_wait(server, build):
    """The slowest of the moves that are made from when the mail is sent until it is answered."""
    (_, to, sender, _), *moves = timing.prepare(server, 40)
    raw = around(Mail(sender, server.sink.wait(sender)[1]), build())

    def deliver():
        with smtplib.SMTP("127.0.0.1", server.smtp_port, "example.org", 60) as smtp:
            smtp.sendmail(sender, [to], raw)
        server.sink.wait(sender, 2)

    waits = []
    with ThreadPoolExecutor(1) as pool:
        answered = pool.submit(deliver)
        while moves and not (waits and answered.done()):
            waits.append(timing.latency_ms(server, [moves.pop()]))
            time.sleep(0.05)
        answered.result()
    return max(waits)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder, Sink()) as server:
        for name, (build, _) in HEAVY.items():
            try:
                print(f"{longest_wait(server, build):7.0f} ms  {name}", flush=True)
            except smtplib.SMTPResponseException as refusal:
                print(f"refused {refusal.smtp_code} {name}", flush=True)
        print(f"{timing.memory_mb(server.processes)} MB afterwards")


if __name__ == "__main__":
    main()
