"""A CAS server. All of the protocol and its pages are django-cas-server's, and ours is the list of users."""

import json
import sys
from html.parser import HTMLParser
from pathlib import Path

import requests

from tests.services import Service, free_port

PASSWORD = "the password at the ENT"


class HiddenFields(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "input" and attributes.get("type") == "hidden":
            self.values[attributes["name"]] = attributes.get("value", "")


class CasServer(Service):
    """A server at `url` for the services whose address matches the regular expression `service_pattern`.

    `users` maps each username to its attributes, such as `givenName`, `sn` and `mail`.
    """

    def __init__(self, folder, service_pattern, users=None):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}/cas"
        self._users = {}
        self._users_file = folder / "users.json"
        self._users_file.write_text("{}")
        for username, attributes in (users or {}).items():
            self.add_user(username, **attributes)
        # Without -P, this file would hide the library's package of the same name.
        command = [sys.executable, "-P", Path(__file__).with_name("cas_site.py"), folder, self.port, service_pattern]
        super().__init__(command, folder / "cas.log", self._shows_login_page, cwd=folder)

    def _shows_login_page(self):
        response = requests.get(f"{self.url}/login", timeout=30)
        assert response.ok, self.log.read_text()
        return True

    def add_user(self, username, password=PASSWORD, **attributes):
        """Adds a user, or replaces their attributes."""
        self._users[username] = {"password": password, "attributes": attributes}
        draft = self._users_file.with_suffix(".draft")
        draft.write_text(json.dumps(self._users))
        draft.replace(self._users_file)

    def sign_in_with_browser(self, page, username):
        """Fills the server's form, which the page shows or is about to show, and waits until it has left."""
        form = page.locator("#login_form")
        form.locator("[name=username]").fill(username)
        form.locator("[name=password]").fill(self._users[username]["password"])
        form.get_by_role("button", name="Login").click()
        page.wait_for_url(lambda url: not url.startswith(f"{self.url}/"))

    def sign_in(self, login_url, username, session=None):
        """Returns the address with a ticket that the server sends the user back to, without visiting it.

        A `requests.Session` that is given again is still signed in as its first user, and is shown no form.
        """
        assert login_url.startswith(f"{self.url}/"), login_url
        if session is None:
            with requests.Session() as new_session:
                return self.sign_in(login_url, username, new_session)
        response = session.get(login_url, allow_redirects=False, timeout=30)
        if not response.is_redirect:
            credentials = {"username": username, "password": self._users[username]["password"]}
            form = HiddenFields(response.text).values | credentials
            response = session.post(login_url, form, allow_redirects=False, timeout=30)
        assert response.is_redirect, response.text
        return response.headers["Location"]
