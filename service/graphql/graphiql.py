"""GraphiQL, for a browser that opens `/graphql`. The editor itself comes from a CDN, pinned by hash."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256

from service.http.messages import HttpResponse

CDN = "https://unpkg.com/"
# In the order of loading, each with its SHA-384.
FILES = {
    "react@18.2.0/umd/react.production.min.js": (
        "tMH8h3BGESGckSAVGZ82T9n90ztNXxvdwvdM6UoR56cYcf+0iGXBliJ29D+wZ/x8"
    ),
    "react-dom@18.2.0/umd/react-dom.production.min.js": (
        "bm7MnzvK++ykSwVJ2tynSE5TRdN+xL418osEVF2DE/L/gfWHj91J2Sphe582B1Bh"
    ),
    "graphiql@3.8.3/graphiql.min.js": "HbRVEFG0JGJZeAHCJ9Xm2+tpknBQ7QZmNlO/DgZtkZ0aJSypT96YYGRNod99l9Ie",
    "graphiql@3.8.3/graphiql.min.css": "Mq3vbRBY71jfjQAt/DcjxUIYY33ksal4cgdRt9U/hNPvHBCaT2JfJ/PTRiPKf0aM",
    "@graphiql/plugin-explorer@1.0.2/dist/index.umd.js": (
        "2oonKe47vfHIZnmB6ZZ10vl7T0Y+qrHQF2cmNTaFDuPshpKqpUMGMc9jgj9MLDZ9"
    ),
    "@graphiql/plugin-explorer@1.0.2/dist/style.css": (
        "5DFJlDPW2tSATRbM8kzoP1j194jexLswuNmClWoRr2Q0x7R68JIQzPHZ02Faktwi"
    ),
}

_SAMPLE = """\
# Ctrl-Enter runs the query. Each game is a field, with its operations under it.
# Where an API key is needed, put {"X-API-Key": "..."} under Headers.
{
  dice {
    roll(input: {expression: "2k6 + 3", seed: "hýření"}) {
      result { total }
      rolls { sides face }
      steps { text }
    }
  }
}
"""

# A link too long for a proxy's request line may carry its parameters after `#` instead of `?`.
_START = f"""
const given = new URLSearchParams(location.hash.slice(1) || location.search);
ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, {{
    fetcher: GraphiQL.createFetcher({{ url: location.pathname, enableIncrementalDelivery: false }}),
    plugins: [GraphiQLPluginExplorer.explorerPlugin()],
    defaultQuery: {json.dumps(_SAMPLE)},
    query: given.get("query") ?? undefined,
    variables: given.get("variables") ?? undefined,
    defaultEditorToolsVisibility: given.has("variables"),
  }}),
);
"""


def _tag(file: str) -> str:
    pinned = f'crossorigin integrity="sha384-{FILES[file]}"'
    if file.endswith(".css"):
        return f'<link rel="stylesheet" href="{CDN}{file}" {pinned}>'
    return f'<script src="{CDN}{file}" {pinned}></script>'


def _sources(ending: str) -> str:
    return " ".join(CDN + file for file in FILES if file.endswith(ending))


@cache
def page() -> HttpResponse:
    html = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sudička · GraphiQL</title>
<link rel="icon" href="data:,">
<body style="margin: 0">
<div id="graphiql" style="height: 100dvh">
  <p style="margin: 0; padding: 2em">Loading GraphiQL from {CDN}.
  Without the internet, use <a href="./">the playground</a>.</p>
</div>
{"".join(map(_tag, FILES))}
<script>{_START}</script>
</html>"""
    policy = (
        "default-src 'none'; connect-src 'self'; img-src data:; font-src data:; "
        f"script-src {_sources('.js')} 'sha256-{b64encode(sha256(_START.encode()).digest()).decode()}'; "
        f"style-src {_sources('.css')} 'unsafe-inline'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = [
        (b"content-security-policy", policy.encode()),
        (b"referrer-policy", b"no-referrer"),
        (b"vary", b"Accept"),
        (b"cache-control", b"no-cache"),
    ]
    return HttpResponse(html.encode(), content_type=b"text/html; charset=utf-8", headers=headers)
