#pragma once

#include <string>

namespace camdirector {

/// With no sign on a zero.
std::string Fixed(double value, int decimals);

/// Someone's text, so that a CSV reader or a spreadsheet takes it for text.
std::string TextCell(std::string_view text);

}  // namespace camdirector
