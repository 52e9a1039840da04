"""What every site shares: the secret in its link, its headers, its errors and its look."""

import hmac
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, jsonify, make_response, render_template, request
from jinja2 import ChoiceLoader, PackageLoader, PrefixLoader, StrictUndefined
from werkzeug.exceptions import HTTPException, NotFound

from grader.reports import text

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'self'; "
        "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    # Every address holds the secret.
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_HAS_SECRET = "grader.has_secret"


class SecretSite(Flask):
    """An application whose every route lies under `/<secret>`, which `url_for` puts in front.

    `package` has the folders `templates` and `static`. Its pages extend `site.html`, and can
    include the reports' files as `reports/<name>`. An HTTPException becomes a page, or JSON, with
    its description.
    """

    def __init__(self, package: str, secret: str, request_bytes: int) -> None:
        super().__init__(package)
        self._secret = secret.encode()
        self.config.update(APPLICATION_ROOT=f"/{secret}", MAX_CONTENT_LENGTH=request_bytes)
        # Its redirect would name http://, although a TLS proxy stands in front.
        self.url_map.merge_slashes = False
        reports = PrefixLoader({"reports": PackageLoader("grader.reports")})
        self.jinja_options = {
            "loader": ChoiceLoader([PackageLoader(package), PackageLoader("grader.web"), reports]),
            "finalize": _visible,
            "undefined": StrictUndefined,
            "trim_blocks": True,
            "lstrip_blocks": True,
        }
        self.jinja_env.filters.update(clip=text.clip, counted=text.count, number=text.number)
        self.before_request(_require_secret)
        self.after_request(_add_headers)
        self.register_error_handler(HTTPException, _explain)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        first, _, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if hmac.compare_digest(first.encode(), self._secret):
            environ.update({"SCRIPT_NAME": f"/{first}", "PATH_INFO": f"/{rest}", _HAS_SECRET: True})
        return super().__call__(environ, start_response)


def wants_json() -> bool:
    """Whether the client would rather have JSON than a page."""
    return request.accept_mimetypes.best_match(["text/html", "application/json"]) == (
        "application/json"
    )


def _visible(value: object) -> object:
    # Markup is a subclass of str, and is not a user's text.
    return text.visible(value) if type(value) is str else value


def _require_secret() -> None:
    if _HAS_SECRET not in request.environ:
        raise NotFound("This link is incomplete or out of date. Use the one that you were given.")


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        # A page that is shown in a frame brings a stricter policy of its own.
        if name != "Content-Security-Policy" or name not in response.headers:
            response.headers[name] = value
    return response


def _explain(error: HTTPException) -> Response:
    if wants_json():
        body: Response | str = jsonify(error=error.description)
    else:
        body = render_template("error.html", error=error, inside=_HAS_SECRET in request.environ)
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return make_response(body, error.code, headers)
