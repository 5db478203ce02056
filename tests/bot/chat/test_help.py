import re


async def test_rules_explain_their_words_and_deal(room):
    rules = await room.slash(room.ada, "rules")
    assert "**soft**" in rules.text
    assert "**Hint**" in rules.text
    assert rules.text.count("draw") == 1
    hand = await room.press(room.ada, rules, "Deal")
    assert len(hand.hands) == 2
    assert not hand.private
    assert "`/puzzle`" not in rules.text


async def test_help_links_every_command_in_private(room):
    shown, tree = await room.slash(room.ada, "help"), room.env.bot.tree
    ids = {command.name: command.id for command in await tree.fetch_commands()}
    names = {command.qualified_name for command in tree.walk_commands() if hasattr(command, "callback")}
    assert shown.private
    assert set(re.findall(r"</([a-z ]+):(\d+)>", shown.markup)) == {
        (name, str(ids[name.split()[0]])) for name in names - {"help"}
    }


async def test_help_leaves_out_what_cannot_work_here(room, seen):
    await room.slash(room.ada, "settings", chips=False)
    assert "/daily" not in (await room.slash(room.ben, "help")).text
    assert not re.search("/table|/tournament|/manage", seen(await room.ada.user.slash("help")).text)


async def test_a_command_is_plain_text_until_its_id_is_known_and_a_name_is_never_a_link(room, stack):
    stack("AS KS", dealer="10H 9H")
    assert "</" not in (await room.slash(room.member("`/puzzle`"), "blackjack")).markup
    room.env.bot.responder.links.clear()
    assert "`/blackjack`" in (await room.slash(room.ada, "help")).markup
