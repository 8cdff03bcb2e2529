"""What a phone needs to put the site on its home screen: a manifest and icons."""

import json

import resvg_py

from tablejudge.site.building import Files

#: The colours of the page's bar and of the icon's ground.
_BAR, _GROUND = "#17222d", "#f5f4ec"
#: The share of an icon's width that the drawing takes. Android may cut it to a circle of 80%, and
#: Apple rounds its corners.
_MASKABLE, _APPLE = 0.68, 0.86

LINKS = (
    '<link rel="manifest" href="manifest.webmanifest" />',
    '<link rel="apple-touch-icon" href="apple-touch-icon.png" />',
)


def install_files(icon: str) -> Files:
    listed = {
        "icon-192.png": (icon, 192, "any"),
        "icon-512.png": (icon, 512, "any"),
        "icon-maskable.png": (_on_ground(icon, _MASKABLE), 512, "maskable"),
    }
    # With no `id`, the start address names the app, so two sites on one host stay two apps.
    manifest = {
        "name": "tablejudge",
        "short_name": "tablejudge",
        "description": "An exact referee for tabletop miniature wargames.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _BAR,
        "background_color": _GROUND,
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for name, (_, side, purpose) in listed.items()
        ],
    }
    return {
        "manifest.webmanifest": json.dumps(manifest, indent=2).encode(),
        "apple-touch-icon.png": _png(_on_ground(icon, _APPLE), 180),
        **{name: _png(svg, side) for name, (svg, side, _) in listed.items()},
    }


def _on_ground(icon: str, share: float) -> str:
    margin = (1 - share) / 2
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<rect width="1" height="1" fill="{_GROUND}"/>'
        f'<g transform="translate({margin} {margin}) scale({share})">{icon}</g></svg>'
    )


def _png(svg: str, side: int) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg, width=side, height=side, skip_system_fonts=True))
