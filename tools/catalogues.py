"""Brings every catalogue in bot/locales up to date with the phrases in the source.

python -m tools.catalogues           updates them all, and lists the phrases that are not translated
python -m tools.catalogues LOCALE    also starts a new one, named for one of Discord's locales
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import discord
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "bot" / "locales"


def source_phrases() -> Catalog:
    """Every phrase in the source, in the order of the files, with its notes for translators."""
    catalogue = Catalog()
    found = extract_from_dir(ROOT / "bot" / "chat", comment_tags=["Translators:"], strip_comment_tags=True)
    for file, _, phrase, notes, context in found:
        catalogue.add(phrase, locations=[(file, 0)], auto_comments=notes, context=context)
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(path: Path, phrases: Catalog) -> list[str]:
    """Adds new phrases and drops stale ones. Returns those that are not translated."""
    if path.exists():
        catalogue = read(path)
    else:
        locale = path.stem.replace("-", "_")
        catalogue = Catalog(locale, header_comment="", project="blackjack", version="1", fuzzy=False)
        catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
        catalogue.revision_date = catalogue.creation_date
    catalogue.update(phrases, no_fuzzy_matching=True, update_creation_date=False)
    write(path, catalogue)
    return [_forms(m.id)[0] for m in catalogue if m.id and (m.fuzzy or not all(_forms(m.string)))]


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def main(new: list[str]) -> None:
    locales = [locale.value for locale in discord.Locale]
    if not set(new) <= set(locales):
        sys.exit(f"Choose one of Discord's locales: {', '.join(locales)}")
    phrases, missing = source_phrases(), defaultdict(list)
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{locale}.po" for locale in new)}):
        for phrase in update(path, phrases):
            missing[phrase].append(path.stem)
    for phrase, lacking in missing.items():
        print(f"{phrase!r} is missing in {', '.join(lacking)}")
    print(f"{len(missing)} of {len(phrases)} phrases lack a translation.")


if __name__ == "__main__":
    main(sys.argv[1:])
