#include "cluster/messages.h"

#include <random>

namespace camdirector {

uint64_t RandomNumber() {
  std::random_device random;
  return std::uniform_int_distribution<uint64_t>(1)(random);
}

}  // namespace camdirector
