#include <algorithm>
#include <charconv>

#include "quic/http3.hpp"
#include "quic/quic_connection.hpp"

namespace seamless::http {

class WebTransportClient::End final : public QuicConnection {
 public:
  End(QuicNetwork& network, const QuicPath& to, Options options, std::unique_ptr<User> user)
      : QuicConnection(network), path(to), options_(std::move(options)), waiting_(std::move(user)) {
    static const QuicCertificate::Credentials no_authorities;
    const Setup chosen = setup();
    const ngtcp2_cid server_id = random_quic_id(protocol::random_bytes<std::uint8_t>());
    const ngtcp2_cid own_id = random_quic_id(0);
    must(ngtcp2_conn_client_new(&quic_.handle, &server_id, &own_id, NativePath(path).get(),
                                NGTCP2_PROTO_VER_V1, &chosen.callbacks, &chosen.settings,
                                &chosen.parameters, nullptr, static_cast<QuicConnection*>(this)));
    start_tls(no_authorities);
    flush();
  }

  const QuicPath path;
  int status = 0;
  bool is_closed = false;

 private:
  void on_keys() override {
    unsigned count = 0;
    const gnutls_datum_t* chain = gnutls_certificate_get_peers(tls_.handle, &count);
    if (count == 0 || std::ranges::count(options_.hashes, hash_of(chain[0])) == 0) return close();

    std::vector<std::pair<std::string, std::string>> headers{
        {":method", "CONNECT"},
        {":protocol", "webtransport"},
        {":scheme", "https"},
        {":authority", options_.url.authority()},
        {":path", options_.url.path}};
    if (!options_.origin.empty()) headers.emplace_back("origin", options_.origin);
    std::int64_t stream = 0;
    must(ngtcp2_conn_open_bidi_stream(quic_.handle, &stream, nullptr));
    write_headers(headers_frame(headers));
  }

  void on_headers(Headers headers) override {
    const std::string& text = headers[":status"];
    std::from_chars(text.data(), text.data() + text.size(), status);
    status == 200 ? open_session(std::move(waiting_)) : close();
  }

  Options options_;
  std::unique_ptr<User> waiting_;
};

WebTransportClient::WebTransportClient(QuicNetwork& network, const QuicPath& path, Options options,
                                       std::unique_ptr<Pipe::User> user)
    : end_(std::make_unique<End>(network, path, std::move(options), std::move(user))) {}

WebTransportClient::~WebTransportClient() {
  end_->close();
  sweep();
}

void WebTransportClient::receive(protocol::ByteView packet) {
  end_->receive(end_->path, packet);
  end_->flush();
}

void WebTransportClient::sweep() { end_->is_closed = end_->is_closed || !end_->sweep(); }
Pipe& WebTransportClient::pipe() { return *end_; }
int WebTransportClient::status() const { return end_->status; }
bool WebTransportClient::is_closed() const { return end_->is_closed; }

}  // namespace seamless::http
