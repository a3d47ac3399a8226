#include "director/switcher.h"

namespace camdirector {

Picture Switcher::Update(const Picture& source) {
  Picture picture = source;
  picture.cut = !shown_.empty() && (source.cut || shown_ != camera_);
  if (picture.cut) ++shot_number_;
  picture.shot_number = shot_number_;
  shown_ = camera_;
  return picture;
}

}  // namespace camdirector
