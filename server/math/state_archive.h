#pragma once

#include <algorithm>
#include <array>
#include <boost/pfr/core.hpp>
#include <cmath>
#include <cstring>
#include <memory>
#include <optional>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "math/game_time.h"

namespace camdirector {

/// Saved state that is cut short, or that no run could have led to.
class BadState : public std::runtime_error {
 public:
  BadState() : std::runtime_error("the saved state is damaged") {}
};

/// Saves objects as bytes, or restores them from those. A class lists what changes as it runs in
/// one `SaveOrRestore(state)` method, which serves both ways. Plain structs, containers and
/// Protobuf messages need none. The bytes have no names in them, so only a program built from the
/// same sources can read them.
class StateArchive {
 public:
  /// For saving, which changes no object.
  StateArchive() = default;

  /// For restoring, which throws `BadState`.
  explicit StateArchive(std::string_view saved) : unread_(saved) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (Visit(values), ...);
  }

  bool restoring() const { return unread_.has_value(); }
  std::string TakeBytes() { return std::move(saved_); }

  /// State may come from a file, so a class checks here whatever it will use as an index.
  void Require(bool is_sound) const {
    if (restoring() && !is_sound) throw BadState();
  }

  /// Saves a number of items, or returns the number that was saved.
  size_t Count(size_t count) {
    auto saved = static_cast<uint32_t>(count);
    Visit(saved);
    Require(saved <= unread_.value_or("").size());  // each takes a byte or more
    return saved;
  }

  /// Names an object that exists already when restoring. Pointers to it are restored to point
  /// there.
  template <typename Object>
  void Know(const std::shared_ptr<Object>& object) {
    known_.push_back(object);
  }

  /// For a pointer whose identity matters. All pointers to one object are restored to one object.
  /// One archive may use this for only one type.
  template <typename Object>
  void Share(std::shared_ptr<Object>& object) {
    auto place =
        static_cast<uint32_t>(std::find(known_.begin(), known_.end(), object) - known_.begin());
    Visit(place);
    Require(place <= known_.size());
    if (place == known_.size()) {
      Visit(object);
      Know(object);
    } else if (restoring()) {
      object = std::static_pointer_cast<Object>(known_[place]);
    }
  }

 private:
  /// No coordinate or speed comes near it, and its square is still a float.
  static constexpr double kMostNumber = 1e18;

  void Copy(void* bytes, size_t size) {
    if (!unread_) {
      saved_.append(static_cast<const char*>(bytes), size);
      return;
    }
    Require(size <= unread_->size());
    std::memcpy(bytes, unread_->data(), size);
    unread_->remove_prefix(size);
  }

  bool Flag(bool flag) {
    uint8_t byte = flag ? 1 : 0;
    Copy(&byte, 1);
    return byte != 0;
  }

  void Visit(bool& flag) {
    if (const bool saved = Flag(flag); restoring()) flag = saved;
  }

  void Visit(std::string& text) {
    if (const size_t size = Count(text.size()); restoring()) text.resize(size);
    Copy(text.data(), text.size());
  }

  void Visit(std::mt19937& random) {
    std::ostringstream written;
    written << random;
    std::string text = written.str();
    Visit(text);
    if (restoring()) std::istringstream(text) >> random;
  }

  template <typename Number, typename Unit>
  void Visit(std::chrono::duration<Number, Unit>& duration) {
    Number count = duration.count();
    Visit(count);
    if (!restoring()) return;
    duration = std::chrono::duration<Number, Unit>(count);
    Require(std::abs(Seconds(duration) / kMaxGameTime) < 4 || duration == duration.min() ||
            duration == duration.max());
  }

  template <typename Value>
  void Visit(std::optional<Value>& value) {
    const bool present = Flag(value.has_value());
    if (restoring()) value.reset();
    if (present) Visit(value ? *value : value.emplace(Value{}));
  }

  template <typename Value>
  void Visit(std::shared_ptr<Value>& value) {
    using Plain = std::remove_const_t<Value>;
    const bool present = Flag(value != nullptr);
    if (restoring()) value = present ? std::make_shared<Plain>() : nullptr;
    if (present) Visit(const_cast<Plain&>(*value));
  }

  template <typename First, typename Second>
  void Visit(std::variant<First, Second>& value) {
    const bool is_first = Flag(value.index() == 0);
    if (restoring() && is_first) value = First{};
    if (restoring() && !is_first) value = Second{};
    std::visit([&](auto& held) { Visit(held); }, value);
  }

  template <typename First, typename Second>
  void Visit(std::pair<First, Second>& pair) {
    (*this)(const_cast<std::remove_const_t<First>&>(pair.first), pair.second);
  }

  template <typename Item, size_t kSize>
  void Visit(std::array<Item, kSize>& items) {
    for (Item& item : items) Visit(item);
  }

  template <typename Value>
  void Visit(Value& value) {
    if constexpr (requires { value.SaveOrRestore(*this); }) {
      value.SaveOrRestore(*this);
    } else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
      Copy(&value, sizeof(value));
      if constexpr (std::is_floating_point_v<Value>)
        Require(std::abs(value) < kMostNumber || std::isinf(value));
    } else if constexpr (requires { Value::length(); }) {  // a vector or quaternion of glm
      for (int i = 0; i < Value::length(); ++i) Visit(value[i]);
    } else if constexpr (requires { value.SerializeAsString(); }) {
      std::string bytes = value.SerializeAsString();
      Visit(bytes);
      if (restoring()) Require(value.ParseFromString(bytes));
    } else if constexpr (requires { value.begin(); }) {
      VisitItems(value);
    } else {
      boost::pfr::for_each_field(value, [&](auto& field) { Visit(field); });
    }
  }

  template <typename Container>
  void VisitItems(Container& items) {
    using Item = typename Container::value_type;
    size_t count = Count(items.size());
    if (!restoring()) {
      for (const Item& item : items) Visit(const_cast<Item&>(item));
      return;
    }
    for (items.clear(); count > 0; --count) {
      if constexpr (requires { typename Container::mapped_type; }) {
        std::pair<typename Container::key_type, typename Container::mapped_type> item{};
        Visit(item);
        items.insert(items.end(), std::move(item));
      } else {
        Item item{};
        Visit(item);
        items.insert(items.end(), std::move(item));
      }
    }
  }

  std::string saved_;
  std::optional<std::string_view> unread_;
  std::vector<std::shared_ptr<void>> known_;
};

}  // namespace camdirector
