#include "host/watchers/watcher.h"

#include <algorithm>

#include "director/switcher.h"
#include "host/clients/toml_forms.h"
#include "session/camera_spec.h"
#include "session/config.h"
#include "session/config_edits.h"
#include "session/decode.h"
#include "session/encode.h"
#include "session/message_kinds.h"
#include "session/settings.h"

namespace camdirector {
namespace {

using Message = v1::ClientMessage;

constexpr size_t kMostWaitingBytes = 512 << 10;

/// Requests that may wait for a tick, beyond one for each subscription allowed.
constexpr size_t kSpareRequests = 64;

/// A watcher whose requests overdraw the budget waits this many times as long as the budget takes
/// to earn their cost back, so that others get their turn.
constexpr double kRequestPenalty = 64;
constexpr double kMostTicksToSitOut = 600;

/// The camera that a command names. The command must be of a kind that private cameras take too.
std::string CameraOf(const Message& message) {
  const auto& body = Message::GetReflection()->GetMessage(
      message, Message::descriptor()->FindFieldByNumber(message.body_case()));
  return body.GetReflection()->GetString(body, body.GetDescriptor()->FindFieldByName("camera"));
}

/// A copy of a slot stays with the entity that the slot has now.
v1::CameraConfig CopyOf(const std::string& name, const TickOutput& tick) {
  v1::CameraConfig copy =
      tick.ConfigInForce().cameras(IndexOfCamera(*tick.config, tick.feeds->FamilyOf(name)));
  const Picture* picture = tick.Find(name);
  if (copy.has_slots() && picture != nullptr && picture->subject != 0) {
    copy.clear_targets();
    copy.mutable_targets()->add_ids(picture->subject);
  }
  copy.clear_slots();
  copy.clear_priority();
  if (copy.has_framing()) copy.mutable_framing()->clear_foresight();
  return copy;
}

Need NeedOf(const Message& request) {
  if (request.has_open_camera()) return {request.open_camera().copy_of(), true, true};
  return {request.subscribe().feed(), request.subscribe().entities(), request.subscribe().level(),
          request.subscribe().game_data()};
}

}  // namespace

bool Watcher::Handles(const Message& message) const {
  if (!KindOf(message).private_camera()) return KindOf(message).scope() == v1::SCOPE_WATCHER;
  const std::string camera = CameraOf(message);
  const auto found = subscriptions_.find(camera);
  return role_ != v1::ROLE_OPERATOR || (found != subscriptions_.end() && found->second.own) ||
         std::ranges::any_of(requests_, [&](const Message& request) {
           return request.has_open_camera() && request.open_camera().name() == camera;
         });
}

void Watcher::Request(Message message, WatcherBudget& budget) {
  if (message.has_steer()) {
    const Steering input = DecodeSteering(message.steer());
    // Steering goes straight to the camera, so that it does not pile up while no tick comes.
    if (requests_.empty()) Own(message.steer().camera()).camera.Steer(input);
    if (requests_.empty() || config_ == nullptr || requests_.size() >= kSpareRequests) return;
  }
  if (requests_.size() >= limits_.subscriptions + kSpareRequests ||
      waiting_bytes_ > kMostWaitingBytes) {
    throw Refusal(v1::CODE_LIMIT,
                  "{} requests are waiting for a tick, the most allowed; wait for their answers, "
                  "or raise --max-subscriptions",
                  requests_.size());
  }
  // A mistake in the text is told at once, unless there is no time to read it now.
  if (message.open_camera().has_toml() && !budget.overdrawn() && ticks_to_sit_out_ == 0) {
    v1::OpenCamera& open = *message.mutable_open_camera();
    spent_on_requests_ +=
        budget.Spend([&] { *open.mutable_camera() = CameraFromToml(open.toml()); });
  }
  waiting_bytes_ += message.SpaceUsedLong();
  requests_.push_back(std::move(message));
}

void Watcher::Show(TickEncoder& encoder, bool changed, WatcherBudget& budget) {
  const TickOutput& tick = encoder.tick();
  if (ticks_to_sit_out_ > 0) --ticks_to_sit_out_;
  const bool overridden =
      role_ == v1::ROLE_OPERATOR && (tick.overrides != overrides_ || tick.desk != desk_);
  const bool unusual = changed || tick.ended || overridden || !bound_ || !requests_.empty();
  if (unusual) CatchUp(encoder, overridden, budget);
  if (level_ && !tick.ended && encoder.Has({.level = true}))
    level_->Show(encoder, format_, *client_);
  const bool is_spectator = role_ == v1::ROLE_SPECTATOR;
  std::optional<GameDataFeed::Allowance> game_data_allowance;
  const Subscription::Reader reader{packer_ ? packer_->destination() : *client_,
                                    format_,
                                    !is_spectator || tick.config->spectator_entities(),
                                    !is_spectator || SpectatorsGetGameData(*tick.config),
                                    is_spectator,
                                    budget,
                                    game_data_allowance};
  for (auto& [feed, subscription] : subscriptions_) subscription.Show(feed, encoder, reader);
  const bool writes =
      packer_ ? packer_->EndTick(encoder.serial() % batch_ticks_ == 0, encoder, format_, budget)
              : batch_ticks_ == 1 || (encoder.serial() + turn_) % batch_ticks_ == 0 ||
                    client_->outbox().FillsAWrite();
  if (writes || unusual) client_->Flush();
}

/// Deals with what has changed since the last tick.
void Watcher::CatchUp(TickEncoder& encoder, bool overridden, WatcherBudget& budget) {
  const TickOutput& tick = encoder.tick();
  const bool has_news = tick.config != config_ || tick.speed != speed_ || overridden;
  if (packer_ && (tick.ended || has_news || !requests_.empty()))
    packer_->Interrupt(encoder, format_, budget);
  if (!tick.ended && has_news) SendInfo(tick);
  AnswerRequests(encoder, budget);
  if (!tick.ended) Bind(encoder, budget);
}

void Watcher::AnswerRequests(const TickEncoder& encoder, WatcherBudget& budget) {
  const TickOutput& tick = encoder.tick();
  // No tick will ever hold a feed that does not exist, so a request for one is refused now.
  const auto waits = [&](const Message& request) {
    Need need = NeedOf(request);
    if (tick.Find(need.feed) == nullptr) need.feed = "";
    need.level = false;  // that may come later
    return !tick.ended && !encoder.Has(need);
  };
  if (std::ranges::any_of(requests_, waits)) return;

  auto request = requests_.begin();
  for (; request != requests_.end(); ++request) {
    const auto answer = [&] { AnswerOrRefuse(*request, tick); };
    if (tick.ended || !(request->has_open_camera() || request->has_retarget())) {
      answer();
    } else if (budget.overdrawn() || ticks_to_sit_out_ > 0) {
      break;  // it waits for a later tick, with those behind it
    } else {
      spent_on_requests_ += budget.Spend(answer);
    }
  }
  if (budget.overdrawn()) {
    const double ticks =
        kRequestPenalty * std::exchange(spent_on_requests_, {}) / budget.allowance();
    ticks_to_sit_out_ =
        static_cast<uint32_t>(std::min(ticks_to_sit_out_ + ticks, kMostTicksToSitOut));
  }
  requests_.erase(requests_.begin(), request);
  if (!requests_.empty()) return;
  requests_.shrink_to_fit();
  waiting_bytes_ = 0;
  spent_on_requests_ = {};
}

void Watcher::AnswerOrRefuse(const Message& request, const TickOutput& tick) {
  try {
    if (tick.ended) throw Refusal(v1::CODE_SESSION_ENDED, "the session has ended");
    Answer(request, tick);
    if (IsAnswered(request)) client_->Queue(DoneMessage(request.sequence(), tick.tick));
  } catch (const Refusal& refusal) {
    client_->Queue(ErrorMessage(request.sequence(), refusal));
  }
}

void Watcher::AddSpenders(std::vector<Spender>& spenders) {
  for (const auto& [feed, subscription] : subscriptions_) {
    if (subscription.cost().count() > 0) spenders.push_back({subscription.cost(), this, feed});
  }
}

void Watcher::Shed(const std::string& feed, Seconds allowance) {
  Subscription& subscription = subscriptions_.at(feed);
  const Seconds cost = subscription.cost();
  const auto tell = [&](const std::string& what, std::string_view remedy) {
    client_->Queue(ErrorMessage(
        subscription.sequence(),
        {v1::CODE_LIMIT,
         "{}: it takes {:.2f} ms a tick, and all watchers together have {:.2f}; {}, or raise {}",
         what, 1e3 * cost.count(), 1e3 * allowance.count(), remedy,
         FlagOf(&Limits::watcher_work_percent)}));
    client_->Flush();
  };
  if (subscription.own) {
    tell(fmt::format("private camera {} is closed", Quoted(feed)),
         "give it fewer targets, or less to do about walls");
    subscriptions_.erase(feed);
  } else {
    tell(fmt::format("the {} of {} is stopped", subscription.StopStreams(), Quoted(feed)),
         "ask for it on one feed only, in Protobuf and not JSON");
  }
  bound_ = false;
}

void Watcher::Bind(TickEncoder& encoder, WatcherBudget& budget) {
  bound_ = true;
  batch_ticks_ = UINT32_MAX;
  bool wants_level = false;
  bool wants_packs = false;
  for (auto item = subscriptions_.begin(); item != subscriptions_.end();) {
    auto& [feed, subscription] = *item;
    if (!subscription.Bind(feed, encoder)) {
      client_->Queue(ErrorMessage(subscription.sequence(),
                                  {v1::CODE_NOT_FOUND, "camera {} was removed", Quoted(feed)}));
      item = subscriptions_.erase(item);
      continue;
    }
    batch_ticks_ = std::min(batch_ticks_, subscription.batch_ticks());
    wants_level = wants_level || subscription.wants_level();
    wants_packs = wants_packs || subscription.wants_packs();
    ++item;
  }
  if (wants_level != (level_ != nullptr))
    level_ = wants_level ? std::make_unique<LevelFeed>() : nullptr;
  if (wants_packs && batch_ticks_ > 1) {
    if (!packer_) packer_ = std::make_unique<BatchPacker>(*client_);
  } else if (packer_) {
    std::exchange(packer_, nullptr)->Interrupt(encoder, format_, budget);
  }
}

void Watcher::ForEachNeed(const std::function<void(const Need&)>& visit) const {
  for (const auto& [feed, subscription] : subscriptions_) visit(subscription.NeedOf(feed));
  for (const Message& request : requests_) visit(NeedOf(request));
}

void Watcher::SendInfo(const TickOutput& tick) {
  config_ = tick.config;
  speed_ = tick.speed;
  const v1::Axes axes = axes_ != v1::AXES_UNSPECIFIED ? axes_ : config_->axes();
  format_ = {AxesOf(axes), client_->carrier()};
  v1::ServerMessage message;
  v1::SessionInfo& info = *message.mutable_session_info();
  info.set_tick_rate(config_->tick_rate());
  info.set_axes(axes);
  for (size_t i = 0; i < tick.feeds->names.size(); ++i) {
    *(i < tick.feeds->cameras() ? info.add_cameras() : info.add_outputs()) = tick.feeds->names[i];
  }
  for (const v1::OutputConfig& output : config_->outputs()) {
    if (output.director().complements() == kProgram) info.add_insets(output.name());
  }
  info.set_delay(DelayFor(role_, *config_));
  info.set_speed(speed_);
  info.set_replay_window(config_->replay_window());
  if (role_ == v1::ROLE_OPERATOR) {
    overrides_ = tick.overrides;
    desk_ = tick.desk;
    if (desk_) info.MergeFrom(*desk_);
    *info.mutable_config() = tick.ConfigInForce();
    ConvertPositions(*info.mutable_config(), AxesOf(config_->axes()), format_.axes);
    info.mutable_config()->set_axes(axes);
  }
  client_->Queue(message);
}

void Watcher::Answer(const Message& message, const TickOutput& tick) {
  if (message.has_subscribe()) {
    Subscribe(message, tick);
  } else if (message.has_open_camera()) {
    OpenCamera(message, tick);
  } else if (message.has_unsubscribe()) {
    const std::string& feed = message.unsubscribe().feed();
    if (subscriptions_.erase(feed) == 0) {
      throw Refusal(v1::CODE_NOT_FOUND, "there is no subscription to {}", Quoted(feed));
    }
  } else if (message.has_close_camera()) {
    Own(message.close_camera().name());
    subscriptions_.erase(message.close_camera().name());
  } else if (message.has_retarget()) {
    PrivateCamera& own = Own(message.retarget().camera());
    v1::CameraConfig config = own.config;
    *config.mutable_targets() = message.retarget().targets();
    own.config = CompleteCamera(std::move(config), limits_);
    own.camera.Retarget(FilterOf(own.config.targets()));
  } else if (message.has_snap()) {
    Own(message.snap().camera()).camera.Snap();
  } else if (message.has_steer()) {
    Own(message.steer().camera()).camera.Steer(DecodeSteering(message.steer()));
  } else {
    ThrowUnhandled(message);
  }
}

void Watcher::Subscribe(const Message& message, const TickOutput& tick) {
  const v1::Subscribe& request = message.subscribe();
  if (!subscriptions_.contains(request.feed()) && tick.Find(request.feed()) == nullptr) {
    throw NoSuchCamera(*tick.config, request.feed());
  }
  if (request.entities() && role_ == v1::ROLE_SPECTATOR && !tick.config->spectator_entities()) {
    throw Refusal(v1::CODE_FORBIDDEN, "this session has spectator_entities = false");
  }
  if (request.game_data() && role_ == v1::ROLE_SPECTATOR && !SpectatorsGetGameData(*tick.config)) {
    throw Refusal(v1::CODE_FORBIDDEN,
                  "this session keeps game data from spectators; see spectator_game_data");
  }
  if (request.plan() && role_ != v1::ROLE_OPERATOR)
    throw Refusal(v1::CODE_FORBIDDEN, "only an operator may read a director's plan");
  if (request.packed() && format_.carrier == Carrier::kWebText)
    throw Refusal(v1::CODE_INVALID, "packed is for connections in Protobuf, and not in JSON");
  Subscription::Check(request);
  Add(request.feed()).Change(request, message.sequence());
}

void Watcher::OpenCamera(const Message& message, const TickOutput& tick) {
  const v1::OpenCamera& request = message.open_camera();
  const auto found = subscriptions_.find(request.name());
  PrivateCamera* open = found != subscriptions_.end() ? found->second.own.get() : nullptr;
  if (open == nullptr) {
    if (tick.Find(request.name()) != nullptr) {
      throw Refusal(v1::CODE_INVALID, "there already is a feed {}; choose another name",
                    Quoted(request.name()));
    }
    const auto count = std::ranges::count_if(
        subscriptions_, [](const auto& item) { return item.second.own != nullptr; });
    CheckLimit(limits_, &Limits::private_cameras, count + 1, "private cameras");
  }

  v1::CameraConfig config;
  if (!request.copy_of().empty()) {
    config = CopyOf(request.copy_of(), tick);
    ConvertPositions(config, AxesOf(tick.config->axes()), format_.axes);
  }
  config = Overlay(std::move(config),
                   request.has_toml() ? CameraFromToml(request.toml()) : request.camera());
  if (config.has_slots() || config.has_priority() || config.framing().foresight() > 0) {
    throw Refusal(v1::CODE_INVALID,
                  "slots, priority and foresight are for configured cameras only");
  }
  config.set_name(request.name());
  config = CompleteCamera(std::move(config), limits_);

  CameraSpec spec = SpecOf(config, format_.axes);
  if (open != nullptr) {
    open->config = std::move(config);
    open->camera.Retune(std::move(spec));
  } else {
    Subscription& subscription = Add(request.name());
    subscription.Change({}, message.sequence());
    subscription.own =
        std::make_unique<PrivateCamera>(PrivateCamera{config, Camera(std::move(spec))});
  }
}

Subscription& Watcher::Add(const std::string& feed) {
  if (!subscriptions_.contains(feed)) {
    CheckLimit(limits_, &Limits::subscriptions, subscriptions_.size() + 1, "subscriptions");
  }
  return subscriptions_[feed];
}

Watcher::PrivateCamera& Watcher::Own(const std::string& name) {
  const auto found = subscriptions_.find(name);
  if (found == subscriptions_.end() || !found->second.own) {
    throw Refusal(v1::CODE_FORBIDDEN,
                  "{} is not a private camera of this connection; open one, or a copy, first",
                  Quoted(name));
  }
  return *found->second.own;
}

}  // namespace camdirector
