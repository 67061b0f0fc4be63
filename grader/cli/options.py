"""The options that several commands share."""

import ipaddress
import re
from pathlib import Path

import click

from grader.i18n import LANGUAGES, terminal_language
from grader.i18n import in_terminal_language as _

_SITE_ADDRESS = re.compile(r"https?://[^/\s]+/?")
_BROKER_ADDRESS = re.compile(
    r"""
    rediss?://
    ([^/@]*@)?    # user and password
    [\w.-]+       # host
    (:\d{1,5})?   # port
    (/\d*)?       # number of the database
    (\?.*)?       # settings
    """,
    re.VERBOSE,
)


def _remember_language(ctx: click.Context, _option: click.Parameter, language: str) -> str:
    """Keep the choice where the group of commands finds it, to print an error in that language."""
    ctx.meta["language"] = language
    return language


def _check_site_address(_ctx: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not _SITE_ADDRESS.fullmatch(url):
        raise click.BadParameter(_("Write it as https://host or http://host:port, with no path."))
    return url.rstrip("/") if url else None


def _check_broker_address(_ctx: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not _BROKER_ADDRESS.fullmatch(url):
        raise click.BadParameter(_("Write it as redis://host:6379/0."))
    return url


def _check_proxy_address(_ctx: click.Context, _option: click.Parameter, address: str | None) -> str | None:
    """Return the address as Waitress compares it. Its `*` is typed `any`, which no shell expands."""
    if not address:
        return None
    if address == "any":
        return "*"
    try:
        return str(ipaddress.ip_address(address))
    except ValueError:
        raise click.BadParameter(_("Write one IP address, such as 127.0.0.1, or the word any.")) from None


json_option = click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a line."))
language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES),
    default=terminal_language,
    callback=_remember_language,
    help=_("The language of messages; by default, the terminal's."),
)
sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(["auto", "native", "wasi"]),
    default="auto",
    envvar="GRADER_SANDBOX",
    help=_("The sandbox to use."),
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="GRADER_DATA",
    help=_("The folder that holds all that is stored."),
)
database_option = click.option(
    "--database", "database_url", envvar="GRADER_DATABASE", help=_("PostgreSQL's address, in place of SQLite.")
)
broker_option = click.option(
    "--broker",
    "broker_url",
    envvar="GRADER_BROKER",
    callback=_check_broker_address,
    help=_("Redis's address, for workers that run apart."),
)
exercises_option = click.option(
    "--exercises",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="GRADER_EXERCISES",
    help=_("A folder of your own exercises, offered with the bundled ones."),
)
demo_option = click.option("--demo", is_flag=True, help=_("Open an invented class, in a temporary data folder."))
backups_option = click.option(
    "--backups",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="GRADER_BACKUPS",
    help=_("A folder that gets a backup every night. The old ones are removed."),
)
trusted_proxy_option = click.option(
    "--trusted-proxy",
    envvar="GRADER_TRUSTED_PROXY",
    callback=_check_proxy_address,
    help=_("The IP address of the proxy in front, whose word is taken for each client's address."),
)
url_option = click.option(
    "--url",
    envvar="GRADER_URL",
    callback=_check_site_address,
    help=_("The address that users type, behind a proxy or in a container."),
)
