#!/usr/bin/env bash
# Compiles the C# SDK, its Unity components, examples, tests and conformance adapter into OUTDIR:
# C# 9 against the .NET Standard 2.1 API, with nullable checks and analysers, and warnings as
# errors. It calls the compiler of the .NET 8 SDK on PATH directly, so nothing is restored.
# Each program runs as `dotnet OUTDIR/NAME.exe` and as `mono OUTDIR/NAME.exe`.
set -euo pipefail
shopt -s globstar

mkdir -p "${1:?usage: $0 OUTDIR}"
out=$(realpath "$1")
cd "$(dirname "$0")/../.."
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

read -r version folder < <(dotnet --list-sdks | grep '^8\.' | tail -1 | tr -d '[]') ||
  { echo "$0 needs the .NET 8 SDK's dotnet on PATH" >&2; exit 1; }
sdk=$folder/$version
analysers=$sdk/Sdks/Microsoft.NET.Sdk/analyzers

# For the tests and the adapter. Of the SDK's copies, this is the one that both Mono and .NET load.
install -m 644 "$sdk/Sdks/Microsoft.NET.Sdk/tools/net472/Newtonsoft.Json.dll" "$out"
flags=(-nologo -noconfig -nostdlib -langversion:9 -nullable:enable -warn:9999 -warnaserror
  -optimize -deterministic -debug:portable
  "-analyzer:$analysers/Microsoft.CodeAnalysis.NetAnalyzers.dll"
  "-analyzer:$analysers/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"
  "-analyzerconfig:$analysers/build/config/analysislevel_8_recommended.globalconfig"
  "-analyzerconfig:$PWD/tests/csharp/analysers.globalconfig")
for library in "$folder"/../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/*.dll; do
  flags+=("-r:$library")
done

# compile NAME.dll|NAME.exe "REFERENCE..." SOURCE...
compile() {
  local name=$1 more=(-target:library) reference
  if [[ $name == *.exe ]]; then
    more=(-target:exe)
    cp tests/csharp/runtimeconfig.json "$out/${name%.exe}.runtimeconfig.json"
  fi
  for reference in $2; do more+=("-r:$out/$reference.dll"); done
  shift 2
  dotnet "$sdk/Roslyn/bincore/csc.dll" "${flags[@]}" "${more[@]}" "-out:$out/$name" "$@"
}

sources=({client_sdk,tests,tests/conformance,examples}/csharp/**/*.cs examples/godot/*.cs)
if grep -nE '.{101}' "${sources[@]}"; then
  echo "those lines are over 100 columns" >&2
  exit 1
fi

compile Camdirector.dll "" client_sdk/csharp/Runtime/**/*.cs
compile Engines.dll "" tests/csharp/stand_ins/*.cs
compile Camdirector.Unity.dll "Camdirector Engines" client_sdk/csharp/Unity/*.cs
compile Publish.exe Camdirector examples/csharp/Publish.cs
compile Watch.exe Camdirector examples/csharp/Watch.cs
compile Adapter.exe "Camdirector Newtonsoft.Json" tests/conformance/csharp/*.cs
compile Camdirector.Tests.exe "Camdirector Camdirector.Unity Engines Newtonsoft.Json" \
  tests/csharp/*.cs examples/csharp/InStep.cs examples/godot/*.cs
