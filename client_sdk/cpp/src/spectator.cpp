#include "camdirector/spectator.h"

#include <map>
#include <random>

#include "entity_track.h"
#include "level_assembly.h"
#include "link.h"
#include "pose_track.h"
#include "tick_clock.h"

namespace camdirector::client {

struct Spectator::Feeds {
  struct Feed {
    PoseTrack poses;
    EntityTrack entities;
    bool is_private = false;
    std::string camera;  // that it shows
  };

  Feed* Find(const std::string& name) {
    const auto found = by_name.find(name);
    return found != by_name.end() ? &found->second : nullptr;
  }

  void Take(const Received& received, Updates& updates) {
    const v1::ServerMessage& message = received.message;
    if (message.has_frame()) {
      if (Feed* feed = Find(message.frame().feed())) {
        updates.frames.push_back(feed->poses.Add(message.frame(), axes));
        feed->camera = message.frame().camera();
        clock.Observe(message.frame().tick(), ticks_per_second, received.time);
      }
    } else if (message.has_entity_frame()) {
      if (Feed* feed = Find(message.entity_frame().feed())) {
        feed->entities.Add(message.entity_frame());
      }
    } else if (message.has_entity_changes()) {
      if (Feed* feed = Find(message.entity_changes().feed())) {
        feed->entities.Add(message.entity_changes());
      }
    } else if (message.has_level_part()) {
      level.Add(message.level_part());
    } else if (message.has_event()) {
      updates.events.push_back(FromMessage(message.event().event()));
    } else if (message.has_plan()) {
      updates.plans.push_back(FromMessage(message.plan()));
    } else if (message.has_session_info()) {
      const v1::SessionInfo& told = message.session_info();
      info = {static_cast<int>(told.tick_rate()),
              {told.cameras().begin(), told.cameras().end()},
              told.delay(),
              {told.outputs().begin(), told.outputs().end()}};
      axes = static_cast<Axes>(told.axes());
      tick_rate = told.tick_rate();
      ticks_per_second = tick_rate * told.speed();
    } else if (message.has_welcome()) {
      for (auto& [name, feed] : by_name) {
        if (feed.is_private) feed.poses.Restart();
      }
    } else if (auto reply = ReplyIn(message)) {
      updates.replies.push_back(*std::move(reply));
    }
  }

  std::optional<Sampled> Sample(const std::string& name, std::optional<GameTime> time,
                                const Locator& locate) {
    Feed* feed = Find(name);
    if (feed == nullptr || feed->poses.empty()) return std::nullopt;
    Sampled sample =
        time && !feed->poses.StandsStillAt(*time)
            ? feed->poses.AtTime(*time)
            : feed->poses.AtTick(clock.Read(std::chrono::steady_clock::now()), tick_rate);
    if (locate && sample.anchor) {
      if (const auto position = locate(sample.anchor->entity)) Reanchor(sample, *position);
    }
    return sample;
  }

  std::map<std::string, Feed> by_name;
  std::optional<SessionInfo> info;
  Axes axes = Axes::kUnity;
  double tick_rate = 1;
  double ticks_per_second = 0;  // of real time
  LevelAssembly level;
  TickClock clock;
  uint64_t input_number = uint64_t{std::random_device()()} << 32U;
};

Spectator::Spectator(const Options& options, Role role)
    : Connection(options), feeds_(std::make_unique<Feeds>()) {
  v1::Hello hello;
  hello.set_role(v1::ROLE_SPECTATOR);
  if (role == Role::kCrew) hello.set_role(v1::ROLE_CREW);
  if (role == Role::kOperator) hello.set_role(v1::ROLE_OPERATOR);
  link().Start(std::move(hello));
}

Spectator::~Spectator() = default;

RequestId Spectator::Subscribe(const std::string& feed, Extras extras) {
  feeds_->by_name.try_emplace(feed);
  v1::ClientMessage message;
  message.mutable_subscribe()->set_feed(ValidText(feed));
  message.mutable_subscribe()->set_entities(extras.entities);
  message.mutable_subscribe()->set_events(extras.events);
  message.mutable_subscribe()->set_plan(extras.plan);
  message.mutable_subscribe()->set_level(extras.level);
  return link().Send(std::move(message));
}

RequestId Spectator::Unsubscribe(const std::string& feed) {
  feeds_->by_name.erase(feed);
  v1::ClientMessage message;
  message.mutable_unsubscribe()->set_feed(ValidText(feed));
  return link().Send(std::move(message));
}

RequestId Spectator::OpenCamera(const std::string& name, const std::string& toml,
                                const std::string& copy_of) {
  feeds_->by_name[name].is_private = true;
  v1::ClientMessage message;
  message.mutable_open_camera()->set_name(ValidText(name));
  message.mutable_open_camera()->set_toml(ValidText(toml));
  message.mutable_open_camera()->set_copy_of(ValidText(copy_of));
  return link().Send(std::move(message));
}

RequestId Spectator::CloseCamera(const std::string& name) {
  const Feeds::Feed* feed = feeds_->Find(name);
  if (feed != nullptr && feed->is_private) feeds_->by_name.erase(name);
  v1::ClientMessage message;
  message.mutable_close_camera()->set_name(ValidText(name));
  return link().Send(std::move(message));
}

RequestId Spectator::Retarget(const std::string& camera, const Targets& targets) {
  return link().Send(RetargetMessage(camera, targets));
}

RequestId Spectator::Snap(const std::string& camera) { return link().Send(SnapMessage(camera)); }

void Spectator::Steer(const std::string& camera, const Steering& steering) {
  v1::ClientMessage message;
  v1::Steer& steer = *message.mutable_steer();
  steer.set_camera(ValidText(camera));
  steer.set_look_x(steering.look_x);
  steer.set_look_y(steering.look_y);
  steer.set_move_x(steering.move_x);
  steer.set_move_y(steering.move_y);
  steer.set_move_z(steering.move_z);
  steer.set_zoom(steering.zoom);
  steer.set_turn_yaw(steering.turn_yaw);
  steer.set_turn_pitch(steering.turn_pitch);
  if (steering.yaw) steer.set_yaw(*steering.yaw);
  if (steering.pitch) steer.set_pitch(*steering.pitch);
  steer.set_number(++feeds_->input_number);
  const bool sent = link().Send(std::move(message)) != 0;
  if (!sent || (steering.turn_yaw == 0 && steering.turn_pitch == 0)) return;
  for (auto& [name, feed] : feeds_->by_name) {
    if (name != camera && feed.camera != camera) continue;
    feed.poses.AddTurn(feeds_->input_number, steering.turn_yaw, steering.turn_pitch);
  }
}

Updates Spectator::Poll() {
  Updates updates;
  for (const Received& received : link().TakeReceived()) feeds_->Take(received, updates);
  return updates;
}

std::optional<Sampled> Spectator::Sample(const std::string& feed, GameTime render_time,
                                         const Locator& locate) {
  return feeds_->Sample(feed, render_time, locate);
}

std::optional<Sampled> Spectator::SampleNow(const std::string& feed, const Locator& locate) {
  return feeds_->Sample(feed, std::nullopt, locate);
}

std::vector<Entity> Spectator::Entities(const Frame& sample) const {
  const Feeds::Feed* feed = feeds_->Find(sample.feed);
  return feed != nullptr ? feed->entities.At(sample) : std::vector<Entity>();
}

const std::optional<SessionInfo>& Spectator::info() const { return feeds_->info; }

const std::shared_ptr<const Level>& Spectator::level() const { return feeds_->level.level(); }

}  // namespace camdirector::client
