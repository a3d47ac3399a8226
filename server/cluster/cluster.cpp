#include "cluster/cluster.h"

#include <spdlog/spdlog.h>

#include "cluster/cluster_room.h"
#include "cluster/store.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

/// For the last chapters to be stored, and the leases released.
constexpr std::chrono::seconds kStopPatience{2};
constexpr int64_t kLibraryPatienceMs = 2000;

constexpr size_t kRenewers = 2;
constexpr size_t kWriters = 4;
constexpr size_t kReaders = 4;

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
        node_{registry.options(),     registry.usage(), bus_,     *store_,
              store_->lease_length(), renewers_,        writers_, readers_,
              level_builders_},
        offers_(bus_.Subscribe(
            kOfferSubject,
            [this, &registry](const std::string& offer) {
              readers_.Run([&registry, offer] { Consider(offer, registry); });
            },
            /*share=*/true)) {}
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster() override { Stop(); }

  std::unique_ptr<Room> NewRoom(const std::string& name, PostToRoom post) override {
    return std::make_unique<ClusterRoom>(node_, name, std::move(post));
  }

  void ListElsewhere(Names listed) override {
    readers_.Run([this, listed = std::move(listed)] {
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
    return bus_.connected() && !store_->closed() ? "" : "NATS cannot be reached";
  }

  void Stop() override {
    if (!store_) return;
    offers_.reset();
    store_->GiveUpAt(WallClock::now() + kStopPatience);
    for (Workers* workers : {&level_builders_, &readers_, &renewers_, &writers_}) workers->Join();
    bus_.Close();
    store_.reset();
    nats_CloseAndWait(kLibraryPatienceMs);
  }

 private:
  /// Any question opens a room, which finds the owner or takes its place.
  static void Consider(const std::string& bytes, Registry& registry) {
    node::Offer offer;
    if (!offer.ParseFromString(bytes) || !IsAName(offer.session())) return;
    try {
      registry.Open(offer.session())->Describe(v1::ROLE_CREW, [](const auto&... /*answer*/) {});
    } catch (const Refusal& stopping) {
      spdlog::debug("an offer is passed over: {}", stopping.what());
    }
  }

  std::unique_ptr<Store> store_;
  Bus bus_;
  Workers renewers_{kRenewers};
  Workers writers_{kWriters};
  Workers readers_{kReaders};
  Workers level_builders_{1};
  Node node_;
  Bus::Subscription offers_;
};

}  // namespace

std::unique_ptr<Hosting> HostOnNats(const ClusterOptions& options, Registry& registry) {
  auto cluster = std::make_unique<Cluster>(options, registry);
  spdlog::info("joined the cluster on NATS");
  return cluster;
}

}  // namespace camdirector
