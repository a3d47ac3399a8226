#include "formats/csv_table.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>

#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr size_t kLastHeaderLine = 100;

/// Splits text into records with libcsv, a line at a time so that each knows where it began.
class Records {
 public:
  Records(std::string_view text, char delimiter) : rest_(text) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, delimiter);
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  ~Records() { csv_free(&parser_); }

  /// False at the end of the text.
  bool Next() {
    cells.clear();
    whole_ = false;
    while (!whole_ && !rest_.empty()) {
      size_t length = std::min(rest_.find_first_of("\r\n"), rest_.size() - 1) + 1;
      if (rest_.substr(length - 1).starts_with("\r\n")) ++length;
      const std::string_view text = rest_.substr(0, length);
      rest_.remove_prefix(length);
      ++lines_read_;
      if (!started_) line = lines_read_;
      started_ = started_ || text.find_first_not_of(" \r\n") != std::string_view::npos;
      csv_parse(&parser_, text.data(), text.size(), OnCell, OnRecord, this);
    }
    if (!whole_) csv_fini(&parser_, OnCell, OnRecord, this);
    started_ = false;
    return whole_;
  }

  bool spans_lines() const { return lines_read_ > line; }

  std::vector<std::string> cells;
  size_t line = 0;

 private:
  static void OnCell(void* text, size_t size, void* self) {
    const std::string cell = size > 0 ? std::string(static_cast<const char*>(text), size) : "";
    static_cast<Records*>(self)->cells.push_back(boost::trim_copy(cell, std::locale::classic()));
  }
  static void OnRecord(int /*terminator*/, void* self) {
    static_cast<Records*>(self)->whole_ = true;
  }

  csv_parser parser_{};
  std::string_view rest_;
  size_t lines_read_ = 0;
  bool started_ = false;
  bool whole_ = false;
};

std::string Lower(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::vector<std::string_view> Missing(const std::vector<std::string>& cells,
                                      const CsvColumns& columns) {
  std::vector<std::string_view> missing;
  for (const std::string_view name : columns.required) {
    if (std::ranges::find(cells, name, Lower) == cells.end()) missing.push_back(name);
  }
  return missing;
}

struct Header {
  char delimiter = ',';
  size_t line = 0;
};

Header FindHeader(const std::string& file, std::string_view text, const CsvColumns& columns) {
  Header nearest;
  std::vector<std::string_view> fewest_missing = columns.required;
  for (const char delimiter : {',', ';', '\t'}) {
    Records records(text, delimiter);
    while (records.Next() && records.line <= kLastHeaderLine) {
      std::vector<std::string_view> missing = Missing(records.cells, columns);
      if (missing.empty()) return {delimiter, records.line};
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = std::move(missing);
        nearest = {delimiter, records.line};
      }
    }
  }
  if (nearest.line == 0) {
    throw FileError(file, 1,
                    "found no header; it names the columns {}, separated by commas, semicolons or "
                    "tabs",
                    fmt::join(columns.required, ", "));
  }
  throw FileError(file, nearest.line, "the header has no column {}; it needs {}",
                  fmt::join(fewest_missing, ", "), fmt::join(columns.required, ", "));
}

}  // namespace

class CsvReader {
 public:
  CsvReader(const TextFile& file, const CsvColumns& columns)
      : text_(Utf8Text(file)),
        header_(FindHeader(file.name, text_, columns)),
        records_(text_, header_.delimiter) {
    row_.file_ = &file.name;
    row_.line_ = header_.line;
    while (records_.Next() && records_.line < header_.line) {
    }
    names_ = records_.cells;
    for (const std::string_view name : columns.required) {
      Place(name);
      least_cells_ = std::max(least_cells_, row_.places_.at(name) + 1);
    }
    for (const std::string_view name : columns.optional) Place(name);
  }

  void ForEachRow(const std::function<void(const CsvRow&)>& on_row) {
    while (records_.Next()) {
      row_.cells_.swap(records_.cells);
      row_.line_ = records_.line;
      if (HoldsData()) on_row(row_);
    }
  }

 private:
  void Place(std::string_view name) {
    const auto count = std::ranges::count(names_, name, Lower);
    if (count > 1) throw row_.Error("the header has column {} twice; remove or rename one", name);
    if (count == 1) row_.places_[name] = std::ranges::find(names_, name, Lower) - names_.begin();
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
  Records records_;
  std::vector<std::string> names_;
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

Micros CsvRow::Time() const {
  const std::optional<double> seconds = Number("time");
  if (!seconds) throw Error("the row has no time");
  if (Seconds(std::abs(*seconds)) > kMaxGameTime) {
    throw Error("time {} is too large; times are in seconds", Text("time"));
  }
  return ToMicros(Seconds(*seconds));
}

void ReadCsv(const TextFile& file, const CsvColumns& columns,
             const std::function<void(const CsvRow&)>& on_row) {
  CsvReader(file, columns).ForEachRow(on_row);
}

}  // namespace camdirector
