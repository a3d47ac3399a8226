#include "score/report.h"

#include <fmt/format.h>

namespace camdirector {
namespace {

std::string Listed(std::string_view title, const std::vector<Report::Note>& notes) {
  std::string text = notes.empty() ? "" : fmt::format("\n{}\n", title);
  for (const auto& [time, what] : notes)
    text += fmt::format("{:9.2f} s  {}\n", InSeconds(time), what);
  return text;
}

}  // namespace

std::string FormatReport(const Report& report, bool with_shots) {
  std::string text;
  for (const auto& [name, value, meaning] : report.figures)
    text += fmt::format("{:<23}{:>9.{}f}  {}\n", name, value, value == std::floor(value) ? 0 : 3,
                        meaning);
  return text + Listed("Worst moments", report.worst) +
         (with_shots ? Listed("Shots", report.shots) : "");
}

std::string FormatFigures(const Report& report) {
  std::vector<std::string> items;
  for (const auto& figure : report.figures)
    items.push_back(fmt::format("  \"{}\": {}", figure.name, std::round(figure.value * 1e4) / 1e4));
  return fmt::format("{{\n{}\n}}\n", fmt::join(items, ",\n"));
}

}  // namespace camdirector
