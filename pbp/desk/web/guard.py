"""Who may use the desk: only the holder of its token, only on loopback, only from its own pages."""

import hmac
import secrets

from flask import Flask, Response, abort, request

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-DNS-Prefetch-Control": "off",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _same(given: str | None, wanted: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), wanted.encode())


def guard(app: Flask, token: str, port: int) -> None:
    # Browsers share cookies between ports, so each desk has names of its own.
    cookie = f"pbp-desk-{port}"
    app.config.update(SESSION_COOKIE_NAME=f"pbp-news-{port}", SESSION_COOKIE_SAMESITE="Strict")
    app.secret_key = secrets.token_bytes(32)
    app.jinja_env.globals["csrf"] = csrf = secrets.token_urlsafe(32)
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    # Under `no-referrer` a browser gives "null" as the origin of the desk's own forms.
    origins = {"null", *(f"http://{host}" for host in hosts)}

    @app.before_request
    def admit() -> None:
        if request.headers.get("Host", "").lower() not in hosts:
            abort(403)
        if not _same(request.args.get("token", request.cookies.get(cookie)), token):
            abort(403)
        if request.method not in ("GET", "HEAD") and (
            request.headers.get("Origin", "null") not in origins
            or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
            or not _same(request.form.get("csrf"), csrf)
        ):
            abort(403)

    @app.after_request
    def seal(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if response.status_code != 403 and _same(request.args.get("token"), token):
            response.set_cookie(cookie, token, httponly=True, samesite="Strict")
        return response
