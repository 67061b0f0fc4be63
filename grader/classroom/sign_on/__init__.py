"""Signing on through a provider or a platform: whose account that opens."""
