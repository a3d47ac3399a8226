#include "formats/toml_message.h"

#include <fmt/format.h>
#include <fmt/ostream.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <numeric>

#include "camdirector/v1/setting.pb.h"
#include "session/enum_name.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string Lower(const std::string& text) {
  return boost::to_lower_copy(text, std::locale::classic());
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::string HintFor(const std::string& key, const Descriptor& table) {
  std::vector<std::string> names;
  names.reserve(table.field_count());
  for (int i = 0; i < table.field_count(); ++i) names.push_back(table.field(i)->name());
  const std::string typed = Lower(key.substr(0, 64));
  const auto distance = [&](const std::string& name) { return EditDistance(typed, name); };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest != names.end() && distance(*nearest) <= 2) {
    return fmt::format("did you mean \"{}\"?", *nearest);
  }
  return fmt::format("the keys here are {}", fmt::join(names, ", "));
}

class Filler {
 public:
  explicit Filler(const std::string& file) : file_(file) {}

  /// `key` has indices, as in `cameras[0].chase`, and `title` has none.
  void FillTable(const toml::table& table, Message& message, const std::string& key,
                 const std::string& title) {
    for (const auto& [toml_name, node] : table) {
      const std::string name(toml_name.str());
      const FieldDescriptor* field = message.GetDescriptor()->FindFieldByName(name);
      if (field == nullptr) {
        throw Error(node, "unknown key {}{}; {}", Quoted(name),
                    title.empty() ? "" : " in [" + title + "]",
                    HintFor(name, *message.GetDescriptor()));
      }
      const auto* choice = field->real_containing_oneof();
      if (choice != nullptr && message.GetReflection()->HasOneof(message, choice)) {
        throw Error(node, "[{}] has both {} and {}; keep one {}", title,
                    message.GetReflection()->GetOneofFieldDescriptor(message, choice)->name(), name,
                    choice->name());
      }
      const auto below = [&](const std::string& path) {
        return path.empty() ? name : fmt::format("{}.{}", path, name);
      };
      FillField(node, message, *field, below(key), below(title));
    }
  }

  KeyPlaces places;

 private:
  void FillField(const toml::node& node, Message& message, const FieldDescriptor& field,
                 const std::string& key, const std::string& title) {
    places[key] = PlaceOf(node);
    const auto& reflection = *message.GetReflection();
    const toml::array* list = field.is_repeated() ? node.as_array() : nullptr;
    if (field.message_type() == nullptr) {
      if (list == nullptr) SetValue(node, message, field, title);
      for (size_t i = 0; list != nullptr && i < list->size(); ++i) {
        const bool points = field.options().GetExtension(v1::setting).list();
        if (points) {
          AddPoint((*list)[i], message, field, title);
        } else {
          SetValue((*list)[i], message, field, title);
        }
      }
    } else if (!field.is_repeated()) {
      if (!node.is_table()) throw WrongType(node, title, "a table");
      FillTable(*node.as_table(), *reflection.MutableMessage(&message, &field), key, title);
    } else if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
      throw Error(node, "{0} is a list of tables; start each with [[{0}]]", title);
    } else {
      for (size_t i = 0; i < list->size(); ++i) {
        const std::string item = fmt::format("{}[{}]", key, i);
        places[item] = PlaceOf((*list)[i]);
        FillTable(*(*list)[i].as_table(), *reflection.AddMessage(&message, &field), item, title);
      }
    }
  }

  void AddPoint(const toml::node& node, Message& message, const FieldDescriptor& field,
                const std::string& title) const {
    if (!node.is_array() || node.as_array()->size() != 3) {
      throw Error(node, "{} is a list of points of 3 numbers, such as [[0, 5, 0], [10, 5, 0]]",
                  title);
    }
    for (const toml::node& number : *node.as_array()) SetValue(number, message, field, title);
  }

  void SetValue(const toml::node& node, Message& message, const FieldDescriptor& field,
                const std::string& title) const {
    using google::protobuf::Reflection;
    const auto put = [&](auto set, auto add, auto value) {
      (message.GetReflection()->*(field.is_repeated() ? add : set))(&message, &field, value);
    };
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_DOUBLE:
        put(&Reflection::SetDouble, &Reflection::AddDouble, Get<double>(node, title, "a number"));
        break;
      case FieldDescriptor::CPPTYPE_UINT32:
        put(&Reflection::SetUInt32, &Reflection::AddUInt32, Whole<uint32_t>(node, title));
        break;
      case FieldDescriptor::CPPTYPE_UINT64:
        put(&Reflection::SetUInt64, &Reflection::AddUInt64, Whole<uint64_t>(node, title));
        break;
      case FieldDescriptor::CPPTYPE_BOOL:
        put(&Reflection::SetBool, &Reflection::AddBool, Get<bool>(node, title, "true or false"));
        break;
      case FieldDescriptor::CPPTYPE_ENUM:
        put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, EnumValue(node, field, title));
        break;
      default:
        put(&Reflection::SetString, &Reflection::AddString,
            Get<std::string>(node, title, "text in quotes"));
    }
  }

  template <typename T>
  T Get(const toml::node& node, const std::string& title, std::string_view wanted) const {
    const std::optional<T> value = node.value<T>();
    if (!value || node.is_boolean() != std::is_same_v<T, bool>)
      throw WrongType(node, title, wanted);
    return *value;
  }

  template <typename T>
  T Whole(const toml::node& node, const std::string& title) const {
    constexpr double kLargestExact = 9e15;
    // TOML's integers end at 2^63, so a larger id is written in quotes.
    const std::string digits = node.value_exact<std::string>().value_or("");
    uint64_t large = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), large);
    if (fault == std::errc() && *end == '\0' && std::in_range<T>(large) &&
        !std::in_range<int64_t>(large))
      return static_cast<T>(large);
    std::optional<int64_t> value = node.value_exact<int64_t>();
    const double real = node.value_exact<double>().value_or(-1);
    if (real >= 0 && real < kLargestExact && real == std::floor(real)) value = std::llround(real);
    if (!value || !std::in_range<T>(*value))
      throw WrongType(node, title, "a positive whole number");
    return static_cast<T>(*value);
  }

  int EnumValue(const toml::node& node, const FieldDescriptor& field,
                const std::string& title) const {
    const std::string given = Get<std::string>(node, title, "text in quotes");
    const auto& values = *field.enum_type();
    std::vector<std::string> names;
    for (int i = 1; i < values.value_count(); ++i) {
      names.push_back(EnumName(*values.value(i)));
      if (names.back() == Lower(given)) return values.value(i)->number();
    }
    throw Error(node, "{} is {}; use one of {}", title, Quoted(given), fmt::join(names, ", "));
  }

  KeyPlace PlaceOf(const toml::node& node) const {
    const toml::source_region& source = node.source();
    if (source.path && *source.path != file_) return {*source.path, 0};
    return {file_, source.begin.line};
  }

  template <typename... Args>
  FileError Error(const toml::node& node, fmt::format_string<Args...> format,
                  Args&&... args) const {
    const KeyPlace place = PlaceOf(node);
    return {place.source, place.line, format, std::forward<Args>(args)...};
  }

  FileError WrongType(const toml::node& node, const std::string& title,
                      std::string_view wanted) const {
    const auto text = node.value_exact<std::string>();
    return Error(
        node, "{} must be {}, not {}", title, wanted,
        text ? "the text " + Quoted(*text) : fmt::format("this {}", fmt::streamed(node.type())));
  }

  const std::string& file_;
};

}  // namespace

KeyPlaces FillFromToml(const toml::table& table, const std::string& file, Message& message) {
  Filler filler(file);
  filler.FillTable(table, message, "", "");
  return std::move(filler.places);
}

}  // namespace camdirector
