"""Builds and runs programs with nothing of camdirector but an unpacked package."""
import functools
import shlex
import subprocess
from pathlib import Path

from harness import ROOT, Process

STRICT_C = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]


def sh(*args, **options):
    done = subprocess.run(list(map(str, args)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Package:
    def __init__(self, root):
        self.root = root

    def link(self, compiler, output, *arguments):
        output = self.root / self.programs / output
        sh(compiler, "-I", "include", "-o", output, *arguments, *self.libraries, cwd=self.root)
        return output

    @functools.cache
    def program(self, source, *flags):
        return self.link(self.cc, Path(source).stem + self.exe, *STRICT_C, source, *flags)

    def module(self, source):
        return self.link(self.cc, Path(source).stem + self.dll, "-shared", "-fPIC", source)

    def start(self, program, *args):
        first, *rest = *self.runner, program, *args
        return Process(*rest, program=first)

    def example(self, name, *args):
        return self.start(self.program(f"examples/{name}.c"), *args)

    @functools.cached_property
    def adapter(self):
        """The command line of the conformance suite's adapter."""
        headers = self.root.parent / "headers"
        headers.mkdir()
        for library in ["boost", "nlohmann"]:
            (headers / library).symlink_to(Path("/usr/include") / library)
        suite = ROOT / "tests/conformance"
        built = self.link(self.cxx, "adapter" + self.exe, "-std=c++20", "-isystem", headers,
                          "-I", suite, *suite.glob("c/*.cpp"), *self.cxx_flags)
        return shlex.join([*self.runner, str(built)])


class Linux(Package):
    cc, cxx, cxx_flags = "cc", "c++", []
    libraries = ["-L", "lib", "-Wl,--as-needed", "-lcamdirector", "-lm", "-Wl,-rpath,$ORIGIN/lib"]
    programs, exe, dll, runner = ".", "", ".so", []


class Windows(Package):
    cc, cxx = "x86_64-w64-mingw32-gcc-posix", "x86_64-w64-mingw32-g++-posix"
    cxx_flags = ["-static", "-Wa,-mbig-obj", "-Wl,lib/libcamdirector.dll.a"]
    libraries = ["-L", "lib", "-lcamdirector"]
    programs, exe, dll, runner = "bin", ".exe", ".dll", ["wine"]
