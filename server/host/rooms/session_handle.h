#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "host/clients/client.h"

namespace camdirector {

namespace v1 {
class SessionStatus;
}  // namespace v1

/// Says that a client may send more.
using Taken = std::function<void()>;

/// Takes a session as a role sees it, or null if it sees none. With `trouble`, there may be one all
/// the same.
using Told = std::function<void(v1::SessionStatus*, const std::optional<Refusal>& trouble)>;

/// How a connection reaches its session, which may live on any thread or node. Calls return at
/// once, and take effect in order. Answers come through the client, and callbacks on any thread.
class SessionHandle {
 public:
  virtual ~SessionHandle() = default;

  virtual void Join(std::shared_ptr<Client> client, v1::Hello hello) = 0;
  virtual void Deliver(std::shared_ptr<Client> client, std::vector<v1::ClientMessage> messages,
                       Taken taken) = 0;
  virtual void Leave(std::shared_ptr<Client> client) = 0;
  virtual void Describe(v1::Role role, Told told) = 0;
};

}  // namespace camdirector
