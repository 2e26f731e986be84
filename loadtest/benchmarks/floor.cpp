// The least CPU that a plain design could spend on the reference room: a bare Box2D step, and for
// each packet a share of a batched system call and one ChaCha20-Poly1305. Prints one JSON line.
#include <array>
#include <iostream>
#include <system_error>

#include <fmt/core.h>
#include <netinet/in.h>
#include <sodium.h>
#include <sys/socket.h>
#include <unistd.h>

#include <seamless/importer/import.hpp>

#include "seams/cpu_clock.hpp"
#include "seams/step_cost.hpp"

namespace seamless::loadtest {
namespace {

constexpr std::size_t batch = 64;
constexpr std::size_t rounds = 2000;
constexpr std::size_t snapshot_bytes = 68;
constexpr std::size_t input_bytes = 40;
/// As wandering bots send them.
constexpr double input_packets_per_s = 14;

void check(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

/// A UDP socket on a free port of the loopback interface.
struct Socket {
  Socket() : descriptor(socket(AF_INET, SOCK_DGRAM, 0)) {
    socklen_t size = sizeof address;
    const timeval patience{.tv_sec = 5};
    check(descriptor >= 0 && bind(descriptor, name(), size) == 0 &&
              getsockname(descriptor, name(), &size) == 0 &&
              setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0,
          "opening a socket");
  }
  Socket(const Socket&) = delete;
  ~Socket() { close(descriptor); }
  sockaddr* name() { return reinterpret_cast<sockaddr*>(&address); }

  int descriptor;
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

struct PacketCosts {
  double send_us = 0;
  double receive_us = 0;
};

/// Only the server's side is timed.
PacketCosts measure_packets() {
  Socket server;
  std::array<Socket, batch> clients;
  std::array<char, snapshot_bytes> payload{};
  iovec buffer{payload.data(), payload.size()};
  std::array<sockaddr_in, batch> peers{};
  std::array<mmsghdr, batch> messages{};
  for (std::size_t index = 0; index < batch; ++index) {
    messages[index].msg_hdr = {&peers[index], sizeof(sockaddr_in), &buffer, 1};
  }

  PacketCosts total;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const Socket& client : clients) {
      check(sendto(client.descriptor, payload.data(), input_bytes, 0, server.name(),
                   sizeof(sockaddr_in)) > 0,
            "sendto");
    }
    total.receive_us += cpu_time_us([&] {
      check(recvmmsg(server.descriptor, messages.data(), batch, 0, nullptr) == batch, "recvmmsg");
    });
    total.send_us += cpu_time_us([&] {
      check(sendmmsg(server.descriptor, messages.data(), batch, 0) == batch, "sendmmsg");
    });
    for (const Socket& client : clients) {
      check(recv(client.descriptor, payload.data(), payload.size(), 0) > 0, "recv");
    }
  }
  return {total.send_us / (rounds * batch), total.receive_us / (rounds * batch)};
}

/// The mean for a snapshot and an input. Opening costs the same as sealing.
double measure_cipher_us() {
  std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_KEYBYTES> key{};
  std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
  std::array<unsigned char, snapshot_bytes> packet{};
  return cpu_time_us([&] {
           for (std::size_t count = 0; count < rounds * batch; ++count) {
             const std::size_t size = count % 2 == 0 ? snapshot_bytes : input_bytes;
             crypto_aead_chacha20poly1305_ietf_encrypt(
                 packet.data(), nullptr, packet.data(),
                 size - crypto_aead_chacha20poly1305_ietf_ABYTES, nullptr, 0, nullptr, nonce.data(),
                 key.data());
           }
         }) /
         (rounds * batch);
}

void measure_floor() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium did not start");
  const auto level = importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled;
  const double step_us = step_costs_us({{level, {}, Method::plain_filter}}, 60'000)[0];
  const PacketCosts packets = measure_packets();
  const double cipher_us = measure_cipher_us();

  constexpr int players = 8;
  const sim::Settings settings;
  const double room_us = settings.tick_rate * step_us +
                         players * (settings.snapshot_rate * (packets.send_us + cipher_us) +
                                    input_packets_per_s * (packets.receive_us + cipher_us));
  std::cout << fmt::format(
                   R"({{"step_us":{:.2f},"send_us":{:.2f},"receive_us":{:.2f},"cipher_us":{:.2f},)"
                   R"("cpu_us_per_room_s":{:.0f},"players_per_core":{:.0f}}})",
                   step_us, packets.send_us, packets.receive_us, cipher_us, room_us,
                   players * 1e6 / room_us)
            << '\n';
}

}  // namespace
}  // namespace seamless::loadtest

int main() try { seamless::loadtest::measure_floor(); } catch (const std::exception& error) {
  std::cerr << "floor_benchmark: " << error.what() << '\n';
  return 1;
}
