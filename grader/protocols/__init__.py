"""Speaks to other systems: OpenID Connect, CAS and LTI."""
