#include "support/direction.h"

#include "score/scorer.h"

namespace camdirector {

std::string Directed(const std::string& keys, int delay) {
  return fmt::format(
      "tick_rate = 20\ndelay = {}\n{}\n[[outputs]]\nname = 'program'\n[outputs.director]\n{}",
      delay, OneCamera("slots = 4\nchase = {}"), keys);
}

Poses Fight(double t) {
  const Vec3 arm = Vec3(std::sin(t), 0, std::cos(t)) * 3.0;
  const double yaw = glm::degrees(t);
  return {{1, {arm, RotationOf({.yaw = yaw + 180})}},
          {2, {-arm, RotationOf({.yaw = yaw})}},
          {3, At(300, 0, 0)},
          {4, At(-300, 0, t)}};
}

Poses TwoFights(double t) {
  Poses poses = Fight(t);
  for (const EntityId id : {1, 2})
    poses[id + 2] = {poses[id].position + Vec3(300, 0, 0), poses[id].rotation};
  return poses;
}

void Tell(Stage& stage, double time, const std::string& event) {
  stage.Send(fmt::format("event {{ time_us: {} {} }}", std::llround(time * 1e6), event));
}

double ShareOf(const Stage& stage, const std::set<EntityId>& subjects, size_t first_tick) {
  const auto pictures = stage.Pictures("program");
  const auto count =
      std::count_if(pictures.begin() + static_cast<std::ptrdiff_t>(first_tick), pictures.end(),
                    [&](const Picture& picture) { return subjects.contains(picture.subject); });
  return static_cast<double>(count) / static_cast<double>(pictures.size() - first_tick);
}

std::vector<double> CutTimes(const Stage& stage) {
  std::vector<double> times;
  for (const TickOutput& tick : stage.ticks) {
    if (tick.Find("program")->cut) times.push_back(Seconds(tick.time).count());
  }
  return times;
}

double FigureOf(const Stage& stage, const std::string& name, const std::string& beside) {
  Scorer scorer("program", "", 1.75);
  std::vector<Scorer> others;
  if (!beside.empty()) others.emplace_back(beside, "", 1.75);
  for (const TickOutput& tick : stage.ticks) {
    scorer.Add(tick);
    for (Scorer& other : others) other.Add(tick);
  }
  const Report report = scorer.Finish(others);
  const auto figure = std::ranges::find(report.figures, name, &Report::Figure::name);
  return figure != report.figures.end() ? figure->value : NAN;
}

}  // namespace camdirector
