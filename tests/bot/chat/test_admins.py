import pytest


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
