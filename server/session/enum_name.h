#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/generated_enum_reflection.h>

#include <string>

namespace camdirector {

// Names the schema's enum values for error messages, metrics, the HTTP API and TOML.

/// An enum's value as users write it: in lower case, without its prefix.
std::string EnumName(const google::protobuf::EnumValueDescriptor& value);

/// The name of a value, or its number if the schema lacks it.
template <typename Enum>
std::string EnumName(Enum value) {
  const auto* known = google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return known != nullptr ? EnumName(*known) : std::to_string(value);
}

}  // namespace camdirector
