// In version 1, an input and a snapshot are tables. All other payloads are as they are now.
#pragma once

#include <optional>

#include <seamless/protocol/payload.hpp>

namespace seamless::protocol {

void encode_first_payload(const Payload& payload, Plaintext& plaintext);
std::optional<Payload> decode_first_payload(const Plaintext& plaintext);

}  // namespace seamless::protocol
