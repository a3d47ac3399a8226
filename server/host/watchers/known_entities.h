#pragma once

#include <map>

#include "world/world_view.h"

namespace camdirector {

/// The entities that some readers have been told of.
class KnownEntities {
 public:
  using Infos = std::map<EntityId, std::shared_ptr<const EntityInfo>>;

  /// Brings it up to a view, and notes what that changes.
  void Update(const WorldView& world);

  const Infos& infos() const { return infos_; }

  // By the last `Update`.
  const std::vector<EntityId>& described() const { return described_; }
  const std::vector<EntityId>& removed() const { return removed_; }

 private:
  Infos infos_;
  std::vector<EntityId> described_;
  std::vector<EntityId> removed_;
};

}  // namespace camdirector
