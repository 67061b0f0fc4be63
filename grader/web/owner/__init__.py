"""The pages of the site's owner. Each module adds its views to one blueprint, which nobody else gets past."""

from grader.web.owner import overview, platforms, providers
from grader.web.owner.blueprint import pages

__all__ = ["overview", "pages", "platforms", "providers"]
