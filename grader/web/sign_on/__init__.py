"""Coming in through a provider or a platform. Each module adds its views to one blueprint."""

from grader.web.sign_on import first_time, launches, platform_arrivals, providers, registering
from grader.web.sign_on.blueprint import pages

__all__ = ["first_time", "launches", "pages", "platform_arrivals", "providers", "registering"]
