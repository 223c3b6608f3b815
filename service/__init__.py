"""The server and the command. It finds the games by itself, and names none of them."""

from importlib.metadata import version

VERSION = version("sudicka")
