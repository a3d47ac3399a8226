#pragma once

#include "net/http_message.h"
#include "net/token.h"
#include "session/refusal.h"

namespace camdirector {

// The HTTP API, which lists sessions, shows their state and takes commands. `Route` calls it.

class ServerContext;

/// Answers a request for a path under /v1/. Throws `Refusal` in place of an answer.
void ServeApi(const HttpRequest& request, ServerContext& context, const Respond& respond);

/// Throws `Refusal`.
void CheckMayRead(const Grant& grant);

HttpReply WrongMethod(const HttpRequest& request, const std::string& allowed);
unsigned HttpStatusOf(v1::Code code);
HttpReply ApiError(const Refusal& refusal);

}  // namespace camdirector
