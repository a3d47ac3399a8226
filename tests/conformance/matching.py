"""Compares what an adapter said with what a case expects."""
import math

from harness import degrees_between

TOLERANCE = 1e-3  # of any number but a rotation, in its own unit
RELATIONS = {"contains": lambda got, part: part in got,
             "above": lambda got, least: got > least,
             "about": lambda got, value: abs(got - value) <= 2}  # µs, after rounding


def mismatch(got, wanted, path="", millimetre=None):
    """Says how `got` differs from `wanted`, which names only the keys that matter; or None.
    With `millimetre`, its length in the client's unit, a position may be so far off."""
    if got is None or wanted is None:
        same = got is wanted
    elif isinstance(wanted, dict) and wanted and wanted.keys() <= RELATIONS.keys():
        same = all(RELATIONS[name](got, value) for name, value in wanted.items())
    elif isinstance(wanted, dict):
        return first(mismatch(got.get(key), wanted[key], f"{path}.{key}", millimetre)
                     for key in wanted)
    elif millimetre and path.endswith(".position"):
        same = math.dist(got, wanted) <= millimetre
    elif path.endswith(".rotation"):
        same = degrees_between(got, wanted) < 0.01
    elif isinstance(wanted, list) and len(got) == len(wanted):
        return first(mismatch(*pair, f"{path}[{i}]", millimetre)
                     for i, pair in enumerate(zip(got, wanted)))
    elif type(wanted) in (int, float):
        same = type(got) in (int, float) and math.fabs(got - wanted) <= TOLERANCE
    else:
        same = got == wanted
    return None if same else f"{path} is {got!r:.500}, not {wanted!r}"


def first(faults):
    return next(filter(None, faults), None)
