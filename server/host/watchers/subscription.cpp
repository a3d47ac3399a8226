#include "host/watchers/subscription.h"

#include <algorithm>
#include <cmath>

#include "session/encode.h"

namespace camdirector {
namespace {

constexpr double kHighestRate = 240;   // a second
constexpr double kLongestBatch = 0.5;  // s

/// A batch stays well short of what counts as a reader that has fallen behind.
constexpr double kMostBatchTicks = 0.4 * Outbox::kMostTicks;

}  // namespace

void Subscription::Check(const v1::Subscribe& request) {
  const double rate = request.max_rate();
  const bool rate_fits = rate == 0 || (rate >= 1 && rate <= kHighestRate);
  if (!rate_fits) {
    throw Refusal(v1::CODE_INVALID, "max_rate is {}; use 1 to {} poses a second, or 0 for all",
                  rate, kHighestRate);
  }
  if (request.packed() && request.batch() == 0)
    throw Refusal(v1::CODE_INVALID, "packed needs a batch to pack; try {}", kLongestBatch);
  if (request.batch() >= 0 && request.batch() <= kLongestBatch) return;
  throw Refusal(v1::CODE_INVALID, "batch is {}; use 0 to {} seconds", request.batch(),
                kLongestBatch);
}

void Subscription::Change(const v1::Subscribe& request, uint64_t sequence) {
  sequence_ = sequence;
  request_ = request;
  if (!request_.plan()) known_plan_.reset();
  if (request_.game_data() != (game_data_ != nullptr))
    game_data_ = request_.game_data() ? std::make_unique<GameDataFeed>() : nullptr;
}

bool Subscription::Bind(const std::string& feed, const TickEncoder& encoder) {
  const TickOutput& tick = encoder.tick();
  const double rate = tick.config->tick_rate();
  stride_ =
      request_.max_rate() > 0 ? static_cast<uint32_t>(std::ceil(rate / request_.max_rate())) : 1;
  batch_ticks_ = static_cast<uint32_t>(
      std::clamp(std::round(request_.batch() * rate * tick.speed), 1.0, kMostBatchTicks));
  place_ = tick.feeds->Find(feed);
  Need need = NeedOf(feed);
  need.level = false;  // that may come later
  present_ = encoder.Has(need);
  if (game_data_ && !present_) *game_data_ = {};
  return own || place_;
}

void Subscription::Show(const std::string& feed, TickEncoder& encoder, const Reader& reader) {
  const bool films = present_ && !encoder.tick().ended;
  const bool entities = films && request_.entities() && reader.may_see_entities;
  const bool game_data = game_data_ && present_;
  if (game_data) game_data_->Follow(feed, encoder.tick(), reader.may_see_game_data, reader.client);
  // These are serialised once for each feed and format, so only the first to ask for them pays.
  const bool pays = (entities || game_data) && reader.pays_for_streams && films;
  const bool encodes =
      pays && ((entities && !encoder.HasEntities(feed, reader.format)) ||
               (game_data && game_data_->NeedsEncoding(feed, encoder, reader.format.carrier)));
  const bool costly = (films && own) || encodes;
  const auto show = [&] { ShowPicture(feed, encoder, reader, films, /*streams=*/true); };
  missed_jump_ = missed_jump_ || encoder.tick().jumped;
  if (!costly) {
    if (pays) WatcherBudget::Note(Seconds(0), cost_);
    show();
  } else if (!reader.budget.TrySpend(cost_, show)) {
    ShowPicture(feed, encoder, reader, /*films=*/!own, /*streams=*/false);
  }
}

/// Without `films`, it sends no frame. Without `streams`, it sends no entities or game data.
void Subscription::ShowPicture(const std::string& feed, TickEncoder& encoder, const Reader& reader,
                               bool films, bool streams) {
  const TickOutput& tick = encoder.tick();
  const Picture* picture = films ? &PictureOf(encoder) : nullptr;
  const Marks marks =
      picture != nullptr ? Marks{picture->shot_number, tick.epoch, tick.state} : Marks();
  const bool changed = std::exchange(marks_, marks) != marks;
  if (changed) Send(std::exchange(skipped_, {}), reader.client);
  for (size_t i = 0; request_.events() && i < tick.events.size(); ++i)
    reader.client.Queue(encoder.Event(feed, i, reader.format));

  if (streams && game_data_)
    game_data_->Send(feed, encoder, reader.client, reader.game_data_allowance);

  const bool entities = films && streams && request_.entities() && reader.may_see_entities;
  if (!entities) knows_entities_ = false;
  if (picture == nullptr) return;

  Frames frames{.entities = entities ? ShowEntities(feed, encoder, reader) : nullptr,
                .pose = own ? encoder.PrivateFrame(feed, *picture, reader.format)
                            : encoder.Frame(*place_, reader.format),
                .serial = encoder.serial()};
  if (request_.plan()) {
    const auto plan = tick.PlanOf(feed);
    if (std::exchange(known_plan_, plan) != plan && plan)
      reader.client.Queue(PlanMessage(*plan, feed, tick.tick, reader.format.axes));
  }
  if (stride_ == 1 || changed || tick.tick % stride_ == 0) {
    Send(std::move(frames), reader.client);
    skipped_ = {};
  } else {
    skipped_ = std::move(frames);
  }
}

const Picture& Subscription::PictureOf(TickEncoder& encoder) {
  const TickOutput& tick = encoder.tick();
  if (!own) return tick.pictures[*place_];
  if (std::exchange(missed_jump_, false)) own->camera.Snap();
  const uint32_t shot_number = own->picture.shot_number;
  own->picture = own->camera.Update(
      {encoder.world(), tick.events, tick.tick_length(), tick.state == v1::FRAME_STATE_LIVE});
  own->picture.shot_number = shot_number + (own->picture.cut ? 1 : 0);
  return own->picture;
}

Bytes Subscription::ShowEntities(const std::string& feed, TickEncoder& encoder,
                                 const Reader& reader) {
  const bool in_replay = encoder.tick().ReplayOn(feed) != nullptr;
  const bool other_time = std::exchange(in_replay_, in_replay) != in_replay;
  const bool reset = !std::exchange(knows_entities_, true) || other_time;
  if (const Bytes& changes = encoder.EntityChanges(feed, reader.format, reset))
    reader.client.Queue(changes);
  return encoder.Entities(feed, reader.format);
}

void Subscription::Send(Frames frames, Client& client) {
  if (frames.entities) client.QueueEntities(std::move(frames.entities), frames.serial);
  if (frames.pose) client.QueuePose(std::move(frames.pose), frames.serial);
}

}  // namespace camdirector
