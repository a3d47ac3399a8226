#include "camdirector/operator.h"

#include "convert.h"
#include "link.h"

namespace camdirector::client {

RequestId Operator::Take(const std::string& camera, const TakeOptions& options) {
  v1::ClientMessage message;
  v1::Take& take = *message.mutable_take();
  take.set_camera(ValidText(camera));
  take.set_output(ValidText(options.output));
  if (options.duration) take.set_duration(*options.duration);
  take.set_curve(static_cast<v1::Curve>(options.curve));
  return link().Send(std::move(message));
}

RequestId Operator::Hold(const std::string& output) {
  v1::ClientMessage message;
  message.mutable_hold()->set_output(ValidText(output));
  return link().Send(std::move(message));
}

RequestId Operator::Restrict(const Targets& only, const Targets& exclude,
                             const std::string& output) {
  v1::ClientMessage message;
  v1::Restrict& body = *message.mutable_restrict();
  body.set_output(ValidText(output));
  Fill(*body.mutable_only(), only);
  Fill(*body.mutable_exclude(), exclude);
  return link().Send(std::move(message));
}

RequestId Operator::Release(const std::string& output) {
  v1::ClientMessage message;
  message.mutable_release()->set_output(ValidText(output));
  return link().Send(std::move(message));
}

RequestId Operator::PutCamera(const std::string& toml) {
  return link().Send(PutCameraMessage(toml));
}

RequestId Operator::RemoveCamera(const std::string& camera) {
  return link().Send(RemoveCameraMessage(camera));
}

}  // namespace camdirector::client
