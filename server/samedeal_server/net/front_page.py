"""The browser client's one page, with what chat programs and phones read of it."""

import re
from html import escape

import msgspec

from samedeal_server.api.previews import Preview
from samedeal_server.net.pages import Page, etag_of, tagged, web_client, web_client_version

_HEAD = re.compile(r'<meta name="description".*?</title>', re.DOTALL)


def front_page(preview: Preview, site_name: str, site: str, data: dict[str, object]) -> Page:
    """`site` is the server's address, since a picture for a preview needs a whole one.

    `data` is what the client needs before it can draw, by the id of the element that holds it.
    """
    file = web_client()["/index.html"]
    properties = {
        "og:title": preview.title,
        "og:description": preview.description,
        "og:site_name": site_name,
        "og:type": "website",
        "og:image": f"{site}/icons/icon-512.png",
    }
    tags = [
        f'<meta name="description" content="{escape(preview.description)}" />',
        f'<meta name="web-client" content="{web_client_version()}" />',
        *(
            f'<meta property="{key}" content="{escape(text)}" />'
            for key, text in properties.items()
        ),
        f"<title>{escape(site_name)}</title>",
    ]
    page = _HEAD.sub(lambda _: "\n    ".join(tags), file.body.decode(), count=1)
    blocks = "".join(_data_block(name, value) for name, value in data.items())
    page = page.replace("</head>", f"{blocks}</head>", 1)
    # A cache keeps each site's pages apart, so the tag need not depend on the site's address.
    etag = etag_of(repr((preview, site_name, blocks, web_client_version())).encode())
    return tagged(file.content_type, page.encode(), etag)


def _data_block(name: str, value: object) -> str:
    """Without a `<`, no text in it can end the element."""
    text = msgspec.json.encode(value).decode().replace("<", "\\u003c")
    return f'  <script type="application/json" id="{name}">{text}</script>\n  '


def manifest(site: Preview) -> Page:
    """Its addresses are relative, so that they hold under any path prefix."""
    icons = [
        {
            "src": f"icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "name": site.title,
        "description": site.description,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#0d2b22",
        "theme_color": "#0d2b22",
        "icons": icons,
    }
    return tagged("application/manifest+json", msgspec.json.encode(described))
