"""The `grader` command of af4740b, with a clock that `make.py` sets. It runs in that release's environment.

The file named by CLOCK_FILE holds the seconds to add to the time. With NO_WORKERS set, nothing is graded.
"""

import os
from datetime import datetime, timedelta
from pathlib import Path

from grader.cli.main import main
from grader.jobs.threads import Threads
from grader.store import columns


class ShiftedDatetime(datetime):
    @classmethod
    def now(cls, zone=None):
        return datetime.now(zone) + timedelta(seconds=float(Path(os.environ["CLOCK_FILE"]).read_text()))


if __name__ == "__main__":
    columns.datetime = ShiftedDatetime
    if os.environ.get("NO_WORKERS"):
        Threads.start = lambda _: None
    main(prog_name="grader")
