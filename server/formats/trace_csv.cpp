#include "formats/trace_csv.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include "formats/csv_table.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr std::chrono::hours kLongestTrace{24};

std::optional<Vec3> PositionOf(const CsvRow& row) {
  Vec3 position{0};
  int missing = 0;
  std::string_view missing_column;
  int axis = 0;
  for (const std::string_view column : {"x", "y", "z"}) {
    const std::optional<double> value = row.Number(column);
    if (!value) {
      ++missing;
      missing_column = column;
    } else if (std::abs(*value) > kMaxCoordinate) {
      throw row.Error("{} is {}, beyond the limit of {:g}", column, *value, kMaxCoordinate);
    }
    position[axis++] = value.value_or(0);
  }
  if (missing == 0) return position;
  // Flat tracking data keeps its height of 0 for an absent player.
  if (missing >= 2 && position == Vec3(0)) return std::nullopt;
  throw row.Error("{} has no value; give all of x, y and z, or none for an absent entity",
                  missing_column);
}

std::optional<Quat> RotationOf(const CsvRow& row) {
  const auto x = row.Number("qx");
  const auto y = row.Number("qy");
  const auto z = row.Number("qz");
  const auto w = row.Number("qw");
  if (!x && !y && !z && !w) return std::nullopt;
  if (!x || !y || !z || !w) throw row.Error("give all of qx, qy, qz and qw, or none");
  const Quat rotation(*w, *x, *y, *z);
  const double length = glm::length(rotation);
  if (length < 1e-6 || !std::isfinite(length)) {
    throw row.Error("({}, {}, {}, {}) is no rotation; leave the four cells empty if there is none",
                    *x, *y, *z, *w);
  }
  return rotation / length;
}

/// Collects one entity's rows. Tag set 0 stands for an empty cell until the rows are in order.
class EntityRows {
 public:
  void Add(const CsvRow& row, const Vec3& position) {
    entity_.rows.push_back({row.Time(), position, RotationOf(row), TagSet(row.Text("tags")),
                            static_cast<uint32_t>(row.line())});
  }

  TraceEntity Finish(const std::string& file, const std::string& name) && {
    std::vector<TraceRow>& rows = entity_.rows;
    std::ranges::stable_sort(rows, {}, &TraceRow::time);
    for (size_t i = 1; i < rows.size(); ++i) {
      const TraceRow& before = rows[i - 1];
      if (rows[i].tags == 0) rows[i].tags = before.tags;
      if (rows[i].time == before.time &&
          (rows[i].position != before.position || rows[i].rotation != before.rotation)) {
        throw FileError(file, rows[i].line,
                        "{} has another pose at this time on line {}; remove one, or write times "
                        "with more decimals",
                        Quoted(name), before.line);
      }
    }
    const auto repeats = std::ranges::unique(rows, {}, &TraceRow::time);
    rows.erase(repeats.begin(), repeats.end());
    entity_.id = IdOfName(name);
    entity_.name = name;
    return std::move(entity_);
  }

 private:
  uint32_t TagSet(std::string_view cell) {
    const auto known = tag_sets_.find(cell);
    if (known != tag_sets_.end()) return known->second;
    std::vector<std::string>& tags = entity_.tag_sets.emplace_back();
    boost::split(tags, cell, [](char c) { return c == '|'; });
    for (std::string& tag : tags) boost::trim(tag, std::locale::classic());
    std::erase(tags, "");
    return tag_sets_.emplace(cell, entity_.tag_sets.size() - 1).first->second;
  }

  TraceEntity entity_{.tag_sets = {{}}};
  std::map<std::string, uint32_t, std::less<>> tag_sets_{{"", 0}};
};

}  // namespace

Match ReadTrace(const TextFile& file) {
  std::map<std::string, EntityRows> entities;
  const CsvColumns columns{.required = {"time", "entity", "x", "y", "z"},
                           .optional = {"qx", "qy", "qz", "qw", "tags"}};
  ReadCsv(file, columns, [&](const CsvRow& row) {
    const std::optional<Vec3> position = PositionOf(row);
    if (!position) return;
    if (row.Text("entity").empty()) throw row.Error("the row names no entity");
    entities[std::string(row.Text("entity"))].Add(row, *position);
  });
  if (entities.empty()) throw FileError(file.name, 0, "has no row with a position");

  Match match;
  for (auto& [name, rows] : entities) {
    match.entities.push_back(std::move(rows).Finish(file.name, name));
  }
  const Micros start = match.start();
  for (const TraceEntity& entity : match.entities) {
    const TraceRow& last = entity.rows.back();
    if (last.time - start > kLongestTrace) {
      throw FileError(file.name, last.line,
                      "time {} is more than {} hours after the first, {}; times are in seconds",
                      InSeconds(last.time), kLongestTrace.count(), InSeconds(start));
    }
  }
  return match;
}

}  // namespace camdirector
