"""The Django site that `CasServer` runs. Its arguments are a folder, a port and a pattern of services."""

import json
import sys
from pathlib import Path

import django
import waitress
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.urls import include, path

urlpatterns = []


class UserInFile:
    """The source of users that django-cas-server asks for. It reads the file each time, since tests add to it."""

    def __init__(self, username):
        self.username = username
        self.record = json.loads(settings.USERS_FILE.read_text()).get(username)

    def test_password(self, password):
        return self.record is not None and password == self.record["password"]

    def attributs(self):
        return self.record["attributes"] if self.record else {}


def configure(folder, port):
    context_processors = ["django.contrib.messages.context_processors.messages"]
    settings.configure(
        SECRET_KEY="for tests only",
        ALLOWED_HOSTS=["localhost"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=["django.contrib.sessions", "django.contrib.messages", "cas_server"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": context_processors},
            }
        ],
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": folder / "cas.sqlite3",
                "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
            }
        },
        # Tables are made faster straight from the models.
        MIGRATION_MODULES={"cas_server": None, "sessions": None},
        # A browser shares the cookies of a host among all its ports.
        SESSION_COOKIE_NAME=f"cas_session_{port}",
        STATIC_URL="/static/",
        # Django's administration pages bring the jQuery that the login page needs.
        STATICFILES_DIRS=[Path(django.__file__).parent / "contrib/admin/static"],
        USERS_FILE=folder / "users.json",
        CAS_AUTH_CLASS=f"{__name__}.UserInFile",
        CAS_NEW_VERSION_HTML_WARNING=False,
        CAS_NEW_VERSION_EMAIL_WARNING=False,
        CAS_SHOW_POWERED=False,
        CAS_COMPONENT_URLS={
            "bootstrap4_css": "data:text/css,",
            "bootstrap4_js": "data:text/javascript,",
            "jquery": "/static/admin/js/vendor/jquery/jquery.min.js",
        },
    )


def allow_services(pattern):
    from cas_server.models import ReplaceAttributName, ServicePattern  # Models need the settings.

    services, _ = ServicePattern.objects.get_or_create(name="the product", pattern=pattern)
    ReplaceAttributName.objects.get_or_create(name="*", service_pattern=services)  # Releases every attribute.


def main(folder, port, pattern):
    configure(Path(folder), port)
    application = get_wsgi_application()
    urlpatterns.append(path("cas/", include("cas_server.urls", namespace="cas_server")))
    call_command("migrate", run_syncdb=True, skip_checks=True, verbosity=0)
    allow_services(pattern)
    waitress.serve(StaticFilesHandler(application), host="127.0.0.1", port=int(port))


if __name__ == "__main__":
    main(*sys.argv[1:])
