#pragma once

#include "net/http_message.h"

namespace camdirector {

class Site;

/// False, with no reply, if the request opens the message stream.
bool Route(const HttpRequest& request, Site& site, Respond respond);

}  // namespace camdirector
