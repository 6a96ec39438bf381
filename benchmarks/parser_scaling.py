"""Processor time to parse one paragraph of one-clause sentences:

python benchmarks/parser_scaling.py 1000 10000 100000
"""

import argparse
import resource
import time

from stancetree import Parser


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("sizes", type=int, nargs="+", help="numbers of EDUs")
    parser = Parser()
    for size in sorted(arguments.parse_args().sizes):
        start = time.process_time()
        parser.parse_edus(f"Add {unit % 97}." for unit in range(size)).dependencies("sentence")
        seconds = time.process_time() - start
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{size:>8,} EDUs: {seconds:6.1f} s, peak {megabytes:,.0f} MB", flush=True)


if __name__ == "__main__":
    main()
