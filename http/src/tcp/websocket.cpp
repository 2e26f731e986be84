#include "tcp/websocket.hpp"

#include <algorithm>

namespace seamless::http {

void WebSocket::attach(Stream stream, std::unique_ptr<User> user) {
  user_ = std::move(user);
  socket_.emplace(std::move(stream));
  socket_->binary(true);
  socket_->auto_fragment(false);
  socket_->read_message_max(protocol::max_datagram_bytes);
  socket_->control_callback([this](auto, auto) { user_->on_chatter(); });
}

void WebSocket::accept(Stream stream, const Upgrade& request, std::unique_ptr<User> user) {
  attach(std::move(stream), std::move(user));
  socket_->async_accept(
      request, [self = shared_from_this()](error_code error) { self->on_connected(error); });
}

void WebSocket::dial(Stream stream, const Endpoint& server, const Url& url,
                     std::unique_ptr<User> user) {
  attach(std::move(stream), std::move(user));
  const auto upgrade = [self = shared_from_this(), url](error_code error) {
    if (error) return;
    self->socket_->async_handshake(url.authority(), url.path,
                                   [self](error_code outcome) { self->on_connected(outcome); });
  };
  socket_->next_layer().socket().async_connect(server, [this, upgrade](error_code error) {
    if (!error) socket_->next_layer().handshake(upgrade);
  });
}

void WebSocket::on_connected(error_code error) {
  if (error) return;
  socket_->next_layer().keep_no_queue();
  read();
  is_writable_ = true;
  user_->on_writable();
}

void WebSocket::read() {
  socket_->async_read(incoming_, [self = shared_from_this()](error_code error, std::size_t size) {
    if (error || !self->socket_->got_binary()) return self->close();
    self->user_->on_datagram({static_cast<std::uint8_t*>(self->incoming_.data().data()), size});
    self->incoming_.clear();
    self->read();
  });
}

bool WebSocket::send(protocol::ByteView datagram) {
  if (!std::exchange(is_writable_, false)) return false;
  std::ranges::copy(datagram, outgoing_.begin());
  socket_->async_write(asio::const_buffer(outgoing_.data(), datagram.size()),
                       [self = shared_from_this()](error_code error, std::size_t) {
                         if (error) return self->close();
                         self->is_writable_ = true;
                         self->user_->on_writable();
                       });
  return true;
}

void WebSocket::close() {
  is_writable_ = false;
  socket_->next_layer().close();
}

}  // namespace seamless::http
