#include <fstream>
#include <set>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <sodium.h>

#include <seamless/protocol/pass.hpp>
#include <seamless/protocol/peer_channel.hpp>
#include <seamless/protocol/secure_channel.hpp>
#include <seamless/protocol/ticket.hpp>
#include <seamless/sim/random.hpp>

#include "crypto/primitives.hpp"
#include "hex.hpp"

namespace seamless::protocol {
namespace {

using Side = NoiseHandshake::Side;
using Verdict = SecureChannel::Verdict;

TEST(Cipher, EqualsLibsodiumsOwnAtEveryLengthAndRefusesEveryFlippedByte) {
  initialise_sodium();
  sim::Random random(1);
  const auto noise = [&](auto bytes) {
    for (std::uint8_t& byte : bytes) byte = random.below(256);
    return bytes;
  };
  for (std::size_t size = 0; size <= 300; ++size) {
    const Key key = noise(Key{});
    const Nonce nonce = noise(Nonce{});
    const Bytes message = noise(Bytes(size));
    Bytes associated = noise(Bytes(size % 19));
    Bytes expected(size + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(expected.data(), nullptr, message.data(), size,
                                              associated.data(), associated.size(), nullptr,
                                              nonce.data(), key.data());
    Bytes sealed(expected.size());
    encrypt(key, nonce, associated, message, sealed.data());
    ASSERT_EQ(sealed, expected) << size;

    Bytes opened(size);
    ASSERT_TRUE(decrypt(key, nonce, associated, sealed, opened.data())) << size;
    ASSERT_EQ(opened, message);
    for (Bytes* part : {&sealed, &associated}) {
      for (std::uint8_t& byte : *part) {
        const std::uint8_t bit = 1U << random.below(8);
        byte ^= bit;
        ASSERT_FALSE(decrypt(key, nonce, associated, sealed, opened.data())) << size;
        byte ^= bit;
      }
    }
  }
}

TEST(Noise, MatchesThePublishedVector) {
  std::ifstream file(SEAMLESS_SHARED_DIR "/specs/noise-nnpsk0.json");
  if (!file) GTEST_SKIP() << "the vector is not there";
  const auto vector = nlohmann::json::parse(file);
  const auto text = [](const nlohmann::json& value) { return value.get<std::string>(); };
  const auto side = [&](Side which, const std::string& prefix) {
    return NoiseHandshake(which, from_hex(text(vector[prefix + "prologue"])),
                          key_from_hex(text(vector[prefix + "psks"][0])),
                          key_from_hex(text(vector[prefix + "ephemeral"])));
  };
  std::array sides{side(Side::initiator, "init_"), side(Side::responder, "resp_")};

  ASSERT_EQ(vector["messages"].size(), 6U);
  for (std::size_t i = 0; i < 6; ++i) {
    const Bytes payload = from_hex(text(vector["messages"][i]["payload"]));
    NoiseHandshake& sender = sides[i % 2];
    NoiseHandshake& receiver = sides[1 - i % 2];
    Bytes message(payload.size() + tag_bytes);
    if (i < 2) {
      message = sender.write(payload).value();
      EXPECT_EQ(receiver.read(message), payload);
    } else {
      encrypt(sender.split().send, nonce_of(i / 2 - 1), {}, payload, message.data());
      EXPECT_EQ(sender.split().send, receiver.split().receive);
    }
    EXPECT_EQ(to_hex(message), text(vector["messages"][i]["ciphertext"])) << "message " << i;
  }
  for (const auto& each : sides) EXPECT_EQ(to_hex(each.hash()), text(vector["handshake_hash"]));
}

TEST(Noise, NeedsTheSameKeyAndPrologue) {
  const Bytes first = NoiseHandshake(Side::initiator, Bytes{1}, Key{1}).write({}).value();
  EXPECT_TRUE(NoiseHandshake(Side::responder, Bytes{1}, Key{1}).read(first));
  EXPECT_FALSE(NoiseHandshake(Side::responder, Bytes{1}, Key{2}).read(first));
  EXPECT_FALSE(NoiseHandshake(Side::responder, Bytes{2}, Key{1}).read(first));
}

TEST(Noise, SurvivesAForgedReply) {
  NoiseHandshake client(Side::initiator, {}, Key{1});
  NoiseHandshake server(Side::responder, {}, Key{1});
  ASSERT_TRUE(server.read(client.write({}).value()));
  const Bytes reply = server.write({}).value();
  Bytes forged = reply;
  forged.back() ^= 1U;
  EXPECT_FALSE(client.read(forged));
  EXPECT_FALSE(client.read(Bytes(reply.size(), 0))) << "a weak key";
  ASSERT_TRUE(client.read(reply));
  EXPECT_EQ(client.split().send, server.split().receive);
}

struct ChannelPair {
  explicit ChannelPair(std::uint64_t first = 1)
      : sender({Key{1}, Key{2}}, 7, first), receiver({Key{2}, Key{1}}, 7, first) {}

  Datagram seal() {
    Datagram datagram;
    sender.seal(PathChallenge{42}, datagram);
    return datagram;
  }
  Verdict open(ByteView datagram) { return receiver.open(datagram, plaintext); }

  SecureChannel sender;
  SecureChannel receiver;
  Plaintext plaintext;
};

TEST(SecureChannel, RejectsEveryFlippedBitAndEveryTruncation) {
  ChannelPair pair;
  const Datagram sound = pair.seal();
  for (std::size_t bit = 0; bit < sound.size * 8; ++bit) {
    Datagram damaged = sound;
    damaged.data[bit / 8] ^= 1U << (bit % 8);
    EXPECT_GE(pair.open(damaged.bytes()), Verdict::replayed) << "bit " << bit;
    EXPECT_EQ(pair.open(sound.bytes().first(bit / 8)), Verdict::unauthentic);
  }
  EXPECT_EQ(pair.open(sound.bytes()), Verdict::newest) << "forgeries must not move the window";
  EXPECT_EQ(std::get<PathChallenge>(decode_payload(pair.plaintext).value()).token, 42U);
}

TEST(SecureChannel, DoesNotOpenItsOwnPackets) {
  ChannelPair pair;
  EXPECT_EQ(pair.sender.open(pair.seal().bytes(), pair.plaintext), Verdict::unauthentic);
}

TEST(SecureChannel, OpensEachPacketOnceInAnyOrderAcrossTheCounterWrap) {
  ChannelPair pair((std::uint64_t{1} << 32U) - 300);
  std::vector<Datagram> packets(600);
  for (Datagram& packet : packets) packet = pair.seal();

  sim::Random random(1);
  std::set<std::size_t> opened;
  for (std::size_t turn = 0; turn < 2000; ++turn) {
    const std::size_t number = turn / 4 + random.below(100);
    const bool is_newest = opened.empty() || number > *opened.rbegin();
    const bool is_fresh = is_newest || (*opened.rbegin() - number < 64 && !opened.contains(number));
    const Verdict fresh = is_newest ? Verdict::newest : Verdict::overtaken;
    ASSERT_EQ(pair.open(packets[number].bytes()), is_fresh ? fresh : Verdict::replayed) << turn;
    if (is_fresh) opened.insert(number);
  }
  EXPECT_GT(pair.receiver.next_expected(), std::uint64_t{1} << 32U);
}

const Claims claims{"acct-7", "Zoë", "arena", "meadow", "play.example:7777", 1'900'000'000, true};

TEST(Ticket, CarriesItsClaimsThroughText) {
  KeyRing keys;
  add_key(keys);
  const Ticket ticket =
      parse_ticket(format_ticket(mint_ticket(keys.back(), claims)) + "\n").value();
  const OpenedTicket opened = open_ticket(keys, ticket.sealed).value();
  EXPECT_EQ(opened.claims, claims);
  EXPECT_EQ(opened.secret, ticket.secret);
}

TEST(Ticket, HasVersionTwoOnlyIfItSaysMoreThanVersionOneCan) {
  KeyRing keys;
  add_key(keys);
  EXPECT_EQ(mint_ticket(keys.back(), claims).sealed[0], 1);
  for (const auto add : std::vector<void (*)(Claims&)>{
           [](Claims& more) { more.game = "party"; }, [](Claims& more) { more.public_only = true; },
           [](Claims& more) { more.join_only = true; },
           [](Claims& more) {
             more.data = {{"team", "blå"}, {"a.b", ""}};
           },
           [](Claims& more) {
             more.setup = {{"b", "a"}, 12, {{"laps", "3"}}, {{"physics.gravity", "9"}}, true};
           }}) {
    Claims more = claims;
    add(more);
    const Ticket ticket = mint_ticket(keys.back(), more);
    EXPECT_EQ(ticket.sealed[0], 2);
    EXPECT_EQ(open_ticket(keys, ticket.sealed).value().claims, more);
  }
}

TEST(Ticket, IsNotMintedIfItsHelloWouldNotFit) {
  Claims large = claims;
  large.setup.levels.assign(20, std::string(60, 'x'));
  EXPECT_THROW(mint_ticket({}, large), std::invalid_argument);
  large = claims;
  large.data = {{"line", "a\nb"}};
  EXPECT_THROW(mint_ticket({}, large), std::invalid_argument);
}

TEST(Pass, IsToldFromATicketAndShowsOnlyItsId) {
  const Pass pass = Pass::of(ResumeKey{1}).value();
  const Ticket ticket = parse_ticket(format_ticket(pass.ticket())).value();
  EXPECT_EQ(Pass::id_in(ticket.sealed), pass.id());
  EXPECT_EQ(Pass(ticket.secret), pass);
  EXPECT_NE(Pass::of(ResumeKey{2})->id(), pass.id());
  EXPECT_FALSE(Pass::of(ResumeKey{}));
  EXPECT_FALSE(Pass::id_in(mint_ticket({}, claims).sealed));
}

TEST(PeerChannel, AcceptsNothingTwiceLateOrAltered) {
  PeerChannel source({Key{1}, Key{2}});
  PeerChannel target({Key{2}, Key{1}});
  const Bytes lost = source.seal(Bytes{1});
  const Bytes sealed = source.seal(Bytes{2, 3});
  for (std::size_t place = 0; place < sealed.size(); ++place) {
    Bytes altered = sealed;
    altered[place] ^= 1U;
    EXPECT_FALSE(target.open(altered));
    EXPECT_FALSE(target.open(ByteView(sealed).first(place)));
  }
  EXPECT_FALSE(source.open(sealed));
  EXPECT_EQ(target.open(sealed), (Bytes{2, 3}));
  EXPECT_FALSE(target.open(sealed));
  EXPECT_FALSE(target.open(lost));
}

TEST(Ticket, OpensWhileItsKeyIsOnTheRing) {
  KeyRing keys;
  add_key(keys);
  const Ticket old = mint_ticket(keys.back(), claims);
  add_key(keys);
  EXPECT_TRUE(open_ticket(keys, old.sealed));
  keys.erase(keys.begin());
  EXPECT_FALSE(open_ticket(keys, old.sealed));
  EXPECT_TRUE(open_ticket(keys, mint_ticket(keys.back(), claims).sealed));
}

TEST(Ticket, RejectsAnyChange) {
  const KeyRing keys{{1, Key{9}}, {3, Key{9}}};
  const Bytes sound = mint_ticket(keys.front(), claims).sealed;
  for (std::size_t bit = 0; bit < sound.size() * 8; ++bit) {
    Bytes changed = sound;
    changed[bit / 8] ^= 1U << (bit % 8);
    EXPECT_FALSE(open_ticket(keys, changed)) << "bit " << bit;
    EXPECT_FALSE(open_ticket(keys, ByteView(sound).first(bit / 8)));
  }
  EXPECT_FALSE(parse_ticket("not a ticket!"));
  EXPECT_FALSE(parse_ticket(""));
  EXPECT_THROW(mint_ticket(keys.front(), {.server = "a:1"}), std::invalid_argument);
}

TEST(KeyFile, ReadsVersionOneAsAnEditorMayHaveSavedIt) {
  const std::string secret(64, 'a');
  const KeyRing keys =
      parse_keys("\xEF\xBB\xBFseamless-keys 1\r\n\r\n# old\r\n7 " + secret + "\r\n");
  ASSERT_EQ(keys.size(), 1U);
  EXPECT_EQ(format_keys(keys), "seamless-keys 1\n7 " + secret + "\n");
}

TEST(KeyFile, NamesTheFaultWithoutQuotingAKey) {
  const std::string secret(64, 'a');
  const std::vector<std::pair<std::string, std::string>> faults{
      {secret, "line 1: not a key file"},
      {"seamless-keys 2\n1 " + secret, "line 1: key file version 2"},
      {"seamless-keys 1\n1 " + secret + "a", "line 2: expected a key id"},
      {"seamless-keys 1\n1 " + secret + "\n1 " + secret, "line 3: the key id 1 is used twice"},
      {"seamless-keys 1\n", "line 2: no key"}};
  for (const auto& [text, expected] : faults) {
    try {
      parse_keys(text);
      ADD_FAILURE() << "accepted, instead of " << expected;
    } catch (const std::invalid_argument& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with(expected)) << error.what();
      EXPECT_EQ(std::string(error.what()).find("aaaa"), std::string::npos);
    }
  }
}

}  // namespace
}  // namespace seamless::protocol
