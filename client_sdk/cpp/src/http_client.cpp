#include "http_client.h"

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <utility>

#include "packing/gzip.h"

namespace camdirector::client {
namespace {

constexpr std::chrono::seconds kHttpSilence{10};
constexpr uint32_t kMostHeaderBytes = 64 << 10;

bool IsPrintable(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

HttpOrigin::HttpOrigin(const Options& options) {
  std::string_view address = options.segments;
  const bool tls = address.starts_with("https://");
  if ((!tls && !address.starts_with("http://")) || !IsPrintable(address) ||
      address.find_first_of("?#@") != std::string_view::npos) {
    throw std::runtime_error("the address of segments must be http://HOST[:PORT][/PATH], or https");
  }
  if (!tls && !options.ca_file.empty())
    throw std::runtime_error("certificates to trust are given, but the address has no https://");
  address.remove_prefix(address.find("//") + 2);
  while (address.ends_with('/')) address.remove_suffix(1);
  host_ = address.substr(0, address.find('/'));
  prefix_ = address.substr(host_.size());

  const bool has_port = host_.find(':') != std::string::npos && !host_.ends_with(']');
  const char* const usual_port = tls ? ":443" : ":80";
  dialer_.emplace(Options{.server = (tls ? "tls://" : "") + host_ + (has_port ? "" : usual_port),
                          .ca_file = options.ca_file});
}

std::string HttpOrigin::RequestFor(const std::string& path, const std::string& token) const {
  // What cannot stand in a request is replaced, so that the server refuses it.
  const auto safe = [](std::string text) {
    std::ranges::replace_if(text, [](char c) { return !IsPrintable({&c, 1}); }, '~');
    return text;
  };
  return "GET " + prefix_ + safe(path) + " HTTP/1.1\r\nHost: " + host_ + "\r\n" +
         (token.empty() ? "" : "Authorization: Bearer " + safe(token) + "\r\n") + "\r\n";
}

/// One request on one connection. Its handlers keep it alive.
struct HttpClient::Exchange {
  std::shared_ptr<Channel> channel;
  bool reuses_channel = false;
  std::string request;
  boost::beast::http::response_parser<boost::beast::http::string_body> parser;
  std::array<char, 16 << 10> space{};
  std::string unparsed;
};

void HttpClient::Get(const std::string& path, const std::string& token, Done done) {
  request_ = origin_.RequestFor(path, token);
  done_ = std::move(done);
  Send();
}

void HttpClient::Close() {
  Hangup();
  done_ = nullptr;
}

void HttpClient::Send() {
  exchange_ = std::make_shared<Exchange>();
  exchange_->reuses_channel = channel_ != nullptr;
  if (!channel_) channel_ = origin_.dialer().NewChannel(context_);
  exchange_->channel = channel_;
  exchange_->request = request_;
  exchange_->parser.header_limit(kMostHeaderBytes);
  exchange_->parser.body_limit(packing::kMostUnzippedBytes);
  exchange_->parser.eager(true);
  const auto write = [this](size_t /*nothing*/) {
    channel_->Write(exchange_->request, Then([this](size_t /*size*/) { Read(); }));
  };
  exchange_->reuses_channel ? write(0) : channel_->Connect(Then(write));
}

/// Starts the wait for one step, and returns its handler.
Channel::Done HttpClient::Then(std::function<void(size_t)> next) {
  timer_.expires_after(kHttpSilence);
  timer_.async_wait([self = shared_from_this(), exchange = exchange_](auto cancelled) {
    if (cancelled || self->exchange_ != exchange) return;
    exchange->reuses_channel = false;
    self->Fail({.error = "it does not answer"});
  });
  return [self = shared_from_this(), exchange = exchange_,
          next = std::move(next)](const Channel::Result& result) {
    if (self->exchange_ != exchange) return;
    if (result.error.empty()) return next(result.size);
    // A body with no length ends with its connection.
    const bool is_whole = exchange->parser.is_header_done() && exchange->parser.need_eof();
    is_whole ? self->Finish() : self->Fail(result);
  };
}

void HttpClient::Read() {
  channel_->Read(exchange_->space, Then([this](size_t size) {
                   exchange_->unparsed.append(exchange_->space.data(), size);
                   Parse();
                 }));
}

void HttpClient::Parse() {
  Exchange& exchange = *exchange_;
  exchange.reuses_channel = false;
  boost::system::error_code error;
  while (!error && !exchange.unparsed.empty() && !exchange.parser.is_done())
    exchange.unparsed.erase(0, exchange.parser.put(boost::asio::buffer(exchange.unparsed), error));
  if (error && error != boost::beast::http::error::need_more) {
    Fail({.error = "it does not speak HTTP (" + error.message() + "); use the --http port",
          .worth_retrying = false});
  } else {
    exchange.parser.is_done() ? Finish() : Read();
  }
}

void HttpClient::Fail(const Channel::Result& result) {
  // The other end may close a connection that is idle, and that is no fault.
  const bool was_idle = exchange_->reuses_channel;
  Hangup();
  if (was_idle) return Send();
  std::exchange(done_, nullptr)({.error = result.error, .worth_retrying = result.worth_retrying});
}

void HttpClient::Finish() {
  const std::shared_ptr<Exchange> exchange = std::exchange(exchange_, nullptr);
  timer_.cancel();
  if (!exchange->parser.keep_alive() || !exchange->unparsed.empty()) Hangup();
  auto& response = exchange->parser.get();
  std::exchange(done_, nullptr)(
      {.status = response.result_int(),
       .is_protobuf = response[boost::beast::http::field::content_type] == "application/protobuf",
       .body = std::move(response.body())});
}

void HttpClient::Hangup() {
  timer_.cancel();
  exchange_.reset();
  if (channel_) std::exchange(channel_, nullptr)->Close();
}

}  // namespace camdirector::client
