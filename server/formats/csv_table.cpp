#include "formats/csv_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <cmath>

#include "formats/csv_records.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr size_t kLastHeaderLine = 100;

std::string Lower(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

/// Which of a file's columns each of ours is read from.
class ColumnNames {
 public:
  ColumnNames(const CsvColumns& columns, const TableOptions& options)
      : columns_(columns), options_(options) {}

  /// Empty if it is not read.
  std::vector<std::string> SourcesOf(std::string_view ours,
                                     const std::vector<std::string>& header) const {
    const auto given = options_.columns.find(ours);
    if (given == options_.columns.end())
      return IsTakenByAnother(ours) && !IsRequired(ours) ? std::vector<std::string>()
                                                         : std::vector{std::string(ours)};
    const bool own_time =
        columns_.beside_trace && ours == "time" && !Has(header, given->second.front());
    return own_time ? std::vector{std::string(ours)} : given->second;
  }

  /// The names that a header must have, and lacks.
  std::vector<std::string> Missing(const std::vector<std::string>& header) const {
    std::vector<std::string> missing;
    for (const std::string_view ours : All()) {
      if (!IsRequired(ours) && !options_.columns.contains(ours)) continue;
      for (const std::string& name : SourcesOf(ours, header)) {
        if (!Has(header, name)) missing.push_back(name);
      }
    }
    return missing;
  }

  std::vector<std::string_view> All() const {
    std::vector<std::string_view> all = columns_.required;
    all.insert(all.end(), columns_.optional.begin(), columns_.optional.end());
    return all;
  }

  bool IsRequired(std::string_view ours) const {
    return std::ranges::count(columns_.required, ours) > 0;
  }

 private:
  static bool Has(const std::vector<std::string>& header, std::string_view name) {
    return std::ranges::find(header, Lower(name), Lower) != header.end();
  }

  bool IsTakenByAnother(std::string_view name) const {
    return std::ranges::any_of(options_.columns,
                               [&](const auto& item) { return Has(item.second, name); });
  }

  const CsvColumns& columns_;
  const TableOptions& options_;
};

struct Header {
  char delimiter = ',';
  size_t line = 0;
};

Header FindHeader(const std::string& file, std::string_view text, const ColumnNames& names) {
  const std::vector<std::string> needed = names.Missing({});
  std::vector<std::string> fewest_missing = needed;
  CsvHeader nearest;
  for (const char delimiter : {',', ';', '\t'}) {
    CsvRecords records(text, delimiter);
    while (records.Next() && records.line <= kLastHeaderLine) {
      std::vector<std::string> missing = names.Missing(records.cells);
      if (missing.empty()) return {delimiter, records.line};
      if (missing.size() < fewest_missing.size() || (missing.size() == fewest_missing.size() &&
                                                     records.cells.size() > nearest.names.size())) {
        fewest_missing = std::move(missing);
        nearest = {records.line, records.cells};
      }
    }
  }
  if (nearest.names.size() < 2) {
    throw FileError(file, 1,
                    "found no header; it names the columns {}, separated by commas, semicolons or "
                    "tabs. --columns gives them other names",
                    fmt::join(needed, ", "));
  }
  throw FileError(file, nearest.line,
                  "the header has no column {}; it has {}. Say which is which, as in --columns "
                  "time=Frame,x=posX",
                  fmt::join(fewest_missing, ", "), nearest.Listed());
}

}  // namespace

std::string CsvHeader::Listed() const {
  constexpr size_t kMostListed = 40;
  std::vector<std::string> quoted;
  for (size_t i = 0; i < std::min(names.size(), kMostListed); ++i)
    quoted.push_back(Quoted(names[i]));
  return fmt::format("{}{}", fmt::join(quoted, ", "),
                     names.size() > kMostListed ? " and more" : "");
}

class CsvReader {
 public:
  CsvReader(const TextFile& file, const CsvColumns& columns, const TableOptions& options)
      : text_(Utf8Text(file)),
        header_(FindHeader(file.name, text_, {columns, options})),
        records_(text_, header_.delimiter) {
    row_.file_ = &file.name;
    row_.line_ = header_.line;
    while (records_.Next() && records_.line < header_.line) {
    }
    names_ = records_.cells;
    const ColumnNames names(columns, options);
    for (const std::string_view ours : names.All()) {
      Place(ours, names.SourcesOf(ours, names_),
            names.IsRequired(ours) || std::ranges::count(columns.required_in_rows, ours) > 0);
    }
    CheckNumbersAreApart();
    SetRate(options);
  }

  CsvHeader header() const { return {header_.line, names_, row_.places_}; }

  void ForEachRow(const std::function<void(const CsvRow&)>& on_row) {
    while (records_.Next()) {
      row_.cells_.swap(records_.cells);
      row_.line_ = records_.line;
      if (!HoldsData()) continue;
      AddJoinedCells();
      on_row(row_);
    }
  }

 private:
  struct Joined {
    std::vector<size_t> places;
    char separator;
  };

  void Place(std::string_view ours, const std::vector<std::string>& sources, bool needed) {
    std::vector<size_t> places;
    for (const std::string& name : sources) {
      const auto count = std::ranges::count(names_, Lower(name), Lower);
      if (count > 1) throw row_.Error("the header has column {} twice; remove or rename one", name);
      if (count == 0) continue;
      places.push_back(std::ranges::find(names_, Lower(name), Lower) - names_.begin());
      if (needed) least_cells_ = std::max(least_cells_, places.back() + 1);
    }
    if (places.size() == 1) row_.places_[ours] = places.front();
    if (places.size() <= 1) return;
    row_.places_[ours] = names_.size() + joined_.size();
    joined_.push_back({std::move(places), ours == "tags" ? '|' : ' '});
  }

  /// One column may give both a name and a tag, but no number is read twice.
  void CheckNumbersAreApart() const {
    std::map<size_t, std::string_view> read;
    for (const auto& [ours, place] : row_.places_) {
      if (ours == "tags") continue;
      const auto [first, is_new] = read.emplace(place, ours);
      if (!is_new)
        throw row_.Error("column {} would be both {} and {}; give each its own in --columns",
                         Quoted(names_[place]), first->second, ours);
    }
  }

  /// The rate is that of the trace's time column, and of any other table's that has its name.
  void SetRate(const TableOptions& options) {
    const std::string name = Lower(names_[row_.places_.at("time")]);
    const auto given = options.columns.find("time");
    if (given == options.columns.end() || name == Lower(given->second.front()))
      row_.rate_ = options.rate;
    if (!row_.rate_ && name.find("frame") != std::string::npos &&
        name.find("time") == std::string::npos)
      throw row_.Error(
          "times come from column {}, which seems to count frames; give their rate with --rate, or "
          "--rate 1 for seconds",
          Quoted(name));
  }

  /// A column that is joined from several gets a cell after the file's own.
  void AddJoinedCells() {
    if (joined_.empty()) return;
    row_.cells_.resize(names_.size());
    for (const auto& [places, separator] : joined_) {
      std::string text;
      for (const size_t place : places) {
        if (!text.empty() && !row_.cells_[place].empty()) text += separator;
        text += row_.cells_[place];
      }
      row_.cells_.push_back(std::move(text));
    }
  }

  bool HoldsData() const {
    const std::vector<std::string>& cells = row_.cells_;
    size_t filled = cells.size();
    while (filled > 0 && cells[filled - 1].empty()) --filled;
    const bool comment = filled > 0 && cells[0].starts_with('#') && filled < least_cells_;
    if (filled == 0 || comment || cells == names_) return false;
    if (records_.spans_lines()) {
      for (const auto& [name, place] : row_.places_) {
        if (row_.Text(name).find_first_of("\r\n") == std::string_view::npos) continue;
        throw row_.Error("{} runs over several lines; a closing quote may be missing", name);
      }
    }
    if (filled > names_.size()) {
      throw row_.Error("the row has {} cells, and the header {}; quote a cell that holds {}",
                       filled, names_.size(), Quoted({&header_.delimiter, 1}));
    }
    if (cells.size() < least_cells_) {
      throw row_.Error("the row has {} cells, and the header {}", cells.size(), names_.size());
    }
    return true;
  }

  std::string_view text_;
  Header header_;
  CsvRecords records_;
  std::vector<std::string> names_;
  std::vector<Joined> joined_;
  size_t least_cells_ = 0;
  CsvRow row_;
};

std::string_view CsvRow::Text(std::string_view column) const {
  const auto place = places_.find(column);
  if (place == places_.end() || place->second >= cells_.size()) return {};
  return cells_[place->second];
}

std::optional<double> CsvRow::Number(std::string_view column) const {
  static constexpr std::array kNoValue{"", "na", "n/a", "#n/a", "null", "none", "-"};
  static constexpr std::string_view kTypesetMinus = "\u2212";
  std::string text(Text(column));
  if (text.starts_with('+')) text.erase(0, 1);
  if (text.starts_with(kTypesetMinus)) text.replace(0, kTypesetMinus.size(), "-");
  const size_t mark = text.find_first_of(".,");
  const char mark_used = mark != std::string::npos ? std::exchange(text[mark], '.') : '\0';

  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || std::isinf(value)) {
    if (std::ranges::find(kNoValue, Lower(text)) != kNoValue.end()) return std::nullopt;
    throw Error("{} is {}; write a plain finite number, with no unit or thousands separator",
                column, Quoted(Text(column)));
  }
  if (mark_used != '\0') CheckDecimalMark(mark_used, column);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

void CsvRow::CheckDecimalMark(char mark, std::string_view column) const {
  if (decimal_mark_ == 0) {
    decimal_mark_ = mark;
    decimal_mark_line_ = line_;
  } else if (mark != decimal_mark_) {
    throw Error(
        "{} is {}, but line {} has \"{}\" in a number; use one decimal mark, and no thousands "
        "separator",
        column, Quoted(Text(column)), decimal_mark_line_, decimal_mark_);
  }
}

Micros CsvRow::ClockTime(std::string_view text) const {
  if (last_time_ && text == last_time_text_) return last_time_->since_1970;
  const std::optional<IsoTime> time = ParseIsoTime(text);
  if (!time || std::chrono::abs(time->since_1970) > kMaxGameTime)
    throw Error("time is {}; write seconds, or a time in ISO 8601 such as 2026-05-30T19:00:00.04Z",
                Quoted(text));
  if (rate_) throw Error("time is {}, which is no count of frames; leave out --rate", Quoted(text));
  if (last_time_ && last_time_->has_zone != time->has_zone)
    throw Error("time is {}, after {}; give a zone in every row or in none", Quoted(text),
                Quoted(last_time_text_));
  last_time_text_ = text;
  last_time_ = time;
  return time->since_1970;
}

Micros CsvRow::Time() const {
  if (Text("time").find_first_of(":T") != std::string_view::npos) return ClockTime(Text("time"));
  const std::optional<double> number = Number("time");
  if (!number) throw Error("the row has no time");
  const Seconds time(*number / rate_.value_or(1));
  if (std::chrono::abs(time) > kMaxGameTime) {
    throw Error(
        "time {} is too large; times are in seconds, unless --rate gives their unit, as 1000 does "
        "for milliseconds",
        Text("time"));
  }
  return ToMicros(time);
}

CsvHeader ReadCsv(const TextFile& file, const CsvColumns& columns, const TableOptions& options,
                  const std::function<void(const CsvRow&)>& on_row) {
  CsvReader reader(file, columns, options);
  reader.ForEachRow(on_row);
  return reader.header();
}

}  // namespace camdirector
