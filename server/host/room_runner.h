#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <utility>

#include "host/metrics.h"
#include "host/room.h"

namespace camdirector {

/// Runs a room on one thread, against the real clock.
class RoomRunner final : public SessionHandle, public std::enable_shared_from_this<RoomRunner> {
 public:
  static std::shared_ptr<RoomRunner> Start(const std::string& name, Hosting& hosting,
                                           Metrics& metrics, boost::asio::io_context& context);

  RoomRunner(std::string name, Metrics& metrics, boost::asio::io_context& context)
      : name_(std::move(name)), metrics_(metrics), timer_(context.get_executor()) {}

  void Join(std::shared_ptr<Client> client, v1::Hello hello) override;
  void Deliver(std::shared_ptr<Client> client, std::vector<v1::ClientMessage> messages,
               Taken taken) override;
  void Leave(std::shared_ptr<Client> client) override;
  void Describe(v1::Role role, Told told) override;
  void Stop();

 private:
  using Timer = boost::asio::basic_waitable_timer<WallClock, boost::asio::wait_traits<WallClock>,
                                                  boost::asio::io_context::executor_type>;

  template <typename Work>
  void Post(Work work);

  template <typename Work>
  void RunAfter(Work& work);

  void WakeAt(WallTime wake);

  std::string name_;
  Metrics& metrics_;
  std::unique_ptr<Room> room_;
  Timer timer_;  // its handler keeps a session alive with nobody connected
  WallTime wake_ = kNever;
  bool stopped_ = false;
};

Refusal Stopping();

}  // namespace camdirector
