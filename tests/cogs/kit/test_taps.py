"""A handler's signature writes its link and reads it back, and every link that is named by its verb has a handler."""

import ast
from dataclasses import dataclass
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.text.controls import OutOfDate
from cogs.kit.taps import HANDLERS, tap
from cogs.ui.components import menu, read_link
from tests.printed import ROOT


@dataclass(frozen=True)
class Options:
    hidden: bool | None = None
    pace: Literal["quick", "slow"] = "quick"


@pytest.fixture(scope="module")
def echo():
    """A tap that notes its arguments in the list that it is given for a `Ctx`."""

    @tap("echo")
    async def echo(ctx, who: int, words: str, options: Options, lead: bool = False, *foes: int):
        ctx += [who, words, options, lead, *foes]

    yield echo
    del HANDLERS["echo"]


async def followed(custom_id, *picked):
    got = []
    link = read_link(custom_id, picked)
    await HANDLERS[link.verb](got, link.arguments)
    return got


numbers = st.integers(0, 10**9 - 1)


@given(
    who=numbers,
    words=st.text(".%2E:~/ aé🐉"),
    options=st.builds(Options, st.sampled_from([None, False, True]), st.sampled_from(["quick", "slow"])),
    lead=st.booleans(),
    foes=st.lists(numbers, max_size=3),
)
async def test_a_handler_gets_what_its_link_was_given(echo, who, words, options, lead, foes):
    assert await followed(echo.link(who, words, options, lead, *foes).id()) == [who, words, options, lead, *foes]


def test_defaults_take_no_room(echo):
    assert echo.link(3, "", Options(), lead=False).id() == "f1:echo:0:0:3"


@pytest.mark.parametrize("arguments", ["", "x", "-1", "1234567890", "1.a..fast", "1.a....x"])
async def test_arguments_that_do_not_fit_are_out_of_date(echo, arguments):
    with pytest.raises(OutOfDate):
        await followed(f"f1:echo:0:0:{arguments}")


async def test_a_menus_option_leads_where_its_button_would(echo):
    links = [echo.link(1, "", Options()), echo.link(1, "a.b", Options(pace="slow")), echo.link(2, "", Options(), True)]
    for shown in (links, links[:2], links[1:2]):
        [select] = menu("Pick", [("label", link) for link in shown])
        for option, link in zip(select.options, shown, strict=True):
            assert await followed(select.custom_id, option.value) == await followed(link.id())


async def test_several_picks_are_the_last_arguments(echo):
    [select] = menu("Pick", [(str(foe), echo.link(1, "a", Options(), False, foe)) for foe in (4, 5, 6)], most=2)
    first, _, last = (option.value for option in select.options)
    assert await followed(select.custom_id, first, last) == [1, "a", Options(), False, 4, 6]


async def test_every_verb_that_is_named_has_a_handler(table):
    place_of_verb = {"link": 0, "Link": 0, "any_round": 1, "this_round": 1, "Button": 1, "Menu": 1}
    named = set()
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and (place := place_of_verb.get(getattr(call.func, "id", None))) is not None:
                named |= {verb.value for verb in call.args[place : place + 1] if isinstance(verb, ast.Constant)}
    assert {"next", "gm-end", "party-join"} <= named <= HANDLERS.keys()
