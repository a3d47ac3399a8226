#include "support/messages.h"

#include <google/protobuf/text_format.h>

namespace camdirector {

v1::ClientMessage Message(const std::string& text) {
  v1::ClientMessage message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

v1::ClientMessage SnapshotMessage(double seconds, const std::map<EntityId, Pose>& poses) {
  v1::ClientMessage message;
  v1::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot.set_time_us(ToMicros(Seconds(seconds)).count());
  for (const auto& [id, pose] : poses) {
    snapshot.add_ids(id);
    for (int i = 0; i < 3; ++i) snapshot.add_positions(pose.position[i]);
    const Quat& q = pose.rotation;
    for (const double part : {q.x, q.y, q.z, q.w}) snapshot.add_rotations(static_cast<float>(part));
  }
  return message;
}

std::string OneCamera(const std::string& keys) {
  return "[[cameras]]\nname = 'main'\ntargets = { tags = ['hero'] }\n" + keys + "\n";
}

Pose At(double x, double y, double z, double yaw) { return {{x, y, z}, RotationOf({.yaw = yaw})}; }

double DegreesBetween(const Quat& a, const Quat& b) {
  const Quat change = glm::conjugate(a) * b;
  return glm::degrees(2 * std::atan2(std::hypot(change.x, change.y, change.z), std::abs(change.w)));
}

double YawOf(const Pose& pose) { return ShortTurn(90, AnglesOf(pose.rotation * kRight).yaw); }

}  // namespace camdirector
