#include "play.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace camdirector::bench {
namespace {

constexpr double kSpeed = 5;    // m/s
constexpr double kBehind = 10;  // m; the follow rig's defaults
constexpr double kAbove = 5;

int64_t MicrosOf(int64_t number, int rate) { return (number * 1'000'000 + rate / 2) / rate; }

double XAt(int64_t time_us) { return kSpeed * static_cast<double>(time_us) / 1e6; }

}  // namespace

std::string Play::Config() const {
  constexpr std::array kRigs{"follow", "chase", "orbit", "group", "first_person"};
  std::string toml = fmt::format("delay = {}\n", delay);
  for (int i = 0; i < cameras; ++i) {
    const std::string_view rig = kRigs[i % kRigs.size()];
    toml += fmt::format("[[cameras]]\nname = 'c{}'\n{} = {{}}\n", i, rig);
    if (rig != "group") toml += fmt::format("targets.ids = [{}]\n", 1 + 37 * i % entities);
  }
  return toml;
}

v1::ClientMessage Play::Hello(const std::string& session) const {
  v1::ClientMessage message;
  v1::Hello& hello = *message.mutable_hello();
  hello.set_version(1);
  hello.set_role(v1::ROLE_PUBLISHER);
  hello.set_session(session);
  hello.mutable_config()->set_toml(Config());
  return message;
}

v1::ClientMessage Play::Spawn(int id) {
  v1::ClientMessage message;
  message.mutable_spawn()->set_id(id);
  message.mutable_spawn()->set_name(fmt::format("player{}", id));
  return message;
}

v1::ClientMessage Play::Snapshot(int64_t number) const {
  v1::ClientMessage message;
  message.set_sequence(number + 1);
  v1::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot.set_time_us(MicrosOf(number, rate));
  const double x = XAt(snapshot.time_us());
  const auto sine = static_cast<float>(std::sin(x / 20));
  const auto cosine = static_cast<float>(std::cos(x / 20));
  for (int id = 1; id <= entities; ++id) {
    snapshot.add_ids(id);
    for (const double part : {x, 0.0, id - 1.0}) snapshot.add_positions(part);
    for (const float part : {0.0F, sine, 0.0F, cosine}) snapshot.add_rotations(part);
  }
  return message;
}

std::string StandInFrame(int64_t step, size_t bytes) {
  v1::ServerMessage message;
  v1::Frame& frame = *message.mutable_frame();
  frame.set_time_us(MicrosOf(step, kTickRate));
  frame.set_state(v1::FRAME_STATE_LIVE);
  frame.mutable_position()->set_x(XAt(frame.time_us()));
  frame.mutable_position()->set_y(kAbove);
  frame.mutable_position()->set_z(-kBehind);
  while (message.ByteSizeLong() < bytes) *frame.mutable_subject_name() += '.';
  return message.SerializeAsString();
}

bool IsRight(const v1::Frame& frame) {
  const v1::Vec3& at = frame.position();
  return std::hypot(at.x() - XAt(frame.time_us()), at.y() - kAbove, at.z() + kBehind) < 1e-3;
}

}  // namespace camdirector::bench
