#pragma once

#include <string>

namespace camdirector {

/// How a server reaches NATS. The `--nats` flags fill it in, and `HostOnNats` reads it.
struct ClusterOptions {
  std::string urls;         // separated by commas; empty for no cluster
  std::string credentials;  // a .creds file, or empty
  std::string ca;           // PEM files, or empty
  std::string cert;
  std::string key;
  int replicas = 1;  // of the leases and the logs
};

}  // namespace camdirector
