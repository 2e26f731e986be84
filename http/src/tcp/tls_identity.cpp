#include <fstream>
#include <mutex>
#include <stdexcept>

#include <fmt/core.h>

#include "tcp/stream.hpp"

namespace seamless::http {

struct TlsIdentity::State {
  std::filesystem::path chain;
  std::filesystem::path key;
  std::mutex mutex;
  std::shared_ptr<Loaded> loaded;
};

TlsIdentity::TlsIdentity(std::filesystem::path chain, std::filesystem::path key)
    : state_(new State{std::move(chain), std::move(key)}) {
  reload();
}

TlsIdentity::~TlsIdentity() = default;

void TlsIdentity::reload() {
  const std::string chain = state_->chain.string();
  const std::string key = state_->key.string();
  for (const std::string& file : {chain, key}) {
    if (!std::ifstream(file)) {
      throw std::system_error(errno, std::generic_category(), "cannot read " + file);
    }
  }
  auto fresh = std::make_shared<Loaded>();
  asio::ssl::context& context = fresh->context;
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  // Otherwise OpenSSL would ask for a key's passphrase at the terminal.
  SSL_CTX_set_default_passwd_cb(context.native_handle(), [](char*, int, int, void*) { return 0; });

  error_code error;
  if (context.use_certificate_chain_file(chain, error)) {
    throw std::runtime_error(chain + " holds no certificate in PEM form, as fullchain.pem does");
  }
  if (context.use_private_key_file(key, asio::ssl::context::pem, error) ||
      SSL_CTX_check_private_key(context.native_handle()) != 1) {
    throw std::runtime_error(
        fmt::format("{} does not hold the key of {}, in PEM form with no passphrase", key, chain));
  }
  const std::scoped_lock lock(state_->mutex);
  state_->loaded = std::move(fresh);
}

std::shared_ptr<TlsIdentity::Loaded> TlsIdentity::loaded() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->loaded;
}

}  // namespace seamless::http
