// Packets from a stranger, and damage to a real client's packets at any step of its handshake.
#include <cstdlib>

#include "../tests/quic_bench.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless::http;
  if (size < 2) return 0;
  QuicBench bench;
  const QuicPath from_stranger{seamless::protocol::parse_address("127.0.0.2:1").value(),
                               bench.server};
  seamless::protocol::Bytes packet(data + 1, data + size);
  if (data[0] % 2 == 1) packet.resize(std::max<std::size_t>(packet.size(), 1200));
  bench.listener.receive(from_stranger, packet);
  if (bench.listener.connections() > 0) std::abort();
  if (!bench.in_flight.empty() && bench.in_flight.back().bytes.size() > packet.size()) std::abort();

  // A handshake is slow, so few inputs go on to one.
  if (data[0] < 240) return 0;
  bench.connect();
  bench.run(10ms * (data[0] - 240));
  for (QuicBench::Packet& real : bench.in_flight) {
    for (std::size_t at = 1; at < size && at <= real.bytes.size(); ++at)
      real.bytes[at - 1] ^= data[at];
  }
  bench.run(300ms);
  bench.loss_percent = 100;
  bench.run(17s);
  if (bench.listener.connections() > 0) std::abort();
  return 0;
}
