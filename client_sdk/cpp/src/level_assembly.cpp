#include "level_assembly.h"

#include <boost/endian/conversion.hpp>
#include <utility>

#include "convert.h"

namespace camdirector::client {

void LevelAssembly::Add(const v1::LevelPart& part) {
  if (part.part() == 0) coming_ = {FromMessage(part.place())};
  const auto* bytes = reinterpret_cast<const unsigned char*>(part.corners().data());
  for (size_t at = 0; at + sizeof(float) <= part.corners().size(); at += sizeof(float)) {
    coming_.corners.push_back(
        boost::endian::endian_load<float, sizeof(float), boost::endian::order::little>(bytes + at));
  }
  if (part.parts() == 0) whole_.reset();
  if (part.part() + 1 == part.parts())
    whole_ = std::make_shared<const Level>(std::exchange(coming_, {}));
}

}  // namespace camdirector::client
