#include "host/watchers/known_entities.h"

namespace camdirector {

void KnownEntities::Update(const WorldView& world) {
  described_.clear();
  removed_.clear();
  Infos present;
  for (const Actor& actor : world.actors()) {
    auto known = infos_.extract(actor.id());
    if (known && known.mapped() == actor.shared_info()) {
      present.insert(std::move(known));
    } else {
      present.emplace(actor.id(), actor.shared_info());
      described_.push_back(actor.id());
    }
  }
  for (const auto& [id, info] : infos_) removed_.push_back(id);
  infos_ = std::move(present);
}

}  // namespace camdirector
