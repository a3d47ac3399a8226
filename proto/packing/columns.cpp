#include "packing/columns.h"

#include <algorithm>
#include <cmath>

namespace camdirector::packing {
namespace {

constexpr double kMostSteps = 0x1p60;

/// The step of each column. A step of a rotation's part turns it by at most four times as many
/// radians.
std::vector<double> StepsOf(TableKey::Kind kind, double mm) {
  constexpr double kCameraTurn = 1e-5;
  constexpr double kTurn = 4e-5;
  constexpr double kFov = 1e-4;  // degrees
  const double fine = mm / 10;
  switch (kind) {
    case TableKey::Kind::kFrame:
      return {1,    1,    1,  fine, fine, fine, kCameraTurn, kCameraTurn, kCameraTurn,
              kFov, fine, mm, mm,   mm,   mm,   mm,          mm,          mm};
    case TableKey::Kind::kEntityFrame:
      return {1, 1};
    case TableKey::Kind::kBody:
      return {mm, mm, mm, kTurn, kTurn, kTurn};
    default:
      return {kTurn, kTurn, kTurn};
  }
}

/// Expects a column to go on as it last went. It is unsigned, so that any input only wraps round.
class Predictor {
 public:
  uint64_t expected() const { return value_ + change_; }

  void Note(uint64_t value) {
    change_ = begun_ ? value - value_ : 0;
    value_ = value;
    begun_ = true;
  }

 private:
  uint64_t value_ = 0;
  uint64_t change_ = 0;
  bool begun_ = false;
};

}  // namespace

Columns::Table& Columns::TableOf(const TableKey& key) {
  const auto [place, is_new] = places_.try_emplace(key, tables_.size());
  if (is_new) tables_.push_back({.steps = StepsOf(key.kind, millimetre_)});
  return tables_[place->second];
}

void Columns::Add(const TableKey& key, std::span<const double> row) {
  std::vector<double>& values = TableOf(key).values;
  values.insert(values.end(), row.begin(), row.end());
}

void Columns::Write(Numbers& numbers) const {
  for (const Table& table : tables_) {
    const size_t width = table.steps.size();
    for (size_t column = 0; column < width; ++column) {
      Predictor predictor;
      for (size_t i = column; i < table.values.size(); i += width) {
        const double steps = table.values[i] / table.steps[column];
        const auto value =
            static_cast<uint64_t>(std::llround(std::clamp(steps, -kMostSteps, kMostSteps)));
        numbers.Add(static_cast<int64_t>(value - predictor.expected()));
        predictor.Note(value);
      }
    }
  }
}

void Columns::Expect(const TableKey& key) {
  Table& table = TableOf(key);
  table.expected += table.steps.size();
  expected_numbers_ += table.steps.size();
}

void Columns::Read(const Numbers& numbers) {
  int next = 0;
  for (Table& table : tables_) {
    const size_t width = table.steps.size();
    table.values.resize(table.expected);
    for (size_t column = 0; column < width; ++column) {
      Predictor predictor;
      for (size_t i = column; i < table.values.size(); i += width) {
        const uint64_t value = predictor.expected() + static_cast<uint64_t>(numbers[next++]);
        predictor.Note(value);
        const auto steps = static_cast<double>(static_cast<int64_t>(value));
        table.values[i] = std::clamp(steps, -kMostSteps, kMostSteps) * table.steps[column];
      }
    }
  }
}

std::span<const double> Columns::Take(const TableKey& key) {
  Table& table = TableOf(key);
  const std::span row = std::span(table.values).subspan(table.taken, table.steps.size());
  table.taken += row.size();
  return row;
}

}  // namespace camdirector::packing
