"""What people read: resolved text, HTML, and chains in a terminal."""

from arabic_coref.render.html import comparison_page, html_fragment, html_page
from arabic_coref.render.listing import terminal
from arabic_coref.render.resolved import ResolvedText, resolved_text

__all__ = [
    "ResolvedText",
    "comparison_page",
    "html_fragment",
    "html_page",
    "resolved_text",
    "terminal",
]
