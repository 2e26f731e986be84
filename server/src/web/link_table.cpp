#include "web/link_table.hpp"

#include "core/shard/prefetcher.hpp"
#include "core/token_bucket.hpp"
#include "net/socket_address.hpp"
#include "web/backlog.hpp"

namespace seamless::server::web {
namespace {

using namespace std::chrono_literals;
using protocol::ByteView;

/// A client sends up to one datagram a tick, and 240 more a second while it downloads a level. Over
/// WebTransport each counts again as a packet.
constexpr double max_arrivals_per_s = 1000;
constexpr auto arrival_burst = 2s;
constexpr auto max_silence = 10s;

}  // namespace

class LinkTable::Link final : public http::Pipe::User {
 public:
  Link(LinkTable& table, const Route& route, http::Pipe& pipe, Admission::Permit permit)
      : table_(table),
        route_(route),
        pipe_(pipe),
        permit_(std::move(permit)),
        traffic_(table.stats_.traffic[index()]),
        heard_at_(table.now_) {
    table_.links_[route_.link] = this;
    ++table_.stats_.connections[index()];
  }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  ~Link() override {
    table_.links_.erase(route_.link);
    --table_.stats_.connections[index()];
  }

  void on_datagram(ByteView datagram) override {
    on_chatter();
    if (is_closed_) return;
    heard_at_ = table_.now_;
    ++traffic_.packets_in;
    traffic_.bytes_in += datagram.size();
    DatagramQueue* queue = table_.relay_.queue_for(datagram);
    if (queue == nullptr) return traffic_.count(Drop::malformed);
    if (!queue->push(route_, datagram)) traffic_.count(Drop::queue_full);
  }

  void on_chatter() override {
    if (!allowance_.spend(table_.now_)) close(Refusal::flood);
  }

  void on_writable() override {
    backlog_.drain([this](ByteView datagram) { return write(datagram); });
  }

  void expect_send() const { prefetch(&pipe_, 1); }

  void send(ByteView datagram) {
    on_writable();
    if (backlog_.empty() && write(datagram)) return;
    if (!backlog_.add(datagram)) traffic_.count(Drop::slow_reader);
  }

  void close_if_silent() {
    if (table_.now_ - heard_at_ > max_silence) close(Refusal::idle);
  }

 private:
  std::size_t index() const { return static_cast<std::size_t>(route_.transport); }

  bool write(ByteView datagram) {
    if (!pipe_.send(datagram)) return false;
    ++traffic_.packets_out;
    traffic_.bytes_out += datagram.size();
    return true;
  }

  void close(Refusal why) {
    if (std::exchange(is_closed_, true)) return;
    table_.count(why);
    pipe_.close();
  }

  LinkTable& table_;
  const Route route_;
  http::Pipe& pipe_;
  Admission::Permit permit_;
  Counters& traffic_;
  protocol::Time heard_at_;
  TokenBucket allowance_{max_arrivals_per_s, arrival_burst};
  Backlog backlog_;
  bool is_closed_ = false;
};

LinkTable::LinkTable(std::uint8_t thread, const Options& options, Admission& admission,
                     Relay& relay, const protocol::Address& game)
    : thread_(thread), options_(options), admission_(admission), relay_(relay), game_(game) {}

bool LinkTable::admits(const protocol::Address& peer, bool is_encrypted) {
  const std::optional<Refusal> refusal = admission_.greet(peer, is_encrypted, now_);
  if (refusal) count(*refusal);
  return !refusal;
}

LinkTable::Answer LinkTable::open(const http::Request& request, http::Pipe& pipe) {
  if (request.path != http::split_path("/v1/socket")) return failure(404, "Connect to /v1/socket.");
  if (is_overloaded_) return refuse(Refusal::overloaded);
  auto verdict = admission_.admit(request, now_);
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) return refuse(*refusal);

  const Route route{
      .remote = options_.proxies.client_of(request),
      .local = {is_wildcard(game_) ? request.local.ip : game_.ip, game_.port},
      .transport = request.method == "CONNECT" ? Transport::webtransport : Transport::websocket,
      .web_thread = thread_,
      .link = next_link_++};
  return std::make_unique<Link>(*this, route, pipe,
                                std::get<Admission::Permit>(std::move(verdict)));
}

http::Response LinkTable::refuse(Refusal refusal) {
  count(refusal);
  return response_to(refusal);
}

void LinkTable::send_queued() {
  relay_.to_web[thread_].try_take(taken_);
  // In steps, so that the cache misses of all the links overlap.
  deliveries_.clear();
  taken_.for_each([this](ByteView datagram, const Route& route) {
    // The session of a link that has closed sends on for a while, in case its client comes back.
    const auto found = links_.find(route.link);
    if (found == links_.end()) return;
    prefetch(found->second, sizeof(Link));
    deliveries_.emplace_back(found->second, datagram);
  });
  for (const auto& [link, datagram] : deliveries_) link->expect_send();
  for (const auto& [link, datagram] : deliveries_) link->send(datagram);
}

void LinkTable::sweep() {
  for (const auto& [number, link] : links_) link->close_if_silent();
}

}  // namespace seamless::server::web
