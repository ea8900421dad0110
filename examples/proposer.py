"""A small proposer for `lagrangia falsify --proposer 'python3 examples/proposer.py'`.

It stands where a language model would, and knows one trick: changing an operator.
"""

import json
import re
import subprocess
import sys

SWAPS = {" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > ", " == ": " != ", " != ": " == ", "true": "false", "false": "true"}


def variants(source, method=""):
    """Each program that one swap gives, those in the named method first."""
    start = source.lower().replace("_", " ").find("fn " + method)
    places = sorted(re.finditer("|".join(SWAPS), source), key=lambda m: m.start() < start)
    return [source[: m.start()] + SWAPS[m.group()] + source[m.end() :] for m in places]


for line in sys.stdin:
    request = json.loads(line)
    parent = request["parent"]
    if parent is None:
        draft = subprocess.run(["lagrangia", "emit", "-"], input=request["spec"], capture_output=True, text=True, check=True).stdout
        candidates = [draft] + variants(draft)
    elif parent["counterexample"]:
        last_action = parent["counterexample"][-1].split("(")[0]
        candidates = variants(parent["source"], re.sub("(?<=.)([A-Z])", r" \1", last_action).lower())
    else:
        candidates = variants(parent["source"])
    print(json.dumps({"candidates": candidates[: request["count"]]}), flush=True)
