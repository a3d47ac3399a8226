#include "host/common/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <mutex>

#include "session/enum_name.h"

namespace camdirector {

struct Metrics::Series {
  template <typename Metric>
  prometheus::Family<Metric>& Family(prometheus::detail::Builder<Metric> builder,
                                     const std::string& name, const std::string& help) {
    return builder.Name("camdirector_" + name).Help(help).Register(registry);
  }
  prometheus::Counter* Counter(const std::string& name, const std::string& help) {
    return &Family(prometheus::BuildCounter(), name, help).Add({});
  }
  prometheus::Gauge& Gauge(const std::string& name, const std::string& help) {
    return Family(prometheus::BuildGauge(), name, help).Add({});
  }
  prometheus::Histogram& Histogram(const std::string& name, const std::string& help,
                                   const prometheus::Histogram::BucketBoundaries& buckets) {
    return Family(prometheus::BuildHistogram(), name, help).Add({}, buckets);
  }

  prometheus::Registry registry;
  prometheus::Histogram& cost =
      Histogram("tick_cost_seconds", "Time to run a tick and queue its frames",
                {1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 4e-3, 0.016, 0.1});
  prometheus::Histogram& lateness =
      Histogram("tick_lateness_seconds", "Time from when a step was due until it ran",
                {2.5e-4, 5e-4, 1e-3, 2e-3, 3e-3, 4e-3, 8e-3, 0.016, 0.05, 0.25, 1});
  prometheus::Histogram& margin =
      Histogram("buffer_margin_seconds", "Complete game time in hand beyond a step when it ran",
                {0, 0.005, 0.02, 0.05, 0.25, 1, 10, 100});
  /// In the order of `Count`.
  std::array<prometheus::Counter*, 8> counters{
      Counter("poses_sent_total", "Poses handed to a socket"),
      Counter("poses_skipped_total", "Poses that slow readers missed"),
      Counter("watcher_work_shed_total",
              "Private cameras and entity streams stopped for their cost"),
      Counter("takeovers_total", "Sessions taken over in a cluster, or after a restart"),
      Counter("recorded_bytes_total", "Bytes written to recordings"),
      Counter("recording_lost_bytes_total",
              "Bytes that a full or slow disk kept out of recordings"),
      Counter("segments_made_total", "Segments made"),
      Counter("segment_requests_total", "HTTP requests for segments and their lists")};
  prometheus::Family<prometheus::Gauge>& overloaded =
      Family(prometheus::BuildGauge(), "overloaded_sessions",
             "Sessions that cannot keep up, by cause and by their costliest camera");
  std::mutex changing_overloaded;

  prometheus::Family<prometheus::Counter>& closes =
      Family(prometheus::BuildCounter(), "closes_total", "Connections closed, by reason");
  prometheus::Gauge& connections = Gauge("connections", "Connections that have said hello");
  prometheus::Gauge& sessions = Gauge("sessions", "Sessions that run or are playing out");
  prometheus::Gauge& history = Gauge("history_bytes", "History that all sessions hold or reserve");
};

Metrics::Metrics() : series_(std::make_unique<Series>()) {}

Metrics::~Metrics() = default;

void Metrics::TicksRun(int count, Seconds cost) {
  for (int i = 0; i < count; ++i) series_->cost.Observe(cost.count() / count);
}

void Metrics::StepReleased(Seconds lateness, Seconds margin) {
  series_->lateness.Observe(lateness.count());
  series_->margin.Observe(margin.count());
}

void Metrics::Add(Count counter, size_t amount) {
  series_->counters.at(counter)->Increment(static_cast<double>(amount));
}

std::shared_ptr<void> Metrics::CountOverloaded(const std::string& cause,
                                               const std::string& camera) {
  const std::lock_guard lock(series_->changing_overloaded);
  prometheus::Gauge& count = series_->overloaded.Add({{"cause", cause}, {"camera", camera}});
  count.Increment();
  // Clients choose camera names, so a series is removed with its last session, or they would pile
  // up.
  return {&count, [&series = *series_](prometheus::Gauge* gauge) {
            const std::lock_guard held(series.changing_overloaded);
            gauge->Decrement();
            if (gauge->Value() == 0) series.overloaded.Remove(gauge);
          }};
}

void Metrics::Closed(v1::Code reason) {
  series_->closes
      .Add({{"reason", reason == v1::CODE_UNSPECIFIED ? "client_left" : EnumName(reason)}})
      .Increment();
}

std::string Metrics::Text(const Levels& levels) {
  series_->connections.Set(static_cast<double>(levels.connections));
  series_->sessions.Set(static_cast<double>(levels.sessions));
  series_->history.Set(static_cast<double>(levels.history_bytes));
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace camdirector
