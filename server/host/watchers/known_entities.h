#pragma once

#include <map>

#include "world/world_view.h"

namespace camdirector {

/// The entities that some readers have been told of, so that only changes need be sent.
/// `TickEncoder` and a cluster's `TickWriter` use it.
class KnownEntities {
 public:
  using Infos = std::map<EntityId, std::shared_ptr<const EntityInfo>>;

  /// Takes the entities of a view as known, and notes which are new, changed or removed.
  void Update(const WorldView& world);

  const Infos& infos() const { return infos_; }

  // The entities that the last `Update` found new or changed, and those that it found gone.
  const std::vector<EntityId>& described() const { return described_; }
  const std::vector<EntityId>& removed() const { return removed_; }

 private:
  Infos infos_;
  std::vector<EntityId> described_;
  std::vector<EntityId> removed_;
};

}  // namespace camdirector
