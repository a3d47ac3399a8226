#include "formats/match_tables.h"

#include <fmt/format.h>

#include "formats/csv_cell.h"

namespace camdirector {
namespace {

std::string TimeCell(int64_t time_us) { return Fixed(static_cast<double>(time_us) / 1e6, 6); }

}  // namespace

MatchTables::MatchTables(std::ostream* trace, std::ostream* events)
    : trace_(trace), events_(events) {
  if (trace_ != nullptr)
    *trace_ << "time,entity,x,y,z,qx,qy,qz,qw,tags,entity_height,origin_share,eye_height,"
               "aim_qx,aim_qy,aim_qz,aim_qw\n";
  if (events_ != nullptr) *events_ << "time,kind,subject,object,importance\n";
}

void MatchTables::Take(const v1::ClientMessage& message) {
  if (message.has_spawn()) Name(message.spawn());
  if (message.has_despawn()) descriptions_.erase(message.despawn().id());
  if (message.has_event() && events_ != nullptr) waiting_.push_back(message.event());
  if (!message.has_snapshot()) return;
  if (trace_ != nullptr) WriteRows(message.snapshot());
  for (const v1::Event& event : std::exchange(waiting_, {})) {
    *events_ << fmt::format("{},{},{},{},{}\n", TimeCell(event.time_us()), TextCell(event.kind()),
                            TextCell(NameOf(event.subject())), TextCell(NameOf(event.object())),
                            event.importance());
  }
}

/// A trace knows an entity by its name alone, so a name that is taken gets the id added.
void MatchTables::Name(const v1::Spawn& spawn) {
  const uint64_t id = spawn.id();
  const bool renamed = descriptions_.contains(id);
  descriptions_[id] = TextCell(fmt::format("{}", fmt::join(spawn.tags(), "|"))) +
                      (spawn.has_height() ? fmt::format(",{},{}", Fixed(spawn.height(), 6),
                                                        Fixed(spawn.origin_share(), 6))
                                          : ",,") +
                      "," + (spawn.has_eye_height() ? Fixed(spawn.eye_height(), 6) : "");
  if (renamed) return;
  const std::string name = spawn.name().empty() ? std::to_string(id) : spawn.name();
  uint64_t& holder = holders_.try_emplace(name, id).first->second;
  if (!descriptions_.contains(holder) || names_[holder] != name) holder = id;
  names_[id] = holder == id ? name : fmt::format("{}#{}", name, id);
}

std::string MatchTables::NameOf(uint64_t id) const {
  const auto found = names_.find(id);
  return found != names_.end() ? found->second : "";
}

void MatchTables::NameTargets(google::protobuf::Message& config) const {
  if (auto* targets = dynamic_cast<v1::Targets*>(&config)) {
    // Ids outrank names, so theirs go first.
    v1::Targets named;
    for (const uint64_t id : targets->ids())
      names_.contains(id) ? named.add_names(NameOf(id)) : named.add_ids(id);
    targets->clear_ids();
    named.MergeFrom(*targets);
    *targets = std::move(named);
    return;
  }
  const auto& reflection = *config.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(config, &fields);
  for (const auto* field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) NameTargets(*reflection.MutableMessage(&config, field));
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(config, field); ++i)
      NameTargets(*reflection.MutableRepeatedMessage(&config, field, i));
  }
}

void MatchTables::WriteRows(const v1::Snapshot& snapshot) {
  const std::string time = TimeCell(snapshot.time_us());
  for (int i = 0, aimed = 0; i < snapshot.ids_size(); ++i) {
    *trace_ << time << ',' << TextCell(NameOf(snapshot.ids(i)));
    for (int k = 0; k < 3; ++k) *trace_ << ',' << Fixed(snapshot.positions(3 * i + k), 6);
    for (int k = 0; k < 4; ++k) *trace_ << ',' << Fixed(snapshot.rotations(4 * i + k), 7);
    *trace_ << ',' << descriptions_[snapshot.ids(i)];
    const bool aims = aimed < snapshot.aimed_size() && snapshot.aimed(aimed) == snapshot.ids(i);
    for (int k = 0; k < 4; ++k)
      *trace_ << ',' << (aims ? Fixed(snapshot.aims(4 * aimed + k), 7) : "");
    aimed += aims ? 1 : 0;
    *trace_ << '\n';
  }
}

}  // namespace camdirector
