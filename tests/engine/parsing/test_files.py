import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.parsing.files import NESTING, decode_text, load_json

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    text = "name,stealth\nZoë d’Été – Größe,4\nRenée,2\n"
    assert decode_text(text.replace("\n", ending).encode(encoding)) == text


def test_another_script_is_not_read_as_western_letters():
    text = "name,stealth\nВасилиса Премудрая,4\nИван Царевич,2\nКощей Бессмертный,7\n"
    assert decode_text(text.encode("cp1251")) == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Anaïs", "Zoë", "Muñoz", "Þórr", "João", "Kira – elf")),
        ("Василиса", "cp1251"),
        ("Οδυσσέας ο Μέγας", "cp1253"),
        ("שמשון הגיבור", "cp1255"),
        ("علاء الدين", "cp1256"),
        ("さくら", "cp932"),
        ("孙悟空", "gb18030"),
        ("孫悟空", "cp950"),
    ],
)
def test_one_name_is_enough_to_tell_a_code_page(name, encoding):
    text = f"name,stealth\n{name},4\n"
    assert decode_text(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("name", ["José", "Zoë", "Núñez", "Hélène", "Thérèse", "Týr", "Weiß"])
@pytest.mark.parametrize(
    "form",
    ["{}: attack +5, tech +3\n", "name,stealth\n{},4\n", 'about = "By {}"\nbased_on = "rps"\n'],
)
def test_a_lone_western_accent_is_not_taken_for_another_script(form, name):
    text = form.format(name)
    assert decode_text(text.replace("\n", "\r\n").encode("cp1252")) == text


def test_the_only_accent_may_come_at_the_end_of_a_long_file():
    text = "Kira,4\n" * 40_000 + "José,4\n"
    assert decode_text(text.encode()) == text


def test_what_a_terminal_or_an_old_program_adds_is_dropped():
    assert decode_text(b"\x1b[1mattack\x1b[0m +5\x1a") == "attack +5"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xfea", b"a\x01b"])
def test_bytes_that_are_not_text_are_refused(data):
    with pytest.raises(BadInput, match="UTF-8"):
        decode_text(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ('{\n"a": 1,\n}', "line [23].*remove the comma"),
        ('{"a": [1, 2', "stops before its end"),
        ("{'a': 1}", "double quotes"),
        ('// mine\n{"a": 1}', "line 1.*comment"),
        ("{}\n{}", "line 2.*more follows"),
        ('{"a": 1, "a": 2}', "“a” two different values"),
        ("[NaN]", "NaN"),
        ("[1e999]", "1e999"),
        pytest.param("9" * 5000, "too large", id="long number"),
        (r'["\ud83d"]', "half of a character"),
        ("[" * (NESTING + 1) + "]" * (NESTING + 1), "nested deeper"),
        pytest.param("[" * 100_000, "nested deeper", id="deep"),
    ],
)
def test_bad_json_is_told_its_fault(text, cause):
    with pytest.raises(BadInput, match=cause):
        load_json(text.encode())


def test_json_is_read_up_to_its_limits():
    deepest = "[" * NESTING + "]" * NESTING
    assert load_json(deepest.encode()) == json.loads(deepest)
    assert load_json(r'{"a": "\ud83c\udfb2", "b": 1, "b": 1}'.encode("utf-16")) == {
        "a": "🎲",
        "b": 1,
    }


@given(st.binary() | st.text('[]{}",:1e-\\ud8 ').map(str.encode))
def test_any_bytes_give_json_that_can_be_written_again_or_a_refusal(data):
    with contextlib.suppress(BadInput):
        document = load_json(data)
        assert json.loads(json.dumps(document, ensure_ascii=False).encode()) == document
