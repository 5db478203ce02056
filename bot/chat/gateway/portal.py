"""The switches in Discord's Developer Portal that decide whether, and how, the bot can be added."""

import discord

SERVER_INSTALL, USER_INSTALL = 0, 1

ENDPOINT_SET = (
    "This application has an Interactions Endpoint URL, so Discord would send the bot no clicks. "
    "Clear it in the Developer Portal, under General Information."
)
CODE_GRANT_ON = (
    'This application has "Requires OAuth2 Code Grant" on, so the invite link cannot work. '
    "Turn it off in the Developer Portal, under Bot."
)
SERVER_INSTALLS_OFF = (
    'This application has "Guild Install" off, so it cannot be added to a server. '
    "Turn it on in the Developer Portal, under Installation, and restart the bot."
)
BOT_SCOPE_MISSING = (
    'The "Add App" button on this application\'s profile adds its commands without the bot, which then '
    'cannot post. In the Developer Portal, under Installation, add "bot" to the scopes of Guild Install.'
)


def application(client: discord.Client) -> discord.AppInfo:
    """The application as it was when the client logged in."""
    assert client.application, "The client has not logged in."
    return client.application


def install_types(client: discord.Client) -> set[int]:
    """The install types that are on. An application that lists none can be added to servers only."""
    app = application(client)
    configs = {SERVER_INSTALL: app.guild_integration_config, USER_INSTALL: app.user_integration_config}
    return {kind for kind, config in configs.items() if config is not None} or {SERVER_INSTALL}


def link_obstacles(client: discord.Client) -> list[str]:
    """Each switch that breaks the invite link, with its fix. Servers that have the bot can still play."""
    obstacles = []
    if application(client).bot_require_code_grant:
        obstacles.append(CODE_GRANT_ON)
    if SERVER_INSTALL not in install_types(client):
        obstacles.append(SERVER_INSTALLS_OFF)
    return obstacles


def invite_obstacles(client: discord.Client) -> list[str]:
    """Each switch that breaks the invite link, or Discord's own "Add App" button, with its fix."""
    app, obstacles = application(client), link_obstacles(client)
    config = app.guild_integration_config
    default_install = config.oauth2_install_params if config else app.install_params
    if default_install and "bot" not in default_install.scopes and not app.custom_install_url:
        obstacles.append(BOT_SCOPE_MISSING)
    return obstacles


def user_install_link(client: discord.Client) -> str | None:
    """The link that adds the commands to a person's account, or None if user installs are off."""
    if USER_INSTALL not in install_types(client):
        return None
    link = discord.utils.oauth_url(application(client).id, scopes=["applications.commands"])
    return f"{link}&integration_type={USER_INSTALL}"
