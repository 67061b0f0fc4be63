"""The blueprint of the pages by which people come in."""

from flask import Blueprint

pages = Blueprint("auth", __name__)
