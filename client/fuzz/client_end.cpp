// A client's session, against a server that has the keys, and its handshake against a stranger.

#include "../../protocol/fuzz/support/harness.hpp"
#include "connection/session.hpp"

namespace seamless::fuzz {
namespace {

using namespace std::chrono_literals;

class Peer {
 public:
  explicit Peer(ByteView input) : choices_(input) {}

  void run() {
    if (choices_.number() < 4) return answer_hello();
    for (int steps = 0; choices_.any_left() && steps < 64; ++steps) step();
  }

 private:
  void answer_hello() {
    client::Handshake handshake({}, {}, now_);
    Datagram hello;
    require(handshake.poll(now_, hello));
    const Echo echo = std::get<Hello>(decode_handshake(hello.bytes()).value()).echo();
    for (int steps = 0; choices_.any_left() && steps < 4; ++steps) {
      Bytes answer{choices_.number()};
      answer.insert(answer.end(), echo.begin(), echo.end());
      for (const std::uint8_t byte : choices_.bytes()) answer.push_back(byte);
      require(
          !std::holds_alternative<client::Handshake::Admission>(handshake.receive(answer, now_)));
    }
  }

  void seal(const Plaintext& plaintext) {
    Datagram datagram;
    channel_.seal(plaintext, datagram);
    session_.receive(datagram.bytes(), now_);
  }

  void step() {
    switch (choices_.number() % 6) {
      case 0:
        session_.receive(choices_.bytes(), now_);
        return;
      case 1:
        return seal(raw_plaintext(choices_));
      case 2: {
        const Bytes bytes = framed(any_message());
        return seal(damaged(Segment{choices_.number(), 0, ++sequence_, bytes}, choices_));
      }
      case 3:
        return send_snapshot();
      default:
        return frame();
    }
  }

  Message any_message() {
    switch (choices_.number() % 5) {
      case 0:
        return Welcome{.player = choices_.number(), .tick = tick_ = choices_.number<sim::Tick>()};
      case 1:
        return Stage{.level_bytes = choices_.number()};
      case 2:
        return LevelChunk{Bytes(choices_.number()), choices_.number()};
      case 3:
        return sim::Result{choices_.text(), {{{0, choices_.text()}}}};
      default:
        return sim::StatePublished{choices_.text(), choices_.text()};
    }
  }

  /// With the checksum of an empty frame, so that some pass.
  void send_snapshot() {
    tick_ += choices_.number<std::int8_t>();
    const InputReceipt receipt{choices_.number<std::int16_t>(), choices_.number(),
                               choices_.number()};
    seal(damaged(SnapshotPayload{.tick = static_cast<std::uint32_t>(tick_),
                                 .checksum = checksum(Frame{tick_}),
                                 .baseline_age = choices_.number(),
                                 .stage = static_cast<std::uint8_t>(choices_.number() / 128),
                                 .receipt = receipt,
                                 .delta = choices_.bytes(),
                                 .fields = choices_.bytes()},
                 choices_));
  }

  /// Whatever it was told, a frame's loops end.
  void frame() {
    now_ += choices_.number() * 2ms;
    while (session_.next_message()) {
    }
    session_.request_level();
    int turns = 0;
    while (session_.inputs() != nullptr && session_.inputs()->advance(now_, {}))
      require(++turns < 200);
    for (Datagram datagram; session_.poll(now_, datagram);) require(++turns < 400);
  }

  Choices choices_;
  Time now_{1h};
  sim::Tick tick_ = 0;
  std::uint16_t sequence_ = 0;
  SecureChannel channel_{{Key{1}, Key{2}}, 1, 1};
  client::Session session_{{{Key{2}, Key{1}}, {1, 1}}, {}, now_};
};

}  // namespace
}  // namespace seamless::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  seamless::fuzz::Peer({data, size}).run();
  return 0;
}
