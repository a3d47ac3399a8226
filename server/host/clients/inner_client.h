#pragma once

#include "host/clients/client.h"

namespace camdirector {

/// A client with no socket, which reads its messages on the thread that flushes them.
class InnerClient : public Client {
 protected:
  virtual void OnMessage(v1::ServerMessage message) = 0;

 private:
  void Wake() final;
  void OnClosing(const Refusal& /*reason*/) final {}
};

}  // namespace camdirector
