#pragma once

#include <boost/asio/basic_waitable_timer.hpp>

#include "host/rooms/registry.h"
#include "host/rooms/thread_pool.h"

namespace camdirector {

/// Runs a room against the real clock, one piece of work at a time: on a shared event loop, or on a
/// thread of its own while its work is slow. Connections and the HTTP API get one from `Registry`,
/// and reach the room only through it.
class RoomRunner final : public std::enable_shared_from_this<RoomRunner> {
 public:
  static std::shared_ptr<RoomRunner> Start(const std::string& name, Registry& registry);

  RoomRunner(std::string name, Metrics& metrics, EventLoop& loop)
      : name_(std::move(name)),
        metrics_(metrics),
        loop_(loop),
        timer_(loop.context().get_executor()) {}

  // Any thread may call these. They return at once, and take effect in order. Answers come through
  // the client, and callbacks on any thread.
  void Join(std::shared_ptr<Client> client, v1::Hello hello);
  void Deliver(std::shared_ptr<Client> client, std::vector<v1::ClientMessage> messages,
               Taken taken);
  void Leave(std::shared_ptr<Client> client);
  void Describe(v1::Role role, Told told, bool with_past = false);
  void TakeUp(const Unfinished& unfinished);
  void Adopt(bool is_new);
  void Stop();

 private:
  using Timer = boost::asio::basic_waitable_timer<WallClock, boost::asio::wait_traits<WallClock>,
                                                  boost::asio::io_context::executor_type>;

  /// The timing of one piece of work and the `Room::Run` after it.
  struct Outcome {
    WallTime began;
    WallTime ended;
    WallTime wake = kNever;
  };

  template <typename Work>
  void Post(Work work);
  template <typename Work>
  void Dispatch(Work work);
  template <typename Work>
  Outcome RunRoomAfter(Work& work);
  template <typename Work>
  bool Survives(const Work& work);
  void Finish(const Outcome& outcome);
  void ChooseThread(const Outcome& outcome);
  void StartWaitingWork();
  void WakeAt(WallTime wake);

  std::string name_;
  Metrics& metrics_;
  EventLoop& loop_;

  // Only the work under way touches these, or the loop while no work is under way.
  std::unique_ptr<Room> room_;
  bool stopped_ = false;

  // Only the loop touches these.
  Timer timer_;  // its handler keeps a session alive with nobody connected
  WallTime wake_ = kNever;
  bool working_ = false;
  std::vector<std::function<void()>> waiting_;
  WallTime last_slow_;  // when slow work last ended
  std::unique_ptr<asio::thread_pool> own_thread_;
};

}  // namespace camdirector
