#pragma once

#include "formats/match.h"
#include "formats/table_options.h"
#include "formats/text_file.h"

namespace camdirector {

/// Reads `time,kind,subject,object,importance` into a match, whose entities it names. Returns a
/// warning for each name that the match lacks, and for events outside its time.
std::vector<std::string> ReadEvents(const TextFile& file, Match& match,
                                    const TableOptions& options = {});

}  // namespace camdirector
