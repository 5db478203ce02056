import re

import pytest
import simcord.interactions

from bot.chat.messages.admins import _DEEDS
from bot.store.queries.log import Deed


@pytest.fixture
async def moderator(room):
    """Dee has the moderators' role, which Discord has been told may see both commands."""
    role = room.server.create_role("Dealers")
    dee = room.server.add_member(room.env.create_user("Dee"), roles=[role])
    for command in await room.env.bot.tree.fetch_commands():
        if command.name in ("manage", "settings"):
            room.server.set_command_permissions(command, {dee: True, room.ben: True})
    named = await room.slash(room.ada, "manage moderators", role=role)
    assert "Integrations" in named.text
    return dee


@pytest.fixture(autouse=True)
def chosen_members_have_permissions(monkeypatch):
    """Discord sends a chosen member's permissions, but SimCord leaves them out."""
    resolve = simcord.interactions.resolve_handle

    def with_permissions(actor, value, resolved, *, channel_id):
        resolve(actor, value, resolved, channel_id=channel_id)
        if member := resolved.get("members", {}).get(str(value.id)):
            member["permissions"] = str(actor._env.backend.compute_permissions(actor.guild.id, value.id))

    monkeypatch.setattr(simcord.interactions, "resolve_handle", with_permissions)


async def test_a_moderator_may_use_the_rest_of_manage_until_the_role_is_dropped(room, moderator):
    assert "is banned from" in (await room.slash(moderator, "manage ban", player=room.cleo)).text
    for member, command in [
        (moderator, "settings"),
        (moderator, "manage moderators"),
        (room.ben, "manage log"),
    ]:
        assert "Manage Server" in (await room.slash(member, command)).text
    await room.press(room.ada, await room.slash(room.ada, "manage moderators"), "Remove moderators")
    assert "Manage Server" in (await room.slash(moderator, "manage log")).text


async def test_help_shows_each_person_the_commands_that_they_may_use(room, moderator):
    shown = [(await room.slash(member, "help")).text for member in (room.ben, moderator, room.ada)]
    assert ["`/manage ban`" in text for text in shown] == [False, True, True]
    assert ["`/settings`" in text for text in shown] == [False, False, True]


async def test_the_log_says_who_did_what_and_when_and_counts_bans_with_no_name(room, moderator):
    for member in (room.ada, room.ben):
        await room.slash(member, "daily")
    await room.slash(moderator, "manage give", player=room.ben, amount=1_500)
    for member in (room.ben, room.cleo):
        await room.slash(room.ada, "manage ban", player=member)
    await room.slash(room.ada, "settings", decks=8, hints=False)
    log = await room.slash(room.ada, "manage log")
    now = f"<t:{int(room.env.now().timestamp())}:R>"
    assert log.private
    assert log.text.splitlines()[1:6] == [
        "**Banned**: Ben, 1 not named",
        f"{now} **Ada** set `decks` **8**, `hints` **off**",
        f"{now} **Ada** banned <@{room.cleo.id}>",
        f"{now} **Ada** banned **Ben**",
        f"{now} <@{moderator.id}> changed the chips of **Ben** by +1,500",
    ]


async def test_a_moderator_cannot_ban_an_admin_or_change_their_own_chips_or_ban(room, moderator, query):
    assert "cannot ban someone" in (await room.slash(moderator, "manage ban", player=room.ada)).text
    for command, options in [("give", {"amount": 5}), ("ban", {}), ("unban", {})]:
        refusal = await room.slash(moderator, f"manage {command}", player=moderator, **options)
        assert refusal.private
        assert "their own chips or their own ban" in refusal.text
    assert query("SELECT deed FROM admin_log") == [("moderators",)]
    assert query("SELECT server FROM bans") == query("SELECT amount FROM ledger") == []


async def test_a_banned_moderator_can_use_no_part_of_manage_even_after_forgetme(room, moderator):
    await room.slash(room.ada, "manage ban", player=moderator)
    await room.press(moderator, await room.slash(moderator, "forgetme"), "Forget me")
    (manage,) = [command for command in room.env.bot.tree.get_commands() if command.name == "manage"]
    required = {"player": moderator, "amount": 5}
    for command in manage.commands:
        options = {option.name: required[option.name] for option in command.parameters if option.required}
        why = "Manage Server" if command.name == "moderators" else "You are banned"
        assert why in (await room.slash(moderator, command.qualified_name, **options)).text, command.name
    assert "`/manage ban`" not in (await room.slash(moderator, "help")).text


async def test_manage_server_is_never_locked_out_and_may_pay_itself(room):
    assert "gets a prize" in (await room.slash(room.ada, "manage give", player=room.ada, amount=5)).text
    assert "is banned from" in (await room.slash(room.ada, "manage ban", player=room.ada)).text
    assert "(changed)" in (await room.slash(room.ada, "settings", decks=8)).text
    assert "can play again" in (await room.slash(room.ada, "manage unban", player=room.ada)).text


async def test_moderators_alone_shows_the_role_and_changes_nothing(room, moderator, query):
    shown = await room.slash(room.ada, "manage moderators")
    assert re.match(r"Moderators: <@&\d+>\n", shown.text)
    assert "Nobody is banned" in (await room.slash(moderator, "manage log")).text
    assert query("SELECT count(*) FROM admin_log") == [(1,)]
    removed = await room.press(room.ada, shown, "Remove moderators")
    assert "may no longer use" in removed.text
    assert removed.buttons == {}
    assert "no longer" not in (await room.slash(room.ada, "manage moderators")).text


async def test_a_new_role_says_which_it_replaces_and_an_old_button_does_not_remove_it(room):
    old, new = room.server.create_role("Old"), room.server.create_role("New")
    stale = await room.slash(room.ada, "manage moderators", role=old)
    assert f"<@&{old.id}> may no longer" in (await room.slash(room.ada, "manage moderators", role=new)).text
    assert (await room.press(room.ada, stale, "Remove moderators")).text.startswith(
        f"Moderators: <@&{new.id}>"
    )


@pytest.mark.parametrize("long_names", [False, True])
async def test_older_reaches_every_line_of_the_log_once(room, query, long_names):
    """Twenty banned players with long names leave room for less than a page."""
    rivals = [room.member("*" * 30 + str(n)) for n in range(20)] if long_names else [room.ben]
    for rival in rivals:
        await room.slash(room.ada, "manage give", player=rival, amount=-1)
        await room.slash(room.ada, "manage ban", player=rival)
    for amount in range(101, 117):
        await room.slash(room.ada, "manage give", player=rivals[0], amount=amount)
    if long_names:
        query('UPDATE admin_log SET admin = "user"')
    page = await room.slash(room.ada, "manage log")
    pages = [page.text]
    while "Older" in page.buttons:
        pages.append((await room.press(room.ada, page, "Older")).text)
    assert pages[0].count(":R>") < 15 if long_names else pages[0].count(":R>") == 15
    assert ["**Banned**" in text for text in pages] == [True] + [False] * (len(pages) - 1)
    whole = "\n".join(pages)
    assert re.findall(r"by \+(\d+)", whole) == [str(amount) for amount in range(116, 100, -1)]
    assert whole.count(" banned ") == whole.count("by −1") == len(rivals)


async def test_older_is_refused_to_someone_who_is_no_longer_a_moderator(room, moderator):
    for amount in range(1, 16):
        await room.slash(moderator, "manage give", player=room.ben, amount=-amount)
    page = await room.slash(moderator, "manage log")
    await room.slash(room.ada, "manage ban", player=moderator)
    assert "You are banned" in (await room.press(moderator, page, "Older")).text


async def test_a_moderator_who_takes_an_admins_name_is_still_told_apart_in_the_log(room):
    role = room.server.create_role("Dealers")
    impostor = room.server.add_member(room.env.create_user("user", global_name="Ada"), roles=[role])
    (manage,) = [command for command in await room.env.bot.tree.fetch_commands() if command.name == "manage"]
    room.server.set_command_permissions(manage, {impostor: True})
    await room.slash(room.ada, "manage moderators", role=role)
    await room.slash(impostor, "daily")
    await room.slash(impostor, "manage ban", player=room.ben)
    assert f"<@{impostor.id}> banned" in (await room.slash(room.ada, "manage log")).text


async def test_the_log_says_that_the_puzzles_post_was_turned_off(room):
    await room.slash(room.ada, "manage announce", channel=room.channel, puzzle=True)
    await room.slash(room.ada, "manage announce", puzzle=False)
    off, on = (await room.slash(room.ada, "manage log")).text.splitlines()[2:]
    assert on.endswith(f"<#{room.channel.id}>, `puzzle` **on**")
    assert off.endswith(f"<#{room.channel.id}>, `puzzle` **off**")


def test_every_deed_has_its_phrase():
    assert set(_DEEDS) == set(Deed)
