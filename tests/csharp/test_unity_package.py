"""What Unity's package manager needs of a package that it installs by git URL."""
import json
import re

from harness import ROOT
from unity_metas import IMPORTERS, PACKAGE, assets, meta_of


def test_every_file_and_folder_has_a_meta_with_its_own_guid():
    metas = set(map(meta_of, assets()))
    assert set(PACKAGE.rglob("*.meta")) == metas, "run tests/csharp/unity_metas.py"
    guids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1] for meta in metas}
    assert len(guids) == len(metas)
    for asset in assets():
        assert ("folderAsset: yes" in meta_of(asset).read_text()) == asset.is_dir()


def test_it_holds_only_sources_and_no_folder_that_git_would_drop():
    for asset in assets():
        assert any(asset.iterdir()) if asset.is_dir() else asset.suffix in IMPORTERS.keys() - {""}


def test_the_manifest_has_the_projects_version_and_what_the_assemblies_need():
    manifest = json.loads((PACKAGE / "package.json").read_text())
    assert re.fullmatch(r"com(\.[a-z0-9-]+){2,}", manifest["name"])
    assert f"project(camdirector VERSION {manifest['version']} " in (
        ROOT / "CMakeLists.txt").read_text()
    assert all(name.startswith("com.unity.modules.") for name in manifest["dependencies"])
    core, unity = (json.loads(path.read_text()) for path in sorted(PACKAGE.rglob("*.asmdef")))
    assert core["precompiledReferences"] == [] and core["overrideReferences"]
    assert unity["references"] == [core["name"]]


def test_each_script_compiles_as_unity_will_compile_it():
    for script in PACKAGE.rglob("*.cs"):
        text = script.read_text()
        # A script outside every assembly is ignored, and Unity passes no nullable flag.
        assert any(list(folder.glob("*.asmdef")) for folder in script.parents[:2]), script
        assert text.startswith("#nullable enable\n") or script.stem == "AssemblyInfo", script
        for component in re.findall(r"class (\w+) : \w+Behaviour", text):
            assert component == script.stem


def test_nothing_needs_what_il2cpp_strips():
    reflective = r"\bdynamic\b|JsonSerializer|(Des|S)erializeObject|(To|From)Object\b|Reflection"
    for script in PACKAGE.rglob("*.cs"):
        assert not re.search(reflective, script.read_text()), script
