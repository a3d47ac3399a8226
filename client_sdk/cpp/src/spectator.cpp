#include "camdirector/spectator.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "entity_track.h"
#include "game_data_queue.h"
#include "level_assembly.h"
#include "link.h"
#include "pose_track.h"
#include "tick_clock.h"

namespace camdirector::client {

struct Spectator::Feeds {
  struct Feed {
    PoseTrack poses;
    EntityTrack entities;
    GameDataQueue game_data;
    bool is_private = false;
    std::string camera;                // that it shows
    std::optional<Pace> pace;          // that the server has accepted
    std::map<RequestId, Pace> asked;   // and not yet answered
    std::optional<RequestId> opening;  // the last `OpenCamera`
  };

  Feed* Find(const std::string& name) {
    const auto found = by_name.find(name);
    return found != by_name.end() ? &found->second : nullptr;
  }

  void Take(const Received& received, Updates& updates) {
    const v1::ServerMessage& message = received.message;
    const uint64_t lag = clock.cadence().lag();
    if (message.has_frame()) {
      if (Feed* feed = Find(message.frame().feed())) {
        updates.frames.push_back(
            feed->poses.Add(message.frame(), axes, lag, feed->game_data.newest_run()));
        feed->camera = message.frame().camera();
        clock.Observe(message.frame().tick(), ticks_per_second, received.time);
      }
    } else if (message.has_entity_frame()) {
      if (Feed* feed = Find(message.entity_frame().feed())) {
        feed->entities.DropLastUnlessAt(feed->poses.newest_tick());
        feed->entities.Add(message.entity_frame(), lag);
      }
    } else if (message.has_entity_changes()) {
      if (Feed* feed = Find(message.entity_changes().feed())) {
        feed->entities.Add(message.entity_changes());
      }
    } else if (message.has_game_data()) {
      TakeGameData(message.game_data());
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
              {told.outputs().begin(), told.outputs().end()},
              {told.insets().begin(), told.insets().end()}};
      axes = static_cast<Axes>(told.axes());
      tick_rate = told.tick_rate();
      ticks_per_second = tick_rate * told.speed();
      ForgetRemovedFeeds(*info);
    } else if (message.has_welcome()) {
      for (auto& [name, feed] : by_name) {
        if (feed.is_private) feed.poses.Restart();
      }
      clock.Reconnect();
    } else if (auto reply = ReplyIn(message)) {
      updates.replies.push_back(*std::move(reply));
      TakeAnswer(message);
    }
  }

  void TakeAnswer(const v1::ServerMessage& message) {
    if (message.has_done()) OnAnswer(message.done().sequence(), true);
    if (message.has_error() && message.error().code() != v1::CODE_BUSY) {
      // With no code, the answer was lost, and the link restores the subscription.
      OnAnswer(message.error().sequence(), message.error().code() == v1::CODE_UNSPECIFIED);
    }
  }

  void TakeGameData(const v1::AiredGameData& message) {
    Feed* feed = Find(message.feed());
    if (feed == nullptr) return;
    const double interval = feed->game_data.interval();
    feed->game_data.Add(message);
    if (feed->game_data.interval() != interval) Retime();
  }

  void OnAnswer(RequestId request, bool accepted) {
    for (auto& [name, feed] : by_name) {
      const auto asked = feed.asked.extract(request);
      if (asked && accepted) feed.pace = asked.mapped();
      if (feed.opening == request && accepted && !feed.pace) feed.pace = Pace{};
    }
    Retime();
  }

  /// The server ends the subscription to a camera that leaves the config.
  void ForgetRemovedFeeds(const SessionInfo& told) {
    for (auto& [name, feed] : by_name) {
      const bool listed =
          std::ranges::count(told.cameras, name) > 0 || std::ranges::count(told.outputs, name) > 0;
      if (!listed && !feed.is_private) feed.pace.reset();
    }
    Retime();
  }

  void Retime() {
    std::vector<Pace> paces;
    for (const auto& [name, feed] : by_name) {
      if (feed.pace)
        paces.push_back({feed.pace->max_rate, feed.pace->batch, feed.game_data.interval()});
    }
    // With no feed left, the next is likely to be like the last.
    if (!paces.empty()) clock.Expect(CadenceOf(paces, tick_rate, ticks_per_second));
  }

  /// A clock that runs far behind must not take a paused game back to before `time`.
  double TickToDraw(const Feed& feed, std::optional<GameTime> time) {
    const double tick = feed.poses.HeldBackInReplay(clock.Read(std::chrono::steady_clock::now()),
                                                    feed.game_data.interval() * tick_rate);
    if (!time || !clock.cadence().is_sparse()) return tick;
    return std::max(tick, static_cast<double>(feed.poses.still_since()));
  }

  std::optional<Sampled> Sample(const std::string& name, std::optional<GameTime> time,
                                const Locator& locate) {
    Feed* feed = Find(name);
    if (feed == nullptr || feed->poses.empty()) return std::nullopt;
    Sampled sample = time && !feed->poses.StandsStillAt(*time)
                         ? feed->poses.AtTime(*time)
                         : feed->poses.AtTick(TickToDraw(*feed, time), tick_rate);
    if (locate && sample.anchor) {
      if (const auto position = locate(sample.anchor->entity)) Reanchor(sample, *position);
    }
    feed->game_data.HandOver(feed->poses.sampled_data_run(), sample);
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
  // Segments are played out a tick at a time, with every pose.
  if (!link().options().segments.empty()) extras.max_rate = extras.batch = 0;
  v1::ClientMessage message;
  message.mutable_subscribe()->set_packed(extras.packed);
  message.mutable_subscribe()->set_feed(ValidText(feed));
  message.mutable_subscribe()->set_entities(extras.entities);
  message.mutable_subscribe()->set_events(extras.events);
  message.mutable_subscribe()->set_plan(extras.plan);
  message.mutable_subscribe()->set_level(extras.level);
  message.mutable_subscribe()->set_max_rate(extras.max_rate);
  message.mutable_subscribe()->set_batch(extras.batch);
  message.mutable_subscribe()->set_game_data(extras.game_data);
  const RequestId request = link().Send(std::move(message));
  feeds_->by_name[feed].asked[request] = {extras.max_rate, extras.batch};
  return request;
}

RequestId Spectator::Unsubscribe(const std::string& feed) {
  feeds_->by_name.erase(feed);
  feeds_->Retime();
  v1::ClientMessage message;
  message.mutable_unsubscribe()->set_feed(ValidText(feed));
  return link().Send(std::move(message));
}

RequestId Spectator::OpenCamera(const std::string& name, const std::string& toml,
                                const std::string& copy_of) {
  Feeds::Feed& feed = feeds_->by_name[name];
  feed.is_private = true;
  v1::ClientMessage message;
  message.mutable_open_camera()->set_name(ValidText(name));
  message.mutable_open_camera()->set_toml(ValidText(toml));
  message.mutable_open_camera()->set_copy_of(ValidText(copy_of));
  feed.opening = link().Send(std::move(message));
  return *feed.opening;
}

RequestId Spectator::CloseCamera(const std::string& name) {
  const Feeds::Feed* feed = feeds_->Find(name);
  if (feed != nullptr && feed->is_private) feeds_->by_name.erase(name);
  feeds_->Retime();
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

void Spectator::PausePlayback(bool paused) {
  link().ControlPlayback([paused](Playback& playback) { playback.Pause(paused); });
}

void Spectator::PlayFrom(double seconds_ago) {
  if (!std::isfinite(seconds_ago) || seconds_ago < 0) {
    link().Refuse("the seconds to go back must be 0 or more");
    return;
  }
  link().ControlPlayback([seconds_ago](Playback& playback) { playback.PlayFrom(seconds_ago); });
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
