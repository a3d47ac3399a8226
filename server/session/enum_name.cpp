#include "session/enum_name.h"

#include <boost/algorithm/string/case_conv.hpp>

namespace camdirector {

std::string EnumName(const google::protobuf::EnumValueDescriptor& value) {
  const size_t prefix = value.type()->value(0)->name().rfind('_') + 1;
  return boost::to_lower_copy(value.name().substr(prefix), std::locale::classic());
}

}  // namespace camdirector
