#pragma once

#include <google/protobuf/message.h>

#include <map>
#include <string>

#include "formats/text_file.h"
#include "formats/toml.h"

namespace camdirector {

/// Where a key was written: a file and a line, or a flag and 0.
struct KeyPlace {
  std::string source;
  size_t line = 0;
};

/// By key, such as `cameras[0].chase.distance`.
using KeyPlaces = std::map<std::string, KeyPlace>;

/// Fills a message from a table that has its field names as keys. An enum is written in lower case,
/// without its prefix. Throws `FileError` for an unknown key or a value of the wrong type.
KeyPlaces FillFromToml(const toml::table& table, const std::string& file,
                       google::protobuf::Message& message);

}  // namespace camdirector
