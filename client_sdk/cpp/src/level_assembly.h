#pragma once

#include "camdirector/spectator.h"
#include "camdirector/v1/server.pb.h"

namespace camdirector::client {

/// Puts the parts of a level together. The last one stays until the next is whole.
class LevelAssembly {
 public:
  void Add(const v1::LevelPart& part);
  const std::shared_ptr<const Level>& level() const { return whole_; }

 private:
  Level coming_;
  std::shared_ptr<const Level> whole_;
};

}  // namespace camdirector::client
