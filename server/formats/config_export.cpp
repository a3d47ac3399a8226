#include "formats/config_export.h"

#include <fmt/format.h>
#include <google/protobuf/reflection.h>

#include <sstream>

#include "formats/toml.h"
#include "session/config.h"
#include "session/enum_name.h"

namespace camdirector {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string TextValue(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

std::vector<std::string> ValuesOf(const Message& message, const FieldDescriptor& field) {
  const auto& reflection = *message.GetReflection();
  using Reflection = google::protobuf::Reflection;
  std::vector<std::string> values;
  for (int i = 0; i < (field.is_repeated() ? reflection.FieldSize(message, &field) : 1); ++i) {
    const auto get = [&](auto single, auto repeated) {
      return field.is_repeated() ? (reflection.*repeated)(message, &field, i)
                                 : (reflection.*single)(message, &field);
    };
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_DOUBLE:
        values.push_back(
            fmt::to_string(get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble)));
        break;
      case FieldDescriptor::CPPTYPE_UINT32:
        values.push_back(
            fmt::to_string(get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32)));
        break;
      case FieldDescriptor::CPPTYPE_UINT64: {
        // TOML's integers are signed.
        const uint64_t id = get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64);
        values.push_back(std::in_range<int64_t>(id) ? fmt::to_string(id)
                                                    : fmt::format("\"{}\"", id));
        break;
      }
      case FieldDescriptor::CPPTYPE_BOOL:
        values.push_back(fmt::to_string(get(&Reflection::GetBool, &Reflection::GetRepeatedBool)));
        break;
      case FieldDescriptor::CPPTYPE_ENUM:
        values.push_back(
            TextValue(EnumName(*get(&Reflection::GetEnum, &Reflection::GetRepeatedEnum))));
        break;
      default:
        values.push_back(TextValue(get(&Reflection::GetString, &Reflection::GetRepeatedString)));
    }
  }
  return values;
}

bool IsDefault(const std::vector<std::string>& values, const FieldDescriptor& field) {
  const bool is_bool = field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL;
  return std::ranges::equal(values, field.options().GetExtension(v1::setting).preset(), {}, {},
                            [&](double preset) {
                              return is_bool ? fmt::to_string(preset != 0) : fmt::to_string(preset);
                            });
}

std::string Joined(const std::vector<std::string>& values, const FieldDescriptor& field) {
  if (!field.is_repeated()) return values.front();
  if (!field.options().GetExtension(v1::setting).list())
    return fmt::format("[{}]", fmt::join(values, ", "));
  std::string points = "[\n";
  for (size_t i = 0; i < values.size(); i += 3)
    points += fmt::format("  [{}],\n", fmt::join(std::span(values).subspan(i, 3), ", "));
  return points + "]";
}

/// The keys of a table, and then its tables. `prefix` is its own title and a dot, or empty.
std::string BodyOf(const Message& message, const std::string& prefix) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  std::string keys;
  std::string tables;
  for (const FieldDescriptor* field : fields) {
    const std::string title = prefix + field->name();
    if (field->message_type() == nullptr) {
      const std::vector<std::string> values = ValuesOf(message, *field);
      if (!IsDefault(values, *field))
        keys += fmt::format("{} = {}\n", field->name(), Joined(values, *field));
    } else if (field->is_repeated()) {
      for (const Message& item : reflection.GetRepeatedFieldRef<Message>(message, field))
        tables += fmt::format("\n[[{}]]\n{}", title, BodyOf(item, title + "."));
    } else {
      // An empty table still chooses a rig or turns a stage on, but every camera has a lens.
      const std::string body = BodyOf(reflection.GetMessage(message, field), title + ".");
      if (!body.empty() || field->message_type() != v1::Lens::descriptor())
        tables += fmt::format("\n[{}]\n{}", title, body);
    }
  }
  return keys + tables;
}

}  // namespace

std::string ConfigToToml(v1::SessionConfig config) {
  if (config.replay_window() == DefaultReplayWindow(config)) config.clear_replay_window();
  return BodyOf(config, "");
}

}  // namespace camdirector
