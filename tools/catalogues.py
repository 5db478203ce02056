"""Brings every catalogue in bot/locales up to date with the phrases in the source.

python -m tools.catalogues           updates them all
python -m tools.catalogues LOCALE    also starts a new one, named for one of Discord's locales
"""

import sys
from pathlib import Path

import discord
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "bot" / "locales"


def source_phrases() -> Catalog:
    """Every phrase in the source, in the order of the files, with its notes for translators."""
    catalogue = Catalog()
    found = extract_from_dir(
        ROOT / "bot" / "chat" / "messages", comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _, phrase, notes, context in found:
        catalogue.add(phrase, locations=[(file, 0)], auto_comments=notes, context=context)
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update(path: Path, phrases: Catalog) -> int:
    """Adds new phrases and drops stale ones. Returns how many are not translated."""
    if path.exists():
        catalogue = read(path)
    else:
        locale = path.stem.replace("-", "_")
        catalogue = Catalog(locale, header_comment="", project="blackjack", version="1", fuzzy=False)
        catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
        catalogue.revision_date = catalogue.creation_date
    catalogue.update(phrases, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return sum(not all(m.string if m.pluralizable else [m.string]) for m in catalogue if m.id)  # type: ignore[arg-type]


def main(new: list[str]) -> None:
    locales = [locale.value for locale in discord.Locale]
    if not set(new) <= set(locales):
        sys.exit(f"Choose one of Discord's locales: {', '.join(locales)}")
    phrases = source_phrases()
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{locale}.po" for locale in new)}):
        print(f"{path.relative_to(ROOT)}: {update(path, phrases)} of {len(phrases)} phrases to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
