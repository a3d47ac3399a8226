#include "formats/trace_csv.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <glm/ext/quaternion_geometric.hpp>
#include <set>

#include "formats/csv_table.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr std::chrono::hours kLongestTrace{24};

/// A table with two coordinates has them as x and y.
std::optional<Vec3> PositionOf(const CsvRow& row) {
  Vec3 position{0};
  int missing = 0;
  std::string_view missing_column;
  int axis = 0;
  for (const std::string_view column : {"x", "y", "z"}) {
    if (!row.Has(column)) continue;
    const std::optional<double> value = row.Number(column);
    if (!value) {
      ++missing;
      missing_column = column;
    } else if (std::abs(*value) > kMaxCoordinate) {
      throw row.Error("{} is {}, beyond the limit of {:g}", column, *value, kMaxCoordinate);
    }
    position[axis++] = value.value_or(0);
  }
  if (axis < 2) return std::nullopt;
  if (missing == 0) return position;
  // Flat tracking data keeps its height of 0 for an absent player.
  if (missing >= 2 && position == Vec3(0)) return std::nullopt;
  throw row.Error("{} has no value; give every coordinate, or none for an absent entity",
                  missing_column);
}

TraceBody BodyIn(const CsvRow& row) {
  const std::optional<double> height = row.Number("entity_height");
  const std::optional<double> share = row.Number("origin_share");
  if (height && *height <= 0) throw row.Error("entity_height is {}; it must be above 0", *height);
  if (share && !height) throw row.Error("origin_share is a share of entity_height; give that too");
  if (share && (*share < 0 || *share > 1))
    throw row.Error("origin_share is {}; use 0 at the feet to 1 at the top", *share);
  const std::optional<double> eyes = row.Number("eye_height");
  if (eyes && *eyes <= 0) throw row.Error("eye_height is {}; it must be above 0", *eyes);
  return {height.value_or(0), share.value_or(0), eyes.value_or(0)};
}

std::vector<std::string> TagsIn(std::string_view cell) {
  std::vector<std::string> tags;
  boost::split(tags, cell, [](char c) { return c == '|'; });
  for (std::string& tag : tags) boost::trim(tag, std::locale::classic());
  std::erase(tags, "");
  return tags;
}

/// Adds the tags of the first rule that matches each entity.
void ApplyTagRules(const std::vector<TableOptions::TagRule>& rules, Match& match) {
  std::vector<bool> used(rules.size());
  for (TraceEntity& entity : match.entities) {
    const auto rule = std::ranges::find_if(rules, [&](const TableOptions::TagRule& one) {
      return fnmatch(one.pattern.c_str(), entity.name.c_str(), FNM_CASEFOLD) == 0;
    });
    if (rule == rules.end()) continue;
    used[rule - rules.begin()] = true;
    const std::vector<std::string> added = TagsIn(rule->tags);
    for (std::vector<std::string>& tags : entity.tag_sets)
      tags.insert(tags.end(), added.begin(), added.end());
  }
  for (size_t i = 0; i < rules.size(); ++i) {
    if (!used[i])
      match.warnings.push_back(fmt::format(
          "{} in --tags is the first match for no entity; write NAME=TAG, with any * last",
          Quoted(rules[i].pattern)));
  }
}

/// A column that is not read, and is named as the one for x is, as a position, or as a height.
std::optional<std::string> ThirdCoordinateIn(const CsvHeader& header) {
  const auto lower = [](const std::string& name) {
    return boost::to_lower_copy(name, std::locale::classic());
  };
  const std::string x = lower(header.names[header.places.at("x")]);
  const std::set<std::string> likely{boost::replace_all_copy(x, "x", "y"),
                                     boost::replace_all_copy(x, "x", "z"),
                                     "alt",
                                     "altitude",
                                     "elevation",
                                     "height"};
  for (size_t place = 0; place < header.names.size(); ++place) {
    const bool read =
        std::ranges::any_of(header.places, [&](const auto& ours) { return ours.second == place; });
    const std::string name = lower(header.names[place]);
    const bool is_position =
        name.starts_with("pos") && (name.ends_with('y') || name.ends_with('z'));
    if (!read && (is_position || likely.contains(name))) return header.names[place];
  }
  return std::nullopt;
}

void CheckCoordinates(const std::string& file, const CsvHeader& header, const TableOptions& options,
                      Match& match) {
  match.reading.flat = !header.Has("y") || !header.Has("z");
  const std::string_view absent = header.Has("y") ? "z" : "y";
  if (match.entities.empty() && match.reading.flat) {
    throw FileError(file, header.line,
                    "the header has no column {}, and no row has two other coordinates; it has {}. "
                    "Name them with --columns",
                    absent, header.Listed());
  }
  if (match.entities.empty()) throw FileError(file, 0, "has no row with a position");
  if (!match.reading.flat || options.columns.contains(absent)) return;
  if (const auto third = ThirdCoordinateIn(header)) {
    match.warnings.push_back(
        fmt::format("{0} is read with two coordinates, which lie on the ground, but has a column "
                    "{2}; name it with --columns {1}=NAME, or say that there is none with {1}=",
                    file, absent, Quoted(*third)));
  }
}

using QuatColumns = std::array<std::string_view, 4>;
constexpr QuatColumns kRotationColumns{"qx", "qy", "qz", "qw"};
constexpr QuatColumns kAimColumns{"aim_qx", "aim_qy", "aim_qz", "aim_qw"};

std::optional<Quat> RotationOf(const CsvRow& row, const QuatColumns& columns) {
  const auto x = row.Number(columns[0]);
  const auto y = row.Number(columns[1]);
  const auto z = row.Number(columns[2]);
  const auto w = row.Number(columns[3]);
  if (!x && !y && !z && !w) return std::nullopt;
  if (!x || !y || !z || !w)
    throw row.Error("give all of {}, {}, {} and {}, or none", columns[0], columns[1], columns[2],
                    columns[3]);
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
    entity_.rows.push_back({row.Time(), position, RotationOf(row, kRotationColumns),
                            TagSet(row.Text("tags")), static_cast<uint32_t>(row.line()),
                            BodyIn(row), RotationOf(row, kAimColumns)});
  }

  TraceEntity Finish(const std::string& file, const std::string& name) && {
    std::vector<TraceRow>& rows = entity_.rows;
    std::ranges::stable_sort(rows, {}, &TraceRow::time);
    for (size_t i = 1; i < rows.size(); ++i) {
      const TraceRow& before = rows[i - 1];
      if (rows[i].tags == 0) rows[i].tags = before.tags;
      TraceBody& body = rows[i].body;
      if (body.height == 0) body = {before.body.height, before.body.origin_share, body.eye_height};
      if (body.eye_height == 0) body.eye_height = before.body.eye_height;
      if (rows[i].time == before.time &&
          (rows[i].position != before.position || rows[i].rotation != before.rotation)) {
        throw FileError(
            file, rows[i].line,
            "{} has another pose at this time on line {}; remove one, write times with more "
            "decimals, or tell two entities apart, as in --columns entity=Team+Shirt",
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
    entity_.tag_sets.push_back(TagsIn(cell));
    return tag_sets_.emplace(cell, entity_.tag_sets.size() - 1).first->second;
  }

  TraceEntity entity_{.tag_sets = {{}}};
  std::map<std::string, uint32_t, std::less<>> tag_sets_{{"", 0}};
};

/// A name that is typed otherwise in one row, as "Ann" for "ann", is read as another entity.
void WarnOfStrayName(const std::string& file, Match& match) {
  constexpr size_t kUsualRows = 10;
  const auto stray = std::ranges::find_if(
      match.entities, [](const TraceEntity& entity) { return entity.rows.size() == 1; });
  const auto is_usual = [](const TraceEntity& entity) { return entity.rows.size() >= kUsualRows; };
  if (stray == match.entities.end() || std::ranges::none_of(match.entities, is_usual)) return;
  match.warnings.emplace_back(
      FileError(file, stray->rows.front().line,
                "{} has only this row; if it is another entity's, spell the name as elsewhere",
                Quoted(stray->name))
          .what());
}

}  // namespace

Match ReadTrace(const TextFile& file, const TableOptions& options) {
  std::map<std::string, EntityRows> entities;
  const CsvColumns columns{
      .required = {"time", "entity", "x"},
      .optional = {"y", "z", "qx", "qy", "qz", "qw", "tags", "entity_height", "origin_share",
                   "eye_height", "aim_qx", "aim_qy", "aim_qz", "aim_qw"},
      .required_in_rows = {"y", "z"}};
  const std::string only_entity = std::filesystem::path(file.name).stem();
  const CsvHeader header = ReadCsv(file, columns, options, [&](const CsvRow& row) {
    const std::optional<Vec3> position = PositionOf(row);
    if (!position) return;
    const std::string_view name = row.Has("entity") ? row.Text("entity") : only_entity;
    if (name.empty()) throw row.Error("the row names no entity");
    entities[std::string(name)].Add(row, *position);
  });

  Match match{.reading = {.unit = options.unit, .bridged_gap = options.bridged_gap}};
  for (auto& [name, rows] : entities) {
    match.entities.push_back(std::move(rows).Finish(file.name, name));
  }
  CheckCoordinates(file.name, header, options, match);
  ApplyTagRules(options.tag_rules, match);
  WarnOfStrayName(file.name, match);
  const Micros start = match.start();
  for (const TraceEntity& entity : match.entities) {
    const TraceRow& last = entity.rows.back();
    if (last.time - start > kLongestTrace) {
      throw FileError(file.name, last.line,
                      "time {} is more than {} hours after the first, {}; times are in seconds, "
                      "unless --rate gives their unit",
                      InSeconds(last.time), kLongestTrace.count(), InSeconds(start));
    }
  }
  return match;
}

}  // namespace camdirector
