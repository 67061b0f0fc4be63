"""The JSON API. It follows the same rules as the pages, through the same functions."""

from grader.web.api.views import pages

__all__ = ["pages"]
