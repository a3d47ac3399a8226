#include "net/send_ring.h"

#include <liburing.h>

#include <system_error>
#include <utility>

namespace camdirector {

std::unique_ptr<SendRing> SendRing::Open(unsigned most_sends) {
  auto ring = std::make_unique<io_uring>();
  // The flag, of Linux 5.18, keeps one send's failure from holding back the rest.
  if (io_uring_queue_init(most_sends, ring.get(), IORING_SETUP_SUBMIT_ALL) != 0) return nullptr;
  return std::unique_ptr<SendRing>(new SendRing(std::move(ring)));
}

SendRing::SendRing(std::unique_ptr<io_uring> ring) : ring_(std::move(ring)) {}

SendRing::~SendRing() { io_uring_queue_exit(ring_.get()); }

void SendRing::Add(int socket, std::string_view bytes) {
  io_uring_sqe* send = io_uring_get_sqe(ring_.get());
  io_uring_prep_send(send, socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  io_uring_sqe_set_data64(send, added_++);
}

std::span<const int> SendRing::Submit() {
  results_.resize(added_);
  while (added_ > 0) {
    const int fault = -io_uring_submit_and_wait(ring_.get(), 1);
    if (fault > 0 && fault != EINTR && fault != EAGAIN)
      throw std::system_error(fault, std::generic_category(), "io_uring");
    for (io_uring_cqe* done = nullptr; io_uring_peek_cqe(ring_.get(), &done) == 0; --added_) {
      results_[io_uring_cqe_get_data64(done)] = done->res;
      io_uring_cqe_seen(ring_.get(), done);
    }
  }
  return results_;
}

}  // namespace camdirector
