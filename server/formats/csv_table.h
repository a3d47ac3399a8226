#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/iso_time.h"
#include "formats/table_options.h"
#include "formats/text_file.h"
#include "math/game_time.h"

namespace camdirector {

inline constexpr size_t kMaxTableBytes = size_t{1} << 30U;

struct CsvColumns {
  std::vector<std::string_view> required;
  std::vector<std::string_view> optional;
  std::vector<std::string_view>
      required_in_rows;  // optional ones that each row needs if the header has them
  /// A table that goes with a trace may call its time as the trace does, or else `time`.
  bool beside_trace = false;
};

/// One row of a table, read by column name.
class CsvRow {
 public:
  /// Without the spaces round it. Empty if the table has no such column.
  std::string_view Text(std::string_view column) const;

  /// Empty for an empty cell, and for the usual spellings of "no value".
  std::optional<double> Number(std::string_view column) const;

  /// The `time` column: seconds, frames, or ISO 8601.
  Micros Time() const;

  bool Has(std::string_view column) const { return places_.contains(column); }
  size_t line() const { return line_; }

  template <typename... Args>
  FileError Error(fmt::format_string<Args...> format, Args&&... args) const {
    return {*file_, line_, format, std::forward<Args>(args)...};
  }

 private:
  friend class CsvReader;

  void CheckDecimalMark(char mark, std::string_view column) const;
  Micros ClockTime(std::string_view text) const;

  const std::string* file_ = nullptr;
  size_t line_ = 0;
  std::vector<std::string> cells_;
  std::map<std::string_view, size_t> places_;
  mutable char decimal_mark_ = 0;  // the first one seen; "1,234" is ambiguous in a mixed file
  mutable size_t decimal_mark_line_ = 0;
  std::optional<double> rate_;  // Hz, if its times count frames

  // Many rows share a time, and one in ISO 8601 is slow to read.
  mutable std::string last_time_text_;
  mutable std::optional<IsoTime> last_time_;
};

struct CsvHeader {
  size_t line = 0;
  std::vector<std::string> names;
  std::map<std::string_view, size_t> places;  // among those, of our columns that it has

  bool Has(std::string_view column) const { return places.contains(column); }

  /// Its names, for a message.
  std::string Listed() const;
};

/// Reads a table as people save it: with commas, semicolons or tabs, decimal points or commas,
/// columns in any case and order, extra columns, blank rows, and a title above the header.
CsvHeader ReadCsv(const TextFile& file, const CsvColumns& columns, const TableOptions& options,
                  const std::function<void(const CsvRow&)>& on_row);

}  // namespace camdirector
