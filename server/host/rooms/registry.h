#pragma once

#include <map>
#include <mutex>

#include "host/rooms/room.h"

namespace camdirector {

class RoomRunner;
class ThreadPool;

/// The rooms of this process, by name, spread over its threads. Connections, the HTTP API and the
/// cluster find a room's `RoomRunner` here. Any thread may call it.
class Registry {
 public:
  using MakeHosting = std::function<std::unique_ptr<Hosting>(Registry&)>;
  using Rooms = std::vector<std::shared_ptr<RoomRunner>>;

  /// `record` is a folder for recordings, or empty. Throws `std::runtime_error` if it is unusable.
  Registry(HostOptions options, ThreadPool& threads, const std::string& record,
           const MakeHosting& make_hosting);
  ~Registry();

  /// Finds or starts the room with a name. The room lasts for as long as someone holds its runner,
  /// or it has work. Throws `Refusal` once the server is stopping.
  std::shared_ptr<RoomRunner> Open(const std::string& name);

  /// Calls back, on any thread, with the runner of every name that may have a session.
  void OpenAll(std::function<void(const Rooms&)> opened);

  /// Drops every session, and closes every connection that has joined one.
  void Stop();

  const HostOptions& options() const { return options_; }
  Usage& usage() { return usage_; }
  ThreadPool& threads() { return threads_; }
  Hosting& hosting() { return *hosting_; }

 private:
  std::shared_ptr<RoomRunner> OpenLocked(const std::string& name);

  HostOptions options_;
  Usage usage_;
  std::unique_ptr<RecordingThread> recording_thread_;
  ThreadPool& threads_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<RoomRunner>> runners_;
  size_t sweep_at_ = 0;  // the size of `runners_` at which expired entries are next erased
  bool stopped_ = false;
  std::unique_ptr<Hosting> hosting_;
};

}  // namespace camdirector
