#include <algorithm>
#include <cstring>
#include <list>
#include <unordered_map>

#include "quic/http3.hpp"
#include "quic/quic_connection.hpp"

namespace seamless::http {
namespace {

/// With no session yet. One more closes the oldest.
constexpr std::size_t max_handshakes = 1024;
/// To addresses that may be forged.
constexpr int max_answers_per_sweep = 128;
constexpr std::chrono::seconds token_lifetime{10};

using QuicId = std::array<std::uint8_t, quic_id_bytes>;

QuicId key_of(const std::uint8_t* id) {
  QuicId key{};
  std::copy_n(id, key.size(), key.begin());
  return key;
}

struct QuicIdHash {
  /// We choose the ids, at random but for their first byte.
  std::size_t operator()(const QuicId& id) const {
    std::size_t hash = 0;
    std::memcpy(&hash, &id[1], sizeof hash);
    return hash;
  }
};

using ById = std::unordered_map<QuicId, QuicConnection*, QuicIdHash>;

class ServerEnd final : public QuicConnection {
 public:
  /// `first` is the packet that brought a Retry's token back.
  ServerEnd(QuicNetwork& network, PipeHost& host, ById& by_id, const QuicPath& path,
            const ngtcp2_pkt_hd& first, const ngtcp2_cid& original_id,
            std::shared_ptr<const QuicCertificate> certificate)
      : QuicConnection(network),
        host_(host),
        by_id_(by_id),
        path_(path),
        steering_byte_(first.dcid.data[0]),
        certificate_(std::move(certificate)) {
    Setup chosen = setup();
    chosen.settings.token = first.token;
    chosen.parameters.initial_max_streams_bidi = 1;
    chosen.parameters.original_dcid = original_id;
    chosen.parameters.retry_scid = first.dcid;
    chosen.parameters.retry_scid_present = 1;
    // The id that the Retry gave it will do.
    must(ngtcp2_conn_server_new(&quic_.handle, &first.scid, &first.dcid, NativePath(path).get(),
                                first.version, &chosen.callbacks, &chosen.settings,
                                &chosen.parameters, nullptr, static_cast<QuicConnection*>(this)));
    start_tls(certificate_->credentials());
    remember(first.dcid);
  }

  ~ServerEnd() override {
    for (const QuicId& id : ids_) by_id_.erase(id);
  }

 private:
  void on_headers(Headers headers) override {
    Request request{.method = headers[":method"],
                    .path = split_path(headers[":path"]),
                    .remote = path_.remote,
                    .local = path_.local};
    const bool is_webtransport =
        request.method == "CONNECT" && headers[":protocol"].starts_with("webtransport");
    headers["host"] = headers[":authority"];
    request.headers = std::move(headers);
    PipeHost::Answer answer = is_webtransport ? host_.open(request, *this) : Response{400};
    const auto* refusal = std::get_if<Response>(&answer);
    write_headers(headers_frame({{":status", std::to_string(refusal ? refusal->status : 200)}}));
    if (refusal == nullptr) open_session(std::get<std::unique_ptr<User>>(std::move(answer)));
  }

  ngtcp2_cid add_id() override { return remember(random_quic_id(steering_byte_)); }

  ngtcp2_cid remember(const ngtcp2_cid& id) {
    by_id_[ids_.emplace_back(key_of(id.data))] = this;
    return id;
  }

  void remove_id(const ngtcp2_cid& id) override {
    by_id_.erase(key_of(id.data));
    std::erase(ids_, key_of(id.data));
  }

  PipeHost& host_;
  ById& by_id_;
  QuicPath path_;
  std::uint8_t steering_byte_;
  std::shared_ptr<const QuicCertificate> certificate_;
  std::vector<QuicId> ids_;
};

}  // namespace

class WebTransportListener::State {
 public:
  State(QuicNetwork& network, PipeHost& host, std::uint8_t steering_byte,
        std::function<std::shared_ptr<const QuicCertificate>()> certificate)
      : network_(network),
        host_(host),
        steering_byte_(steering_byte),
        certificate_(std::move(certificate)) {}

  bool receive(const QuicPath& path, protocol::ByteView packet) {
    ngtcp2_version_cid ids{};
    if (packet.empty()) return false;
    const int error =
        ngtcp2_pkt_decode_version_cid(&ids, packet.data(), packet.size(), quic_id_bytes);
    if (error == NGTCP2_ERR_VERSION_NEGOTIATION) return offer_version(path, ids);
    if (error != 0) return false;
    const auto known = ids.dcidlen == quic_id_bytes ? by_id_.find(key_of(ids.dcid)) : by_id_.end();
    if (known == by_id_.end()) return greet(path, packet);
    known->second->receive(path, packet);
    return true;
  }

  void sweep() {
    answers_left_ = max_answers_per_sweep;
    std::size_t handshakes = 0;
    ends.remove_if([&](ServerEnd& end) {
      if (!end.is_open() && ++handshakes > max_handshakes) end.close();
      return !end.sweep();
    });
  }

 private:
  bool greet(const QuicPath& path, protocol::ByteView packet) {
    ngtcp2_pkt_hd first{};
    if (ngtcp2_accept(&first, packet.data(), packet.size()) != 0) return false;
    NativePath native(path);
    const ngtcp2_addr& remote = native.get()->remote;
    const bool has_our_token =
        first.token.len > 0 && first.token.base[0] == NGTCP2_CRYPTO_TOKEN_MAGIC_RETRY;
    if (!has_our_token) return retry(path, remote, first);

    ngtcp2_cid original_id{};
    if (ngtcp2_crypto_verify_retry_token(
            &original_id, first.token.base, first.token.len, secret_.data(), secret_.size(),
            first.version, remote.addr, remote.addrlen, &first.dcid,
            protocol::Duration(token_lifetime).count(), to_timestamp(network_.now())) != 0) {
      return false;
    }
    // A client that is not admitted sends its packet again, a little later.
    if (host_.admits(path.remote, true)) {
      ends.emplace_front(network_, host_, by_id_, path, first, original_id, certificate_())
          .receive(path, packet);
    }
    return true;
  }

  bool retry(const QuicPath& path, const ngtcp2_addr& remote, const ngtcp2_pkt_hd& first) {
    return answer(path, [&](std::span<std::uint8_t> packet) {
      const ngtcp2_cid id = random_quic_id(steering_byte_);
      std::array<std::uint8_t, NGTCP2_CRYPTO_MAX_RETRY_TOKENLEN> token{};
      const ngtcp2_ssize token_size = ngtcp2_crypto_generate_retry_token(
          token.data(), secret_.data(), secret_.size(), first.version, remote.addr, remote.addrlen,
          &id, &first.dcid, to_timestamp(network_.now()));
      if (token_size < 0) return token_size;
      return ngtcp2_crypto_write_retry(packet.data(), packet.size(), first.version, &first.scid,
                                       &id, &first.dcid, token.data(), token_size);
    });
  }

  bool offer_version(const QuicPath& path, const ngtcp2_version_cid& ids) {
    return answer(path, [&](std::span<std::uint8_t> packet) {
      const std::uint32_t version = NGTCP2_PROTO_VER_V1;
      return ngtcp2_pkt_write_version_negotiation(packet.data(), packet.size(), 0, ids.scid,
                                                  ids.scidlen, ids.dcid, ids.dcidlen, &version, 1);
    });
  }

  /// Only packets of 1,200 bytes or more are answered, so nothing is amplified.
  bool answer(const QuicPath& path, const auto& write) {
    if (answers_left_ == 0) return false;
    --answers_left_;
    std::array<std::uint8_t, quic_packet_bytes> packet{};
    const ngtcp2_ssize size = write(packet);
    if (size > 0) network_.send(path, {packet.data(), static_cast<std::size_t>(size)});
    return size > 0;
  }

  QuicNetwork& network_;
  PipeHost& host_;
  std::uint8_t steering_byte_;
  std::function<std::shared_ptr<const QuicCertificate>()> certificate_;
  const protocol::Key secret_ = protocol::random_bytes<protocol::Key>();
  int answers_left_ = max_answers_per_sweep;
  ById by_id_;

 public:
  /// The newest first. Last, because each takes itself out of `by_id_`.
  std::list<ServerEnd> ends;
};

WebTransportListener::WebTransportListener(
    QuicNetwork& network, PipeHost& host, std::uint8_t steering_byte,
    std::function<std::shared_ptr<const QuicCertificate>()> certificate)
    : state_(std::make_unique<State>(network, host, steering_byte, std::move(certificate))) {}

WebTransportListener::~WebTransportListener() {
  for (ServerEnd& end : state_->ends) end.close();
  sweep();
}

bool WebTransportListener::receive(const QuicPath& path, protocol::ByteView packet) {
  return state_->receive(path, packet);
}

void WebTransportListener::sweep() { state_->sweep(); }
std::size_t WebTransportListener::connections() const { return state_->ends.size(); }

}  // namespace seamless::http
