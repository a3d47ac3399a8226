#pragma once

// What every function of the C library does at its border: it checks pointers, reads and writes
// structs of any version's size, and turns exceptions into `camdirector_error`.

#include <algorithm>
#include <cstring>
#include <span>
#include <stdexcept>

#include "camdirector.h"
#include "camdirector/types.h"

namespace camdirector::c {

void SetError(const char* text);

/// Runs the body of a C function. If that throws, the result is null, 0 or false.
template <typename Body>
auto Guard(const Body& body) noexcept -> decltype(body()) {
  SetError("");
  try {
    return body();
  } catch (const std::exception& error) {
    SetError(error.what());
  } catch (...) {
    SetError("an unknown fault in the library");
  }
  return {};
}

template <typename Value>
Value& Required(Value* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " is NULL");
  return *pointer;
}

inline std::string RequiredText(const char* text, const char* name) {
  return &Required(text, name);
}
inline std::string TextOr(const char* text, const char* otherwise = "") {
  return text != nullptr ? text : otherwise;
}

template <typename Item>
std::span<const Item> Items(const Item* first, size_t count, const char* name) {
  return {count > 0 ? &Required(first, name) : nullptr, count};
}

/// The `size` that a caller has put at the start of a struct.
size_t SizeOf(const void* given, const char* name);

/// A caller's struct as this version knows it. Fields that an older caller lacks are zero.
template <typename Struct>
Struct Read(const Struct* given, const char* name) {
  Struct copy{};
  const size_t size = SizeOf(given, name);
  std::memcpy(&copy, given, std::min(size, sizeof(Struct)));
  return copy;
}

/// The same, with all defaults for NULL.
template <typename Struct>
Struct ReadOptional(const Struct* given, const char* name) {
  return given != nullptr ? Read(given, name) : Struct{};
}

/// Fills a caller's struct, as far as its `size` goes.
template <typename Struct>
bool Write(Struct value, Struct* given, const char* name) {
  value.size = SizeOf(given, name);
  std::memcpy(given, &value, std::min(value.size, sizeof(Struct)));
  return true;
}

/// One of the header's constants, which run from 0 to `last`.
int32_t Constant(int32_t value, int32_t last, const char* name);

inline client::Vec3 FromC(const camdirector_vec3& v) { return {v.x, v.y, v.z}; }
inline camdirector_vec3 ToC(const client::Vec3& v) { return {v.x, v.y, v.z}; }
inline camdirector_quat ToC(const client::Quat& q) { return {q.x, q.y, q.z, q.w}; }

inline std::optional<client::GameTime> TimeIf(const int64_t* time_us) {
  return time_us != nullptr ? std::optional(client::GameTime(*time_us)) : std::nullopt;
}

std::vector<std::string> Texts(const char* const* first, size_t count, const char* name);
client::Targets TargetsOf(const camdirector_targets* given);

}  // namespace camdirector::c
