#include "cluster/cluster.h"

#include <spdlog/spdlog.h>

#include <boost/asio/strand.hpp>

#include "cluster/caretaker.h"
#include "cluster/cluster_room.h"
#include "cluster/segment_exchange.h"
#include "cluster/store.h"
#include "cluster/subjects.h"
#include "host/rooms/room_runner.h"

namespace camdirector {
namespace {

/// How long a stopping node allows for its last chapters to be stored and its leases released.
constexpr std::chrono::seconds kStopPatience{2};
constexpr int64_t kLibraryPatienceMs = 2000;

template <typename Executor>
PostWork PostTo(Executor executor) {
  return [executor](std::function<void()> work) { asio::post(executor, std::move(work)); };
}

/// Whoever else uses NATS could put anything in a subject.
bool IsAName(const std::string& session) {
  try {
    CheckName("session", session);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

class Cluster final : public Hosting {
 public:
  Cluster(const ClusterOptions& options, Registry& registry)
      : store_(std::make_unique<Store>(options)),
        bus_(options),
        registry_(registry),
        offers_(bus_.Subscribe(kOfferSubject, [this](const std::string& offer) {
          node_.read([this, offer] { Consider(offer); });
        })) {}

  ~Cluster() override { Stop(); }

  std::unique_ptr<Room> NewRoom(const std::string& name, const HostOptions& /*options*/,
                                Usage& /*usage*/, PostToRoom post) override {
    return std::make_unique<ClusterRoom>(node_, name, std::move(post));
  }

  void ListElsewhere(Names listed) override {
    node_.read([this, listed = std::move(listed)] {
      std::vector<std::string> names;
      try {
        names = store_->SessionsWithLogs();
      } catch (const NatsError& error) {
        spdlog::debug("{}", error.what());
      }
      std::erase_if(names, [](const std::string& name) { return !IsAName(name); });
      listed(names);
    });
  }

  std::string Trouble() const override {
    return bus_.connected() && !store_->closed() ? caretaker_.Trouble() : "NATS cannot be reached";
  }

  SegmentPeers& segment_peers() override { return segment_exchange_; }

  void Stop() override {
    if (!store_) return;
    offers_.reset();
    segment_exchange_.Stop();
    store_->GiveUpAt(WallClock::now() + kStopPatience);
    caretaker_.Stop();
    for (auto* threads : {&level_builders_, &rehearsers_, &readers_, &renewers_, &writers_})
      threads->join();
    bus_.Close();
    store_.reset();
    nats_CloseAndWait(kLibraryPatienceMs);
  }

 private:
  void Consider(const std::string& bytes) {
    if (node::Offer offer; offer.ParseFromString(bytes)) Adopt(offer.session(), offer.is_new());
  }

  void Adopt(const std::string& session, bool is_new) {
    try {
      if (IsAName(session)) registry_.Open(session)->Adopt(is_new);
    } catch (const Refusal& stopping) {
      spdlog::debug("an offer is passed over: {}", stopping.what());
    }
  }

  std::unique_ptr<Store> store_;
  Bus bus_;
  Registry& registry_;
  SegmentExchange segment_exchange_{bus_};
  asio::thread_pool renewers_{2};
  asio::thread_pool writers_{4};
  asio::thread_pool readers_{4};
  asio::thread_pool rehearsers_{1};
  asio::thread_pool level_builders_{1};
  Node node_{.options = registry_.options(),
             .usage = registry_.usage(),
             .bus = bus_,
             .store = *store_,
             .lease_length = store_->lease_length(),
             .renew = PostTo(renewers_.get_executor()),
             .new_write_queue = [this] { return PostTo(asio::make_strand(writers_)); },
             .read = PostTo(readers_.get_executor()),
             .rehearse = PostTo(rehearsers_.get_executor()),
             .build_level = PostTo(level_builders_.get_executor())};
  Bus::Subscription offers_;
  Caretaker caretaker_{*store_, [this](const std::string& session) { Adopt(session, false); }};
};

}  // namespace

std::unique_ptr<Hosting> HostOnNats(const ClusterOptions& options, Registry& registry) {
  auto cluster = std::make_unique<Cluster>(options, registry);
  spdlog::info("joined the cluster on NATS");
  return cluster;
}

}  // namespace camdirector
