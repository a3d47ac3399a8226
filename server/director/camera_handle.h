#pragma once

#include <memory>
#include <optional>
#include <string>

namespace camdirector {

/// How outputs and directors remember a configured camera, or one slot of a template. It follows
/// its camera through changes of config, and has no place once that camera has been removed.
class CameraHandle {
 public:
  /// No camera. In a director's plan that stands for a free place.
  CameraHandle() = default;

  /// A camera that has no place yet.
  explicit CameraHandle(std::string name)
      : shared_(std::make_shared<Shared>(Shared{std::move(name)})) {}

  bool empty() const { return shared_ == nullptr; }
  std::string name() const { return empty() ? "" : shared_->name; }

  /// Among the pictures of the tick that is being filmed.
  std::optional<size_t> place() const { return empty() ? std::nullopt : shared_->place; }

  /// For the session's table of cameras. Every copy of the handle sees it.
  void set_place(std::optional<size_t> place) { shared_->place = place; }

  bool operator==(const CameraHandle&) const = default;

  /// Copies of a handle that an archive knows are restored as copies of that handle.
  void MakeKnownTo(auto& state) const { state.Know(shared_); }
  void SaveOrRestore(auto& state) { state.Share(shared_); }

 private:
  struct Shared {
    std::string name;
    std::optional<size_t> place;
  };

  std::shared_ptr<Shared> shared_;
};

}  // namespace camdirector
