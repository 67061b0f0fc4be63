"""What the benchmarks share."""

import platform

from grader.sandbox.start import cores


def machine():
    return f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores"


def cpu_seconds(process):
    """Of a process and of the children that it has reaped."""
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


def verdict(*targets):
    """Print each (name, figure, "<=" or ">=", target), and return an exit status."""
    missed = False
    for name, figure, relation, target in targets:
        holds = figure <= target if relation == "<=" else figure >= target
        missed |= not holds
        print(f"{name}: {figure:.2f} (target {relation} {target}){'' if holds else '  MISSED'}")
    return int(missed)
