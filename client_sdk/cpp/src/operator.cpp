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
  message.set_lasting(options.lasting);
  return link().Send(std::move(message));
}

RequestId Operator::Hold(const OverruleOptions& options) {
  v1::ClientMessage message;
  message.mutable_hold()->set_output(ValidText(options.output));
  message.set_lasting(options.lasting);
  return link().Send(std::move(message));
}

RequestId Operator::Restrict(const Targets& only, const Targets& exclude,
                             const OverruleOptions& options) {
  v1::ClientMessage message;
  v1::Restrict& body = *message.mutable_restrict();
  body.set_output(ValidText(options.output));
  message.set_lasting(options.lasting);
  Fill(*body.mutable_only(), only);
  Fill(*body.mutable_exclude(), exclude);
  return link().Send(std::move(message));
}

RequestId Operator::Release(const std::string& output) {
  v1::ClientMessage message;
  message.mutable_release()->set_output(ValidText(output));
  return link().Send(std::move(message));
}

RequestId Operator::SetDirector(bool enabled, const std::string& output) {
  v1::ClientMessage message;
  message.mutable_set_director()->set_output(ValidText(output));
  message.mutable_set_director()->set_enabled(enabled);
  return link().Send(std::move(message));
}

RequestId Operator::Replay(const ReplayOptions& options) {
  v1::ClientMessage message;
  v1::Replay& replay = *message.mutable_replay();
  replay.set_output(ValidText(options.output));
  replay.set_camera(ValidText(options.camera));
  replay.set_back(options.back);
  if (options.from) replay.set_from_us(options.from->count());
  if (options.to) replay.set_to_us(options.to->count());
  replay.set_speed(options.speed);
  replay.set_subject(options.subject);
  return link().Send(std::move(message));
}

RequestId Operator::StopReplay(const std::string& output) {
  v1::ClientMessage message;
  message.mutable_stop_replay()->set_output(ValidText(output));
  return link().Send(std::move(message));
}

RequestId Operator::PutCamera(const std::string& toml) {
  return link().Send(PutCameraMessage(toml));
}

RequestId Operator::RemoveCamera(const std::string& camera) {
  return link().Send(RemoveCameraMessage(camera));
}

}  // namespace camdirector::client
