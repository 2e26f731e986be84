#pragma once

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <utility>

#include <seamless/protocol/handshake.hpp>
#include <seamless/protocol/reliable_channel.hpp>
#include <seamless/protocol/secure_channel.hpp>
#include <seamless/protocol/versions.hpp>

#include "testbed.hpp"

namespace seamless::testbed {

/// The least that plays version 1 of the wire, on a link with no faults, at 60 ticks a second.
class Version1Client {
 public:
  /// Runs the testbed until it plays or is refused.
  Version1Client(Testbed& bed, protocol::Join join) : bed_(bed), link_(bed.add_link()) {
    using namespace protocol;
    Hello hello{.version = 1};
    NoiseHandshake noise(NoiseHandshake::Side::initiator, hello.prologue(), open_key);
    std::ranges::copy(noise.write({}).value(), hello.noise.begin());
    const auto greet = [&] { return decode_handshake(ask(encode_handshake(hello))).value(); };
    hello.cookie = std::get<Retry>(greet()).cookie;
    ConnectionId id = 0;
    std::memcpy(&id, noise.read(std::get<Response>(greet()).noise).value().data(), sizeof id);

    channel_.emplace(noise.split(), id, 0);
    Datagram request;
    channel_->seal(std::move(join), request);
    const Payload answer = open(ask(request)).value();
    if (const auto* refusal = std::get_if<Leave>(&answer)) {
      ending = *refusal;
      return;
    }
    const auto& accept = std::get<Accept>(answer);
    channel_.emplace(noise.split(), accept.connection_id, accept.first_counter);
    link_.on_frame = [this] { frame(); };
    bed.run_until([this] { return ending || (welcome && !frames_.empty()); });
  }
  Version1Client(const Version1Client&) = delete;
  ~Version1Client() { link_.on_frame = nullptr; }

  const protocol::Frame& newest() const { return frames_.rbegin()->second.first; }
  protocol::Reason reason() const { return ending ? ending->reason : protocol::Reason::unknown; }

  sim::Buttons buttons = 0;
  std::optional<protocol::Welcome> welcome;
  std::optional<protocol::Leave> ending;
  int snapshots = 0;
  /// Those that did not decode, failed their checksum or had fields.
  int bad_snapshots = 0;

 private:
  protocol::Bytes ask(const protocol::Datagram& request) {
    link_.send(request.bytes());
    std::optional<protocol::Bytes> answer;
    bed_.run_until([&] { return (answer = link_.receive()).has_value(); });
    return answer.value();
  }

  std::optional<protocol::Payload> open(protocol::ByteView datagram) {
    const bool is_new =
        channel_->open(datagram, plaintext_) == protocol::SecureChannel::Verdict::newest;
    return is_new ? protocol::version1.decode(plaintext_) : std::nullopt;
  }

  void send(const protocol::Payload& payload) {
    protocol::Plaintext plaintext;
    protocol::version1.encode(payload, plaintext);
    protocol::Datagram datagram;
    channel_->seal(plaintext, datagram);
    link_.send(datagram.bytes());
  }

  void take(const protocol::SnapshotPayload& payload) {
    const protocol::FrameCodec& codec = protocol::version1.frames;
    State baseline;
    if (payload.baseline_age > 0) baseline = frames_.at(payload.tick - payload.baseline_age);
    State state{{payload.tick}, baseline.second};
    const auto entities = protocol::apply_motor_delta(payload.delta, state.second);
    if (entities && codec.decode(baseline.first, *entities, 60, state.first) &&
        (codec.checksum(state.first) ^ protocol::checksum(state.second)) == payload.checksum &&
        payload.fields.empty()) {
      frames_[payload.tick] = std::move(state);
      ++snapshots;
    } else {
      ++bad_snapshots;
    }
  }

  void frame() {
    using namespace protocol;
    while (const auto datagram = link_.receive()) {
      std::visit(Overloaded{[&](const SnapshotPayload& snapshot) { take(snapshot); },
                            [&](const Segment& segment) { stream_.receive(segment, bed_.now()); },
                            [&](const Leave& leave) { ending = leave; }, [](const auto&) {}},
                 open(*datagram).value_or(UnknownPayload{}));
    }
    while (const auto bytes = stream_.next_message()) {
      const Message message = decode_message(*bytes).value();
      if (const auto* first = std::get_if<Welcome>(&message)) welcome = *first;
    }
    stream_.ping();
    send(stream_.poll(bed_.now(), std::chrono::seconds(1)).value());
    if (frames_.empty()) return;
    const auto tick = static_cast<std::uint32_t>(newest().tick);
    const Bytes held(8, buttons);
    send(Input{tick + 8, held, tick, 0, static_cast<std::uint8_t>(snapshots)});
  }

  using State = std::pair<protocol::Frame, sim::Motor>;

  Testbed& bed_;
  Link& link_;
  std::optional<protocol::SecureChannel> channel_;
  protocol::Plaintext plaintext_;
  protocol::ReliableChannel stream_{1, protocol::ReliableChannel::max_queued_bytes};
  std::map<sim::Tick, State> frames_;
};

}  // namespace seamless::testbed
