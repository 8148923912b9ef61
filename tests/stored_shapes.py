"""Samples of all that a format can store, and the check that a later release still reads them whole."""

from copy import deepcopy

from bot.battle import journal as battle_codec
from bot.campaign import entries as campaign_codec
from bot.codec import Codec
from bot.storage.migrations.format_4_values import upgraded
from tests.examples import like

_NO_LONGER_STORED = ("post above the card",)  # a copy of a message that is still in Discord
_PLAIN = {"integer": 7, "string": "text", "boolean": True, "null": None}


def all_codecs():
    found = (stored for module in (battle_codec, campaign_codec) for stored in vars(module).values())
    return {stored.what: stored for stored in found if isinstance(stored, Codec)}


def stored_samples():
    """For each codec, plain data in which every class, field and choice of value occurs at least once."""
    schemas = {what: stored.adapter.json_schema() for what, stored in all_codecs().items()}
    return {what: _samples(schema, schema.get("$defs", {}), {}) for what, schema in schemas.items()}


def unreadable(samples, stored_format, codecs, upgrade=upgraded):
    """What is wrong with each sample that the codecs, after the migration, refuse or do not keep whole."""
    for what, listed in samples.items():
        if what in _NO_LONGER_STORED:
            continue
        stored = codecs[what]
        for sample in listed:
            data = upgrade(what, deepcopy(sample), stored_format) if stored_format < 4 else sample
            try:
                kept = stored.adapter.dump_python(stored.adapter.validate_python(data), mode="json")
            except ValueError as error:
                yield f"a stored {what} is refused: {error}"
                continue
            if like(kept, data) != data:
                yield f"a stored {what} is not kept whole: {data}"


def _samples(schema, classes, seen):
    """A class that has been covered once is given by a single sample from then on."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name in seen:
            return seen[name][:1]
        seen[name] = []  # for a class that can hold itself
        seen[name] = _samples(classes[name], classes, seen)
        return seen[name]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [sample for choice in choices for sample in _samples(choice, classes, seen)]
    if "enum" in schema or "const" in schema:
        return schema.get("enum") or [schema["const"]]
    if "properties" in schema:
        fields = schema["properties"]
        return [dict(zip(fields, row, strict=True)) for row in _side_by_side(fields.values(), classes, seen)]
    if "additionalProperties" in schema:
        return [{"key": sample} for sample in _samples(schema["additionalProperties"], classes, seen)]
    if schema["type"] == "array":
        return _side_by_side(schema.get("prefixItems") or [schema["items"]], classes, seen)
    return [_PLAIN[schema["type"]]]


def _side_by_side(parts, classes, seen):
    """As few rows as show every sample of every part."""
    columns = [_samples(part, classes, seen) for part in parts]
    return [[column[row % len(column)] for column in columns] for row in range(max(map(len, columns)))]
