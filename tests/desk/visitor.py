"""A GM at the desk, through Flask's test client: every request is a page's own link or form."""

import io

import lxml.html
from werkzeug.datastructures import MultiDict

from pbp.desk.app import create_app
from pbp.desk.web.served_games import ServedGames, game_key
from pbp.referee.store.table import system_clock

TOKEN = "a-token-for-tests"
PORT = 8123


def client_of(served, port=PORT):
    app = create_app(served, TOKEN, port)
    app.config.update(TESTING=True, SERVER_NAME=f"127.0.0.1:{port}")
    return app.test_client()


class Page:
    def __init__(self, client, response):
        self.client, self.status, self.path = client, response.status_code, response.request.path
        self.html = response.text
        self.tree = lxml.html.fromstring(self.html)
        self.text = " ".join(self.tree.text_content().split())

    def texts(self, selector):
        return [" ".join(found.text_content().split()) for found in self.tree.cssselect(selector)]

    @property
    def error(self):
        return " ".join(self.texts("[role=alert]"))

    def form(self, name):
        """By its id, or by the id's first word."""
        ids = {form: form.fields.get("form", "") for form in self.tree.forms}
        form, *_others = [form for form in ids if ids[form] == name] or [
            form for form in ids if ids[form].startswith(f"{name} ")
        ]
        return form

    def submit(self, name, button=None, files=None, **typed):
        """Fill in the form, and press the button with this label. `a__b` stands for the field `a.b`."""
        form = self.form(name)
        data = MultiDict(form.form_values())
        for key, value in typed.items():
            field = key.replace("__", ".")
            assert field in form.inputs, field
            data[field] = value
        if button:
            pressed = next(one for one in form.iter("button") if one.text_content().strip() == button)
            assert pressed.get("disabled") is None
            if pressed.get("name"):
                data[pressed.get("name")] = pressed.get("value")
        for key, (filename, content) in (files or {}).items():
            data[key] = (io.BytesIO(content), filename)
        return Page(self.client, self.client.post(form.action, data=data, follow_redirects=True))

    def follow(self, label):
        link = next(one for one in self.tree.iter("a") if one.text_content().strip() == label)
        return Page(self.client, self.client.get(link.get("href")))


class Visitor:
    def __init__(self, place, clock=system_clock):
        self.served = ServedGames([place], clock)
        self.client = client_of(self.served)
        self.client.get(f"/?token={TOKEN}")
        self.game = f"/game/{game_key(place.resolve())}"

    def open(self, page):
        """An address, or the name of a page of the game."""
        return Page(self.client, self.client.get(page if page.startswith("/") else f"{self.game}/{page}"))
