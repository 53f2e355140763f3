"""Fuzz harary's parsers with atheris, on Linux or macOS: `pip install atheris` first.

A find is an exception other than a HararyError or a ProtocolError, or an input that takes more
than a second of CPU time or 100 MB. Each is written to the output folder, and the run goes on.
"""

import argparse
import multiprocessing
import os
import random
import re
import resource
import sys
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["harary_engine", "harary_protocol"]):
    from harary_engine import HararyError
    from harary_protocol.errors import ProtocolError
    from tests.benchmarks.fuzz_targets import TARGETS

SLOW_SECONDS, LARGE_MB = 1.0, 100
# At these, libFuzzer saves the input and ends the target's run.
HUNG_SECONDS, MOST_MB = 60, 1000
LONGEST_INPUT = 20_000
TOKEN = re.compile(rb"\w+|\s+|.", re.DOTALL)
ODD_TOKENS = [
    *b"0 -1 26 27 676 10000 1000000 1e999 0.5 nan null true [] {} 2020-01-01 plane pass".split(),
    *(b"9" * digits for digits in (10, 20, 400, 5000)),
    *(text.encode() for text in ("\0", "\xb2", "\u0663", "\u0130", "\ufdfa", "\u0301\u0323")),
    *(b'""', b"\\ud800", b"\\u0000", b"\xff", b"\n"),
]


def mutator(seeds):
    """Changes whole words and repeats stretches, which changes of bytes are slow to hit on."""
    words = sorted({token for seed in seeds for token in TOKEN.findall(seed)})

    def mutate(content, longest, seed):
        chance, tokens = random.Random(seed), TOKEN.findall(content)
        if not tokens or chance.random() < 0.3:
            return atheris.Mutate(content, longest)
        start = chance.randrange(len(tokens))
        stretch = slice(start, start + chance.choice([0, 1, 1, 1, 2, 3, 5, 9]))
        if chance.random() < 0.1:
            tokens[stretch] = tokens[stretch] * chance.choice([0, 2, 3, 30, 3000])
        else:
            tokens[stretch] = [chance.choice(chance.choice([words, words, ODD_TOKENS]))]
        return b"".join(tokens)[:longest]

    return mutate


def fault_of(parse, content):
    started, held = time.process_time(), peak_mb()
    try:
        parse(content)
    except (HararyError, ProtocolError):
        pass
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
    if peak_mb() > held + LARGE_MB:
        return "large"
    return "slow" if time.process_time() > started + SLOW_SECONDS else None


def peak_mb():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def fuzz(name, seconds, seed, folder):
    """It ends the process, as libFuzzer never returns."""
    parse, good_inputs = TARGETS[name]
    seeds, finds, executions = list(good_inputs()), set(), 0
    (corpus := folder / f"{name}-corpus").mkdir(parents=True, exist_ok=True)
    for number, content in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(content)
    ends = time.process_time() + seconds

    def attempt(content):
        nonlocal executions
        executions += 1
        if (fault := fault_of(parse, content)) and fault not in finds:
            finds.add(fault)
            (folder / f"{name}-{fault}").write_bytes(content)
        if time.process_time() > ends:
            print(f"{name}: {executions:,} executions, finds: {sorted(finds)}", flush=True)
            os._exit(bool(finds))

    options = {"max_len": LONGEST_INPUT, "timeout": HUNG_SECONDS, "rss_limit_mb": MOST_MB}
    options |= {"seed": seed, "verbosity": 0, "artifact_prefix": folder / f"{name}-"}
    arguments = [name, str(corpus), *(f"-{key}={value}" for key, value in options.items())]
    with (folder / f"{name}.log").open("w") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    atheris.Setup(arguments, attempt, custom_mutator=mutator(seeds))
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a folder for the finds, logs and inputs")
    parser.add_argument("--target", action="append", choices=TARGETS, help="by default, all")
    parser.add_argument("--seconds", type=float, default=30, help="of CPU time for each target")
    parser.add_argument("--seed", type=int, default=1)
    given, failed = parser.parse_args(), []
    for name in given.target or TARGETS:
        arguments = name, given.seconds, given.seed, given.out
        run = multiprocessing.get_context("fork").Process(target=fuzz, args=arguments)
        run.start()
        run.join()
        failed += [name] * bool(run.exitcode)
    sys.exit(f"See {given.out} for: {', '.join(failed)}" if failed else 0)
