"""Several people play, quit, cheat and tap old buttons at random, and a ledger of our own checks every step.

The ledger knows the rules of the manual and nothing of the bot's code. It reads the stored rows as plain data.
"""

import copy
import os
from random import Random

import discord
import pytest

from tests.campaign_ledger import Ledger, Move
from tests.parties import in_forum, in_thread
from tests.table import answer, controls, filled, text

STEPS = 70
SEEDS = range(int(os.environ.get("CAMPAIGNS", 4)))
SHEET = "level 2 warrior, ST 12 DEX 12 LK 12 SPD 12 CON 30, broadsword, gold 100, items: 3 torches"
# Of the buttons that are tapped again later, by anyone.
OLD_BUTTONS = ("Join", "Undo", "GM: undo", "Next fight", "Award", "Rest", "Redo", "Take", "Purse", "Chronicle", "Roll")


class Campaigns:
    """Each move is mostly made by someone who may, where the party is, and otherwise by anyone anywhere."""

    def __init__(self, table, chance):
        self.table = table
        self.chance = chance
        self.users = [table.gm, *table.players[:3]]
        second = copy.copy(table)
        second.channel = table.new_channel("second")
        thread = in_thread(table, "Thread")
        posts = in_forum(table, "One", "Two")
        self.places = [table, thread, second, *posts]
        self.ledger = Ledger(table)
        self.buttons = []  # each a place, who may see it or None, and its id
        self.numbers = iter(range(1, 10**6))

    # Choosing.

    def anyone(self):
        return self.chance.choice(self.users)

    def party(self):
        """The larger the likelier."""
        running = [party for party in self.ledger.parties.values() if party.running]
        return self.chance.choices(running, [1 + len(party.members) ** 2 for party in running])[0] if running else None

    def someone(self, role="gm"):
        """A user and a place."""
        party = self.party()
        fitting = [user for user in self.users if party and user.id in party.people(role, self.ledger)]
        user = self.chance.choice(fitting) if fitting and self.chance.random() < 0.85 else self.anyone()
        near = [place for place in self.places if party and self.ledger.party_at(place, user) is party]
        return user, self.chance.choice(near if near and self.chance.random() < 0.9 else self.places)

    def member(self, user, place):
        party = self.ledger.party_at(place, user)
        return self.chance.choice(
            [self.ledger.sheets[id_].name for id_ in (party.members if party else ())] or ["Nobody"]
        )

    def own(self, user):
        return self.chance.choice(
            [sheet.name for sheet in self.ledger.sheets.values() if sheet.owner == user.id] or ["Nobody"]
        )

    def band(self, user, place):
        party = self.ledger.party_at(place, user)
        return self.chance.choice(self.ledger.band_names(party) or ["Nobody"])

    # Acting.

    async def run(self, user, place, command, /, **options):
        result = await place.slash(user, command, **options)
        await self.check(Move(user, place, command, options), result)
        return result

    async def tap(self, user, place, custom_id):
        """As on an old post, which may have gone since."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        post = await self.table.env.bot.get_partial_messageable(place.channel.id).send("An old post", view=view)
        result = await place.tap(user, "Old", post)
        _, verb, battle, *_ = custom_id.split(":")
        if result.modal:
            keys = filled(result, {})
            known = {"enemy": "rat MR 8", "goods": "20 gold", "first": "party", "second": "rat MR 8"}
            typed = {key: value for key, value in known.items() if key in keys}
            result = await place.fill(user, result, **typed)
        await self.check(Move(user, place, verb, {"battle": int(battle)}), result)

    async def check(self, move, result):
        answers = [message for message in (result.response, *result.followups) if message]
        files = [(await file.read()).decode(errors="ignore") for one in answers for file in one.attachments]
        await self.ledger.check(move, "\n".join([text(*answers), *files]))
        for message in (*answers, *move.place.posts[-2:]):
            viewer = move.user if message in answers and message.ephemeral else None
            for control in controls(message):
                button = (move.place, viewer, control.get("custom_id"))
                if control.get("label", "").startswith(OLD_BUTTONS) and button not in self.buttons:
                    self.buttons.append(button)

    async def create(self, user=None):
        number = next(self.numbers)
        line = f"Hero{chr(96 + number % 26 or 122)}{'x' * (number // 26)}, {SHEET}, note: secret{number}z"
        await self.run(user or self.anyone(), self.chance.choice(self.places), "character create", line=line)

    async def start(self, user=None, place=None):
        name = f"Company {next(self.numbers)}"
        await self.run(user or self.anyone(), place or self.chance.choice(self.places), "party start", name=name)

    async def join(self, user=None, place=None):
        user = user or self.anyone()
        await self.run(user, place or self.someone()[1], "party join", character=self.own(user))

    async def leave(self):
        user, place = self.someone("anyone")
        await self.run(user, place, "party leave", character=self.member(user, place))

    async def hire(self):
        number = next(self.numbers)
        name = f"Porter{chr(96 + number % 26 or 122)}{'x' * (number // 26)}"
        await self.run(*self.someone(), "party hire", name=name, sheet=f"{SHEET}, note: secret{number}z")

    async def recruit(self):
        user, place = self.someone()
        if self.chance.random() < 0.3:
            await self.run(
                user, place, "party band", name=f"Lurkers{next(self.numbers)}q", troops="9 orcs", hostile=True
            )
        elif self.chance.random() < 0.5:
            await self.run(user, place, "party band", name=f"Red {self.member(user, place)}", troops="9 orcs")
        else:
            await self.run(user, place, "party band", name=self.band(user, place), troops="-2 orcs, 2 bandits")

    async def award(self):
        user, place = self.someone()
        who = self.chance.choice([{}, {"who": "purse"}, {"who": self.member(user, place)}])
        await self.run(user, place, "party award", gold=str(self.chance.randint(1, 99)), item="2 torches", **who)

    async def give(self):
        user, place = self.someone("player")
        to = self.chance.choice(["purse", self.member(user, place), self.member(user, place)])
        await self.run(user, place, "party give", to=to, gold=str(self.chance.randint(1, 20)))

    async def edit(self):
        user, place = self.someone("anyone")
        name = self.chance.choice([self.own(user), self.own(user), self.member(user, place)])
        if self.chance.random() < 0.4:
            await self.run(user, place, "character raise", name=name, attribute="ST")
        else:
            await self.run(user, place, "character edit", name=name, changes=f"gold {self.chance.randint(1, 200)}")

    async def rest(self):
        await self.run(*self.someone(), "party rest")

    async def trap(self):
        await self.run(*self.someone("anyone"), "gm save", attribute="LK", damage="2")

    async def begin(self, user, place, fight, **options):
        """Whether it began. Whoever runs a battle that is in the way is asked to end it."""
        if battle := self.ledger.last_in.get(place.channel.id):
            party = self.ledger.battles[battle[0]]
            gms = party.gms[:1] if party else [battle[1]]
            for gm in (one for one in self.users if one.id in gms):
                await self.run(gm, place, "battle end")
        return not answer(await self.run(user, place, "battle start", fight=fight, **options)).ephemeral

    async def fight(self):
        """Mostly it is won at once, and often the GM then has second thoughts. Otherwise it is left running."""
        user, place = self.someone(self.chance.choice(["gm", "gm", "player"]))
        side = "party" if self.chance.random() < 0.6 else self.own(user)
        if not await self.begin(user, place, f"{side} vs troll MR 300 1D adds 0", combat="standard"):
            return
        await self.run(user, place, "gm harm", who="party", amount=2)
        if self.chance.random() < 0.25:
            return
        report = answer(await self.run(user, place, "battle flee", side="Troll", how="surrender"))
        buttons = {control.get("label"): control["custom_id"] for control in controls(report)}
        if self.chance.random() < 0.6:
            meanwhile = self.chance.choice([self.edit, self.rest, self.hand_over, None, None])
            await (meanwhile() if meanwhile else self.tap(user, place, buttons.get("Award", "f1:home:0:0:")))
            if self.chance.random() < 0.3 and "Next fight" in buttons:
                await self.tap(user, place, buttons["Next fight"])
            else:
                await self.run(user, place, "battle undo")

    async def war(self):
        user, place = self.someone()
        if await self.begin(user, place, "9 elves vs 30 goblins"):
            band = self.band(user, place)
            await self.run(user, place, "battle add", who=band, side="Elves")
            if self.chance.random() < 0.5:
                await self.run(user, place, "battle undo")
                await self.run(user, place, "party band", name=band, troops="-2 orcs, 2 bandits")
                await self.run(user, place, "battle undo", redo=True)
            await self.run(user, place, "battle round")

    async def end_battle(self):
        user, place = self.someone()
        await self.run(user, place, self.chance.choice(["battle end", "battle end", "battle join"]))

    async def undo_in_battle(self):
        await self.run(*self.someone(), "battle undo", redo=self.chance.random() < 0.35)

    async def undo(self):
        user, place = self.someone("anyone")
        command, options = self.chance.choice([("party undo", {}), ("character undo", {"name": self.own(user)})])
        offer = answer(await self.run(user, place, command, **options))
        for control in controls(offer):
            if control.get("label") == "Take it back":
                await self.tap(user, place, control["custom_id"])

    async def delete_and_import(self):
        user, place = self.someone("player")
        deleted = answer(await self.run(user, place, "character delete", name=self.own(user)))
        for file in deleted.attachments:
            await self.run(user, place, "character import", file=("characters.yaml", await file.read()))
            await self.join(user, place)

    async def hand_over(self):
        user, place = self.someone()
        user = self.table.manager if self.chance.random() < 0.2 else user
        await self.run(
            user, place, "party gm", user=self.anyone(), post=self.chance.choice(["GM", "GM", "co-GM", "player"])
        )

    async def end(self):
        await self.run(*self.someone(), "party end")
        await self.reach_everything()

    async def move(self):
        party = self.chance.choice([party for party in self.ledger.parties.values() if party.place] or [None])
        if party:
            user = self.chance.choice([user for user in self.users if user.id in party.gms] or self.users)
            place = self.chance.choice(self.places)
            await self.run(user, place, "party move", party=party.name)
            for player in self.chance.sample(self.users, 2):
                await self.join(player, place)

    async def forget(self):
        user, place = self.someone("anyone")
        await self.run(user, place, "forget me", confirm=True)
        await self.reach_everything()
        await self.create(user)
        await self.join(user, place)

    async def delete_channel(self):
        if len(self.places) > 3:
            place = self.places.pop(self.chance.randrange(1, len(self.places)))
            self.table.env.backend.delete_channel(place.channel.id)
            await self.reach_everything()

    async def look(self):
        user, place = self.anyone(), self.someone()[1]
        command = self.chance.choice(["party show", "party give", "party band", "party log", "party export", "fracas"])
        await self.run(user, place, command)
        await self.run(
            user, place, self.chance.choice(["character show", "character history"]), name=self.member(user, place)
        )

    async def tap_old(self):
        if buttons := [button for button in self.buttons[-25:] if button[0] in self.places]:
            place, viewer, custom_id = self.chance.choice(buttons)
            await self.tap(viewer or self.anyone(), place, custom_id)

    async def reach_everything(self):
        """Each party's GM gets its bands and purse. If it has none, a manager names one."""
        for party in [party for party in self.ledger.parties.values() if party.place]:
            if not party.gms:
                await self.run(self.table.manager, self.places[0], "party gm", user=self.anyone(), party=party.name)
            [gm] = [user for user in self.users if [user.id] == party.gms[:1]]
            exported = answer(await self.run(gm, self.places[0], "party export", party=party.name))
            assert exported.attachments, f"{party.name} cannot be reached: {text(exported)}"
            file = (await exported.attachments[0].read()).decode()
            assert [name for name in self.ledger.band_names(party) if name not in file] == []

    async def play(self, steps):
        gm, *players = self.users
        home = self.chance.choice([self.places[0], self.places[3]])
        for user in self.users:
            await self.create(user)
        await self.start(gm, home)
        for player in players[:2]:
            await self.join(player, home)
        await self.run(gm, home, "party band", name="Spears", troops="12 orcs")
        common = [
            self.award,
            self.give,
            self.edit,
            self.fight,
            self.undo,
            self.undo_in_battle,
            self.look,
            self.end_battle,
        ]
        usual = [self.join, self.recruit, self.war, self.hand_over, self.delete_and_import]
        rare = [self.create, self.start, self.leave, self.hire, self.rest, self.trap, self.end, self.move, self.forget]
        moves = [*[self.tap_old] * 8, *common * 4, *usual * 2, *rare, self.move, self.join, self.delete_channel]
        for _ in range(steps):
            await self.chance.choice(moves)()
        await self.reach_everything()


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_is_made_lost_or_leaked(table, seed):
    campaigns = Campaigns(table, Random(seed))
    await campaigns.play(STEPS)
    done = campaigns.ledger.done
    assert done.total() > STEPS / 3, f"too many moves were refused: {done}"
