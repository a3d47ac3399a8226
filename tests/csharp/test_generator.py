"""The generator of the SDK's Protobuf classes, on schemas that have been added to."""
import shutil
import sys
from pathlib import Path

import pytest

from harness import ROOT

sys.path.append(str(ROOT / "client_sdk"))

import generate_csharp  # noqa: E402


def generated_with(folder: Path, file: str, old: str, new: str) -> str:
    shutil.copytree(ROOT / "proto", folder, dirs_exist_ok=True)
    path = folder / "camdirector" / "v1" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return generate_csharp.generate(folder)


def test_a_new_field_is_read_and_written_whatever_its_options(tmp_path: Path) -> None:
    source = generated_with(tmp_path, "client.proto", "message Spawn {", """
        extend google.protobuf.FieldOptions { string novelty = 59999; }
        import "google/protobuf/descriptor.proto";
        message Spawn { optional float top_speed = 999 [(novelty) = "a"];""")
    assert "case 999: TopSpeed = reader.Float(); break;" in source
    assert "writer.Key(999, WireType.Fixed32).Float(TopSpeed.Value);" in source


def test_a_new_config_key_changes_nothing(tmp_path: Path) -> None:
    source = generated_with(tmp_path, "config.proto", "message CameraConfig {",
                            "message CameraConfig { bool novelty = 999;")
    assert source == generate_csharp.generate(ROOT / "proto")


def test_a_class_that_two_kinds_share_stands_for_the_one_with_its_name() -> None:
    source = generate_csharp.generate(ROOT / "proto")
    assert source.count(" Replay _ => ") == 1 and " Replay _ => 36," in source
    assert "if (Cue != null) writer.Key(40, WireType.Sized).Message(Cue);" in source


def test_a_kind_of_message_is_classified_by_its_option(tmp_path: Path) -> None:
    source = generated_with(tmp_path, "client.proto", "Ping ping = 4 [(message_kind) = {",
                            "Ping ping = 4 [(message_kind) = { momentary: true")
    assert "IsMomentary(IWritable message) => message is Ping or " in source


def test_a_kind_of_message_without_its_option_is_refused(tmp_path: Path) -> None:
    with pytest.raises(SystemExit, match="ClientMessage.novelty"):
        generated_with(tmp_path, "client.proto", "oneof body {", "oneof body { Vec3 novelty = 999;")


def test_a_type_that_the_sdk_lacks_is_refused_with_the_fields_name(tmp_path: Path) -> None:
    with pytest.raises(SystemExit, match="Pong.novelty"):
        generated_with(tmp_path, "server.proto", "message Pong {",
                       "message Pong { sint32 novelty = 999;")


def test_the_check_fails_on_stale_classes_and_names_the_remedy(
        tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    (tmp_path / "stale.cs").write_text("")
    monkeypatch.setattr(generate_csharp, "ROOT", tmp_path)
    monkeypatch.setattr(generate_csharp, "OUTPUT", tmp_path / "stale.cs")
    monkeypatch.setattr(sys, "argv", ["generate_csharp.py", "--check"])
    with pytest.raises(SystemExit, match="run ./run promise"):
        generate_csharp.main()
