#include "boundary.h"

#include <array>

namespace camdirector::c {
namespace {

/// No struct comes near this, so a larger `size` was never set.
constexpr size_t kLargestStruct = 4096;

/// Of a fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 512> last_error{};

}  // namespace

void SetError(const char* text) {
  last_error[std::string_view(text).copy(last_error.data(), last_error.size() - 1)] = '\0';
}

size_t SizeOf(const void* given, const char* name) {
  size_t size = 0;
  std::memcpy(&size, &Required(static_cast<const char*>(given), name), sizeof(size));
  if (size > sizeof(size) && size <= kLargestStruct) return size;
  throw std::invalid_argument(std::string(name) + " has size " + std::to_string(size) +
                              "; start it as CAMDIRECTOR_INIT(its type)");
}

int32_t Constant(int32_t value, int32_t last, const char* name) {
  if (value >= 0 && value <= last) return value;
  throw std::invalid_argument(std::string(name) + " is " + std::to_string(value) +
                              ", which is none of its constants");
}

std::vector<std::string> Texts(const char* const* first, size_t count, const char* name) {
  std::vector<std::string> texts;
  for (const char* text : Items(first, count, name)) texts.push_back(RequiredText(text, name));
  return texts;
}

client::Targets TargetsOf(const camdirector_targets* given) {
  const auto targets = ReadOptional(given, "targets");
  const std::span ids = Items(targets.ids, targets.id_count, "targets.ids");
  return {Texts(targets.tags, targets.tag_count, "one of targets.tags"),
          Texts(targets.names, targets.name_count, "one of targets.names"),
          {ids.begin(), ids.end()}};
}

}  // namespace camdirector::c

const char* camdirector_error(void) { return camdirector::c::last_error.data(); }
