"""The manual's configs and config keys, against the schema and the real binary."""
import importlib
import re
import tomllib
from fractions import Fraction

import pytest

import wire  # noqa: F401 (it generates the schema's classes)
from harness import ROOT, run
from manual import PAGES, TEXT, blocks, sections, spans, table

config = importlib.import_module("camdirector.v1.config_pb2")
SETTING = importlib.import_module("camdirector.v1.setting_pb2").setting
SESSION = config.SessionConfig.DESCRIPTOR
CAMERA = config.CameraConfig.DESCRIPTOR
KEY_TABLES = [("Session keys", SESSION), ("Camera keys", CAMERA)]
REFERENCE_PAGES = ["config.md", "rigs.md", "stages.md", "switcher.md"]


def setting(field):
    return field.GetOptions().Extensions[SETTING]


def fields_below(message):
    for field in message.fields:
        yield field
        if field.message_type:
            yield from fields_below(field.message_type)


def choices(field):
    """An enum's values, as TOML spells them."""
    if not field.enum_type:
        return []
    unspecified, *values = [value.name for value in field.enum_type.values]
    return [name.removeprefix(unspecified.removesuffix("UNSPECIFIED")).lower() for name in values]


def resolve(path, message=SESSION):
    """The field at a dotted path, in which a list may be followed by an item's name."""
    field, parts = None, path.split(".")
    while parts:
        assert message and parts[0] in message.fields_by_name, f"{path} is no config key"
        field = message.fields_by_name[parts.pop(0)]
        message = field.message_type
        if field.label == field.LABEL_REPEATED and message and parts:
            if len(parts) > 1 and parts[0] not in message.fields_by_name:
                parts.pop(0)
    return field


def fields_set(values, message=SESSION):
    for key, value in values.items():
        field = resolve(key, message)
        yield field
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                yield from fields_set(item, field.message_type)


def listed_keys():
    """Each key in the tables of config.md, with the default that is given for it."""
    for heading, message in KEY_TABLES:
        for keys, defaults, _ in table("config.md", heading):
            paths = [span.strip("[]") for span in spans(keys)]
            # `lens.near_clip`, `.far_clip`
            paths = [paths[0].rpartition(".")[0] + p if p[0] == "." else p for p in paths]
            each = defaults.split(", ")
            for path, default in zip(paths, each if len(each) == len(paths) else
                                     [defaults] * len(paths)):
                yield resolve(path, message), default.strip("`")


def words_beside_examples():
    """For each message, the words set as code in the sections whose examples use it."""
    words = {}
    for page in PAGES.values():
        for section in sections(page):
            examples = blocks(section, "toml")
            said = set(re.findall(r"\w+", " ".join(spans(section) + examples)))
            for example in examples:
                for field in fields_set(tomllib.loads(example)):
                    words.setdefault(field.containing_type.name, set()).update(said)
    return words


def test_every_config_in_the_manual_loads(tmp_path):
    shown = [(name, text) for name, page in PAGES.items() for text in blocks(page, "toml")]
    assert len(shown) == TEXT.count("```toml") > 0
    for name, text in shown:
        (tmp_path / name).write_text(text)
        run("check", tmp_path / name)


def test_every_key_is_in_the_tables_or_beside_an_example_of_its_own_table():
    listed = {field.full_name for field, _ in listed_keys()}
    words = words_beside_examples()
    assert {field.full_name for field in fields_below(SESSION)
            if field.name not in words.get(field.containing_type.name, ())} - listed == set()


def test_the_tables_list_every_key_of_a_session_and_a_camera_but_the_rigs():
    listed = {field.full_name for field, _ in listed_keys()}
    listed |= {field.full_name for field in CAMERA.fields if field.message_type
               and any(name.startswith(field.message_type.full_name + ".") for name in listed)}
    rigs = {field.name for field in CAMERA.oneofs_by_name["rig"].fields}
    assert {field.full_name for field in [*SESSION.fields, *CAMERA.fields]
            if field.name not in rigs} - listed == set()
    assert rigs - set(re.findall(r"(?m)^## (.*)", PAGES["rigs.md"])) == set()


def test_every_choice_of_a_key_is_named():
    said = set(re.findall(r'"(\w+)"', " ".join(blocks(TEXT, "toml"))))
    said |= {span.strip('"') for span in spans(TEXT)}
    assert {choice for field in fields_below(SESSION) for choice in choices(field)} - said == set()


def test_the_tables_give_the_schema_s_defaults():
    with_default = [(field, said) for field, said in listed_keys() if setting(field).preset]
    assert with_default
    for field, said in with_default:
        number = Fraction({"true": "1", "false": "0"}.get(said, said))
        assert [float(number)] == list(setting(field).preset), field.full_name


@pytest.mark.parametrize("page", ["rigs.md", "stages.md", "director.md", "recordings.md"])
def test_tables_written_out_in_an_example_show_the_defaults(page):
    compared = 0
    for example in blocks(PAGES[page], "toml"):
        for path, body in re.findall(r"(?m)^\[+(\w+\.\w+)\]+\n((?:.+\n)+)", example):
            for key, value in tomllib.loads(re.sub(r".*# optional.*", "", body)).items():
                if preset := list(setting(resolve(f"{path}.{key}")).preset):
                    assert (value if isinstance(value, list) else [value]) == preset, (path, key)
                    compared += 1
    assert compared


def test_every_key_given_to_set_exists():
    paths = re.findall(r"--set ([a-z][\w.-]*)=", TEXT)
    assert paths
    for path in paths:
        resolve(path)


@pytest.mark.parametrize("page", REFERENCE_PAGES)
def test_prose_names_no_key_that_the_schema_lacks(page):
    schema = " ".join(re.sub(r"//.*", "", file.read_text()).lower()
                      for file in (ROOT / "proto/camdirector/v1").glob("*.proto"))
    # A lone word may be an example's camera; one with an underscore or a dot is the schema's.
    names = [span for span in spans(PAGES[page]) if re.fullmatch(r"[a-z]+([._][a-z]+)+", span)]
    assert names
    for name in names:
        first = name.partition(".")[0]
        if "." in name and first in CAMERA.fields_by_name:
            resolve(name, CAMERA)
        else:
            assert re.search(rf"[ _]{name} =", schema), f"{name} is not in the schema"
