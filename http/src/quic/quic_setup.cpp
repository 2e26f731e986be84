// How ngtcp2 and GnuTLS are set up, and how they call back.
#include <cstring>

#include <netinet/in.h>
#include <ngtcp2/ngtcp2_crypto_gnutls.h>

#include "quic/http3.hpp"
#include "quic/quic_connection.hpp"

namespace seamless::http {
namespace {

using namespace std::chrono_literals;

sockaddr_in6 to_native(const protocol::Address& address) {
  return {AF_INET6, htons(address.port), 0, std::bit_cast<in6_addr>(address.ip)};
}

protocol::Address from_native(const ngtcp2_addr& native) {
  sockaddr_in6 address{};
  std::memcpy(&address, native.addr, sizeof address);
  return {std::bit_cast<protocol::Ip>(address.sin6_addr), ntohs(address.sin6_port)};
}

gnutls_priority_t make_priorities() {
  gnutls_priority_t priorities = nullptr;
  must(gnutls_priority_init(&priorities,
                            "%DISABLE_TLS13_COMPAT_MODE:NORMAL:-VERS-ALL:+VERS-TLS1.3:"
                            "-CIPHER-ALL:+AES-128-GCM:+AES-256-GCM:+CHACHA20-POLY1305:"
                            "-GROUP-ALL:+GROUP-X25519:+GROUP-SECP256R1",
                            nullptr));
  return priorities;
}

}  // namespace

ngtcp2_tstamp to_timestamp(protocol::Time time) {
  return protocol::Duration(time.time_since_epoch()).count();
}

ngtcp2_cid random_quic_id(std::uint8_t first_byte) {
  ngtcp2_cid id{quic_id_bytes};
  protocol::fill_random({id.data, id.datalen});
  id.data[0] = first_byte;
  return id;
}

NativePath::NativePath(const QuicPath& path) {
  const sockaddr_in6 local = to_native(path.local);
  const sockaddr_in6 remote = to_native(path.remote);
  ngtcp2_path_storage_init(&storage_, reinterpret_cast<const sockaddr*>(&local), sizeof local,
                           reinterpret_cast<const sockaddr*>(&remote), sizeof remote, nullptr);
}

QuicPath NativePath::read() const {
  return {from_native(storage_.path.remote), from_native(storage_.path.local)};
}

struct QuicConnection::Callbacks {
  /// No exception may pass through C.
  static int with(void* owner, const auto& work) noexcept try {
    work(*static_cast<QuicConnection*>(owner));
    return 0;
  } catch (const std::exception&) {
    return NGTCP2_ERR_CALLBACK_FAILURE;
  }

  static int stream_data(ngtcp2_conn*, std::uint32_t flags, std::int64_t stream, std::uint64_t,
                         const std::uint8_t* data, std::size_t size, void* owner, void*) {
    // Nothing on the peer's other streams matters to a session that has only datagrams.
    if (stream != session_stream) return 0;
    return with(owner, [&](QuicConnection& self) {
      self.on_session_bytes({data, size});
      if ((flags & NGTCP2_STREAM_DATA_FLAG_FIN) != 0) self.close();
    });
  }

  static int stream_reset(ngtcp2_conn*, std::int64_t, std::uint64_t, std::uint64_t, void* owner,
                          void*) {
    return with(owner, [](QuicConnection& self) { self.close(); });
  }

  static int datagram(ngtcp2_conn*, std::uint32_t, const std::uint8_t* data, std::size_t size,
                      void* owner) {
    return with(owner, [&](QuicConnection& self) {
      if (self.is_open() && size > 0 && data[0] == session_stream) {
        self.user_->on_datagram({data + 1, size - 1});
      }
    });
  }

  static int sending_key(ngtcp2_conn* quic, ngtcp2_crypto_level level, void* owner) {
    if (level != NGTCP2_CRYPTO_LEVEL_APPLICATION) return 0;
    // A server has this key before the handshake ends. Browsers wait for its settings, so to send
    // them now saves a round trip.
    return with(owner, [&](QuicConnection& self) {
      must(ngtcp2_conn_open_uni_stream(quic, &self.control_.stream, nullptr));
      self.control_.bytes = control_stream();
      self.on_keys();
    });
  }

  static int new_id(ngtcp2_conn*, ngtcp2_cid* id, std::uint8_t* reset_token, std::size_t,
                    void* owner) {
    protocol::fill_random({reset_token, NGTCP2_STATELESS_RESET_TOKENLEN});
    return with(owner, [&](QuicConnection& self) { *id = self.add_id(); });
  }

  static int old_id(ngtcp2_conn*, const ngtcp2_cid* id, void* owner) {
    return with(owner, [&](QuicConnection& self) { self.remove_id(*id); });
  }
};

QuicConnection::Setup QuicConnection::setup() const {
  Setup setup{.callbacks = {
                  .client_initial = ngtcp2_crypto_client_initial_cb,
                  .recv_client_initial = ngtcp2_crypto_recv_client_initial_cb,
                  .recv_crypto_data = ngtcp2_crypto_recv_crypto_data_cb,
                  .encrypt = ngtcp2_crypto_encrypt_cb,
                  .decrypt = ngtcp2_crypto_decrypt_cb,
                  .hp_mask = ngtcp2_crypto_hp_mask_cb,
                  .recv_stream_data = Callbacks::stream_data,
                  .recv_retry = ngtcp2_crypto_recv_retry_cb,
                  .rand =
                      [](std::uint8_t* bytes, std::size_t size, const ngtcp2_rand_ctx*) {
                        protocol::fill_random({bytes, size});
                      },
                  .get_new_connection_id = Callbacks::new_id,
                  .remove_connection_id = Callbacks::old_id,
                  .update_key = ngtcp2_crypto_update_key_cb,
                  .stream_reset = Callbacks::stream_reset,
                  .delete_crypto_aead_ctx = ngtcp2_crypto_delete_crypto_aead_ctx_cb,
                  .delete_crypto_cipher_ctx = ngtcp2_crypto_delete_crypto_cipher_ctx_cb,
                  .recv_datagram = Callbacks::datagram,
                  .get_path_challenge_data = ngtcp2_crypto_get_path_challenge_data_cb,
                  .version_negotiation = ngtcp2_crypto_version_negotiation_cb,
                  .recv_tx_key = Callbacks::sending_key,
              }};

  ngtcp2_settings& settings = setup.settings;
  ngtcp2_settings_default(&settings);
  settings.initial_ts = to_timestamp(created_at_);
  // Resend a lost handshake packet well before a client gives up on WebTransport.
  settings.initial_rtt = protocol::Duration(100ms).count();
  // A radio link loses packets however little is sent, and every congestion controller then shrinks
  // its window to twice this. That has to hold a round trip's snapshots. Packets stay as small as
  // the buffers that they are written to.
  settings.max_tx_udp_payload_size = 4 * quic_packet_bytes;
  settings.no_pmtud = 1;

  // These allowances are never extended, and so bound all that a peer's streams can cost.
  ngtcp2_transport_params& parameters = setup.parameters;
  ngtcp2_transport_params_default(&parameters);
  parameters.initial_max_streams_uni = 8;
  parameters.initial_max_stream_data_uni = max_http3_header_bytes;
  parameters.initial_max_stream_data_bidi_local = max_http3_header_bytes;
  parameters.initial_max_stream_data_bidi_remote = max_http3_header_bytes;
  parameters.initial_max_data = 2 * max_http3_header_bytes;
  parameters.max_datagram_frame_size = 1500;
  parameters.max_udp_payload_size = 1500;
  parameters.max_idle_timeout = protocol::Duration(15s).count();
  parameters.max_ack_delay = protocol::Duration(ride_wait + quic_sweep_interval).count();
  return setup;
}

void QuicConnection::start_tls(const QuicCertificate::Credentials& credentials) {
  static gnutls_priority_t priorities = make_priorities();
  const bool is_server = ngtcp2_conn_is_server(quic_.handle) != 0;
  must(gnutls_init(&tls_.handle, (is_server ? GNUTLS_SERVER : GNUTLS_CLIENT) | GNUTLS_NO_TICKETS |
                                     GNUTLS_NO_END_OF_EARLY_DATA));
  gnutls_session_t tls = tls_.handle;
  must(gnutls_priority_set(tls, priorities));
  must(is_server ? ngtcp2_crypto_gnutls_configure_server_session(tls)
                 : ngtcp2_crypto_gnutls_configure_client_session(tls));
  must(gnutls_credentials_set(tls, GNUTLS_CRD_CERTIFICATE, credentials.handle));
  std::array<std::uint8_t, 2> name{'h', '3'};
  const gnutls_datum_t protocol_name{name.data(), name.size()};
  must(gnutls_alpn_set_protocols(tls, &protocol_name, 1, GNUTLS_ALPN_MANDATORY));

  reference_ = {[](ngtcp2_crypto_conn_ref* reference) {
                  return static_cast<QuicConnection*>(reference->user_data)->quic_.handle;
                },
                this};
  gnutls_session_set_ptr(tls, &reference_);
  ngtcp2_conn_set_tls_native_handle(quic_.handle, tls);
}

}  // namespace seamless::http
