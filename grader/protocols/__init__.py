"""Speaks to other systems: OpenID Connect, CAS and LTI. It knows nothing of the database or of our pages.

The modules that sign or send anything load large libraries, which a site with no sign-on never needs. Reach them as
`protocols.oidc.…`, which imports them on first use. The others may be imported as usual.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["cas", "lti_launches", "lti_registration", "lti_services", "oidc", "signing"]

if TYPE_CHECKING:
    from grader.protocols import cas, lti_launches, lti_registration, lti_services, oidc, signing
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
