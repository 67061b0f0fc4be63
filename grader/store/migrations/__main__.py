"""`python -m grader.store.migrations NUMBER MESSAGE` writes the migration that the models need."""

import sys
import tempfile
from pathlib import Path

from alembic import command

from grader.store.database import alembic_config, open_database

number, message = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder, open_database(Path(folder))() as session:
    command.revision(alembic_config(session.connection()), message, autogenerate=True, rev_id=number)
