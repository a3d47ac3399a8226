#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace camdirector {

namespace asio = boost::asio;

using ErrorCode = boost::system::error_code;
using Socket = asio::ip::tcp::socket;

}  // namespace camdirector
