"""Gives each new file and folder of the Unity package a .meta, and removes those left over.

Unity ignores whatever has none in a package that it installs by git URL, and scenes refer to
scripts by the GUID in theirs, so a .meta moves with its file and never changes.
"""
import uuid
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "client_sdk" / "csharp"
IMPORTERS = {"": "DefaultImporter", ".cs": "MonoImporter", ".md": "TextScriptImporter",
             ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter"}


def assets() -> list[Path]:
    return sorted(path for path in PACKAGE.rglob("*") if path.suffix != ".meta")


def meta_of(asset: Path) -> Path:
    return asset.with_name(asset.name + ".meta")


def meta_text(asset: Path, guid: str) -> str:
    folder = "folderAsset: yes\n" if asset.is_dir() else ""
    script = ("  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n"
              "  icon: {instanceID: 0}\n") if asset.suffix == ".cs" else ""
    return (f"fileFormatVersion: 2\nguid: {guid}\n{folder}{IMPORTERS[asset.suffix]}:\n"
            f"  externalObjects: {{}}\n{script}"
            "  userData:\n  assetBundleName:\n  assetBundleVariant:\n")


if __name__ == "__main__":
    for left_over in set(PACKAGE.rglob("*.meta")) - set(map(meta_of, assets())):
        left_over.unlink()
    for new in assets():
        if not meta_of(new).exists():
            meta_of(new).write_text(meta_text(new, uuid.uuid4().hex))
