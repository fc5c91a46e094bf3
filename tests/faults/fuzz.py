"""Coverage-guided fuzzing of one parser, with atheris: `pip install atheris` first.

    python -m tests.faults.fuzz record --seconds 60

It stops at the first failure, and leaves that input in a `crash-` file.
"""

import argparse
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["samedeal_protocol", "samedeal_client", "samedeal_server"]
):
    from tests.faults.parsers import SAMPLES, parsers


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", choices=SAMPLES)
    parser.add_argument("--seconds", type=int, default=60)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as corpus, parsers() as by_name:
        for number, sample in enumerate(SAMPLES[asked.name]):
            Path(corpus, str(number)).write_bytes(sample)
        caps = [f"-max_total_time={asked.seconds}", "-timeout=5", "-rss_limit_mb=1024"]
        atheris.Setup(["fuzz", corpus, "-max_len=16384", *caps], by_name[asked.name])
        atheris.Fuzz()


if __name__ == "__main__":
    main()
