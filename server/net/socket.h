#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace camdirector {

// Short names for the Asio types that `Listener`, `Stream` and the connections use.

namespace asio = boost::asio;

using ErrorCode = boost::system::error_code;
using Socket = asio::ip::tcp::socket;

}  // namespace camdirector
