#pragma once

#include <boost/asio/steady_timer.hpp>

#include "channel.h"

namespace camdirector::client {

/// Where `Options::segments` points.
class HttpOrigin {
 public:
  /// Throws `std::runtime_error` if the address or the certificates to trust cannot be used.
  explicit HttpOrigin(const Options& options);

  /// `path` starts with "/", and goes after the address's own.
  std::string RequestFor(const std::string& path, const std::string& token) const;
  const Dialer& dialer() const { return *dialer_; }

 private:
  std::string host_;  // with its port, if that was given
  std::string prefix_;
  std::optional<Dialer> dialer_;
};

struct HttpResponse {
  unsigned status = 0;  // 0 if none came
  bool is_protobuf = false;
  std::string body;
  std::string error;  // why none came
  bool worth_retrying = true;
};

/// Makes one GET at a time, over a connection that it keeps open. It lives on the I/O thread.
class HttpClient : public std::enable_shared_from_this<HttpClient> {
 public:
  using Done = std::function<void(HttpResponse)>;

  HttpClient(HttpOrigin origin, boost::asio::io_context& context)
      : origin_(std::move(origin)), context_(context), timer_(context) {}

  /// With an empty `token` it sends no Authorization header.
  void Get(const std::string& path, const std::string& token, Done done);

  /// `Done` is not called afterwards.
  void Close();

 private:
  struct Exchange;

  void Send();
  Channel::Done Then(std::function<void(size_t)> next);
  void Read();
  void Parse();
  void Fail(const Channel::Result& result);
  void Finish();
  void Hangup();

  HttpOrigin origin_;
  boost::asio::io_context& context_;
  boost::asio::steady_timer timer_;
  std::shared_ptr<Channel> channel_;
  std::shared_ptr<Exchange> exchange_;
  std::string request_;
  Done done_;
};

}  // namespace camdirector::client
