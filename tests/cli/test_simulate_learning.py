import json

import pytest

from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.memory.store import Memory
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.models import EN_DE, small_model

SOURCE, TARGET = "How is the invoice?", "Wie steht’s um die Faktura?"
UNIT = TranslationUnit(Text.of(SOURCE), Text.of(TARGET))


@pytest.fixture
def simulate(run, tmp_path):
    def simulate(*options, lines=1, code=0):
        files = [tmp_path / "text.en", tmp_path / "text.de"]
        for path, text in zip(files, (SOURCE, TARGET), strict=True):
            path.write_text(f"{text}\n" * lines, encoding="utf-8")
        settings = ("--from", "en", "--to", "de", "--model", small_model(), "--json")
        result = run("simulate", *files, *settings, *options, code=code)
        return result.output if code else json.loads(result.stdout)

    return simulate


def test_a_line_is_learned_only_with_adapt_and_only_after_it_is_measured(simulate):
    alone = simulate("--forced-only", lines=2)["word_accuracy"]
    adapted = simulate("--adapt", lines=2)
    assert alone < 50
    assert adapted["word_accuracy"] == pytest.approx((alone + 100) / 2, abs=0.01)
    all_accepted = 8 / len(TARGET)
    assert all_accepted * 1.2 < adapted["keys_per_char"] < (1 + all_accepted) / 2


def test_a_memory_or_a_tmx_file_is_attached_and_left_as_it_was(simulate, tmp_path):
    memory, tmx = Memory.create(tmp_path / "client.catmem", EN_DE), tmp_path / "client.tmx"
    memory.add([UNIT])
    write_tmx(tmx, EN_DE, [UNIT])
    for path in (memory.path, tmx):
        before = path.read_bytes()
        assert simulate("--forced-only", "--adapt", "--memory", path)["word_accuracy"] == 100
        assert path.read_bytes() == before


def test_a_glossary_is_attached(simulate, tmp_path):
    glossary = tmp_path / "terms.csv"
    glossary.write_text("en,de\ninvoice,Faktura\n", encoding="utf-8")
    with_terms = simulate("--forced-only", "--glossary", glossary)
    assert with_terms["token_accuracy"] > simulate("--forced-only")["token_accuracy"]


def test_a_memory_for_other_languages_or_no_memory_at_all_is_refused(simulate, tmp_path):
    french = LanguagePair("en", "fr")
    Memory.create(tmp_path / "fr.catmem", french)
    write_tmx(tmp_path / "fr.tmx", french, [UNIT])
    (tmp_path / "notes.txt").write_text("notes")
    for name in ("fr.catmem", "fr.tmx", "notes.txt"):
        assert name in simulate("--memory", tmp_path / name, code=1)


def test_a_draft_is_followed_when_forcing_and_when_typing(simulate, tmp_path):
    draft = tmp_path / "draft.de"
    draft.write_text(f"{TARGET}\n", encoding="utf-8")
    alone, drafted = simulate(), simulate("--draft", draft)
    assert drafted["word_accuracy"] > alone["word_accuracy"]
    assert drafted["keys_per_char"] < alone["keys_per_char"]
    draft.write_text("Eins.\nZwei.\n")
    assert "draft.de" in simulate("--draft", draft, code=1)
