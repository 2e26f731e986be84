// What WebSocket and WebTransport have in common. All calls are on the connection's own thread.
#pragma once

#include <memory>
#include <variant>

#include <seamless/http/message.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::http {

/// A connection that carries datagrams.
class Pipe {
 public:
  /// Belongs to its pipe, and is destroyed once that has closed: never within a call to the pipe.
  class User {
   public:
    virtual ~User() = default;
    /// It may close the pipe, but not send.
    virtual void on_datagram(protocol::ByteView datagram) = 0;
    /// A ping, or some other work that brought no datagram.
    virtual void on_chatter() {}
    /// It may be worth trying again what `send` has refused.
    virtual void on_writable() = 0;
  };

  virtual ~Pipe() = default;
  /// False if the network cannot take it just now. A pipe keeps no queue.
  [[nodiscard]] virtual bool send(protocol::ByteView datagram) = 0;
  virtual void close() = 0;
};

/// Decides who gets a pipe.
class PipeHost {
 public:
  using Answer = std::variant<Response, std::unique_ptr<Pipe::User>>;

  virtual ~PipeHost() = default;
  /// Asked before any memory or key exchange is spent on a peer, whose address is proven.
  virtual bool admits(const protocol::Address& peer, bool is_encrypted) = 0;
  /// The method is GET for a WebSocket, and CONNECT for WebTransport.
  virtual Answer open(const Request& request, Pipe& pipe) = 0;
};

}  // namespace seamless::http
