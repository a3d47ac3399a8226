"""Writes the C# SDK's Protobuf classes from the schema. With --check, fails if they differ.

The result is committed, because Unity takes the package from git and runs no generator. It has
writers for what ClientMessage holds, and readers for what ServerMessage, Pack and SegmentList
hold. Of the options, it reads only `message_kind`.
"""
import argparse
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor, OneofDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message
from google.protobuf.message_factory import MessageFactory

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "client_sdk/csharp/Runtime/Wire/Proto.g.cs"
# The SDK sends configs as TOML and reads none, so it leaves out fields that hold these messages.
CONFIG_FILE = "camdirector/v1/config.proto"
READ_ROOTS = ["ServerMessage", "Pack", "SegmentList"]
COLUMNS = 100

HEADER = """\
#nullable enable
// Generated from proto/camdirector/v1 by client_sdk/generate_csharp.py. Do not edit it: change the
// schema, which describes each field, and run `./run promise`.
using System.Collections.Generic;

namespace Camdirector.Proto {"""

# For each type of field: its C# type, its method of WireReader and WireWriter, and its WireType.
SCALARS = {
    FieldDescriptor.TYPE_BOOL: ("bool", "Bool", "Varint"),
    FieldDescriptor.TYPE_INT32: ("int", "Int32", "Varint"),
    FieldDescriptor.TYPE_INT64: ("long", "Int64", "Varint"),
    FieldDescriptor.TYPE_SINT64: ("long", "SInt64", "Varint"),
    FieldDescriptor.TYPE_UINT32: ("uint", "UInt32", "Varint"),
    FieldDescriptor.TYPE_UINT64: ("ulong", "UInt64", "Varint"),
    FieldDescriptor.TYPE_FLOAT: ("float", "Float", "Fixed32"),
    FieldDescriptor.TYPE_DOUBLE: ("double", "Double", "Fixed64"),
    FieldDescriptor.TYPE_STRING: ("string", "String", "Sized"),
    FieldDescriptor.TYPE_BYTES: ("byte[]", "Bytes", "Sized"),
}
# The type of bytes in a message that is never read, so that its sender can reuse a longer buffer.
LENT_BYTES = "System.ReadOnlyMemory<byte>"
EMPTY = {"string": '""', "byte[]": "System.Array.Empty<byte>()"}


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def type_name(declared: Descriptor | EnumDescriptor) -> str:
    outer = declared.containing_type
    return (type_name(outer) if outer else "") + declared.name


def member_name(member: FieldDescriptor | OneofDescriptor) -> str:
    name = pascal_case(member.name)
    # C# forbids a member with the name of its class.
    return name + "_" if name == type_name(member.containing_type) else name


def indented(lines: list[str]) -> list[str]:
    return ["  " + line if line else "" for line in lines]


def block(head: str, lines: list[str]) -> list[str]:
    return [head + " {", *indented(lines), "}"] if lines else [head + " {}"]


def is_kept(field: FieldDescriptor) -> bool:
    return not field.message_type or field.message_type.file.name != CONFIG_FILE


class Field:
    """The lines of C# that declare, clear, read and write one field."""

    def __init__(self, field: FieldDescriptor, is_read: bool = True) -> None:
        self.name, self.number = member_name(field), field.number
        self.is_message, self.is_enum = bool(field.message_type), bool(field.enum_type)
        self.is_repeated = field.label == FieldDescriptor.LABEL_REPEATED
        # An `optional` field is in a oneof of its own.
        self.is_nullable = self.is_message or bool(field.containing_oneof)
        # An inner message is kept here between reads, so that reading makes no garbage.
        self.spare = "_spare" + self.name
        if self.is_message:
            self.type, self.method, self.wire = type_name(field.message_type), "Message", "Sized"
        elif self.is_enum:
            self.type, self.method, self.wire = type_name(field.enum_type), "Int32", "Varint"
        elif field.type in SCALARS:
            self.type, self.method, self.wire = SCALARS[field.type]
            if self.type == "byte[]" and not (is_read or self.is_nullable):
                self.type = LENT_BYTES
        else:
            sys.exit(f"{field.full_name}: the C# SDK lacks this field's type; add it to SCALARS "
                     f"in {Path(__file__).name}, and to WireReader and WireWriter")

    def declare(self) -> list[str]:
        if self.is_repeated:
            return [f"public List<{self.type}> {self.name} = new();"]
        if self.is_nullable:
            return [f"public {self.type}? {self.name};"]
        start = f" = {EMPTY[self.type]}" if self.type in EMPTY else ""
        return [f"public {self.type} {self.name}{start};"]

    def declare_spares(self) -> list[str]:
        return [f"{self.type}? {self.spare};"] if self.is_message and not self.is_repeated else []

    def clear(self) -> list[str]:
        if self.is_repeated:
            return [f"{self.name}.Clear();"]
        return [f"{self.name} = {'null' if self.is_nullable else EMPTY.get(self.type, 'default')};"]

    def read(self) -> list[str]:
        if not self.is_repeated:
            statement = f"{self.name} = {self.read_value('reader')}"
        elif self.wire == "Sized":
            statement = f"{self.name}.Add({self.read_value('reader')})"
        else:
            statement = (f"reader.Numbers({self.name}, WireType.{self.wire}, "
                         f"r => {self.read_value('r')})")
        return [f"case {self.number}: {statement}; break;"]

    def read_value(self, reader: str) -> str:
        if self.is_message:
            into = f"new {self.type}()" if self.is_repeated else f"{self.spare} ??= new()"
            return f"{reader}.Message({into})"
        return f"{f'({self.type})' if self.is_enum else ''}{reader}.{self.method}()"

    def write(self) -> list[str]:
        key = f"writer.Key({self.number}, WireType.{self.wire})"
        if self.is_repeated and self.wire == "Sized":
            return [f"foreach (var item in {self.name}) {key}.{self.write_value('item')};"]
        if self.is_repeated:
            return [f"writer.Numbers({self.number}, {self.name}, "
                    f"(w, item) => w.{self.write_value('item')});"]
        if self.is_nullable:
            value = self.name if self.wire == "Sized" else self.name + ".Value"
            return [f"if ({self.name} != null) {key}.{self.write_value(value)};"]
        is_set = {"bool": "{}", "string": "!string.IsNullOrEmpty({})", "byte[]": "{}.Length > 0",
                  LENT_BYTES: "{}.Length > 0"}
        condition = is_set.get(self.type, "{} != 0").format(self.name)
        return [f"if ({condition}) {key}.{self.write_value(self.name)};"]

    def write_value(self, value: str) -> str:
        return f"{self.method}({'(int)' if self.is_enum else ''}{value})"


class Choice:
    """The same for a oneof's messages. They are one field, whose class tells which is set."""

    def __init__(self, oneof: OneofDescriptor, interface: str) -> None:
        self.name, self.interface = member_name(oneof), interface
        self.cases = [Field(field) for field in self.fields_of(oneof)]

    @staticmethod
    def fields_of(oneof: OneofDescriptor) -> list[FieldDescriptor]:
        """The cases that a class can stand for. Each of the others becomes a field of its own.

        Of cases that share a class, as `cue` and `replay` do, it stands for the one with its name.
        """
        cases = [field for field in oneof.fields if field.message_type and is_kept(field)]
        classes = [field.message_type for field in cases]
        return [field for field in cases if classes.count(field.message_type) == 1
                or pascal_case(field.name) == field.message_type.name]

    @staticmethod
    def suits(oneof: OneofDescriptor) -> bool:
        return len(Choice.fields_of(oneof)) > 1

    def declare(self) -> list[str]:
        return [f"public {self.interface}? {self.name};"]

    def declare_spares(self) -> list[str]:
        return [line for case in self.cases for line in case.declare_spares()]

    def clear(self) -> list[str]:
        # A kind that is rare would otherwise hold on to its bytes until it next comes.
        return [f"{self.name}?.ClearFields();", f"{self.name} = null;"]

    def read(self) -> list[str]:
        return [f"case {case.number}: {self.name} = {case.read_value('reader')}; break;"
                for case in self.cases]

    def write(self) -> list[str]:
        numbers = [f"{case.type} _ => {case.number}," for case in self.cases]
        numbers.append(f"_ => throw new System.InvalidCastException(nameof({self.name})),")
        return block(f"if ({self.name} != null)", [
            f"int number = {self.name} switch {{", *indented(numbers), "};",
            f"writer.Key(number, WireType.Sized).Message({self.name});"])


def class_of(message: Descriptor, is_read: bool, is_written: bool) -> list[str]:
    interfaces = ["IReadable"] * is_read + ["IWritable"] * is_written
    choices = [oneof for oneof in message.oneofs if len(interfaces) == 1 and Choice.suits(oneof)]
    chosen = [field for oneof in choices for field in Choice.fields_of(oneof)]
    members: list[Field | Choice] = [Field(field, is_read) for field in message.fields
                                     if is_kept(field) and field not in chosen]
    members += [Choice(oneof, interfaces[0]) for oneof in choices]

    lines = [line for member in members for line in member.declare()]
    if is_read:
        lines += [line for member in members for line in member.declare_spares()]
        lines += block("public void ClearFields()",
                       [line for member in members for line in member.clear()])
        cases = [line for member in members for line in member.read()]
        lines += block("public void ReadField(int number, WireReader reader)",
                       block("switch (number)", [*cases, "default: reader.Skip(); break;"]))
    if is_written:
        lines += block("public void WriteFields(WireWriter writer)",
                       [line for member in members for line in member.write()])
    return block(f"sealed class {type_name(message)} : {', '.join(interfaces)}", lines)


def enum_of(enum: EnumDescriptor) -> list[str]:
    values = [f"{pascal_case(value.name).removeprefix(enum.name)} = {value.number},"
              for value in enum.values]
    return block(f"enum {type_name(enum)}", values)


def kind_of(field: FieldDescriptor) -> Message:
    """The option `message_kind` of a field of ClientMessage's body."""
    schema = field.containing_type.file.pool
    option = schema.FindExtensionByName("camdirector.v1.message_kind")
    # The library's own FieldOptions lacks the schema's extensions, so the bytes are read again.
    factory = MessageFactory(schema)
    factory.GetPrototype(option.message_type)
    options_class = factory.GetPrototype(option.containing_type)
    options_class.RegisterExtension(option)
    options = options_class.FromString(field.GetOptions().SerializeToString())
    if not options.HasExtension(option):
        sys.exit(f"{field.full_name}: this kind of message lacks the option message_kind")
    return options.Extensions[option]


def kinds_of(body: OneofDescriptor, game_scope: int) -> list[str]:
    """A class that tells a message's kind by tests of its type, which make no garbage."""
    kinds = {type_name(field.message_type): kind_of(field) for field in Choice.fields_of(body)}
    tests = {"IsStreamed": lambda kind: kind.streamed,
             "HasGameScope": lambda kind: kind.scope == game_scope,
             "IsMomentary": lambda kind: kind.momentary}
    lines = []
    for method, holds in tests.items():
        names = " or ".join(name for name, kind in kinds.items() if holds(kind))
        result = f"message is {names}" if names else "false"
        lines.append(f"public static bool {method}(IWritable message) => {result};")
    return block("static class Kinds", lines)


def messages_in(root: Descriptor) -> set[Descriptor]:
    found = [root]
    for message in found:
        found += {field.message_type for field in message.fields
                  if field.message_type and is_kept(field) and field.message_type not in found}
    return set(found)


def load_schema(folder: Path) -> DescriptorPool:
    with tempfile.TemporaryDirectory() as scratch:
        image = Path(scratch) / "schema.binpb"
        subprocess.run(["protoc", "-I", folder, "--include_imports", "-o", image,
                        *sorted(folder.glob("camdirector/v1/*.proto"))], check=True)
        pool = DescriptorPool()
        for file in FileDescriptorSet.FromString(image.read_bytes()).file:
            pool.AddSerializedFile(file.SerializeToString())
    return pool


def wrapped(line: str) -> str:
    indent = line[:len(line) - len(line.lstrip())]
    return textwrap.fill(line, COLUMNS, subsequent_indent=indent + "    ", break_long_words=False,
                         break_on_hyphens=False)


def generate(folder: Path) -> str:
    """The C# source for the schema under a folder."""
    schema = load_schema(folder)
    read = {message for root in READ_ROOTS
            for message in messages_in(schema.FindMessageTypeByName(f"camdirector.v1.{root}"))}
    envelope = schema.FindMessageTypeByName("camdirector.v1.ClientMessage")
    written = messages_in(envelope)
    enums = {field.enum_type for message in read | written for field in message.fields}
    types = [enum_of(enum) for enum in sorted(enums - {None}, key=type_name)]
    types += [class_of(message, message in read, message in written)
              for message in sorted(read | written, key=type_name)]
    scopes = schema.FindEnumTypeByName("camdirector.v1.Scope").values_by_name
    types.append(kinds_of(envelope.oneofs_by_name["body"], scopes["SCOPE_GAME"].number))
    body = "\n\n".join("\n".join(map(wrapped, indented(lines))) for lines in types)
    return f"{HEADER}\n{body}\n}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing")
    only_checks = parser.parse_args().check
    source = generate(ROOT / "proto")
    if not only_checks:
        OUTPUT.write_text(source)
    elif not OUTPUT.exists() or OUTPUT.read_text() != source:
        sys.exit(f"{OUTPUT.relative_to(ROOT)} does not match the schema; run ./run promise")


if __name__ == "__main__":
    main()
