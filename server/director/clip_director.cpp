#include "director/clip_director.h"

namespace camdirector {
namespace {

constexpr Micros kClipForesight = std::chrono::seconds(8);
constexpr Seconds kShortestClipShot{1.5};

DirectorSettings ForClip(DirectorSettings settings, const ClipOrder& order) {
  settings.cameras.clear();
  settings.shares.clear();
  settings.complements.clear();
  settings.eyes_share = 0;
  settings.free_places = true;
  settings.foresight = kClipForesight;
  settings.opening.until = order.from + 2 * kPlanCell;
  settings.opening.may_escort = !order.one_shot;
  settings.min_shot = std::min(settings.min_shot, kShortestClipShot);
  if (order.one_shot)
    settings.min_shot = settings.max_shot = order.to - order.from + kClipForesight;
  return settings;
}

}  // namespace

void ConcentrateOn(std::vector<EntityId> ids, std::span<const GameEvent> events,
                   DirectorSettings& settings) {
  for (const GameEvent& event : events) {
    ids.insert(ids.end(), {event.subject, event.object});
    settings.importances[event.kind] = 1;
  }
  std::erase(ids, 0U);
  if (ids.empty()) return;
  // What the game is about, such as the ball, stays in the picture.
  if (!settings.focus) settings.focus = TargetFilter{.ids = {ids.front()}};
  settings.opening.subject = ids.front();
  settings.targets = {.ids = std::move(ids)};
}

ClipDirector::ClipDirector(DirectorSettings settings, const Restriction& restriction,
                           ClipOrder order)
    : order_(std::move(order)), director_(ForClip(std::move(settings), order_)) {
  director_.Restrict(restriction);
}

const Picture* ClipDirector::Film(const World& world, Micros time, Micros known,
                                  Seconds tick_length) {
  const std::span<const GameEvent> events(order_.events);
  const size_t first = aired_;
  while (aired_ < events.size() && events[aired_].time <= time) ++aired_;
  std::vector<const GameEvent*> coming;
  for (const GameEvent& event : events.subspan(aired_)) coming.push_back(&event);
  // A cut near the end would leave too short a shot.
  if (std::exchange(started_, true))
    director_.Hold(order_.one_shot || order_.to - time < director_.settings().min_shot);

  const WorldView ahead(world, time, std::min(known, order_.to + kPlanCell));
  const Feeds no_feeds;
  const CameraBank bank{.feeds = no_feeds, .own = CameraHandle("")};
  const CameraHandle camera =
      director_.Update(bank, {.world = ahead.Limited(Micros(0)),
                              .events = events.subspan(first, aired_ - first),
                              .length = tick_length,
                              .stepped = true,
                              .ahead = &ahead,
                              .coming = coming});
  return camera.empty() ? nullptr : &director_.free_picture();
}

}  // namespace camdirector
