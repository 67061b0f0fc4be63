"""A small learning platform for one LTI 1.3 tool, with Moodle's habits.

lti1p3platform does the protocol's work. `lti_messages` and `lti_services` say what is its own, and which of its faults
we make up for. The data, the pages, the injected faults and dynamic registration are ours.
"""

import itertools
import secrets
import threading
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Flask

from tests.peers import lti_messages
from tests.peers.lti_data import Activity, Column, Course, Tool, require
from tests.peers.lti_faults import Faults
from tests.peers.lti_messages import Click, Configuration, Key, Launch
from tests.peers.lti_pages import pages
from tests.peers.lti_service_routes import service_routes
from tests.peers.lti_services import check_line_item
from tests.peers.threaded_server import ThreadedServer


class LtiPlatform(ThreadedServer):
    """The platform. Its methods raise `Refused` where its pages would show a refusal."""

    def __init__(self, page_size=50, hints_work_once=True, short_roles=False):
        super().__init__(Flask(__name__))
        self.page_size = page_size
        self.hints_work_once = hints_work_once
        self.short_roles = short_roles  # The members service then says "Learner", not the role's whole address.
        self.quotes_link_relation = True  # The library writes rel=next, which is valid, but which some tools miss.
        self.configuration_overrides = {}

        self.issuer = self.url
        self.client_id = secrets.token_hex(8)
        self.deployment_id = "1"
        self.admin_url = f"{self.url}/admin"
        self.login_url = f"{self.url}/auth"
        self.keys_url = f"{self.url}/keys"
        self.token_url = f"{self.url}/token"

        self.key = Key()
        self.tool = None
        self.courses = {}
        self.faults = Faults()
        self.log = []
        self.registrations = []
        self.registration_tokens = set()
        self.used_assertions = set()
        self.lock = threading.RLock()
        self._clicks = {}
        self._ids = itertools.count(2)
        self.app.register_blueprint(pages(self))
        self.app.register_blueprint(service_routes(self))

    def __exit__(self, *_):
        self.faults.clear()
        self.stop()

    def new_id(self):
        return str(next(self._ids))

    def register_by_hand(self, tool_url, key_set=None):
        """Registers the product. A tool that listens on no port must give its `key_set`."""
        routes = f"{tool_url.rstrip('/')}/lti"
        launch_url = f"{routes}/launch"
        self.tool = Tool(f"{routes}/login", launch_url, f"{routes}/choose", f"{routes}/jwks", [launch_url], key_set)
        return self.tool

    def registration_url(self, pasted_url):
        """Returns the address that the administrator's page opens in its frame, with a new token."""
        token = secrets.token_urlsafe()
        self.registration_tokens.add(token)
        query = urlencode({"openid_configuration": f"{self.url}/openid-configuration", "registration_token": token})
        separator = "&" if "?" in pasted_url else "?"
        return pasted_url + separator + query

    def rotate_key(self):
        """Replaces the published key. The access tokens that the old one signed stop working."""
        self.key = Key()

    def add_course(self, title, label=None):
        course = Course(self.new_id(), title, label or title)
        self.courses[course.id] = course
        return course

    def course(self, course_id):
        require(course_id in self.courses, "There is no such course.", 404)
        return self.courses[course_id]

    def add_column(self, course, line_item):
        """Adds a column. An activity that has none takes it, if the line item names that activity."""
        column = Column(self.new_id(), dict(line_item))
        course.columns.append(column)
        for activity in course.activities:
            if activity.id == line_item.get("resourceLinkId") and activity.column not in course.columns:
                activity.column = column
        return column

    def add_activity(self, course, title, custom=None, line_item=None, url=None):
        """Adds an activity. It has a column if `line_item` is given, as in `{"scoreMaximum": 20}`."""
        activity = Activity(self.new_id(), title, url, dict(custom or {}))
        if line_item is not None:
            line_item = {"label": title} | line_item | {"resourceLinkId": activity.id}
            check_line_item(line_item)
            activity.column = self.add_column(course, line_item)
        course.activities.append(activity)
        return activity

    def accept_deep_linking(self, course, token):
        """Checks the tool's deep-linking response, and returns the activities that it makes."""
        activities = []
        for item in lti_messages.content_items(self, course, token):
            custom = item.get("custom", {})
            require(all(isinstance(value, str) for value in custom.values()), "Custom parameters must be strings.")
            title = item.get("title", "Activity")
            activities.append(self.add_activity(course, title, custom, item.get("lineItem"), item.get("url")))
        return activities

    def login_parameters(self, course, subject, activity=None, target="iframe"):
        """Returns the form that starts a login at the tool: for an activity, or else for deep linking."""
        require(self.tool, "No tool is registered.")
        require(subject in course.members, "The user is not a member of the course.", 403)
        hint = secrets.token_urlsafe()
        self._clicks[hint] = Click(course, course.members[subject], activity, target)
        return lti_messages.login_parameters(self, self._clicks[hint], hint)

    def redeem_hint(self, hint):
        click = self._clicks.pop(hint, None) if self.hints_work_once else self._clicks.get(hint)
        require(click, "The lti_message_hint is unknown, or was already used.")
        return click

    def launch_form(self, request, claims=None, drop=(), unpublished_key=False, key_id=None):
        """Returns `state` and `id_token` for an authentication request, given as parameters or as a whole address.

        An unpublished key has an id of its own. With `key_id=platform.key.id`, it passes for the published one.
        """
        if isinstance(request, str):
            request = dict(parse_qsl(urlsplit(request).query))
        require(self.tool, "No tool is registered.")
        configuration = Configuration(platform=self, key=Key() if unpublished_key else None, key_id=key_id)
        return Launch(self, configuration, request, claims or {}, drop).lti_launch()

    def gradebook(self, course):
        """Returns the marks by column label, then by subject. A repeated label is followed by " (2)", and so on."""
        gradebook = {}
        labels = []
        with self.lock:
            for column in course.columns:
                label = column.line_item["label"]
                labels.append(label)
                if labels.count(label) > 1:
                    label = f"{label} ({labels.count(label)})"
                gradebook[label] = {subject: cell.mark for subject, cell in column.cells.items()}
        return gradebook

    def exchanges(self, service):
        """Returns every request to a service, refused ones included, in the order in which they were dealt with."""
        return [exchange for exchange in list(self.log) if exchange.service == service]

    def course_url(self, course, subject):
        return f"{self.url}/courses/{course.id}?{urlencode({'user': subject})}"

    def members_url(self, course):
        return f"{self.url}/services/{course.id}/memberships"

    def columns_url(self, course):
        return f"{self.url}/services/{course.id}/lineitems?type_id=1"

    def column_url(self, course, column):
        return f"{self.url}/services/{course.id}/lineitems/{column.id}/lineitem?type_id=1"
