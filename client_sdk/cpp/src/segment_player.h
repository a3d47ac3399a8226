#pragma once

#include "channel.h"
#include "transport.h"

namespace camdirector::client {

/// A transport that stands in for a server: it answers a link's subscriptions by reading segments,
/// and plays their messages to it at the pace of the ticks, with all feeds in step.
std::shared_ptr<Transport> PlaySegments(std::shared_ptr<Link> link,
                                        boost::asio::io_context& context);

}  // namespace camdirector::client
