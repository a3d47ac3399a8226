#include "session/tick_output.h"

#include "director/switcher.h"

namespace camdirector {

const Picture* TickOutput::Find(std::string_view feed) const {
  if (feed == kProgram) return &program;
  for (size_t i = 0; i < cameras.size(); ++i) {
    if (config->cameras(static_cast<int>(i)).name() == feed) return &cameras[i];
  }
  return nullptr;
}

}  // namespace camdirector
