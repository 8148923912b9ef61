"""Discord's limits on a message or a form, checked on what is really sent."""


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(data):
    assert size(data.get("content")) <= 2000
    embeds = data.get("embeds") or []
    assert len(embeds) <= 10
    texts = [(e.get("title"), e.get("description"), e.get("footer", {}).get("text")) for e in embeds]
    assert sum(size(text) for three in texts for text in three) <= 6000
    for title, description, footer in texts:
        assert title or description
        assert size(title) <= 256 and size(description) <= 4096 and size(footer) <= 2048
    assert len(data.get("attachments") or []) <= 10
    rows = data.get("components") or []
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert size(control["custom_id"]) <= 100 and size(control.get("label")) <= 80
        assert size(control.get("placeholder")) <= 150
        if "options" in control:
            assert 1 <= len(control["options"]) <= 25
            assert all(0 < size(option[key]) <= 100 for option in control["options"] for key in ("label", "value"))
    assert size(data.get("nonce")) <= 25


def check_post(post):
    sending = post.sending()
    view = sending.get("view")
    assert post.content or post.embeds or post.files
    check_message(
        {
            "content": post.content,
            "embeds": [e.to_dict() for e in post.embeds],
            "attachments": post.files,
            "components": view and view.to_components(),
        }
    )
    assert sum(len(file.data) for file in post.files) <= 10 * 2**20


def check_form(data):
    assert size(data["title"]) <= 45 and size(data["custom_id"]) <= 100 and 1 <= len(data["components"]) <= 5
    for part in data["components"]:
        assert size(part["label"]) <= 45 and size(part["component"].get("placeholder")) <= 100
        assert len(part["component"].get("value", "")) <= part["component"]["max_length"] <= 4000


def check_requests(requests):
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        data = body.get("data", body) or {}
        if "choices" in data:
            assert len(data["choices"]) <= 25 and all(0 < size(choice["name"]) <= 100 for choice in data["choices"])
        elif "custom_id" in data:
            check_form(data)
        elif data.get("content") or data.get("embeds"):
            check_message(data)
            assert data["allowed_mentions"]["parse"] == [], "only named users may be pinged"
