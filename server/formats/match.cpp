#include "formats/match.h"

#include <algorithm>
#include <charconv>

namespace camdirector {

Micros Match::start() const {
  Micros start = Micros::max();
  for (const TraceEntity& entity : entities) start = std::min(start, entity.rows.front().time);
  return start;
}

Micros Match::end() const {
  Micros end = Micros::min();
  for (const TraceEntity& entity : entities) end = std::max(end, entity.rows.back().time);
  return end;
}

EntityId IdOfName(std::string_view name) {
  EntityId id = 0;
  std::from_chars(name.data(), name.data() + name.size(), id);
  if (id != 0 && std::to_string(id) == name) return id;
  // FNV-1a, since std::hash differs between builds. 53 bits stay exact in JavaScript.
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return ((hash ^ (hash >> 52U)) & ((uint64_t{1} << 52U) - 1)) | (uint64_t{1} << 52U);
}

}  // namespace camdirector
