#pragma once

#include <map>
#include <mutex>

#include "host/client.h"
#include "host/host_options.h"
#include "host/usage.h"

namespace camdirector {

class LocalHandle;
class ThreadPool;

/// The sessions of this process, by name, spread over its threads. Any thread may call it.
class Registry {
 public:
  /// `record` is a folder for recordings, or empty. Throws `std::runtime_error` if it is unusable.
  Registry(HostOptions options, ThreadPool& threads, const std::string& record);
  ~Registry();

  /// The name is kept for as long as someone holds its handle, or its session runs.
  std::shared_ptr<SessionHandle> Open(const std::string& name);

  /// Every name that is open, whether or not it has a session.
  std::vector<std::shared_ptr<SessionHandle>> All();

  /// Drops every session, and closes every connection that has joined one.
  void Stop();

  const HostOptions& options() const { return options_; }
  Usage& usage() { return usage_; }

 private:
  HostOptions options_;
  Usage usage_;
  std::unique_ptr<Archive> archive_;
  ThreadPool& threads_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<LocalHandle>> handles_;
  size_t sweep_at_ = 0;  // size of `handles_`
  bool stopped_ = false;
};

}  // namespace camdirector
