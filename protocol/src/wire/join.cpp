#include <seamless/protocol/join.hpp>
#include <seamless/protocol/ticket.hpp>

namespace seamless::protocol {

bool is_valid(const Join& join) {
  return is_valid_name(join.name) && is_valid_name(join.room) && is_valid_name(join.level) &&
         is_valid_name(join.game) && join.datagram_bytes >= least_datagram_limit &&
         join.datagram_bytes <= max_datagram_bytes;
}

}  // namespace seamless::protocol
