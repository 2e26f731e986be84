// The gate and a shard, against datagrams from a stranger and from a client that has the keys.

#include <spdlog/spdlog.h>

#include "../../protocol/fuzz/support/harness.hpp"
#include "core/gate/join.hpp"
#include "testbed.hpp"

namespace seamless::fuzz {
namespace {

using namespace std::chrono_literals;

class Peer final : server::Outbox {
 public:
  explicit Peer(ByteView input)
      : choices_(input),
        server_({.games = {testbed::game_of(
                     {}, levels(),
                     {{"input.buttons", "16"}, {"input.stick", "true"}, {"input.aim", "true"}})}},
                1, *this, now_) {}

  void run() {
    // The handshake is slow, and has nothing to find when it is sound, so it is mostly left out.
    if (choices_.number() < 8) return join_through_gate();
    const SessionKeys keys{Key{1}, Key{2}};
    const auto admitted = server::join_room(
        server_.directory(),
        {{.room = "r"}, {}, {}, {keys.receive, keys.send}, route(), any_version()}, now_);
    SecureChannel channel(keys, std::get<Accept>(admitted).connection_id, 1);
    server_.advance(now_);
    for (int steps = 0; choices_.any_left() && steps < 64; ++steps) step(channel);
  }

 private:
  static const sim::Playlist& levels() {
    static const sim::Playlist flat{sim::compile_level(testbed::flat_level("flat", 20))};
    return flat;
  }

  std::uint16_t any_version() { return choices_.number() < 192 ? protocol_version : 1; }

  server::Route route() const { return {{.port = port_}}; }

  void send(const server::Route& /*route*/, ByteView datagram) override {
    require(datagram.size() <= max_datagram_bytes);
    last_answer_.assign(datagram.begin(), datagram.end());
  }

  HandshakePacket ask(const Hello& hello) {
    server_.receive(encode_handshake(hello).bytes(), route(), now_);
    return decode_handshake(last_answer_).value();
  }

  void seal(SecureChannel& channel, const Plaintext& plaintext) {
    Datagram datagram;
    channel.seal(plaintext, datagram);
    server_.receive(datagram.bytes(), route(), now_);
  }

  void join_through_gate() {
    Hello hello{.version = any_version()};
    NoiseHandshake noise(NoiseHandshake::Side::initiator, hello.prologue(), open_key, Key{9});
    std::ranges::copy(noise.write({}).value(), hello.noise.begin());
    hello.cookie = std::get<Retry>(ask(hello)).cookie;
    const Bytes id = noise.read(std::get<Response>(ask(hello)).noise).value();
    SecureChannel channel(noise.split(), Choices(id).number<ConnectionId>(), 0);
    const Join join{choices_.text(), choices_.text(), choices_.text(), choices_.number() > 200};
    seal(channel, damaged(join, choices_));
    server_.advance(now_);
    server_.advance(now_ + 50ms);
  }

  void step(SecureChannel& channel) {
    switch (choices_.number() % 8) {
      case 0:
        return server_.receive(choices_.bytes(), route(), now_);
      case 1:
        return seal(channel, raw_plaintext(choices_));
      case 2:
        return seal(channel, damaged(any_input(), choices_));
      case 3:
        return seal(channel, damaged(Segment{choices_.number(), choices_.number<std::uint64_t>(),
                                             choices_.number(), choices_.bytes()},
                                     choices_));
      case 4: {
        const Bytes bytes =
            framed(choices_.number() < 128 ? Message(sim::GameMessage{choices_.text()})
                                           : LevelRequest{choices_.number()});
        return seal(channel, damaged(Segment{.sequence = ++sequence_, .data = bytes}, choices_));
      }
      case 5:
        port_ = choices_.number();
        return seal(channel, damaged(PathAnswer{choices_.number()}, choices_));
      default:
        return server_.advance(now_ += choices_.number() < 250 ? 20ms : 11s);
    }
  }

  Input any_input() {
    return {static_cast<std::uint32_t>(choices_.number<std::int16_t>()),
            choices_.take(choices_.number() % 70),
            choices_.number(),
            choices_.number(),
            choices_.number(),
            choices_.number<sim::BodyId>(),
            choices_.bytes()};
  }

  Choices choices_;
  Time now_{1h};
  std::uint16_t port_ = 0;
  std::uint16_t sequence_ = 0;
  Bytes last_answer_;
  testbed::InProcessServer server_;
};

}  // namespace
}  // namespace seamless::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  spdlog::set_level(spdlog::level::off);
  seamless::fuzz::Peer({data, size}).run();
  return 0;
}
