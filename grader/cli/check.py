"""`grader check`: one line an exercise, then its problems."""

import json

from grader.authoring.check import checker
from grader.cli.terminal import inert
from grader.exercise import folders
from grader.i18n import GraderError, say


def check_paths(paths: tuple[str, ...], as_json: bool, language: str, sandbox: str) -> int:
    found = []
    for path in [folders.locate(path) for path in paths] or [folders.BUNDLED]:
        below = list(folders.under(path))
        if not below:
            raise GraderError(say("There is no exercise under %(path)s: none has a prompt.md.", path=path))
        found += below
    all_ok = True
    with checker(sandbox) as checks:
        for folder in found:
            slug = folder.resolve().name
            problems = [problem[language] for problem in checks.check_folder(folder)]
            all_ok &= not problems
            if as_json:
                print(json.dumps({"exercise": slug, "ok": not problems, "problems": problems}), flush=True)
            else:
                print(inert("\n    ".join([f"{'✗' if problems else '✓'} {slug}", *problems])), flush=True)
    return 0 if all_ok else 1
