#include "host/rooms/room_runner.h"

#include <gtest/gtest.h>

#include <future>

#include "host/rooms/thread_pool.h"

namespace camdirector {
namespace {

/// Each `Describe` does what its caller passed in.
class ObedientRoom final : public Room {
 public:
  void Join(const std::shared_ptr<Client>&, v1::Hello, WallTime) override {}
  void Receive(Client&, std::vector<v1::ClientMessage>, Taken, WallTime) override {}
  void Leave(const Client*, WallTime) override {}
  void Describe(v1::Role, Told told, WallTime) override { told(nullptr, std::nullopt); }
  WallTime Run(WallTime) override { return kNever; }
  void Clear(const Refusal&) override {}
  int ticks_run() const override { return 0; }
};

class ObedientHosting final : public Hosting {
 public:
  std::unique_ptr<Room> NewRoom(const std::string&, const HostOptions&, Usage&,
                                PostToRoom) override {
    return std::make_unique<ObedientRoom>();
  }
};

TEST(LiveRoomRunner, ARoomThatDoesNotReturnHoldsUpNoOtherAndKeepsItsOwnOrder) {
  ThreadPool threads(1);
  Registry registry({}, threads, "", [](Registry&) { return std::make_unique<ObedientHosting>(); });
  const auto stuck = registry.Open("stuck");
  const auto other = registry.Open("other");
  std::vector<int> order;  // only the stuck room touches it
  // From the third round on, the room is on a thread of its own.
  for (int round = 0; round < 4; ++round) {
    std::promise<void> other_ran;
    std::promise<void> finished;
    stuck->Describe(v1::ROLE_CREW, [&, round](auto&&...) {
      EXPECT_EQ(other_ran.get_future().wait_for(std::chrono::minutes(1)),
                std::future_status::ready);
      order.push_back(2 * round);
    });
    stuck->Describe(v1::ROLE_CREW, [&, round](auto&&...) {
      order.push_back(2 * round + 1);
      finished.set_value();
    });
    other->Describe(v1::ROLE_CREW, [&](auto&&...) { other_ran.set_value(); });
    finished.get_future().wait();
  }
  threads.Join();
  EXPECT_EQ(order, std::vector({0, 1, 2, 3, 4, 5, 6, 7}));
}

}  // namespace
}  // namespace camdirector
