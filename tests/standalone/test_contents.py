"""What the packages hold, and what they need of a system and of a game's compiler."""
import re

from harness import BUILD, ROOT
from unpacked import sh

WINDOWS_LIBRARIES = {"advapi32", "bcrypt", "crypt32", "kernel32", "msvcrt", "mswsock", "ntdll",
                     "user32", "ws2_32"}


def functions_of(package):
    header = (package.root / "include/camdirector.h").read_text()
    return set(re.findall(r"(camdirector_\w+)\(", header))


def notices_of(package):
    return {path.stem: path.read_text() for path in (package.root / "notices").iterdir()}


def test_the_dll_needs_only_windows_and_exports_only_its_header(windows):
    described = sh("x86_64-w64-mingw32-objdump", "-p", windows.root / "bin/camdirector.dll")
    needed = set(re.findall(r"dll name: (\S+)\.dll", described.lower()))
    assert "ws2_32" in needed and needed <= WINDOWS_LIBRARIES
    exports = described.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
    assert set(re.findall(r"\] (\S+)", exports)) == functions_of(windows)
    listed = (windows.root / "lib/camdirector.def").read_text().split("EXPORTS")[1]
    assert set(listed.split()) == functions_of(windows)


def test_the_linux_library_needs_no_protobuf_and_exports_only_its_header(linux):
    library = linux.root / "lib/libcamdirector.so"
    needed = set(re.findall(r"NEEDED +([a-z_+]+)", sh("objdump", "-p", library)))
    assert needed - {"ld"} == {"libc", "libcrypto", "libgcc_s", "libm", "libssl", "libstdc++",
                               "libz"}
    symbols = sh("nm", "--dynamic", "--defined-only", library).splitlines()
    assert {line.split()[-1] for line in symbols} == functions_of(linux)


def test_each_library_inside_has_its_notice(windows, linux):
    assert set(notices_of(linux)) == {"VERSIONS", "protobuf"}
    notices = notices_of(windows)
    assert "Google" in notices["protobuf"] and "Apache License" in notices["openssl"]
    assert "winpthreads" in notices["mingw-w64"] and "Runtime Library Exception" in notices["gcc"]
    assert re.search(r"(?m)^openssl 3\.", notices["VERSIONS"])


def test_the_linux_library_shares_a_process_with_a_protobuf_that_has_the_same_schema(linux, server):
    """The C++ SDK stands for a game's own Protobuf, with the worst of clashes."""
    game = linux.link("c++", "both", "-std=c++20", "-rdynamic",
                      "-I", ROOT / "client_sdk/cpp/include",
                      ROOT / "tests/standalone/both_libraries.cpp",
                      BUILD / "client_sdk/cpp/libcamdirector_client.a",
                      BUILD / "proto/libcamdirector_proto.a", "-lprotobuf", "-lssl", "-lcrypto",
                      "-lz")
    sh(game, server.tcp)


def test_a_program_for_microsofts_abi_links_the_import_library_and_publishes(windows, server):
    """Clang stands for MSVC. With no Windows SDK here, the program has no C runtime."""
    (windows.root / "kernel32.def").write_text("LIBRARY kernel32.dll\nEXPORTS\nExitProcess\n")
    sh("lld-link", "-machine:x64", "-def:kernel32.def", "-out:kernel32.lib", cwd=windows.root)
    sh("clang-19", "--target=x86_64-pc-windows-msvc", "-ffreestanding", "-nostdlib", "-O2",
       "-fuse-ld=lld", "-Wl,-entry:start,-subsystem:console", "-I", "include",
       f'-DSERVER="{server.tcp}"', ROOT / "tests/standalone/without_runtime.c",
       "lib/camdirector.lib", "kernel32.lib", "-o", "bin/msvc.exe", cwd=windows.root)
    with server.watch("s", "program") as watcher:
        with windows.start(windows.root / "bin/msvc.exe") as game:
            game.finish()
        assert len(watcher.finish().splitlines()) == 1 + 61
