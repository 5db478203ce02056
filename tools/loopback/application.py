"""The application: its switches in the Developer Portal, and its commands as Discord lists them."""

from dataclasses import dataclass
from typing import Any

from tools.loopback.events import APP_ID, BOT_USER, snowflake
from tools.loopback.screen import Json

ENTRY_POINT = {"type": 4, "name": "launch", "description": "Launch", "handler": 2, "contexts": [0, 1, 2]}


@dataclass
class Portal:
    """The switches, set as a new application has them, except that its default install includes the bot."""

    server_installs: bool = True
    user_installs: bool = True
    public: bool = True
    code_grant: bool = False
    endpoint_url: str | None = None
    default_scopes: tuple[str, ...] = ("applications.commands", "bot")  # Empty if there is no install link.
    names_owner: bool = True

    @property
    def install_types(self) -> list[int]:
        return [kind for kind, on in enumerate([self.server_installs, self.user_installs]) if on]

    def application(self) -> Json:
        params = {"oauth2_install_params": {"scopes": self.default_scopes, "permissions": "0"}}
        configs = {"0": params if self.default_scopes else {}, "1": {}}
        return ({"owner": BOT_USER} if self.names_owner else {}) | {
            "id": APP_ID, "name": "Blackjack", "description": "", "icon": None, "bot_public": self.public,
            "bot_require_code_grant": self.code_grant, "verify_key": "0", "flags": 0,
            "interactions_endpoint_url": self.endpoint_url,
            "integration_types_config": {str(kind): configs[str(kind)] for kind in self.install_types},
        }  # fmt: skip


def registered(command: Json, portal: Portal) -> Json:
    """A command as Discord keeps it: with ids and defaults added, and empty fields left out."""
    permissions = command.get("default_member_permissions")
    return {"id": str(snowflake()), "description": "", "contexts": None, **_trimmed(command)} | {
        "application_id": APP_ID,
        "version": str(snowflake()),
        "default_member_permissions": None if permissions is None else str(permissions),
        "integration_types": command.get("integration_types") or portal.install_types,
    }


def _trimmed(part: Json) -> Json:
    kept = {}
    for key, value in part.items():
        if key.endswith("_localizations") and value:
            default = part[key.removesuffix("_localizations")]
            value = {locale: text for locale, text in value.items() if text != default} or None
        elif key in ("options", "choices"):
            value = [_trimmed(child) for child in value]
        if value is not None and value is not False and value != []:
            kept[key] = value
    return kept


def untranslated(node: Any) -> Any:
    if isinstance(node, list):
        return [untranslated(item) for item in node]
    if isinstance(node, dict):
        return {key: untranslated(item) for key, item in node.items() if not key.endswith("_localizations")}
    return node
