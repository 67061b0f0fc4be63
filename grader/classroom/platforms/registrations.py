"""The platforms that may launch this site, and the key by which they know it."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader import protocols
from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts
from grader.i18n import say
from grader.protocols.errors import quoted
from grader.protocols.lti import Registration
from grader.store.columns import now
from grader.store.platforms import Platform, RegistrationLink, SigningKey
from grader.store.sign_on import Provider

LINK_LIFE = timedelta(days=7)
_KEY_PURPOSE = "lti"


def private_pem(db: Session) -> str:
    """Return this site's key, which is made the first time that it is needed."""
    if not db.get(SigningKey, _KEY_PURPOSE):
        db.commit()
        db.add(SigningKey(purpose=_KEY_PURPOSE, private_pem=protocols.signing.new_private_pem()))
        try:
            db.commit()
        except IntegrityError:  # Another request was quicker.
            db.rollback()
    return db.get_one(SigningKey, _KEY_PURPOSE).private_pem


def listed(db: Session) -> list[Platform]:
    return list(db.scalars(select(Platform).order_by(Platform.id)))


def registration_of(platform: Platform) -> Registration:
    return Registration(
        issuer=platform.issuer,
        client_id=platform.client_id,
        deployment_ids=tuple(platform.deployment_ids),
        login_url=platform.login_url,
        keys_url=platform.keys_url,
        token_url=platform.token_url,
        token_audience=platform.token_audience,
    )


def to_use(db: Session, platform_id: int) -> Platform:
    platform = db.get(Platform, platform_id)
    if not platform or not platform.is_enabled:
        raise RefusedError(say("This site's owner has turned this platform off."))
    return platform


def launching(db: Session, issuer: str, client_id: str, deployment_id: str) -> Platform:
    """Return the platform that starts a launch. Only the issuer is always given, and many schools may share it."""
    platforms = list(db.scalars(select(Platform).filter_by(issuer=issuer)))
    if not platforms:
        raise RefusedError(say("No platform is registered here with the issuer `%(issuer)s`.", issuer=quoted(issuer)))
    if client_id:
        platforms = [platform for platform in platforms if platform.client_id == client_id]
    elif len(platforms) > 1:
        platforms = [platform for platform in platforms if deployment_id in platform.deployment_ids]
    if len(platforms) != 1:
        raise RefusedError(
            say("This platform is not registered here with the client ID `%(id)s`.", id=quoted(client_id))
        )
    return to_use(db, platforms[0].id)


def known_as(db: Session, registration: Registration) -> Platform | None:
    return db.scalar(select(Platform).filter_by(issuer=registration.issuer, client_id=registration.client_id))


def save(db: Session, platform: Platform | None, typed_name: str, registration: Registration) -> Platform:
    """Add a platform, or change one. The caller commits."""
    twin = known_as(db, registration)
    if twin and twin is not platform:
        raise RefusedError(say("This platform is here already, as “%(name)s”.", name=twin.name))
    platform = platform or Platform(issuer=registration.issuer)
    platform.name = names.clean(typed_name)
    platform.client_id = registration.client_id
    platform.deployments = "\n".join(dict.fromkeys(registration.deployment_ids))
    platform.login_url = registration.login_url
    platform.keys_url = registration.keys_url
    platform.token_url = registration.token_url
    platform.token_audience = registration.token_audience
    db.add(platform)
    db.flush()
    return platform


def make_link(db: Session, token: str) -> None:
    db.add(RegistrationLink(digest=accounts.digest(token), expires_at=now() + LINK_LIFE))
    db.commit()


def find_link(db: Session, token: str) -> RegistrationLink | None:
    link = db.get(RegistrationLink, accounts.digest(token), populate_existing=True)
    return link if link and now() <= link.expires_at else None


def _require_same_server(db: Session, registration: Registration) -> None:
    """Whoever has an issuer's keys can open its users' accounts, so a link gives no other keys to a known issuer."""
    urls = (registration.login_url, registration.keys_url, registration.token_url)
    namesakes = db.scalars(select(Platform).filter_by(issuer=registration.issuer)).all()
    has_other_urls = any((known.login_url, known.keys_url, known.token_url) != urls for known in namesakes)
    is_a_provider = db.scalar(select(Provider.id).filter_by(issuer=registration.issuer)) is not None
    if has_other_urls or is_a_provider:
        text = say(
            "The issuer `%(issuer)s` is known here with other addresses. This site's owner must add it by hand.",
            issuer=quoted(registration.issuer),
        )
        raise RefusedError(text)


def use_link(db: Session, link: RegistrationLink, registration: Registration) -> None:
    """Store what a platform has agreed to. One that registers again keeps its name, its deployments and its courses."""
    _require_same_server(db, registration)
    platform = known_as(db, registration)
    name = platform.name if platform else registration.issuer.partition("://")[2][: names.MAX_NAME]
    earlier_deployments = platform.deployment_ids if platform else []
    platform = save(db, platform, name, registration)
    platform.deployments = "\n".join(dict.fromkeys([*earlier_deployments, *registration.deployment_ids]))
    link.platform_id = platform.id
    db.commit()
