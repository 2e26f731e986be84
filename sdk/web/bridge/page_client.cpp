// The one place that gives a `Client` a page's connection, clock and storage.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include <seamless/client/client.hpp>
#include <seamless/client/internal/environment.hpp>
#include <seamless/client/internal/level_cache.hpp>

#include "page.hpp"

namespace seamless::client {
namespace {

/// What WebTransport carries on any path. WebSocket keeps to it, so that a session can move.
constexpr std::uint16_t browser_datagram_bytes = 1024;

/// Datagrams that came since the last frame. When it is full, the oldest makes way.
class Inbox {
 public:
  protocol::Datagram& push() {
    if (pushed_ - popped_ == ring_.size()) ++popped_;
    return ring_[pushed_++ % ring_.size()];
  }

  bool pop(protocol::Datagram& datagram) {
    if (popped_ == pushed_) return false;
    datagram = ring_[popped_++ % ring_.size()];
    return true;
  }

 private:
  std::array<protocol::Datagram, 256> ring_{};
  std::size_t pushed_ = 0;
  std::size_t popped_ = 0;
};

protocol::Time page_time;
Inbox inbox;
std::array<std::uint8_t, protocol::max_datagram_bytes> outbox;

class PageTransport final : public Transport {
 public:
  bool open(protocol::Time /*now*/) override { return page::may_join(); }
  void send(protocol::ByteView datagram) override {
    std::ranges::copy(datagram, outbox.begin());
    page::send(datagram.size());
  }
  bool receive(protocol::Time /*now*/, protocol::Datagram& datagram) override {
    return inbox.pop(datagram);
  }
  void move_to(const protocol::Destination& destination) override {
    page::move(destination.web.c_str());
  }
  std::uint16_t largest_datagram() const override { return browser_datagram_bytes; }
};

class PageLevels final : public LevelStore {
 public:
  protocol::Bytes load(const sim::LevelHash& hash) override {
    protocol::Bytes bytes(page::load_level(hash.data(), nullptr, 0));
    page::load_level(hash.data(), bytes.data(), bytes.size());
    return bytes;
  }
  void store(const sim::LevelHash& hash, protocol::ByteView bytes) override {
    page::store_level(hash.data(), bytes.data(), bytes.size());
  }
};

Environment page_environment() {
  return {.make_transport = [](const std::string&) { return std::make_unique<PageTransport>(); },
          .now = [] { return page_time; },
          .level_store = std::make_shared<PageLevels>()};
}

}  // namespace

Client::Client(Options options) : Client(connect_through(page_environment(), std::move(options))) {}

/// The page reads its clock once a frame, since each reading makes an object for its collector.
TO_PAGE void bridge_set_time(double milliseconds) {
  page_time = protocol::Time(protocol::from_seconds(milliseconds / 1000));
}

/// Where to write a datagram that has come. Null if no server would send one of that size.
TO_PAGE std::uint8_t* bridge_arrive(std::size_t size) {
  if (size > browser_datagram_bytes) return nullptr;
  protocol::Datagram& datagram = inbox.push();
  datagram.size = size;
  return datagram.data.data();
}

TO_PAGE const std::uint8_t* bridge_outbox() { return outbox.data(); }

}  // namespace seamless::client
