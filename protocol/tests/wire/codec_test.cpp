#include <gtest/gtest.h>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/handshake.hpp>
#include <seamless/protocol/input_extras.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/reliable_channel.hpp>
#include <seamless/protocol/ticket.hpp>
#include <seamless/sim/random.hpp>

namespace seamless::protocol {
namespace {

using namespace std::chrono_literals;

TEST(Address, ReadsBothFamiliesAndNothingElse) {
  for (const char* text : {"127.0.0.1:7777", "0.0.0.0:0", "[::1]:7777", "[2001:db8::5]:65535"}) {
    EXPECT_EQ(to_string(parse_address(text).value()), text);
  }
  for (const char* text : {"", "7777", ":7777", "1.2.3.4", "1.2.3.4:", "1.2.3.4:65536", "::1:7777",
                           "1.2.3.4:-1", "1.2.3.4:7x", "[:7", "example.com:7777"}) {
    EXPECT_FALSE(parse_address(text)) << text;
  }
  EXPECT_TRUE(parse_address("127.9.9.9:1")->is_loopback());
  EXPECT_TRUE(parse_address("[::1]:1")->is_loopback());
  EXPECT_FALSE(parse_address("[::]:1")->is_loopback());
}

TEST(Name, IsShortPrintableUtf8) {
  for (const std::string name : {"", "Ana", "Zoë 猫 🙂", "<b>"})
    EXPECT_TRUE(is_valid_name(name));
  for (const std::string name : {"a\nb", "\x1b[2J", "\xC2\x9B", "\xFF", "\xC0\xAF", "\xE7\x8C",
                                 "\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(is_valid_name(name)) << testing::PrintToString(name);
  }
  EXPECT_FALSE(is_valid_name(std::string("a\0b", 3)));
  EXPECT_TRUE(is_valid_name(std::string(64, 'a')));
  EXPECT_FALSE(is_valid_name(std::string(65, 'a')));
}

TEST(Widen, FindsTheNearestNumberOnEitherSideOfAWrap) {
  EXPECT_EQ(widen<std::uint16_t>(2, 65'530), 65'538U);
  EXPECT_EQ(widen<std::uint16_t>(65'530, 65'538), 65'530U);
  EXPECT_EQ(widen<std::uint32_t>(1, 0x2'FFFF'FFFF), 0x3'0000'0001U);
}

TEST(Handshake, NoAnswerIsLongerThanWhatAskedForIt) {
  const std::size_t hello = encode_handshake(Hello{}).size;
  EXPECT_LE(encode_handshake(Retry{}).size, hello);
  EXPECT_LE(encode_handshake(Response{}).size, hello);

  const Datagram future = encode_handshake(Hello{.version = 99});
  for (std::size_t size = 0; size < encode_handshake(Reject{}).size; ++size) {
    EXPECT_FALSE(decode_handshake(future.bytes().first(size)));
  }
  EXPECT_EQ(std::get<Hello>(decode_handshake(future.bytes()).value()).version, 99);
}

TEST(Payload, TheLargestOfEachKindFitsADatagram) {
  const Bytes content(max_content_bytes, 1);
  const ByteView extras = ByteView(content).first(7 * max_inputs_per_packet);
  const std::string name(max_name_bytes, 'n');
  for (const Payload& payload : std::vector<Payload>{
           SnapshotPayload{.receipt = InputReceipt{}, .delta = content}, Segment{1, 1, 1, content},
           Join{name, name, name, true, {1}}, Leave{Reason::kicked, std::string(5000, 'd')},
           Input{.buttons = ByteView(content).first(max_inputs_per_packet), .extras = extras}}) {
    Plaintext plaintext;
    encode_payload(payload, plaintext);
    EXPECT_EQ(decode_payload(plaintext).value().index(), payload.index());
  }
}

TEST(Payload, FitsADatagramOfAnySizeHoweverItsContentIsSplit) {
  const Bytes content(max_content_bytes, 1);
  for (std::size_t size = least_datagram_limit; size <= max_datagram_bytes; ++size) {
    const ByteView both = ByteView(content).first(content_bytes_in(size));
    std::vector<Payload> payloads{
        Segment{1, 1, 1, ByteView(content).first(content_bytes_in(size))}};
    for (std::size_t split = 0; split <= 4; ++split) {
      payloads.emplace_back(
          SnapshotPayload{.delta = both.subspan(split), .fields = both.first(split)});
    }
    for (const Payload& payload : payloads) {
      Plaintext plaintext;
      encode_payload(payload, plaintext);
      ASSERT_LE(plaintext.size + max_datagram_bytes - max_plaintext_bytes, size);
    }
  }
}

TEST(Payload, ASnapshotHasItsWholeTickOnlyWithNoBaseline) {
  const Bytes delta{1, 2, 3};
  const Bytes fields{4, 5};
  for (const std::uint8_t age : {0, 2}) {
    Plaintext plaintext;
    encode_payload(
        SnapshotPayload{.tick = 0x12345678, .baseline_age = age, .delta = delta, .fields = fields},
        plaintext);
    const auto snapshot = std::get<SnapshotPayload>(decode_payload(plaintext).value());
    EXPECT_EQ(snapshot.tick, age == 0 ? 0x12345678U : 0x5678U);
    EXPECT_TRUE(std::ranges::equal(snapshot.delta, delta));
    EXPECT_TRUE(std::ranges::equal(snapshot.fields, fields));
    plaintext.size -= delta.size() + 1;
    EXPECT_FALSE(decode_payload(plaintext));
  }
}

TEST(Extras, ComeBackAsTheyWentAndCostNothingWhenUnused) {
  const std::vector<sim::PlayerInput> inputs{
      {1}, {0xFFFF, -127, 127, 0xFFFF, 255}, {0x8000, -127, 0, 0x00FF, 255}, {2}, {3}};
  Bytes extras;
  encode_extras(inputs, extras);
  ExtrasReader reader(extras);
  for (const sim::PlayerInput& input : inputs) {
    EXPECT_EQ(reader.next(static_cast<sim::Buttons>(input.buttons)), input);
  }
  encode_extras(std::span(inputs).last(2), extras);
  EXPECT_TRUE(extras.empty());
}

TEST(Message, CarriesAModesClassesAndRejectsImpossibleOnes) {
  Stage stage{
      .classes = {{.name = "bomb",
                   .fields = {{"fuse", sim::FieldType::number, 0, 9, 0.5, 3, sim::SeenBy::owner}},
                   .shape = sim::ShapeKind::polygon,
                   .outline = sim::Polygon::of({{-1, -1}, {1, 1}}),
                   .material = {.density = 2, .bounciness = 0.5F},
                   .gravity_scale = -1,
                   .reports_contacts = true}}};
  EXPECT_TRUE(decode_message(encode_message(stage)) == Message(stage));
  stage.classes[0].fields[0].precision = 0;
  EXPECT_FALSE(decode_message(encode_message(stage)));
}

TEST(Payload, PassesOverWhatALaterReleaseAdds) {
  Plaintext plaintext{.kind = 200, .size = 3};
  EXPECT_TRUE(std::holds_alternative<UnknownPayload>(decode_payload(plaintext).value()));
  encode_payload(Leave{static_cast<Reason>(200)}, plaintext);
  EXPECT_EQ(std::get<Leave>(decode_payload(plaintext).value()).reason, Reason::unknown);
}

TEST(Message, EveryKindComesBackAsItWent) {
  const std::string binary("\0\xFF", 2);
  const std::vector<Message> messages{UnknownMessage{},
                                      Welcome{3, "arena", "race", std::uint64_t{1} << 40U},
                                      Stage{9,
                                            true,
                                            "meadow",
                                            {1, 2},
                                            500,
                                            {.tick_rate = 120, .player = {.run_speed = 7.3F}},
                                            {},
                                            sim::ScriptsHash{3}},
                                      LevelRequest{9, true},
                                      LevelChunk{{1, 2, 3}, 70},
                                      Draining{120},
                                      AbilitiesRequest{9},
                                      AbilityScripts{{{"abilities.lua", binary}, {"a/b.lua", ""}}},
                                      sim::PlayerJoined{{3, "Ana", "", true}},
                                      sim::PlayerLeft{3},
                                      sim::PlayerTuned{3, {.jump_speed = 21}},
                                      sim::Event{77, sim::EventType::checkpoint, 3, 2, {1.5F, -2}},
                                      sim::GameMessage{binary},
                                      sim::StatePublished{"key", binary},
                                      sim::Result{"Ana wins", {{{3, "Ana"}, 1, 12.5, "record"}}}};
  ASSERT_EQ(messages.size(), std::variant_size_v<Message>);
  for (const Message& message : messages) {
    EXPECT_TRUE(decode_message(encode_message(message)) == message) << message.index();
  }
}

TEST(Message, RefusesAbilitiesOverTheirLimit) {
  const std::string text(sim::script_limit::bytes_for_clients, ' ');
  EXPECT_FALSE(decode_message(encode_message(AbilityScripts{{{"abilities.lua", text}}})));
}

TEST(Message, KeepsAccountsFromOtherPlayersAndRejectsImpossibleIds) {
  const auto joined = decode_message(encode_message(sim::PlayerJoined{{3, "Ana", "acct-7"}}));
  EXPECT_EQ(std::get<sim::PlayerJoined>(joined.value()).player.account, "");
  EXPECT_FALSE(decode_message(encode_message(sim::PlayerLeft{64})));
  EXPECT_FALSE(decode_message(Bytes{1, 2, 3}));
}

/// Two channels, whose sequence numbers are about to wrap, over a link that loses and reorders.
class Stream : public testing::Test {
 protected:
  void exchange(double loss) {
    now_ += 10ms;
    for (const std::size_t from : {0, 1}) {
      while (const auto segment = ends_[from].poll(now_, 100ms)) {
        Plaintext plaintext;
        encode_payload(*segment, plaintext);
        for (int copies = random_.chance(0.1) ? 2 : 1; copies > 0; --copies) {
          if (random_.chance(loss)) continue;
          in_flight_.emplace(now_ + random_.below(80) * 1ms, std::pair(1 - from, plaintext));
        }
      }
    }
    for (; !in_flight_.empty() && in_flight_.begin()->first <= now_;
         in_flight_.erase(in_flight_.begin())) {
      const auto& [to, plaintext] = in_flight_.begin()->second;
      ends_[to].receive(std::get<Segment>(decode_payload(plaintext).value()), now_);
    }
  }

  sim::Random random_{1};
  Time now_;
  std::array<ReliableChannel, 2> ends_{{{65'500, 20'000}, {65'500, 20'000}}};
  std::multimap<Time, std::pair<std::size_t, Plaintext>> in_flight_;
};

TEST_F(Stream, DeliversEachMessageOnceAndInOrder) {
  std::vector<Bytes> sent;
  std::vector<Bytes> received;
  for (int turn = 0; turn < 20'000 && (sent.size() < 400 || !ends_[0].is_idle()); ++turn) {
    const Bytes message(random_.below(random_.chance(0.1) ? 20'000 : 50), sent.size());
    if (sent.size() < 400 && ends_[0].send(message)) sent.push_back(message);
    exchange(0.3);
    while (auto next = ends_[1].next_message()) received.push_back(*next);
  }
  EXPECT_EQ(sent.size(), 400U);
  EXPECT_TRUE(received == sent);
  EXPECT_TRUE(ends_[0].is_idle());
}

TEST_F(Stream, WaitsForAReaderThatPauses) {
  std::size_t accepted = 0;
  for (int turn = 0; turn < 1000; ++turn) {
    accepted += ends_[0].send(Bytes(1000)) ? 1 : 0;
    exchange(0.1);
  }
  EXPECT_EQ(accepted, ReliableChannel::max_queued_bytes / 1004);
  EXPECT_GT(ends_[0].stalled_for(now_), 9s);

  for (int turn = 0; turn < 2000; ++turn) {
    while (ends_[1].next_message()) --accepted;
    exchange(0.1);
  }
  EXPECT_EQ(accepted, 0U);
  EXPECT_EQ(ends_[0].stalled_for(now_), 0s);
}

TEST_F(Stream, BreaksOnAMessageOverItsLimit) {
  ASSERT_TRUE(ends_[0].send(Bytes(20'001)));
  for (int turn = 0; turn < 20; ++turn) exchange(0);
  EXPECT_FALSE(ends_[1].next_message());
  EXPECT_TRUE(ends_[1].is_broken());
}

TEST_F(Stream, IgnoresAnAcknowledgementOfWhatWasNeverSent) {
  ASSERT_TRUE(ends_[0].send(Bytes(10)));
  ASSERT_TRUE(ends_[0].poll(now_, 100ms));
  ends_[0].receive({.next_expected = 65'502}, now_);
  EXPECT_EQ(ends_[0].queued_bytes(), 14U);
}

}  // namespace
}  // namespace seamless::protocol
