"""A user of a real server, over HTTP."""

import json
import re
import urllib.error
import urllib.parse
import urllib.request

from tests.support import PASSWORD


class Remote:
    def __init__(self, url):
        self.url = url
        self.opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({}))

    def get(self, path, data=None, accept="text/html"):
        headers = {"Accept": accept, "Accept-Language": "en"}
        request = urllib.request.Request(urllib.parse.urljoin(self.url, path), data, headers)
        with self.opener.open(request, timeout=60) as response:
            return response.read().decode()

    def fetch(self, path, headers=None, data=None):
        """Return the status and the body, even of a refusal."""
        headers = {"Accept-Language": "en"} | (headers or {})
        try:
            response = self.opener.open(urllib.request.Request(self.url + path, data, headers), timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read()

    def post(self, path, accept="text/html", **fields):
        fields["csrf_token"] = re.search(r'name="csrf_token" value="([^"]*)"', self.get("/login"))[1]
        return self.get(path, urllib.parse.urlencode(fields, doseq=True).encode(), accept)

    def enter(self, path, name, **fields):
        return self.post(path, first_name=name, password=PASSWORD, **fields)

    def submit(self, slug, code):
        return json.loads(self.post(f"/exercises/{slug}", "application/json", code=code, action="submit"))
