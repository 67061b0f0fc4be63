"""The servers of other people that sign-on is tested against: an LTI platform, an OpenID provider and a CAS server.

Each has its address on `localhost`, which a browser treats as another site than the product's `127.0.0.1`.
"""
