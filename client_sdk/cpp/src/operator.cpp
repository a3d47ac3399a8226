#include "camdirector/operator.h"

#include "convert.h"
#include "link.h"

namespace camdirector::client {

RequestId Operator::Take(const std::string& camera) {
  v1::ClientMessage message;
  message.mutable_take()->set_camera(ValidText(camera));
  return link().Send(std::move(message));
}

RequestId Operator::PutCamera(const std::string& toml) {
  return link().Send(PutCameraMessage(toml));
}

RequestId Operator::RemoveCamera(const std::string& camera) {
  return link().Send(RemoveCameraMessage(camera));
}

}  // namespace camdirector::client
