#pragma once

#include <array>

#include "world/obstacles.h"

namespace camdirector {

/// Flies a camera after one subject through a level, with little or no foresight. Twenty times a
/// second it tries a few accelerations, and takes the calmest that keeps the subject in sight and
/// the camera off the walls.
class Escort {
 public:
  /// About where it flies, from the feet of a subject who faces some way.
  static Vec3 UsualOffset(const Vec3& facing, double height);

  /// `height` is the subject's, in metres. Returns whether the camera has jumped to a new place,
  /// which it does if `starts`, or if it has lost the subject and `may_cut`. With no subject it
  /// comes to rest.
  bool Update(const Actor* subject, double height, bool starts, bool may_cut,
              const WorldView& world, Seconds elapsed);

  const Vec3& position() const { return position_; }

  /// Its velocity less that of its subject, in m/s.
  Vec3 slip() const { return velocity_ - subjects_velocity_; }

  void SaveOrRestore(auto& state) {
    state(position_, velocity_, acceleration_, subjects_velocity_, since_steered_, hidden_);
  }

 private:
  /// The subject's chest.
  struct Course {
    Vec3 now;
    Vec3 lately;               // a moment ago, so that the way there is known to be open
    std::array<Vec3, 2> soon;  // at each of `kLookAheads`
    Vec3 velocity;             // m/s
    double height;             // m, of the subject
  };

  static Course CourseOf(const Actor& subject, double height, const WorldView& world,
                         const Obstacles& walls);
  void Start(const Course& course, const Vec3& behind, const Obstacles& walls);
  void Steer(const Course& course, const Obstacles& walls);
  double CostOf(const Vec3& acceleration, const Course& course, const Obstacles& walls) const;

  Vec3 position_{0};
  Vec3 velocity_{0};      // m/s
  Vec3 acceleration_{0};  // m/s^2
  Vec3 subjects_velocity_{0};
  Seconds since_steered_{0};
  Seconds hidden_{0};  // for how long a wall has hidden the subject
};

}  // namespace camdirector
