#pragma once

#include <memory>
#include <string>

namespace camdirector {

/// A TCP relay on loopback, standing for a network that can break and a server that can move.
class Relay {
 public:
  explicit Relay(const std::string& target);
  ~Relay();

  std::string address() const;

  /// Breaks every connection. New ones go to `target`, or are refused if it is empty.
  void Reroute(const std::string& target);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace camdirector
