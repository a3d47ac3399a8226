#pragma once

#include <map>
#include <ostream>

#include "camdirector/v1/client.pb.h"

namespace camdirector {

/// Writes what one publisher says as a trace and an events table.
class MatchTables {
 public:
  /// Either may be null.
  MatchTables(std::ostream* trace, std::ostream* events);

  /// Every snapshot has rotations.
  void Take(const v1::ClientMessage& message);

  /// Makes the targets in a config, and all below it, name entities as the trace does.
  void NameTargets(google::protobuf::Message& config) const;

 private:
  void WriteRows(const v1::Snapshot& snapshot);
  void Name(const v1::Spawn& spawn);
  std::string NameOf(uint64_t id) const;

  std::ostream* trace_;
  std::ostream* events_;
  std::map<uint64_t, std::string> names_;
  std::map<std::string, uint64_t> holders_;
  std::map<uint64_t, std::string> descriptions_;  // the last cells of a row
  std::vector<v1::Event> waiting_;                // for a snapshot, since their entities may be new
};

}  // namespace camdirector
