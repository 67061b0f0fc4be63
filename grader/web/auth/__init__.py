"""The pages by which people come in, and their own account. Each module adds its views to one blueprint."""

from grader.web.auth import account, joining, login
from grader.web.auth.blueprint import pages

__all__ = ["account", "joining", "login", "pages"]
