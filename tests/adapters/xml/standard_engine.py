"""`adapters/xml/engine.py` over the standard library, for `pytest --without-lxml`."""

from xml.etree import ElementTree

ParseError = ElementTree.ParseError


def parse(data):
    return ElementTree.fromstring(data, ElementTree.XMLParser(encoding="utf-8"))


def is_too_deep(error):
    return False
