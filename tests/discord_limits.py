"""Discord's limits on a message or a form, checked on what is really sent. The simulator checks only some."""

import re
from urllib.parse import urlsplit

# A mention or a time, which Discord shows as it is written in a title, a footer, a label or a form.
_MARKED_UP = re.compile(r"</[a-z -]+:\d+>|<t:\d+(?::\w)?>|<[@#]&?\d{19}>")
_BUTTON = 2
_TEXT_INPUT = 4


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_plain(text, most):
    assert size(text) <= most and not _MARKED_UP.search(text or ""), text


def check_embed(embed):
    """Its characters."""
    title, description = embed.get("title"), embed.get("description")
    footer, author = embed.get("footer", {}).get("text"), embed.get("author", {}).get("name")
    assert title or description
    assert size(description) <= 4096 and not embed.get("fields"), "phones show fields badly"
    for text, most in ((title, 256), (author, 256), (footer, 2048)):
        check_plain(text, most)
    for url in filter(None, (embed.get(picture, {}).get("url") for picture in ("image", "thumbnail"))):
        address = urlsplit(url)
        assert address.scheme in ("http", "https", "attachment") and address.netloc, url
        assert len(url) <= 2048 and not re.search(r"\s", url), url
    return sum(map(size, (title, description, footer, author)))


def check_control(control):
    assert 0 < size(control["custom_id"]) <= 100
    check_plain(control.get("label"), 80)
    check_plain(control.get("placeholder"), 150)
    assert control["type"] != _BUTTON or control["label"].strip()
    if "options" in control:
        options = control["options"]
        assert 1 <= control.get("max_values", 1) <= len(options) <= 25
        assert control.get("required", True) <= control.get("min_values", 1) <= control.get("max_values", 1)
        assert sum(option.get("default", False) for option in options) <= control.get("max_values", 1)
        assert len({option["value"] for option in options}) == len(options)
        for option in options:
            assert option["label"].strip() and 0 < size(option["value"]) <= 100
            check_plain(option["label"], 100)
            check_plain(option.get("description"), 100)


def check_message(data):
    assert size(data.get("content")) <= 2000
    embeds = data.get("embeds") or []
    assert len(embeds) <= 10 and sum(map(check_embed, embeds)) <= 6000
    files = data.get("attachments") or []
    assert len(files) <= 10 and all(size(file.get("description")) <= 1024 for file in files)
    rows = data.get("components") or []
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows)
    assert all(len(row["components"]) == 1 or {one["type"] for one in row["components"]} == {_BUTTON} for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        check_control(control)
    assert size(data.get("nonce")) <= 25


def check_post(post):
    sending = post.sending()
    view = sending.get("view")
    assert post.content or post.embeds or post.files
    check_message(
        {
            "content": post.content,
            "embeds": [e.to_dict() for e in post.embeds],
            "attachments": [{"description": file.alt} for file in post.files],
            "components": view and view.to_components(),
        }
    )
    assert sum(len(file.data) for file in post.files) <= 10 * 2**20


def check_form(data):
    check_plain(data["title"], 45)
    assert size(data["custom_id"]) <= 100 and 1 <= len(data["components"]) <= 5
    assert len({part["component"]["custom_id"] for part in data["components"]}) == len(data["components"])
    for part in data["components"]:
        check_plain(part["label"], 45)
        check_plain(part.get("description"), 100)
        entry = part["component"]
        check_control(entry)
        if entry["type"] == _TEXT_INPUT:
            assert size(entry.get("placeholder")) <= 100
            assert len(entry.get("value", "")) <= entry["max_length"] <= 4000


def check_choices(choices):
    assert len(choices) <= 25
    assert all(0 < size(choice["name"]) <= 100 and size(str(choice["value"])) <= 100 for choice in choices)


def check_pings(data, *, is_new):
    """Only a new message pings, and only those whom its content mentions."""
    allowed = data["allowed_mentions"]
    assert allowed["parse"] == [] and not allowed.get("roles"), "only named users may be pinged"
    users = allowed.get("users") or []
    assert len(users) <= 100 and (is_new or not users)
    assert not users or any(f"<@{user}>" in data.get("content", "") for user in users), data


def check_requests(requests):
    forms = []
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        data = body.get("data", body) or {}
        if "choices" in data:
            check_choices(data["choices"])
        elif "custom_id" in data:
            check_form(data)
            forms.append(data["custom_id"])
        elif data.get("content") or data.get("embeds"):
            check_message(data)
            check_pings(data, is_new=request.method == "POST" and body.get("type") in (None, 4))
        elif data.get("components"):  # an edit of the buttons and menus alone
            check_message(data)
        elif request.method == "POST" and request.path.endswith("/threads"):
            assert 1 <= size(data["name"]) <= 100
    assert len(set(forms)) == len(forms), "a phone fills a form whose id it knows with what was typed then"
