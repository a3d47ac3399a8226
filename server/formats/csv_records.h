#pragma once

#include <csv.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <string>
#include <vector>

namespace camdirector {

/// Splits text into records with libcsv, a line at a time so that each knows where it began.
class CsvRecords {
 public:
  CsvRecords(std::string_view text, char delimiter) : rest_(text) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, delimiter);
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  CsvRecords(const CsvRecords&) = delete;
  CsvRecords& operator=(const CsvRecords&) = delete;
  ~CsvRecords() { csv_free(&parser_); }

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
    static_cast<CsvRecords*>(self)->cells.push_back(boost::trim_copy(cell, std::locale::classic()));
  }
  static void OnRecord(int /*terminator*/, void* self) {
    static_cast<CsvRecords*>(self)->whole_ = true;
  }

  csv_parser parser_{};
  std::string_view rest_;
  size_t lines_read_ = 0;
  bool started_ = false;
  bool whole_ = false;
};

}  // namespace camdirector
