// An operator's calls.
#include "client.h"

namespace c = camdirector::c;
namespace sdk = camdirector::client;

static_assert(CAMDIRECTOR_CURVE_EASE_OUT + 1 == static_cast<int>(sdk::Curve::kEaseOut));

camdirector_request camdirector_take(camdirector_client* client, const char* camera,
                                     const camdirector_take_options* options) {
  return c::With(client, [&](c::Client& self) {
    const auto given = c::ReadOptional(options, "options");
    const int32_t curve = c::Constant(given.curve, CAMDIRECTOR_CURVE_EASE_OUT, "options.curve");
    return self.desk().Take(c::TextOr(camera),
                            {c::TextOr(given.output, "program"),
                             given.has_duration ? std::optional(given.duration) : std::nullopt,
                             static_cast<sdk::Curve>(curve + 1), given.lasting});
  });
}

camdirector_request camdirector_hold(camdirector_client* client, const char* output, bool lasting) {
  return c::With(client, [&](c::Client& self) {
    return self.desk().Hold({c::TextOr(output, "program"), lasting});
  });
}

camdirector_request camdirector_restrict(camdirector_client* client, const char* output,
                                         const camdirector_targets* only,
                                         const camdirector_targets* exclude, bool lasting) {
  return c::With(client, [&](c::Client& self) {
    return self.desk().Restrict(c::TargetsOf(only), c::TargetsOf(exclude),
                                {c::TextOr(output, "program"), lasting});
  });
}

camdirector_request camdirector_release(camdirector_client* client, const char* output) {
  return c::With(
      client, [&](c::Client& self) { return self.desk().Release(c::TextOr(output, "program")); });
}

camdirector_request camdirector_set_director(camdirector_client* client, const char* output,
                                             bool enabled) {
  return c::With(client, [&](c::Client& self) {
    return self.desk().SetDirector(enabled, c::TextOr(output, "program"));
  });
}

camdirector_request camdirector_replay(camdirector_client* client,
                                       const camdirector_replay_options* options) {
  return c::With(client, [&](c::Client& self) {
    const auto given = c::Read(options, "options");
    const double speed = given.speed != 0 ? given.speed : 1;
    return self.desk().Replay({.output = c::TextOr(given.output, "program"),
                               .camera = c::TextOr(given.camera),
                               .from = c::TimeIf(given.from_us),
                               .back = given.back,
                               .to = c::TimeIf(given.to_us),
                               .speed = given.still ? 0 : speed,
                               .subject = given.subject});
  });
}

camdirector_request camdirector_stop_replay(camdirector_client* client, const char* output) {
  return c::With(client, [&](c::Client& self) {
    return self.desk().StopReplay(c::TextOr(output, "program"));
  });
}

bool camdirector_next_planned_shot(camdirector_client* client, camdirector_planned_shot* shot) {
  return c::With(client, [&](c::Client& self) {
    const c::ShotOfPlan* next = self.planned_shots.Next();
    return next != nullptr && c::Write({.feed = next->feed.c_str(),
                                        .index = next->index,
                                        .overruled = next->overruled,
                                        .start_us = next->shot.start.count(),
                                        .camera = next->shot.camera.c_str(),
                                        .subject = next->shot.subject,
                                        .reason = next->shot.reason.c_str()},
                                       shot, "shot");
  });
}
