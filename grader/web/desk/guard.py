"""Only a form of the desk's own, in the browser of a TA who has given a name, can decide."""

import hmac
import ipaddress
import socket
from datetime import timedelta
from functools import partial
from urllib.parse import urlsplit

from flask import Flask, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, Forbidden

from grader.errors import InputError
from grader.service.desk.proposals import NAME_CHARACTERS, read_line
from grader.web.secret import new_token

_NAME_KEPT = timedelta(days=180)


def add_guard(site: Flask, cookie_key: str, host: str) -> None:
    """`host` is the one that the desk was told to listen on."""
    site.config.update(
        SECRET_KEY=cookie_key,
        SESSION_COOKIE_NAME="desk",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=_NAME_KEPT,
        # Else a slow answer could bring back the cookie from before the name was given.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    names = {"localhost", socket.gethostname().lower(), host.lower()}
    site.before_request(partial(_check_host, names))
    site.before_request(_check_form)
    site.add_url_rule("/name", "name", _take_name, methods=["POST"])
    site.context_processor(lambda: {"ta": ta_name(), "token": _token})


def ta_name() -> str:
    """Empty until it is given."""
    return str(session.get("name", ""))


def _token() -> str:
    return str(session.setdefault("token", new_token()))


def _check_host(names: set[str]) -> None:
    """Another site can point a name of its own at this machine, and so pass for the desk."""
    name = urlsplit(f"//{request.host}").hostname or ""
    if name not in names and not _is_address(name):
        raise Forbidden("The desk does not answer to this host name. Use the link that it printed.")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _check_form() -> None:
    if request.method in ("GET", "HEAD"):
        return
    # Browsers leave this header out over plain HTTP to another machine. The token holds there too.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise Forbidden("Nothing was changed: this form came from another site.")
    given = request.form.get("token", "").encode()
    if "token" not in session or not hmac.compare_digest(given, _token().encode()):
        raise Forbidden(
            "Nothing was changed: this form is not from the desk's own page in this browser. "
            "Allow cookies, and load the page again."
        )


def _take_name() -> ResponseReturnValue:
    try:
        session["name"] = read_line(request.form["name"], "Your name", NAME_CHARACTERS)
    except InputError as error:
        raise BadRequest(str(error)) from error
    session.permanent = True
    back, home = request.form.get("back", ""), url_for("class_page")
    return redirect(back if back.startswith(home) and back.isprintable() else home, 303)
