#pragma once

#include <google/protobuf/repeated_field.h>

#include <compare>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace camdirector::packing {

/// Names a table: the rows of numbers that one thing has over the ticks of a pack.
struct TableKey {
  enum class Kind : uint8_t { kFrame, kEntityFrame, kBody, kAim };

  uint64_t entity = 0;
  Kind kind = Kind::kFrame;
  std::string_view feed;  // it must outlive the `Columns`

  std::strong_ordering operator<=>(const TableKey&) const = default;
};

/// The tables of a pack, and their form as `Pack.numbers`: each table in the order of its first
/// row, a column at a time, as second differences of whole steps.
class Columns {
 public:
  using Numbers = google::protobuf::RepeatedField<int64_t>;

  /// `millimetre` is its length in the unit of the rows.
  explicit Columns(double millimetre) : millimetre_(millimetre) {}

  // For packing.
  void Add(const TableKey& key, std::span<const double> row);
  void Write(Numbers& numbers) const;

  // For unpacking: expect every row, read, and then take the rows in the same order.
  void Expect(const TableKey& key);
  size_t expected_numbers() const { return expected_numbers_; }
  void Read(const Numbers& numbers);
  std::span<const double> Take(const TableKey& key);

 private:
  struct Table {
    std::vector<double> steps;   // for each column
    std::vector<double> values;  // a row at a time
    size_t expected = 0;         // values
    size_t taken = 0;            // values
  };

  Table& TableOf(const TableKey& key);

  double millimetre_;
  std::vector<Table> tables_;
  std::map<TableKey, size_t> places_;
  size_t expected_numbers_ = 0;
};

}  // namespace camdirector::packing
