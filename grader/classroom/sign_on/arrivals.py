"""Somebody for whom a provider or a platform has vouched, from then until they are in."""

from datetime import timedelta

from pydantic import BaseModel
from sqlalchemy import update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts
from grader.i18n import say
from grader.protocols.lti import Launch
from grader.protocols.persons import Person
from grader.store.columns import now
from grader.store.people import User
from grader.store.sign_on import Arrival

# A sign-on has this long to be finished. Its row outlasts its state, so no token works twice.
LIFE = timedelta(minutes=30)


class Statement(BaseModel):
    """What was vouched for, and by whom: a platform if there is a launch, and otherwise a provider."""

    person: Person
    source_id: int
    launch: Launch | None = None
    # The address at which the sign-on can be started again.
    restart_url: str


def record(db: Session, ticket: str, statement: Statement) -> None:
    """Store an arrival under a secret that its nonce determines. A second one with that nonce is refused."""
    db.add(Arrival(digest=accounts.digest(ticket), statement=statement.model_dump_json()))
    try:
        db.commit()
    except IntegrityError as error:
        db.rollback()
        raise RefusedError(say("This sign-on has been used already: its nonce works once. Start it again.")) from error


def find(db: Session, ticket: str) -> Arrival | None:
    arrival = db.get(Arrival, accounts.digest(ticket))
    return arrival if arrival and now() < arrival.arrived_at + LIFE else None


def lock(db: Session, arrival: Arrival) -> None:
    """Make the two requests of a double click take turns, and let the second see what the first has done."""
    db.execute(update(Arrival).filter_by(digest=arrival.digest).values(arrived_at=Arrival.arrived_at))
    db.expire_all()


def finish(db: Session, arrival: Arrival, user: User, location: str | None) -> None:
    arrival.statement = None
    arrival.user_id = user.id
    arrival.location = location
    db.commit()
