#include "cluster/workers.h"

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

namespace camdirector {

namespace asio = boost::asio;

struct Workers::Pool : asio::thread_pool {
  using thread_pool::thread_pool;
};

Workers::Workers(size_t threads) : pool_(std::make_unique<Pool>(threads)) {}

Workers::~Workers() = default;

void Workers::Run(std::function<void()> work) {
  asio::post(pool_->get_executor(), std::move(work));
}

Workers::Post Workers::NewQueue() {
  return [strand = asio::make_strand(pool_->get_executor())](std::function<void()> work) {
    asio::post(strand, std::move(work));
  };
}

void Workers::Join() { pool_->join(); }

}  // namespace camdirector
