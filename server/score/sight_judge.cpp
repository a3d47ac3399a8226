#include "score/sight_judge.h"

#include <fmt/format.h>

#include "director/sight.h"
#include "rigs/screen.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr double kSafeArea = 0.6;
constexpr Micros kLeadIn = std::chrono::seconds(1);
constexpr Micros kLeadOut = std::chrono::milliseconds(500);
constexpr Seconds kLongSpell{0.5};

}  // namespace

void SightJudge::Add(const TickOutput& tick, const Picture& picture, bool cut) {
  const WorldView world(*tick.world, tick.time, tick.time, tick.known);
  const Obstacles walls(world);
  if (!start_) start_ = last_someone_ = tick.time;
  if (cut) cuts_.push_back(tick.time);
  if (!cut && !recent_.empty() &&
      walls.ForMoving().Hit(recent_.back().shot.pose.position, picture.shot.pose.position)) {
    ++crossings_;
    first_crossings_.Add(tick.time, 0, [] { return "the camera passes through a wall"; });
  }

  Still& still = recent_.emplace_back(Still{tick.time, picture.shot});
  still.in_bounds = walls.Allows(picture.shot.pose.position);
  if (!still.in_bounds) {
    ++out_of_bounds_;
    first_out_of_bounds_.Add(tick.time, 0, [] { return "the camera is out of bounds"; });
  }
  EntityId subject = subject_.empty() ? picture.subject : 0;
  for (const Actor& actor : world.actors()) {
    if (subject == 0 && !subject_.empty() && actor.info().name == subject_) subject = actor.id();
    still.ids.push_back(actor.id());
    still.bodies.push_back(
        {world.Locate(actor).pose.position, actor.info().height.value_or(height_)});
    names_.try_emplace(actor.id(), actor.info().name);
  }
  while (recent_.front().time < tick.time - kRunUp.front() - tick.tick_length())
    recent_.pop_front();

  const bool someone = std::ranges::any_of(
      still.bodies, [&](const Body& body) { return IsSeen(still.shot, walls, body, {}); });
  someone_visible_.Add(someone ? 1 : 0);
  if (someone) last_someone_ = tick.time;
  const Seconds empty = tick.time - last_someone_;
  if (empty > kLongSpell)
    empty_spells_.Add(last_someone_, empty.count(),
                      [&] { return fmt::format("nobody is seen for {:.1f} s", empty.count()); });
  JudgeSubject(subject, walls);
  for (const GameEvent& event : tick.events) {
    if (event.importance >= kKeyImportance) JudgeEvent(event, walls);
  }
}

void SightJudge::JudgeSubject(EntityId id, const Obstacles& walls) {
  const Still& still = recent_.back();
  const auto found = std::ranges::find(still.ids, id);
  if (found == still.ids.end()) return;
  const Body& body = still.bodies[found - still.ids.begin()];
  const Ball subject{body.feet};
  in_safe_area_.Add(ShareFilled(still.shot, {&subject, 1}) <= kSafeArea ? 1 : 0);
  subject_seen_.Add(IsSeen(still.shot, walls, body, {}) ? 1 : 0);
}

void SightJudge::JudgeEvent(const GameEvent& event, const Obstacles& walls) {
  const auto seen = [&](EntityId id) {
    return std::ranges::all_of(kRunUp, [&](Micros before) {
      const auto still = std::ranges::lower_bound(recent_, event.time - before, {}, &Still::time);
      if (still == recent_.end() || !still->in_bounds) return false;
      const auto found = std::ranges::find(still->ids, id);
      return found != still->ids.end() &&
             IsSeen(still->shot, walls, still->bodies[found - still->ids.begin()], still->bodies);
    });
  };
  KeyEvent key{event.time, event.importance, Quoted(event.kind), false,
               true,       event.subject,    event.object};
  for (const EntityId id : {event.subject, event.object}) {
    if (id == 0) continue;
    key.text += " " + Quoted(names_[id]);
    const bool is_seen = seen(id);
    key.any_seen = key.any_seen || is_seen;
    key.all_seen = key.all_seen && is_seen;
  }
  events_.push_back(std::move(key));
}

bool SightJudge::IsUnbroken(Micros event) const {
  const auto next_cut = std::ranges::upper_bound(cuts_, event - kLeadIn);
  return next_cut == cuts_.end() || *next_cut >= event + kLeadOut;
}

void SightJudge::JudgeEvents(Report& report, std::span<const SightJudge* const> beside) const {
  Mean caught;
  Mean whole;
  Worst missed;
  for (const KeyEvent& event : events_) {
    if (event.time < *start_ + kLeadIn || event.time > recent_.back().time - kLeadOut) continue;
    bool is_caught = false;
    bool is_whole = false;
    const auto ask = [&](const SightJudge& judge) {
      for (const KeyEvent& same : judge.events_) {
        if (same.time != event.time || same.subject != event.subject ||
            same.object != event.object || !same.any_seen || !judge.IsUnbroken(event.time))
          continue;
        is_caught = true;
        is_whole = is_whole || same.all_seen;
      }
    };
    ask(*this);
    for (const SightJudge* judge : beside) ask(*judge);
    caught.Add(is_caught ? 1 : 0);
    whole.Add(is_whole ? 1 : 0);
    if (is_caught) continue;
    missed.Add(event.time, event.importance, [&] {
      return fmt::format("{} is {}", event.text, event.any_seen ? "broken by a cut" : "not seen");
    });
  }
  if (caught.count() == 0) return;
  report.figures.insert(
      report.figures.end(),
      {{"key_events", static_cast<double>(caught.count()), "of importance 0.7 or more"},
       {"caught", caught.value(), "share of them with a participant seen, and no cut near"},
       {"caught_whole", whole.value(), "the same, with every participant seen"}});
  missed.AddTo(report);
}

void SightJudge::AddTo(Report& report, std::span<const SightJudge* const> beside) const {
  JudgeEvents(report, beside);
  report.figures.push_back({"someone_visible", someone_visible_.value(), "share of the time"});
  if (subject_seen_.count() > 0) {
    report.figures.insert(report.figures.end(),
                          {{"subject_seen", subject_seen_.value(), "share of its time"},
                           {"subject_in_safe_area", in_safe_area_.value(),
                            "share of its time in the middle 60% of the frame"}});
  }
  report.figures.push_back({"wall_crossings", static_cast<double>(crossings_), "ticks"});
  if (out_of_bounds_ > 0)
    report.figures.push_back({"out_of_bounds", static_cast<double>(out_of_bounds_), "ticks"});
  first_out_of_bounds_.AddTo(report);
  empty_spells_.AddTo(report);
  first_crossings_.AddTo(report);
}

}  // namespace camdirector
