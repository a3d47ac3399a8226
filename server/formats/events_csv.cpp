#include "formats/events_csv.h"

#include <algorithm>
#include <set>

#include "formats/csv_table.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr double kMiddlingImportance = 0.5;

/// Events this near a trace's ends move onto them, since their times are seldom more exact.
constexpr Micros kTimeSlack = std::chrono::seconds(2);

}  // namespace

std::vector<std::string> ReadEvents(const TextFile& file, Match& match,
                                    const TableOptions& options) {
  std::vector<std::string> warnings;
  std::set<std::string, std::less<>> names{""};
  for (const TraceEntity& entity : match.entities) names.insert(entity.name);
  const auto id_in = [&](const CsvRow& row, std::string_view column) -> EntityId {
    const std::string_view name = row.Text(column);
    if (names.emplace(name).second) {
      warnings.emplace_back(row.Error("{} {} is not in the trace", column, Quoted(name)).what());
    }
    return name.empty() ? 0 : IdOfName(name);
  };

  const Micros start = match.start();
  const Micros end = match.end();
  size_t outside = 0;
  const CsvColumns columns{.required = {"time", "kind"},
                           .optional = {"subject", "object", "importance"},
                           .beside_trace = true};
  ReadCsv(file, columns, options, [&](const CsvRow& row) {
    GameEvent event{.time = row.Time(),
                    .kind = std::string(row.Text("kind")),
                    .subject = id_in(row, "subject"),
                    .object = id_in(row, "object"),
                    .importance = row.Number("importance").value_or(kMiddlingImportance)};
    if (event.kind.empty()) throw row.Error("the event has no kind");
    if (event.importance < 0 || event.importance > 1) {
      throw row.Error("importance is {}; use 0 to 1", event.importance);
    }
    if (event.time < start - kTimeSlack || event.time > end + kTimeSlack) {
      ++outside;
      return;
    }
    event.time = std::clamp(event.time, start, end);
    match.events.push_back(std::move(event));
  });
  if (outside > 0) {
    warnings.push_back(
        fmt::format("{}: {} events lie outside the trace's {} s to {} s, and are left out",
                    file.name, outside, InSeconds(start), InSeconds(end)));
  }
  std::ranges::stable_sort(match.events, {}, &GameEvent::time);
  return warnings;
}

}  // namespace camdirector
